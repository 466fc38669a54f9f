"""The GET routes of a tournament."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from tables import seating
from tables.rules import balance
from tournaments import audience, downloads, listings, progress, rooms
from tournaments.api.routing import router, standings_for
from tournaments.database import find, reading
from tournaments.listings import Line
from tournaments.models import Bust, Entry, Tournament
from tournaments.rules import structure
from tournaments.rules.fields import Name
from tournaments.rules.payouts import Column, Mode
from tournaments.rules.pool import Pool
from tournaments.rules.prices import Goods
from tournaments.rules.terms import Terms
from tournaments.snapshots import State, snapshot
from tournaments.standings import Standings


class Search(Paging):
    q: Name = ""


class EntryOut(BaseModel):
    id: int
    name: str
    table: int | None
    seat: int | None
    place: int | None
    prize_minor: int | None
    chips: int | None = Field(description="The last reported count")
    bounty_minor: int = Field(description="On their head")
    bounties_won_minor: int
    number: int = Field(description="The player's in this tournament; re-entries share it")
    bullet: int = Field(description="1 for a first entry, 2 for the first re-entry")
    player_id: int | None
    eliminated_by: list[int]
    flight: str = Field(description="The slug of the one that it is in, or went out in")
    bag: int | None = Field(
        description="Signed for, until the next day opens. If out, a second bag"
    )
    link: str = Field(description="The path of the player's private page")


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


class TableOut(BaseModel):
    number: int
    size: int
    section: str
    taken: list[int]
    blocked: list[int]
    fixed: list[int]
    must_halt: bool
    breaks: int = Field(description="1 for the table that breaks first")


class StructureOut(BaseModel):
    levels: list[dict[str, Any]]
    revision: int
    warnings: list[str]


class PayoutsOut(BaseModel):
    mode: Mode
    percentages: list[Decimal]
    amounts_minor: list[int]
    unit_minor: int
    paid_percent: Decimal | None
    table: tuple[Column, ...]
    bubble_refund: bool
    goods: list[Goods]
    published: bool
    pool: Pool
    pool_minor: int
    prizes_minor: list[int]
    flight_cashes_minor: int = Field(description="Paid by starting flights, before these prizes")


@router.get("", response=Page[State])
def list_tournaments(request: HttpRequest, paging: Query[Paging]) -> Any:
    tournaments = Tournament.objects.order_by("id")
    if slug := actor_of(request).event:
        tournaments = tournaments.filter(slug=slug)
    with reading():
        return paging.page(tournaments, lambda shown: [snapshot(Standings(t)) for t in shown])


@router.get("/{slug}", response=State, auth=None)
def get_tournament(request: HttpRequest, slug: str) -> Any:
    """Needs no token if the tournament is public."""
    with reading():
        tournament = find(slug)
        if not audience.may_watch(request, tournament):
            raise AuthenticationError
        return snapshot(Standings(tournament))


@router.get("/{slug}/settings", response=Terms)
def get_settings(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        return standings.tournament.terms


@router.get("/{slug}/progress", response=progress.Stage)
def get_progress(request: HttpRequest, slug: str) -> Any:
    """Ask while waiting for the answer to a big import or draw."""
    with standings_for(request, slug) as standings:
        return progress.of(standings.tournament.pk)


@router.get("/{slug}/structure", response=StructureOut)
def get_structure(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        tournament = standings.tournament
        return StructureOut(
            levels=tournament.structure,
            revision=tournament.structure_revision,
            warnings=structure.warnings(tournament.levels, tournament.chip_values),
        )


@router.get("/{slug}/payouts", response=PayoutsOut)
def get_payouts(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        plan = standings.tournament.payout_plan
        return PayoutsOut(
            mode=plan.mode,
            percentages=list(plan.shares) if plan.mode is Mode.PERCENTAGES else [],
            amounts_minor=list(map(int, plan.shares)) if plan.mode is Mode.AMOUNTS else [],
            unit_minor=standings.tournament.payout_unit,
            paid_percent=plan.paid_percent,
            table=plan.table,
            bubble_refund=standings.tournament.bubble_refund,
            goods=standings.tournament.goods,
            published=standings.tournament.published_prizes is not None,
            pool=standings.pool,
            pool_minor=standings.pool_minor,
            prizes_minor=standings.prizes,
            flight_cashes_minor=standings.cashed_minor,
        )


@router.get("/{slug}/entries", response=Page[EntryOut])
def list_entries(request: HttpRequest, slug: str, paging: Query[Search], here: bool = False) -> Any:
    """`q` finds by name, or by table and seat typed as 4-7. `here` keeps to this flight."""
    with standings_for(request, slug) as standings:
        event = standings.tournament
        found = listings.find(event, paging.q, anywhere=True)
        found = found.filter(stint__flight=event.flight) if here else found
        return paging.page(found.order_by("id"), lambda shown: _entries(standings, list(shown)))


@router.get("/{slug}/results.csv")
def results_csv(request: HttpRequest, slug: str) -> HttpResponse:
    with standings_for(request, slug) as standings:
        return downloads.results_csv(standings)


@router.get("/{slug}/seating/proposal", response=ProposalOut)
def get_proposal(request: HttpRequest, slug: str) -> Any:
    """The most urgent move or break that has not been put off."""
    with standings_for(request, slug) as standings:
        due = [p for p in listings.proposals(standings.tournament) if not p.put_off]
    return _proposal(standings, due[0]) if due else ProposalOut(id="none", kind="none")


@router.get("/{slug}/seating/proposals", response=Page[ProposalOut])
def list_proposals(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """Everything that is due, most urgent first."""
    with standings_for(request, slug) as standings:
        return paging.of(
            [_proposal(standings, p) for p in listings.proposals(standings.tournament)]
        )


@router.get("/{slug}/tables", response=Page[TableOut])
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


def _entries(standings: Standings, entries: list[Entry]) -> list[EntryOut]:
    named = Bust.objects.filter(entry__in=entries).eliminators()
    lines = listings.lines(standings, entries)
    return [_entry(standings.tournament, line, named.get(line.entry.pk, [])) for line in lines]


def _entry(event: Tournament, line: Line, eliminated_by: list[int]) -> EntryOut:
    entry, seat, finish = line.entry, line.entry.seat, line.finish
    return EntryOut(
        id=entry.pk,
        name=entry.name,
        table=seat.table if seat else None,
        seat=seat.seat if seat else None,
        place=finish.place if finish else None,
        prize_minor=finish.prize_minor if finish else None,
        chips=line.chips,
        bounty_minor=line.bounty_minor,
        bounties_won_minor=line.bounties_won_minor,
        number=entry.number,
        bullet=entry.bullet,
        player_id=entry.player_id,
        eliminated_by=eliminated_by,
        flight=(event.flight_with(entry.flight_id) or event.flight).address,
        bag=entry.bag,
        link=entry.get_absolute_url(),
    )


def _proposal(standings: Standings, proposal: balance.Proposal) -> ProposalOut:
    claim = rooms.claims(standings.tournament.flight.room, standings.now).get(proposal.id)
    more = {"id": proposal.id, "kind": proposal.kind.value, "claimed_by": claim and claim.name}
    return ProposalOut.model_validate(asdict(proposal) | more)
