"""A flight's tables, and the moves that are due, in the form that the staff screens draw them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.functional import cached_property

from engine.translation import gettext as _
from engine.translation import language
from tables import seating, time_and_random
from tables.rules import balance
from tables.rules.move_claims import MoveClaim
from tables.rules.room import TableView
from tournaments.models import Entry, Tournament, Use
from tournaments.state import listings, rooms

MOST_PROPOSALS = 12
MOST_IN_OVERVIEW = 24  # tables
MOST_IN_A_MENU = 60
MOST_HALTS_NAMED = 12
TABLE_TYPED = re.compile(r"(?:t|table|tisch|m|mesa)? ?([1-9][0-9]{0,4})", re.I)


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
    occupants: Mapping[tuple[int, int], Entry] = field(default_factory=dict)  # by table and seat

    @property
    def seats(self) -> list[DrawnSeat]:
        table = self.view
        return [
            DrawnSeat(
                seat,
                _seat_state(table, seat),
                seat in table.fixed,
                self.occupants.get((table.number, seat)),
            )
            for seat in range(1, table.size + 1)
        ]

    @property
    def to_bag(self) -> int:
        """How many players have yet to bag. The table must be drawn `with_names`."""
        return sum(seat.entry.bag is None for seat in self.seats if seat.entry)

    @property
    def oval(self) -> str:
        """The table's picture, as HTML."""
        return _oval(self.view, language())


@lru_cache(maxsize=2048)  # a room's page draws dozens, of which a command changes one or two
def _oval(table: TableView, in_language: str) -> str:
    return render_to_string("tournaments/web/oval.html", {"table": DrawnTable(table)})


@dataclass(frozen=True, slots=True)
class Job:
    """A proposed move, with its two tables if TDA rule 12 needs to know where their blinds are."""

    proposal: balance.Proposal
    giver: DrawnTable | None
    taker: DrawnTable | None
    claim: MoveClaim | None
    halts: bool  # whether the table that it fills has to halt until then


@dataclass
class DrawnRoom:
    tournament: Tournament
    section: str = ""  # if given, only this section's tables and moves are shown

    def shows(self, *numbers: int | None) -> bool:
        """Whether any of these tables is in the section that is shown."""
        if not self.section:
            return True
        sections = self.tournament.flight.room.sections
        return any(sections.get(number or 0) == self.section for number in numbers)

    @cached_property
    def _now(self) -> datetime:
        return time_and_random.now()

    @cached_property
    def tables(self) -> list[TableView]:
        return seating.open_tables(self.tournament.flight.room)

    @cached_property
    def halting(self) -> list[TableView]:
        """The tables that are so short that play there must stop."""
        room = self.tournament.flight.room
        never_halts = room.dealt or room.has_rounds or self.tournament.finished_at
        return (
            []
            if never_halts
            else [table for table in balance.halting(self.tables) if self.shows(table.number)]
        )

    @property
    def short_halts(self) -> str:
        """The tables that play on until the big blind reaches an empty seat."""
        return _list_numbers([table.number for table in self.halting if table.players > 1])

    @property
    def lone_halts(self) -> str:
        """The tables that have stopped because one player is left."""
        return _list_numbers([table.number for table in self.halting if table.players == 1])

    @cached_property
    def everywhere(self) -> list[balance.Proposal]:
        """The proposals in every section."""
        room = self.tournament.flight.room
        due = listings.proposals(self.tournament, self.tables)
        # Dealt tables make their own moves, so only those that were put off are listed.
        return [proposal for proposal in due if proposal.put_off or not room.dealt]

    @cached_property
    def proposals(self) -> list[balance.Proposal]:
        """Those for this section. A move shows at both its tables, and a redraw everywhere."""
        return [
            proposal
            for proposal in self.everywhere
            if proposal.redraw or self.shows(proposal.table, proposal.to)
        ]

    @cached_property
    def claims(self) -> dict[str, MoveClaim]:
        return rooms.move_claims(self.tournament.flight.room, self._now)

    @cached_property
    def policy(self) -> balance.Policy:
        return rooms.policy(self.tournament.flight, self._now)

    @cached_property
    def deferred(self) -> list[balance.Proposal]:
        """The table breaks and redraws that the settings put off for now."""
        deferred = rooms.deferred_breaks(self.tournament.flight, self.tables, self.policy)
        return [proposal for proposal in deferred if proposal.redraw or self.shows(proposal.table)]

    @property
    def why_deferred(self) -> str:
        return rooms.why_deferred(self.deferred, self.policy)

    @cached_property
    def due(self) -> int:
        return sum(not proposal.put_off for proposal in self.proposals)

    @cached_property
    def jobs(self) -> list[Job]:
        needs_blinds = self.tournament.flight.room.balancing == "big_blind"
        return [
            Job(
                proposal,
                self.table(proposal.table) if needs_blinds and proposal.to else None,
                self.table(proposal.to) if needs_blinds and proposal.to else None,
                self.claims.get(proposal.id),
                proposal.to in self._halted,
            )
            for position, proposal in enumerate(self.proposals)
            if position < MOST_PROPOSALS or proposal.id in self.claims
        ]

    def jobs_of(self, ref: str) -> tuple[list[Job], list[Job]]:
        """The jobs that this person sees in full, and then the rest.

        They see the first job that nobody else has claimed, and any that they have claimed
        themselves.
        """
        if self.tournament.flight.room.dealt:  # nobody claims a move there
            return self.jobs, []
        free = [job for job in self.jobs if not job.claim or job.claim.by == ref]
        full = free[:1] + [job for job in free[1:] if job.claim]
        ids = {job.proposal.id for job in full}
        return full, [job for job in self.jobs if job.proposal.id not in ids]

    @cached_property
    def _scored(self) -> set[int]:
        if not self.tournament.uses(Use.WATCHED_TABLES):
            return set()
        scored = self.tournament.flight.room.tables.filter(scored=True)
        return set(scored.values_list("number", flat=True))

    @cached_property
    def _halted(self) -> set[int]:
        return {table.number for table in self.halting}

    @cached_property
    def _fullest(self) -> int:
        return max((table.players for table in self.tables), default=0)

    @cached_property
    def pairs(self) -> list[tuple[int, Entry, Entry]]:
        """Each real table with two players left: its number, and those players."""
        twos = [table for table in self.in_section if table.players == 2][:MOST_IN_A_MENU]
        if self.tournament.flight.room.dealt:
            return []
        tables = (table for table in self.draw(twos, with_names=True) if not table.scored)
        seated = {t.view.number: [seat.entry for seat in t.seats if seat.entry] for t in tables}
        return [(number, one, other) for number, (one, other) in seated.items()]

    @property
    def break_order(self) -> list[int]:
        order = self.tournament.flight.room.break_order
        return [table.number for table in balance.in_break_order(self.tables, order)]

    @cached_property
    def in_section(self) -> list[TableView]:
        return [table for table in self.tables if self.shows(table.number)]

    @property
    def is_big(self) -> bool:
        """Whether a table's number is quicker to type than to choose from a menu."""
        return len(self.tables) > MOST_IN_A_MENU

    @cached_property
    def shortest(self) -> list[TableView]:
        """The tables to offer in a menu, by number: all of them, or a big room's shortest."""
        return _shortest(self.tables, MOST_IN_OVERVIEW) if self.is_big else self.tables

    @cached_property
    def overview(self) -> list[DrawnTable]:
        """A whole section, or as many tables as a screen can show at a glance: the shortest."""
        whole = self.section and len(self.in_section) <= MOST_IN_A_MENU
        return self.draw(self.in_section if whole else _shortest(self.in_section, MOST_IN_OVERVIEW))

    def table_typed(self, query: str) -> DrawnTable | None:
        """The open table that a search such as "117" or "table 117" names."""
        match = TABLE_TYPED.fullmatch(query)
        return self.table(int(match[1]), with_names=True) if match else None

    def table(self, number: int, with_names: bool = False) -> DrawnTable | None:
        drawn = self.draw([table for table in self.tables if table.number == number], with_names)
        return drawn[0] if drawn else None

    def draw(self, tables: list[TableView], with_names: bool = False) -> list[DrawnTable]:
        occupants = {}
        if with_names:
            rows = self.tournament.flight.room.tables.filter(
                number__in=[table.number for table in tables]
            )
            seated = Entry.objects.with_seats().filter(stint__occupant__table__in=rows)
            occupants = {
                (entry.seat.table, entry.seat.seat): entry for entry in seated if entry.seat
            }
        return [
            DrawnTable(table, self._table_state(table), table.number in self._scored, occupants)
            for table in tables
        ]

    def _table_state(self, table: TableView) -> str:
        if self.tournament.has_rounds:
            return "won" if table.players == 1 else ""
        if table.number in self._halted:
            return "halt"
        if table.players == table.capacity:
            return "full"
        gap = self._fullest - table.players
        return "short" if gap > self.tournament.flight.room.largest_gap else ""


def fullness(table: TableView) -> tuple[bool, int]:
    """A sort key that puts the shortest table first, and a full one last however small it is."""
    return table.players == table.capacity, table.players


def _shortest(tables: list[TableView], count: int) -> list[TableView]:
    return sorted(sorted(tables, key=fullness)[:count], key=lambda table: table.number)


def _list_numbers(numbers: list[int]) -> str:
    named = ", ".join(map(str, numbers[:MOST_HALTS_NAMED]))
    more = len(numbers) - MOST_HALTS_NAMED
    return _("{tables} and {more:,} more").format(tables=named, more=more) if more > 0 else named


def _seat_state(table: TableView, seat: int) -> str:
    if seat in table.taken:
        return "taken"
    return "blocked" if seat in table.blocked else "free"
