"""Reading the caller and the search text from a page's request, in any app."""

from dataclasses import replace

from django.http import HttpRequest

from accounts.actors import Actor
from accounts.callers import Caller
from common.field_types import one_line


def query_of(request: HttpRequest) -> str:
    """The text in a page's search box."""
    return one_line(request.GET.get("q", "")[:100])


def caller_of_form(request: HttpRequest, actor: Actor) -> Caller:
    """A plain form carries its idempotency key in a field, since it cannot set a header."""
    caller = Caller.of(request, actor, request.POST.urlencode().encode())
    return replace(caller, key=caller.key or request.POST.get("idempotency_key", ""), by_form=True)
