"""The room as the staff screens draw it."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.functional import cached_property

from tables import seating, world
from tables.rules import balance
from tables.rules.claims import Claim
from tables.rules.room import TableView
from tournaments import listings, rooms
from tournaments.models import Entry, Tournament

MOST_PROPOSALS = 12


@dataclass(frozen=True, slots=True)
class DrawnSeat:
    number: int
    state: str  # taken, free or blocked
    fixed: bool
    entry: Entry | None


@dataclass(frozen=True, slots=True)
class DrawnTable:
    view: TableView
    seats: list[DrawnSeat]
    state: str  # halt, short, full or nothing
    scored: bool


@dataclass(frozen=True, slots=True)
class Job:
    """A proposal, with the tables to ask about if rule 12 needs their blinds."""

    proposal: balance.Proposal
    giver: DrawnTable | None
    taker: DrawnTable | None
    claim: Claim | None


@dataclass
class RoomPlan:
    tournament: Tournament
    section: str = ""  # the only one whose work and tables are shown

    def shows(self, *numbers: int | None) -> bool:
        sections = self.tournament.flight.room.sections
        return not self.section or any(sections.get(n or 0) == self.section for n in numbers)

    @cached_property
    def _now(self) -> datetime:
        return world.now()

    @cached_property
    def tables(self) -> list[TableView]:
        return seating.open_tables(self.tournament.flight.room)

    @cached_property
    def halting(self) -> list[TableView]:
        at_ease = self.tournament.flight.room.dealt or self.tournament.finished_at
        return [] if at_ease else [t for t in balance.halting(self.tables) if self.shows(t.number)]

    @cached_property
    def everywhere(self) -> list[balance.Proposal]:
        room = self.tournament.flight.room
        due = listings.proposals(self.tournament, self.tables)
        return [each for each in due if each.put_off or not room.dealt]  # those make their own

    @cached_property
    def proposals(self) -> list[balance.Proposal]:
        """A move shows at both its ends, and a redraw in every section."""
        return [each for each in self.everywhere if each.redraw or self.shows(each.table, each.to)]

    @cached_property
    def claims(self) -> dict[str, Claim]:
        return rooms.claims(self.tournament.flight.room, self._now)

    @cached_property
    def policy(self) -> balance.Policy:
        return rooms.policy(self.tournament.flight, self._now)

    @cached_property
    def held(self) -> list[balance.Proposal]:
        return rooms.held_back(self.tournament.flight, self.tables, self.policy)

    @property
    def why_held(self) -> str:
        return rooms.why_held(self.held, self.policy)

    @cached_property
    def due(self) -> int:
        return sum(not proposal.put_off for proposal in self.proposals)

    @cached_property
    def jobs(self) -> list[Job]:
        asks = self.tournament.flight.room.balancing == "big_blind"
        return [
            Job(each, self.table(each.table), self.table(each.to), self.claims.get(each.id))
            if asks and each.to
            else Job(each, None, None, self.claims.get(each.id))
            for turn, each in enumerate(self.proposals)
            if turn < MOST_PROPOSALS or each.id in self.claims
        ]

    @cached_property
    def _scored(self) -> set[int]:
        scored = self.tournament.flight.room.tables.filter(scored=True)
        return set(scored.values_list("number", flat=True))

    @cached_property
    def _fullest(self) -> int:
        return max((table.players for table in self.tables), default=0)

    @property
    def break_order(self) -> list[int]:
        order = self.tournament.flight.room.break_order
        return [table.number for table in balance.in_break_order(self.tables, order)]

    @cached_property
    def in_section(self) -> list[TableView]:
        return [table for table in self.tables if self.shows(table.number)]

    @property
    def overview(self) -> list[DrawnTable]:
        """As many tables as a screen can show at a glance. In a big room, the shortest."""
        shown = sorted(self.in_section, key=fullness)[:24]
        return self.draw(sorted(shown, key=lambda table: table.number))

    def table(self, number: int, with_names: bool = False) -> DrawnTable | None:
        found = self.draw([table for table in self.tables if table.number == number], with_names)
        return found[0] if found else None

    def draw(self, tables: list[TableView], with_names: bool = False) -> list[DrawnTable]:
        sitters = {}
        if with_names:
            at_these = {"stint__occupant__table__number__in": [table.number for table in tables]}
            seated = self.tournament.field.with_seats().filter(**at_these)
            sitters = {(e.seat.table, e.seat.seat): e for e in seated if e.seat}
        return [
            DrawnTable(
                table,
                [
                    DrawnSeat(
                        n, _seat_state(table, n), n in table.fixed, sitters.get((table.number, n))
                    )
                    for n in range(1, table.size + 1)
                ],
                self._table_state(table),
                table.number in self._scored,
            )
            for table in tables
        ]

    def _table_state(self, table: TableView) -> str:
        if table in self.halting:
            return "halt"
        if table.players == table.capacity:
            return "full"
        gap = self._fullest - table.players
        return "short" if gap > self.tournament.flight.room.largest_gap else ""


def fullness(table: TableView) -> tuple[bool, int]:
    """A small table that is full is not short."""
    return table.players == table.capacity, table.players


def _seat_state(table: TableView, seat: int) -> str:
    if seat in table.taken:
        return "taken"
    return "blocked" if seat in table.blocked else "free"
