"""Routes for floor plans, and for a tournament's tables, proposals, moves and rounds."""

from dataclasses import asdict
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.field_types import Count
from common.transactions import reading
from tables import availability, seating
from tables.models import FloorPlan
from tables.rules import balance
from tables.rules.room import SeatAddress
from tournaments.seating import floor_plans, moves
from tournaments.seating.floor_plans import Layout
from tournaments.state import listings, rooms
from tournaments.state.bracket import Bracket, Match
from tournaments.state.standings import Standings
from tournaments.web.routers import standings_for, tournament_router

plans_router = Router(tags=["floor plans"])


class BlockOut(BaseModel):
    numbers: str
    seats: int
    section: str


class PlanOut(BaseModel):
    id: int
    name: str
    tables: list[BlockOut]
    opening_order: str
    breaking_order: str


@plans_router.get("", response=Page[PlanOut])
def list_floor_plans(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the floor plans.

    Who may: director, floor, but not by a link for one tournament.
    """
    actor_of(request).require(Role.FLOOR)
    with reading():
        return paging.page(FloorPlan.objects.order_by("id"), lambda shown: list(map(_plan, shown)))


@plans_router.post("", response={201: PlanOut})
def add_floor_plan(request: HttpRequest, body: Layout) -> Any:
    """Create a floor plan.

    Each of `tables` is like `{"numbers": "101-140", "seats": 9, "section": "Red"}`. An order is
    like `"Blue, 140-121"`.

    Who may: director, but not by a link for one tournament.
    """
    actor = actor_of(request)
    return Status(201, caller_of(request).once(lambda: _plan(floor_plans.save(actor, body))))


@plans_router.get("/{int:plan_id}", response=PlanOut)
def get_floor_plan(request: HttpRequest, plan_id: int) -> Any:
    """Read a floor plan.

    Who may: director, floor, but not by a link for one tournament.
    """
    actor_of(request).require(Role.FLOOR)
    with reading():
        return _plan(floor_plans.find(plan_id))


@plans_router.post("/{int:plan_id}", response=PlanOut)
def change_floor_plan(request: HttpRequest, plan_id: int, body: Layout) -> Any:
    """Change what is given of a floor plan. `tables` replaces them all.

    Who may: director, but not by a link for one tournament.
    """
    actor = actor_of(request)
    return caller_of(request).once(lambda: _plan(floor_plans.save(actor, body, plan_id)))


@plans_router.post("/{int:plan_id}/delete", response=PlanOut)
def delete_floor_plan(request: HttpRequest, plan_id: int) -> Any:
    """Delete a floor plan.

    Who may: director, but not by a link for one tournament.
    """
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)

    def delete() -> dict[str, Any]:
        answer = _plan(floor_plans.find(plan_id))
        floor_plans.delete(actor, plan_id)
        return answer

    return caller_of(request).once(delete)


class PlanTableOut(BaseModel):
    number: int
    seats: int
    section: str
    opens: int = Field(description="1 for the table that opens first")
    breaks: int
    held_by: str | None = Field(description="The slug of the tournament or flight using it now")


@plans_router.get("/{int:plan_id}/tables", response=Page[PlanTableOut])
def list_plan_tables(request: HttpRequest, plan_id: int, paging: Query[Paging]) -> Any:
    """List a plan's tables, each with its turn in both orders and whoever has reserved it.

    Who may: director, floor, but not by a link for one tournament.
    """
    actor_of(request).require(Role.FLOOR)
    with reading():
        tables = floor_plans.tables_now(actor_of(request), floor_plans.find(plan_id))
    return paging.of(
        [vars(use.table) | {"held_by": use.flight and use.flight.address} for use in tables]
    )


class SeatingOut(BaseModel):
    seats: int | None = Field(description="How many the floor plan can seat. Null without one")
    late_seats_left: int
    held: list[int] = Field(description="Tables that would break if registration were closed")
    why_held: str


@tournament_router.get("/{slug}/seating", response=SeatingOut)
def get_seating(request: HttpRequest, slug: str) -> Any:
    """Read the number of seats, how many are kept for late entries, and the breaks that wait.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        flight = standings.tournament.flight
        policy = rooms.policy(flight, standings.now)
        deferred = rooms.deferred_breaks(flight, seating.open_tables(flight.room), policy)
        return SeatingOut(
            seats=availability.total_seats(flight.room),
            late_seats_left=policy.spare_seats,
            held=[proposal.table for proposal in deferred if proposal.kind is balance.Kind.BREAK],
            why_held=rooms.why_deferred(deferred, policy),
        )


class PlaceOut(BaseModel):
    table: int
    seat: int
    section: str


class MoveOut(BaseModel):
    entry_id: int
    name: str
    origin: PlaceOut
    to: PlaceOut
    current: bool = Field(description="Whether they are still in that seat")


class MovesOut(BaseModel):
    event_id: int
    moves: list[MoveOut]


@tournament_router.get("/{slug}/seating/moves", response=Page[MovesOut])
def list_moves(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List every event that moved seated players and has not been undone.

    Each move has what its slip says: the player's `name`, their `origin` and where they go `to`,
    with sections.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        tournament = standings.tournament

        def place(seat: SeatAddress) -> PlaceOut:
            section = tournament.flight.room.sections.get(seat.table, "")
            return PlaceOut(table=seat.table, seat=seat.seat, section=section)

        def described(slip: moves.Slip) -> MoveOut:
            player = {
                "entry_id": slip.entry.pk,
                "name": slip.entry.label,
                "current": slip.is_current,
            }
            return MoveOut.model_validate(
                player | {"origin": place(slip.origin), "to": place(slip.to)}
            )

        return paging.page(
            moves.move_events(tournament).order_by("sequence"),
            lambda shown: [
                MovesOut(event_id=event.pk, moves=list(map(described, slips)))
                for event, slips in moves.slips(tournament, shown).items()
            ],
        )


class ProposalOut(BaseModel):
    id: str
    kind: Literal["none", "balance", "break", "final_table"]
    table: int | None = Field(
        default=None, description="It gives players, breaks or is the final table"
    )
    to: int | None = None
    players: int = 0
    redraw: bool = False
    put_off: bool = False
    claimed_by: str | None = Field(default=None, description="Who is on their way to make it")


@tournament_router.get("/{slug}/seating/proposal", response=ProposalOut)
def get_proposal(request: HttpRequest, slug: str) -> Any:
    """Read the most urgent move or break that has not been put off.

    `kind` is `none`, `balance`, `break` or `final_table`.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        due = [p for p in listings.proposals(standings.tournament) if not p.put_off]
    return _proposal(standings, due[0]) if due else ProposalOut(id="none", kind="none")


@tournament_router.get("/{slug}/seating/proposals", response=Page[ProposalOut])
def list_proposals(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List every move and break that is due, most urgent first.

    Those that have been put off are listed too.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return paging.of(
            [_proposal(standings, p) for p in listings.proposals(standings.tournament)]
        )


class TableOut(BaseModel):
    number: int
    size: int
    section: str
    taken: list[int]
    blocked: list[int]
    fixed: list[int]
    must_halt: bool
    breaks: int = Field(description="1 for the table that breaks first")


@tournament_router.get("/{slug}/tables", response=Page[TableOut])
def list_tables(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the tables, with their sections, their seats and the order in which they break.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        room = standings.tournament.flight.room
        tables, sections = seating.open_tables(room), room.sections
    halting = set() if standings.tournament.finished_at else set(balance.halting(tables))
    order = {t.number: n for n, t in enumerate(balance.in_break_order(tables, room.break_order), 1)}
    return paging.of(
        [
            TableOut(
                number=table.number,
                size=table.size,
                section=sections.get(table.number, ""),
                taken=sorted(table.taken),
                blocked=sorted(table.blocked),
                fixed=sorted(table.fixed),
                must_halt=table in halting,
                breaks=order[table.number],
            )
            for table in tables
        ]
    )


def _plan(plan: FloorPlan) -> dict[str, Any]:
    return {"id": plan.pk, **floor_plans.layout_of(plan).model_dump()}


def _proposal(standings: Standings, proposal: balance.Proposal) -> ProposalOut:
    claim = rooms.move_claims(standings.tournament.flight.room, standings.now).get(proposal.id)
    more = {"id": proposal.id, "kind": proposal.kind.value, "claimed_by": claim and claim.name}
    return ProposalOut.model_validate(asdict(proposal) | more)


class MatchPlayer(BaseModel):
    entry_id: int
    name: str
    lost: bool


class MatchOut(BaseModel):
    round: int
    match: int = Field(description="Heads-up, the winners of matches 1 and 2 meet next, and so on")
    table: int | None = Field(description="Null for a bye")
    players: list[MatchPlayer]
    winner_id: int | None


class OneRound(Paging):
    round: Count | None = Field(default=None, description="Left out for the round in play")


@tournament_router.get("/{slug}/rounds", response=Page[MatchOut])
def list_matches(request: HttpRequest, slug: str, paging: Query[OneRound]) -> Any:
    """List the matches of one round of a shootout or bracket.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        bracket, number = Bracket(standings), paging.round or standings.tournament.flight.round
        page = paging.of(bracket.match_numbers(number))
        matches = bracket.matches(number, page["items"])
        return page | {"items": [_match_out(number, match) for match in matches]}


def _match_out(number: int, match: Match) -> MatchOut:
    return MatchOut(
        round=number,
        match=match.number,
        table=match.table,
        players=[
            MatchPlayer(entry_id=entry.pk, name=entry.name, lost=entry not in match.left)
            for entry in match.players
        ],
        winner_id=match.winner.pk if match.winner else None,
    )
