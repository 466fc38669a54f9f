"""API routes for the desk: regulars, the on-time bonus, roster imports and sign-ups."""

from datetime import datetime
from typing import Any, Literal, Self

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import BaseModel, Field

from accounts.callers import Caller
from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from common.field_types import Name, ShortText
from common.schemas import from_row
from common.uploads import FILE_BODY, file_in
from players import matching
from players.files.rosters import ROSTER, read_players
from players.schemas import ImportOptions, PersonOut
from tournaments.desk import rosters
from tournaments.desk.commands.entries import enter_roster
from tournaments.desk.commands.purchases import bonus_at
from tournaments.desk.regulars import Regular, Regulars
from tournaments.log import body
from tournaments.log.till import Payment
from tournaments.models import Reply
from tournaments.state.waiting import Place, WaitingList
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
    position: int | None = Field(description="Among the alternates. Null for anybody else")
    called: bool = Field(description="An alternate at the desk whose seat is ready")
    has_seat: bool = Field(description="A seat is held for them")

    @classmethod
    def of(cls, place: Place, **more: Any) -> Self:
        derived = {name: getattr(place, name) for name in ("position", "called", "has_seat")}
        return from_row(
            cls, place.sign_up, link=place.sign_up.get_absolute_url(), **derived, **more
        )


class ReplyOut(SignUpOut):
    answer: Reply = Field(description="`in` once they have been sold an entry")
    waiting: bool = Field(description="An `in` with no seat: beyond the cap, or not yet accepted")
    player_id: int | None
    entry_id: int | None


@tournament_router.get("/{slug}/regulars", response=Page[RegularOut])
def list_regulars(request: HttpRequest, slug: str, query: Query[RegularsQuery]) -> Any:
    """List an earlier tournament's players by name, and whether each has entered.

    `status` is `absent`, `in` or `out`. A link for one tournament gets only those who have played
    in public events.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        regulars = Regulars(standings, actor_of(request), query.source)
        return query.page(
            regulars.players, lambda shown: list(map(_regular_out, regulars.describe(shown)))
        )


@tournament_router.get("/{slug}/regulars/sources", response=Page[SourceOut])
def list_sources_of_regulars(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the earlier tournaments that regulars can come from. The first is the default.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        choices = Regulars(standings, actor_of(request)).choices
        return paging.of([from_row(SourceOut, tournament) for tournament in choices])


@tournament_router.get("/{slug}/on-time", response=BonusOut)
def on_time_bonus(request: HttpRequest, slug: str) -> Any:
    """Read the on-time bonus, and whether it is still on offer.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return from_row(BonusOut, bonus_at(standings.tournament, standings.now))


class RosterSale(ImportOptions):
    price: ShortText = ""
    method: Payment | None = None


@tournament_router.post(
    "/{slug}/entries/import", response={201: CommandAnswer}, openapi_extra=FILE_BODY
)
def import_entries(request: HttpRequest, slug: str, options: Query[RosterSale]) -> Any:
    """Enter everyone in a CSV, XLSX or text file, or nobody.

    With no `method`, each player's own ticket pays, if they hold one for this event. Rows that the
    preview calls `barred` or `like_barred` are left out.

    The answer adds how many were `entered`, how many were `turned_away`, how many `tickets` paid,
    the `due_minor` that no ticket covered, and `warnings`.

    Who may: director, cashier.
    """
    actor_of(request).require(Role.CASHIER, scope=slug)
    data = file_in(request)
    lines = read_players(grid := ROSTER.open(data, options))
    caller = Caller.of(request, actor_of(request), data + request.GET.urlencode().encode())
    sale = body.Selling(price=options.price, method=options.method)
    answer = enter_roster(caller, slug, sale, lines, chosen=options.chosen)
    return Status(201, answer | {"warnings": grid.warnings.as_list()})


@tournament_router.post("/{slug}/entries/import/preview", openapi_extra=FILE_BODY)
def preview_import(request: HttpRequest, slug: str, options: Query[ImportOptions]) -> Any:
    """Show what importing a file of players would do, and change nothing.

    The answer has `warnings`, and `players`, each with its `row`, `name` and `verdict`: `new`,
    `known`, `ambiguous`, `entered`, `repeated`, `barred` or `like_barred`. The import leaves the
    last two out. A person's first row also has the `key` and the near matches in `maybe`. Settle
    who is meant with `match=KEY:PLAYER_ID`, or 0 for a new player. The import takes the same query.

    For a link for one tournament, a verdict goes by the name alone, and `barred` is given as
    `like_barred`. Such a link has no `match`.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        lines = read_players(grid := ROSTER.open(file_in(request), options))
        matches = rosters.preview(standings.tournament, lines, options.chosen, actor_of(request))
        matching.warn_of_earlier_names(rosters.people_in(matches).values(), grid.warnings)
        players = [
            (PersonOut.of(match.person).model_dump() if match.person else {})
            | {"row": match.line.row, "name": match.line.name, "verdict": match.verdict}
            for match in matches
        ]
    return {"players": players} | grid.summary()


@tournament_router.get("/{slug}/sign-ups", response=Page[SignUpOut])
def list_sign_ups(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the alternates in order, and then everybody else who is in and has not entered.

    Alternates at the desk are `called` in order as seats come free. One who joined before
    registration closed can be seated after it. Selling somebody an entry or a re-entry takes them
    off the list.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return paging.of(list(map(SignUpOut.of, WaitingList(standings).coming())))


@tournament_router.get("/{slug}/replies", response=Page[ReplyOut])
def list_replies(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List every reply: those with a seat, those who wait for one in order, `maybe` and `out`.

    It is the same list as `sign-ups`, so `sign-ups/confirm` checks somebody in, and
    `sign-ups/remove` removes their reply.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return paging.of(list(map(_reply_out, WaitingList(standings).replies())))


def _reply_out(place: Place) -> SignUpOut:
    answer = Reply.IN if place.sign_up.entry_id else place.sign_up.answer
    return ReplyOut.of(place, answer=answer, waiting=place.waiting)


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
