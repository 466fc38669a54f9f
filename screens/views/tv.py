"""The one page that a TV keeps open: its pairing code, or an iframe with the display it was sent.

The page polls to learn which. It never navigates away, since that would end full screen and silence
the chimes until somebody found the remote.
"""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.actors import digest
from accounts.guesses import address_of
from accounts.models import new_secret
from common import plain_pages
from screens import codes, polling
from screens.models import Tv
from tournaments.state import audience

REMEMBERED_FOR = timedelta(days=400)  # since it was last on; browsers allow no longer


@require_safe
@never_cache
def screen(request: HttpRequest) -> HttpResponse:
    secret = polling.secret_of(request)
    if not secret and "X-Refresh" in request.headers:
        return render(request, "screens/tv.html", {"refuses_cookies": True})
    secret = secret or new_secret()
    device = digest(secret)
    code, tv = codes.on_screen(device), polling.poll(device)
    if tv and tv.path and not (code and code.asked_for):
        response = _display(request, tv)
    else:
        code = code or codes.issue(device, address_of(request))
        context = {"tv": tv, "code": code, "refresh": plain_pages.RELOAD_SECONDS}
        template = "plain_tv" if plain_pages.is_wanted(request) else "tv"
        response = render(request, f"screens/{template}.html", context)
    audience.set_cookie(response, polling.COOKIE, secret, REMEMBERED_FOR)
    return response


@require_safe
@never_cache
def ask_for_a_code(request: HttpRequest) -> HttpResponse:
    """Show a code on a paired TV, so that somebody whose link does not reach it can pair it."""
    if secret := polling.secret_of(request):
        codes.issue(digest(secret), address_of(request), asked_for=True)
    return redirect("tv")


def _display(request: HttpRequest, tv: Tv) -> HttpResponse:
    if plain_pages.is_wanted(request):  # it has neither sound nor full screen to lose
        return redirect(f"{tv.path}{'&' if '?' in tv.path else '?'}plain={plain_pages.PAIRED}")
    return render(request, "screens/tv.html", {"tv": tv, "path": tv.path})
