"""The room as the staff screens draw it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from tables import seating, time_and_random
from tables.rules import balance
from tables.rules.claims import Claim
from tables.rules.room import TableView
from tournaments.models import Entry, Tournament
from tournaments.state import listings, rooms

MOST_PROPOSALS = 12
AT_A_GLANCE = 24  # tables
MOST_TO_CHOOSE_FROM = 60
MOST_HALTS_NAMED = 12
TABLE_TYPED = re.compile(r"(?:t|table)? ?([1-9][0-9]{0,4})", re.I)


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
    def to_bag(self) -> int:
        """Of a table that is drawn with its names."""
        return sum(seat.entry.bag is None for seat in self.seats if seat.entry)

    @property
    def oval(self) -> str:
        return _oval(self.view)


@lru_cache(maxsize=2048)  # a room's page draws dozens, of which a command changes one or two
def _oval(table: TableView) -> str:
    return render_to_string("tournaments/web/oval.html", {"table": DrawnTable(table)})


@dataclass(frozen=True, slots=True)
class Job:
    """A proposal, with the tables to ask about if rule 12 needs their blinds."""

    proposal: balance.Proposal
    giver: DrawnTable | None
    taker: DrawnTable | None
    claim: Claim | None
    halts: bool  # the table that it fills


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
        return time_and_random.now()

    @cached_property
    def tables(self) -> list[TableView]:
        return seating.open_tables(self.tournament.flight.room)

    @cached_property
    def halting(self) -> list[TableView]:
        at_ease = self.tournament.flight.room.dealt or self.tournament.finished_at
        return [] if at_ease else [t for t in balance.halting(self.tables) if self.shows(t.number)]

    @property
    def short_halts(self) -> str:
        """The tables that play on until the big blind reaches an empty seat."""
        return _listed([table.number for table in self.halting if table.players > 1])

    @property
    def lone_halts(self) -> str:
        return _listed([table.number for table in self.halting if table.players == 1])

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
        held = rooms.held_back(self.tournament.flight, self.tables, self.policy)
        return [each for each in held if each.redraw or self.shows(each.table)]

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
            Job(
                each,
                self.table(each.table) if asks and each.to else None,
                self.table(each.to) if asks and each.to else None,
                self.claims.get(each.id),
                each.to in self._halted,
            )
            for turn, each in enumerate(self.proposals)
            if turn < MOST_PROPOSALS or each.id in self.claims
        ]

    def jobs_of(self, ref: str) -> tuple[list[Job], list[Job]]:
        """Those that this person sees in full, which are the first and their own, and the rest."""
        if self.tournament.flight.room.dealt:  # nobody claims a move there
            return self.jobs, []
        free = [job for job in self.jobs if not job.claim or job.claim.by == ref]
        full = free[:1] + [job for job in free[1:] if job.claim]
        ids = {job.proposal.id for job in full}
        return full, [job for job in self.jobs if job.proposal.id not in ids]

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

    @cached_property
    def overview(self) -> list[DrawnTable]:
        """A whole section, or as many tables as a screen can show at a glance: the shortest."""
        whole = self.section and len(self.in_section) <= MOST_TO_CHOOSE_FROM
        return self.draw(self.in_section if whole else _shortest(self.in_section, AT_A_GLANCE))

    def table_typed(self, query: str) -> DrawnTable | None:
        """The open table that a search such as "117" or "table 117" names."""
        typed = TABLE_TYPED.fullmatch(query)
        return self.table(int(typed[1]), with_names=True) if typed else None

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


def _listed(numbers: list[int]) -> str:
    named = ", ".join(map(str, numbers[:MOST_HALTS_NAMED]))
    more = len(numbers) - MOST_HALTS_NAMED
    return _("{tables} and {more:,} more").format(tables=named, more=more) if more > 0 else named


def _seat_state(table: TableView, seat: int) -> str:
    if seat in table.taken:
        return "taken"
    return "blocked" if seat in table.blocked else "free"
