"""Which moves and breaks are due. They are worked out from who sits where, and not stored."""

import heapq
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tables.rules.room import TableView

HALT_GAP = 3  # TDA 2026 rule 12-D
Step = tuple[int, int]  # the move of one player: from which table, and to which


class Kind(StrEnum):
    BALANCE = "balance"
    BREAK = "break"
    FINAL_TABLE = "final_table"


@dataclass(frozen=True, slots=True)
class Policy:
    """A room's settings for balancing, and what the floor has decided so far."""

    final_table_size: int
    largest_gap: int = 1
    break_order: tuple[int, ...] = ()
    redraw_at: tuple[int, ...] = ()  # redraw when this many tables are left
    put_off: frozenset[str] = frozenset()  # proposal ids
    holding_tables: bool = False  # treat every break as put off
    usual_size: int = 0  # the table size that `final_table_size` was chosen for
    # The next three differ from their defaults only while players can still enter.
    spare_seats: int = 0  # empty seats that must remain after any break
    no_breaks: bool = False
    in_play: bool = True  # before play, a table that cannot deal need not break
    claimed: tuple["Proposal", ...] = ()  # somebody on the floor is making these moves

    def final_size(self, table: TableView) -> int:
        """Its seats as the final table. A small table gains no more chairs than a usual one."""
        return max(table.size, self.final_table_size - max(0, self.usual_size - table.size))


@dataclass(frozen=True, slots=True)
class Proposal:
    """A move or break that is due. Facts store it, so its fields cannot be renamed."""

    kind: Kind
    table: int  # the table that gives players, breaks, or becomes the final table
    players: int
    to: int | None = None
    redraw: bool = False
    put_off: bool = False

    @property
    def id(self) -> str:
        """Made only of the kind and the tables, so that a bust elsewhere does not change it."""
        if self.kind is Kind.BALANCE:
            return f"balance-{self.table}-{self.to}"
        return f"break-{self.table}" if self.kind is Kind.BREAK else "final-table"


def in_break_order(tables: Sequence[TableView], order: Sequence[int]) -> list[TableView]:
    """Sort tables so that the first to break comes first.

    Tables that `order` leaves out come before those that it names. Among them, tables with a fixed
    seat come last, and the rest follow the floor plan's order, or else the highest number is first.
    """
    rank = {number: index for index, number in enumerate(order)}
    return sorted(
        tables, key=lambda t: (rank.get(t.number, -1), bool(t.fixed), t.breaks, -t.number)
    )


def proposals(tables: Sequence[TableView], policy: Policy) -> list[Proposal]:
    """Everything that is due, most urgent first and whatever was put off last."""
    players = sum(table.players for table in tables)
    if len(tables) < 2 or players < 2:
        return []
    ordered = in_break_order(tables, policy.break_order)

    def is_put_off(proposal: Proposal) -> bool:
        if proposal.kind is Kind.BALANCE:
            return proposal.id in policy.put_off
        return policy.holding_tables or (proposal.id in policy.put_off and can_all_deal(tables))

    def mark_put_off(candidates: list[Proposal]) -> list[Proposal]:
        return [replace(proposal, put_off=is_put_off(proposal)) for proposal in candidates]

    due = mark_put_off(_closings(ordered, players, policy))
    # A break fills the short tables, so moving anyone before it would be a wasted move.
    if all(proposal.put_off for proposal in due):
        due += mark_put_off(_moves(ordered, policy))
    return sorted(due, key=lambda proposal: proposal.put_off)


def deferred_breaks(tables: Sequence[TableView], policy: Policy) -> list[Proposal]:
    """The breaks that are not proposed only because players can still enter."""
    if not (policy.spare_seats or policy.no_breaks):
        return []
    due = {proposal.id for proposal in proposals(tables, policy)}
    due_if_closed = proposals(tables, replace(policy, spare_seats=0, no_breaks=False))
    return [
        proposal
        for proposal in due_if_closed
        if proposal.kind is not Kind.BALANCE and proposal.id not in due
    ]


def without_surplus_tables(
    new: list[TableView], wanted: int, order: Sequence[int]
) -> list[TableView]:
    """Leave out any of these new tables that would be due to break as soon as it opened.

    That happens with unequal tables, when a large one has seats enough to replace an earlier one.
    """
    if len({table.size for table in new}) < 2:
        return new
    ordered = in_break_order(new, order)
    if (host := _final_table_among(ordered, wanted)).capacity >= wanted:
        return [host]
    needless = {proposal.table for proposal in _breaks(ordered, wanted)}
    return [table for table in new if table.number not in needless]


def can_all_deal(tables: Sequence[TableView]) -> bool:
    """Whether there are players enough for a hand at every table. If not, no break can wait."""
    return sum(table.players for table in tables) >= 2 * len(tables)


def still_due(proposal_id: str, tables: Sequence[TableView], policy: Policy) -> Proposal | None:
    """The proposal with this id, if it is still worth making."""
    due = proposals(tables, policy)
    if listed := next((proposal for proposal in due if proposal.id == proposal_id), None):
        return listed
    # After a bust elsewhere, the list may pair the tables differently though this move is still
    # right. So accept any move from a fullest table to one that is too short.
    named = re.fullmatch(r"balance-([0-9]{1,6})-([0-9]{1,6})", proposal_id)
    by_number = {table.number: table for table in tables}
    if not named or not any(proposal.kind is Kind.BALANCE for proposal in due):
        return None
    giver, taker = by_number.get(int(named[1])), by_number.get(int(named[2]))
    if not (giver and taker and giver.movable and taker.free):
        return None
    fullest = max(table.players for table in tables)
    if giver.players < fullest or giver.players - taker.players <= policy.largest_gap:
        return None
    return Proposal(Kind.BALANCE, giver.number, 1, to=taker.number)


def halting(tables: Sequence[TableView]) -> list[TableView]:
    """Tables that must stop when the big blind reaches an empty seat, or cannot deal at all.

    Seats that a small table does not have are not counted against it.
    """
    fullest = max((table.players for table in tables), default=0)
    in_play = sum(table.players for table in tables)
    return [
        table
        for table in tables
        if table.players
        and table.players < table.capacity
        and (min(fullest, table.size) - table.players >= HALT_GAP or table.players == 1 < in_play)
    ]


def _closings(ordered: list[TableView], players: int, policy: Policy) -> list[Proposal]:
    """The final table if it is due, or else the breaks.

    Seats kept for late entries never keep more tables open than there are players to deal at.
    """
    too_many = max(0, len(ordered) - players // 2) if policy.in_play else 0
    wanted = players + policy.spare_seats
    host = _final_table_among(ordered, players)
    seats = replace(host, size=policy.final_size(host)).capacity
    may_close = wanted <= seats and not policy.no_breaks
    if players <= seats and (may_close or too_many == len(ordered) - 1):
        return [Proposal(Kind.FINAL_TABLE, host.number, players, redraw=True)]
    due = [] if policy.no_breaks else _breaks(ordered, wanted)
    if len(due) < too_many:
        due = _breaks(ordered, players)[:too_many]
    # When several breaks are due, only the last does the redraw, so nobody is redrawn twice.
    if len(due) == 1 and len(ordered) - 1 in policy.redraw_at:
        return [replace(due[0], redraw=True)]
    return due


def _final_table_among(ordered: list[TableView], players: int) -> TableView:
    """The last to break of the tables that are big enough, or else of the biggest."""
    enough = min(players, max(table.size for table in ordered))
    return next(table for table in reversed(ordered) if table.size >= enough)


def _breaks(ordered: list[TableView], wanted: int) -> list[Proposal]:
    """Break tables in order, for as long as the rest have the `wanted` number of seats."""
    seats = sum(table.capacity for table in ordered)
    due = []
    for table in sorted(ordered, key=lambda table: table.players > 0):  # empty tables first
        seats -= table.capacity
        if seats < wanted:
            break
        due.append(Proposal(Kind.BREAK, table.number, table.players))
    return due


def _moves(ordered: list[TableView], policy: Policy) -> list[Proposal]:
    """The balancing moves. A claimed move keeps its pair of tables for as long as it is useful."""
    claimed = [(proposal.table, proposal.to) for proposal in policy.claimed if proposal.to]
    steps = _steps(ordered, policy.largest_gap)
    if not set(claimed) <= set(steps):
        favoured = {number for pair in claimed for number in pair}
        steps = _with_pairs_first(_steps(ordered, policy.largest_gap, favoured), claimed)
    return [
        Proposal(Kind.BALANCE, giver, count, to=to) for (giver, to), count in Counter(steps).items()
    ]


def _steps(
    ordered: list[TableView], largest_gap: int, favoured: Collection[int] = ()
) -> list[Step]:
    """Move one player at a time from the fullest table to the shortest.

    No table both gives and takes, so these are the fewest moves. `favoured` tables win ties.
    """
    # Two heaps of (priority, tie-break, table number, players that it can still give or take).
    givers, takers = [], []
    sizes = [table.players for table in ordered]
    fewest, most = min(sizes), max(sizes)
    for rank, table in enumerate(ordered):
        ordinary = table.number not in favoured
        if table.players - fewest > largest_gap and (movable := table.players - len(table.fixed)):
            givers.append((-table.players, (ordinary, rank), table.number, movable))
        if most - table.players > largest_gap and (free := table.capacity - table.players):
            takers.append((table.players, (ordinary, -rank), table.number, free))
    heapq.heapify(givers)
    heapq.heapify(takers)
    steps = []
    while givers and takers and -givers[0][0] - takers[0][0] > largest_gap:
        steps.append((givers[0][2], takers[0][2]))
        for heap in (givers, takers):
            priority, tie_break, number, left = heapq.heappop(heap)
            if left > 1:
                heapq.heappush(heap, (priority + 1, tie_break, number, left - 1))
    return steps


def _with_pairs_first(steps: list[Step], wanted: list[Step]) -> list[Step]:
    """The same givers and takers, with the wanted pairs first."""
    givers, takers, kept = [step[0] for step in steps], [step[1] for step in steps], []
    for giver, taker in wanted:
        if giver in givers and taker in takers:
            givers.remove(giver)
            takers.remove(taker)
            kept.append((giver, taker))
    return [*kept, *zip(givers, takers, strict=True)]
