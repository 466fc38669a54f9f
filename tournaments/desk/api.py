"""API routes for the desk: regulars, the on-time bonus, roster imports and sign-ups."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import BaseModel, Field

from accounts.callers import Caller
from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from common.field_types import Name, ShortText
from common.schemas import from_row
from common.uploads import FILE_BODY, file_in
from players.files.rosters import read_players
from tournaments.desk import rosters, waiting
from tournaments.desk.commands.entries import enter_roster
from tournaments.desk.commands.purchases import bonus_at
from tournaments.desk.regulars import Regular, Regulars
from tournaments.log import body
from tournaments.log.till import Payment
from tournaments.web.routers import CommandAnswer, standings_for, tournament_router


class RegularsQuery(Paging):
    source: Name = Field(
        default="",
        description="An earlier event's slug, * for the last five, or ** for the directory",
    )


class RegularOut(BaseModel):
    player_id: int
    name: str
    status: Literal["absent", "in", "out"]
    barred: bool
    entry_id: int | None
    table: int | None
    seat: int | None


class SourceOut(BaseModel):
    slug: str
    name: str
    played_at: datetime


class BonusOut(BaseModel):
    chips: int
    on_offer: bool
    grace_left_ms: int | None = Field(description="By the clock. Null until it starts")


class SignUpOut(BaseModel):
    id: int
    name: str
    email: str
    link: str
    position: int | None = Field(description="Among the alternates. Null until the desk confirms")
    called: bool


@tournament_router.get("/{slug}/regulars", response=Page[RegularOut])
def list_regulars(request: HttpRequest, slug: str, query: Query[RegularsQuery]) -> Any:
    """The players of an earlier tournament in alphabetical order, and whether each has entered."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        regulars = Regulars(standings, actor_of(request), query.source)
        return query.page(
            regulars.players, lambda shown: list(map(_regular_out, regulars.describe(shown)))
        )


@tournament_router.get("/{slug}/regulars/sources", response=Page[SourceOut])
def list_sources_of_regulars(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """The earlier tournaments whose players can be listed. The first is the default."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        choices = Regulars(standings, actor_of(request)).choices
        return paging.of([from_row(SourceOut, tournament) for tournament in choices])


@tournament_router.get("/{slug}/on-time", response=BonusOut)
def on_time_bonus(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        return from_row(BonusOut, bonus_at(standings.tournament, standings.now))


@tournament_router.post(
    "/{slug}/entries/import", response={201: CommandAnswer}, openapi_extra=FILE_BODY
)
def import_entries(
    request: HttpRequest, slug: str, price: ShortText = "", method: Payment | None = None
) -> Any:
    """Enter everyone in a CSV, XLSX or text file, or nobody."""
    actor_of(request).require(Role.CASHIER, scope=slug)
    data = file_in(request)
    roster = read_players(data)
    caller = Caller.of(request, actor_of(request), data + request.GET.urlencode().encode())
    answer = enter_roster(caller, slug, body.Selling(price=price, method=method), roster.players)
    return Status(201, answer | {"warnings": roster.warnings})


@tournament_router.post("/{slug}/entries/import/preview", openapi_extra=FILE_BODY)
def preview_import(request: HttpRequest, slug: str) -> Any:
    """What the import would do with each row: new, known, entered, repeated or barred."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        roster = read_players(file_in(request))
        matches = rosters.preview(standings.tournament, roster.players, actor_of(request))
    players = [
        {"row": match.line.row, "name": match.line.name, "verdict": match.verdict}
        for match in matches
    ]
    return {"players": players, "warnings": roster.warnings}


@tournament_router.get("/{slug}/sign-ups", response=Page[SignUpOut])
def list_sign_ups(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """The alternates in order, followed by the sign-ups that the desk has not confirmed yet."""
    with standings_for(request, slug) as standings:
        return paging.of(
            [
                from_row(
                    SignUpOut,
                    place.sign_up,
                    link=place.sign_up.get_absolute_url(),
                    position=place.position,
                    called=place.called,
                )
                for place in (*waiting.alternates(standings), *waiting.unconfirmed(standings))
            ]
        )


def _regular_out(regular: Regular) -> RegularOut:
    entry = regular.entry
    seat = entry.seat if entry else None
    return RegularOut(
        player_id=regular.player.pk,
        name=regular.player.label,
        status="absent" if entry is None else "in" if entry.is_in else "out",
        barred=regular.barred,
        entry_id=entry.pk if entry else None,
        table=seat.table if seat else None,
        seat=seat.seat if seat else None,
    )
