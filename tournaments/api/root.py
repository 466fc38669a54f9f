from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja.errors import AuthenticationError, HttpError

from accounts.http import Bearer
from accounts.limits import LimitedParser, TooManyItems
from tournaments import failures
from tournaments.api import (
    cage,
    calculators,
    commands,
    desk,
    events,
    flights,
    floor,
    forecast,
    hands,
    home,
    house,
    links,
    looks,
    own_money,
    reads,
    room,
    rulebook,
    tables,
    viewers,
)
from tournaments.api.openapi import DescribedApi
from tournaments.api.routing import router
from tournaments.commands.expected import AmountChanged
from tournaments.commands.run import Overrulable

__all__ = [
    "api",
    "cage",
    "commands",
    "desk",
    "events",
    "flights",
    "floor",
    "forecast",
    "hands",
    "home",
    "links",
    "own_money",
    "reads",
    "tables",
]  # importing them adds their routes

# No docs page: Swagger UI needs inline styles, which the content security policy forbids.
api = DescribedApi(
    title="Shuffle Up", version="1", auth=Bearer(), parser=LimitedParser(), docs_url=None
)
api.add_router("/tournaments", router)
api.add_router("/tournaments", viewers.router)
api.add_router("/calc", calculators.router)
api.add_router("/floor-plans", room.router)
api.add_router("", house.router)
api.add_router("/looks", looks.router)
api.add_router("", rulebook.router)


def explain(request: HttpRequest, failure: Exception) -> HttpResponse:
    answer: dict[str, object] = {"detail": failures.sentence_for(failure)}
    if isinstance(failure, Overrulable):
        answer["overrulable"] = True
    if isinstance(failure, AmountChanged):
        answer["amount_minor"] = failure.amount_minor
    return api.create_response(request, answer, status=failures.status_of(failure))


for kind in failures.EXPECTED:
    api.exception_handler(kind)(explain)


@api.exception_handler(AuthenticationError)
def ask_for_a_token(request: HttpRequest, failure: Exception) -> HttpResponse:
    detail = _("Send a valid token as Authorization: Bearer TOKEN.")
    response = api.create_response(request, {"detail": detail}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
def explain_http_error(request: HttpRequest, failure: HttpError) -> HttpResponse:
    if isinstance(failure.__cause__, TooManyItems):  # Ninja wraps whatever its parser raises
        return api.create_response(request, {"detail": str(failure.__cause__)}, status=422)
    return api.create_response(request, {"detail": str(failure)}, status=failure.status_code)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, failure: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(failure)}, status=404)
