"""The JSON API: every feature's routes, a POST route for each command, and errors as JSON."""

import inspect
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Body, Status
from ninja.errors import AuthenticationError, HttpError

from accounts.http import Bearer, caller_of
from accounts.limits import LimitedParser, TooManyItems
from accounts.models import Role
from common import failures
from common.openapi import DescribedApi
from engine.translation import gettext as _
from tournaments import features
from tournaments.branding.api import router as looks_router
from tournaments.log.expected_amounts import AmountChanged
from tournaments.log.run import Overrulable
from tournaments.log.runner import COMMANDS, Command
from tournaments.rulebook.api import router as rules_router
from tournaments.seating.api import plans_router
from tournaments.web import player_routes
from tournaments.web.routers import CommandAnswer, calc_router, house_router, tournament_router

# The manual draws the reference. Swagger UI needs inline styles, which the content policy forbids.
api = DescribedApi(
    title="Shuffle Up", version="1", auth=Bearer(), parser=LimitedParser(), docs_url=None
)


def explain(request: HttpRequest, failure: Exception) -> HttpResponse:
    answer: dict[str, object] = {"detail": failures.sentence_for(failure)}
    if isinstance(failure, Overrulable):
        answer["overrulable"] = True
    if isinstance(failure, AmountChanged):
        answer["amount_minor"] = failure.amount_minor
    return api.create_response(request, answer, status=failures.status_of(failure))


for failure_type in failures.EXPECTED:
    api.exception_handler(failure_type)(explain)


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


def add_route(path: str, command: Command[Any]) -> None:
    """Add the POST route for a command."""
    needs_body = any(field.is_required() for field in command.body.model_fields.values())
    default_body: Any = Body(... if needs_body else {}, validate_default=True)  # type: ignore[type-arg]
    status = 201 if command.creates else 200

    def view(request: HttpRequest, slug: str, body: Any = default_body) -> Any:
        return Status(status, command.send(caller_of(request), slug, body))

    # Ninja reads the schema, name and description from the function.
    view.__annotations__["body"] = command.body
    view.__name__ = command.work.__name__
    roles = dict.fromkeys(role.value for role in (Role.DIRECTOR, *command.roles))
    view.__doc__ = f"{inspect.getdoc(command.work) or ''}\n\nWho may: {', '.join(roles)}."
    tournament_router.post(f"/{{slug}}/{path}", response={status: CommandAnswer})(view)


features.load("api")
for address, command in COMMANDS.items():
    if command.in_api:
        add_route(address, command)

api.add_router("/tournaments", tournament_router)
api.add_router("/tournaments", player_routes.player_router)
api.add_router("/calc", calc_router)
api.add_router("/floor-plans", plans_router)
api.add_router("", house_router)
api.add_router("/looks", looks_router)
api.add_router("", rules_router)
