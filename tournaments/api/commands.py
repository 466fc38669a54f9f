"""The POST routes of a tournament."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Body, Status
from pydantic import Field

from accounts.callers import Caller
from accounts.http import actor_of, caller_of
from accounts.models import Role
from tournaments import bodies, house, rosters
from tournaments.actions import ACTIONS, Action
from tournaments.api.routing import FILE_BODY, CommandAnswer, file_in, router, standings_for
from tournaments.commands.entries import enter_roster
from tournaments.commands.settings import create_tournament
from tournaments.commands.till import Payment
from tournaments.database import find
from tournaments.files.players import read_players
from tournaments.rules.fields import Name, Short
from tournaments.rules.presets import DEFAULT_LEVELS, PAYOUT_UNIT_MINOR, PRESETS
from tournaments.rules.terms import Terms


class NewTournament(bodies.GivenTerms):
    """Fields left out come from the preset or the copied event, if one is named."""

    name: Name
    levels: bodies.Rows | None = None
    preset: Literal["home", "pub", "casino", "practice"] | None = None
    copy_from: Name | None = Field(default=None, description="Another tournament's slug")


@router.post("", response={201: CommandAnswer})
def create(request: HttpRequest, body: NewTournament) -> Any:
    actor_of(request).require(Role.DIRECTOR)
    original = find(body.copy_from) if body.copy_from else None
    terms, levels = Terms(), DEFAULT_LEVELS
    if original:
        terms = original.terms_for_a_copy
        levels = original.sheet
    elif body.preset:
        terms, levels = house.preset_terms(body.preset), PRESETS[body.preset].levels
    terms = terms.model_copy(update=body.given())
    if body.levels:
        levels = tuple(row.level for row in body.levels)
    unit = PAYOUT_UNIT_MINOR if body.preset else None
    return Status(201, create_tournament(caller_of(request), terms, levels, original, unit))


@router.post("/{slug}/entries/import", response={201: CommandAnswer}, openapi_extra=FILE_BODY)
def import_entries(
    request: HttpRequest, slug: str, price: Short = "", method: Payment | None = None
) -> Any:
    """Enter everyone in a CSV, XLSX or text file, or nobody."""
    actor_of(request).require(Role.CASHIER, scope=slug)
    data = file_in(request)
    roster = read_players(data)
    caller = Caller.of(request, actor_of(request), data + request.GET.urlencode().encode())
    answer = enter_roster(caller, slug, roster.players, price=price, method=method)
    return Status(201, answer | {"warnings": roster.warnings})


@router.post("/{slug}/entries/import/preview", openapi_extra=FILE_BODY)
def preview_import(request: HttpRequest, slug: str) -> Any:
    """What the import would do with each row: new, known, entered, repeated or barred."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        roster = read_players(file_in(request))
        matches = rosters.preview(standings.tournament, roster.players, actor_of(request))
    players = [{"row": m.line.row, "name": m.line.name, "verdict": m.verdict} for m in matches]
    return {"players": players, "warnings": roster.warnings}


def add_route(path: str, action: Action) -> None:
    needs_body = any(field.is_required() for field in action.body.model_fields.values())
    omitted: Any = Body(... if needs_body else {}, validate_default=True)  # type: ignore[type-arg]

    def view(request: HttpRequest, slug: str, body: Any = omitted) -> Any:
        return Status(action.status, action.perform(caller_of(request), slug, body))

    # Ninja reads the schema, name and description from the function.
    view.__annotations__["body"] = action.body
    view.__name__, view.__doc__ = action.command.work.__name__, action.command.work.__doc__
    router.post(f"/{{slug}}/{path}", response={action.status: CommandAnswer})(view)


for path, action in ACTIONS.items():
    add_route(path, action)
