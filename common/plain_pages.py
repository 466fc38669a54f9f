"""`?plain` on a TV's page: a version that the server draws, for a browser too old for scripts."""

from django.http import HttpRequest
from django.urls import reverse

RELOAD_SECONDS = 5
PAIRED = "tv"  # the value of `plain` when the pairing page has sent the TV here


def is_wanted(request: HttpRequest) -> bool:
    return "plain" in request.GET


def refresh(request: HttpRequest, seconds: int = RELOAD_SECONDS) -> str:
    """The content of a Refresh tag. A paired TV goes back each time, to ask what to show."""
    is_paired = request.GET.get("plain") == PAIRED
    return f"{seconds}; url={reverse('tv')}?plain" if is_paired else str(seconds)
