"""The room as the staff screens draw it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.functional import cached_property

from tables import seating, world
from tables.rules import balance
from tables.rules.claims import Claim
from tables.rules.room import TableView
from tournaments import listings, rooms
from tournaments.models import Entry, Tournament

MOST_PROPOSALS = 12
AT_A_GLANCE = 24  # tables
MOST_TO_CHOOSE_FROM = 60


@dataclass(frozen=True, slots=True)
class DrawnSeat:
    number: int
    state: str  # taken, free or blocked
    fixed: bool
    entry: Entry | None


@dataclass(frozen=True, slots=True)
class DrawnTable:
    view: TableView
    state: str = ""  # halt, short, full or nothing
    scored: bool = False
    sitters: Mapping[tuple[int, int], Entry] = field(default_factory=dict)  # by table and seat

    @property
    def seats(self) -> list[DrawnSeat]:
        table = self.view
        return [
            DrawnSeat(
                n, _seat_state(table, n), n in table.fixed, self.sitters.get((table.number, n))
            )
            for n in range(1, table.size + 1)
        ]

    @property
    def oval(self) -> str:
        return _oval(self.view)


@lru_cache(maxsize=2048)  # a room's page draws dozens, of which a command changes one or two
def _oval(table: TableView) -> str:
    return render_to_string("tournaments/parts/oval.html", {"table": DrawnTable(table)})


@dataclass(frozen=True, slots=True)
class Job:
    """A proposal, with the tables to ask about if rule 12 needs their blinds."""

    proposal: balance.Proposal
    giver: DrawnTable | None
    taker: DrawnTable | None
    claim: Claim | None


@dataclass
class DrawnRoom:
    tournament: Tournament
    section: str = ""  # the only one whose work and tables are shown

    def shows(self, *numbers: int | None) -> bool:
        if not self.section:
            return True
        sections = self.tournament.flight.room.sections
        return any(sections.get(n or 0) == self.section for n in numbers)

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
    def _halted(self) -> set[int]:
        return {table.number for table in self.halting}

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
    def is_big(self) -> bool:
        """Then a table is quicker typed than chosen from a list."""
        return len(self.tables) > MOST_TO_CHOOSE_FROM

    @cached_property
    def shortest(self) -> list[TableView]:
        """By number. In a room that is not big, all of them."""
        return _shortest(self.tables, AT_A_GLANCE) if self.is_big else self.tables

    @property
    def overview(self) -> list[DrawnTable]:
        """As many tables as a screen can show at a glance. In a big room, the shortest."""
        return self.draw(_shortest(self.in_section, AT_A_GLANCE))

    def table(self, number: int, with_names: bool = False) -> DrawnTable | None:
        found = self.draw([table for table in self.tables if table.number == number], with_names)
        return found[0] if found else None

    def draw(self, tables: list[TableView], with_names: bool = False) -> list[DrawnTable]:
        sitters = {}
        if with_names:
            these = self.tournament.flight.room.tables.filter(number__in=[t.number for t in tables])
            seated = Entry.objects.with_seats().filter(stint__occupant__table__in=these)
            sitters = {(e.seat.table, e.seat.seat): e for e in seated if e.seat}
        return [
            DrawnTable(table, self._table_state(table), table.number in self._scored, sitters)
            for table in tables
        ]

    def _table_state(self, table: TableView) -> str:
        if table.number in self._halted:
            return "halt"
        if table.players == table.capacity:
            return "full"
        gap = self._fullest - table.players
        return "short" if gap > self.tournament.flight.room.largest_gap else ""


def fullness(table: TableView) -> tuple[bool, int]:
    """A small table that is full is not short."""
    return table.players == table.capacity, table.players


def _shortest(tables: list[TableView], count: int) -> list[TableView]:
    return sorted(sorted(tables, key=fullness)[:count], key=lambda table: table.number)


def _seat_state(table: TableView, seat: int) -> str:
    if seat in table.taken:
        return "taken"
    return "blocked" if seat in table.blocked else "free"
