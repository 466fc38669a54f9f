"""Routes for floor plans, and for a tournament's tables, proposals and moves."""

from dataclasses import asdict
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.transactions import reading
from tables import availability, seating
from tables.models import FloorPlan
from tables.rules import balance
from tables.rules.room import SeatAddress
from tournaments.seating import floor_plans, moves
from tournaments.seating.floor_plans import Layout
from tournaments.state import listings, rooms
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
    actor_of(request).require(Role.FLOOR)
    with reading():
        return paging.page(FloorPlan.objects.order_by("id"), lambda shown: list(map(_plan, shown)))


@plans_router.post("", response={201: PlanOut})
def add_floor_plan(request: HttpRequest, body: Layout) -> Any:
    actor = actor_of(request)
    return Status(201, caller_of(request).once(lambda: _plan(floor_plans.save(actor, body))))


@plans_router.get("/{int:plan_id}", response=PlanOut)
def get_floor_plan(request: HttpRequest, plan_id: int) -> Any:
    actor_of(request).require(Role.FLOOR)
    with reading():
        return _plan(floor_plans.find(plan_id))


@plans_router.post("/{int:plan_id}", response=PlanOut)
def change_floor_plan(request: HttpRequest, plan_id: int, body: Layout) -> Any:
    """Change what is given. `tables` replaces them all."""
    actor = actor_of(request)
    return caller_of(request).once(lambda: _plan(floor_plans.save(actor, body, plan_id)))


@plans_router.post("/{int:plan_id}/delete", response=PlanOut)
def delete_floor_plan(request: HttpRequest, plan_id: int) -> Any:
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
    """Each table of a plan, and which tournament has reserved it."""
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
    """The number of seats, how many are kept for late entries, and the breaks that must wait."""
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
    """Every event that moved seated players and has not been undone, with what its slips say."""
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
    """The most urgent move or break that has not been put off."""
    with standings_for(request, slug) as standings:
        due = [p for p in listings.proposals(standings.tournament) if not p.put_off]
    return _proposal(standings, due[0]) if due else ProposalOut(id="none", kind="none")


@tournament_router.get("/{slug}/seating/proposals", response=Page[ProposalOut])
def list_proposals(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """Everything that is due, most urgent first."""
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
