"""Which moves and breaks are due. Nothing is stored: they follow from who sits where."""

import heapq
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tables.rules.room import TableView

HALT_GAP = 3  # TDA 2026 rule 12-D
Step = tuple[int, int]  # one player, from a table to a table


class Kind(StrEnum):
    BALANCE = "balance"
    BREAK = "break"
    FINAL_TABLE = "final_table"


@dataclass(frozen=True, slots=True)
class Policy:
    final_table_size: int
    largest_gap: int = 1
    break_order: tuple[int, ...] = ()
    redraw_at: tuple[int, ...] = ()  # numbers of tables left
    put_off: frozenset[str] = frozenset()
    holding_tables: bool = False  # as if every break had been put off
    usual_size: int = 0  # of the tables that `final_table_size` was meant for
    # While players can still enter:
    spare_seats: int = 0  # that no break may take away
    no_breaks: bool = False
    in_play: bool = True  # else it does not matter yet that a table cannot deal
    claimed: tuple["Proposal", ...] = ()  # somebody is on their way to make these

    def final_size(self, table: TableView) -> int:
        """A small table takes no more extra chairs than an ordinary one would."""
        return max(table.size, self.final_table_size - max(0, self.usual_size - table.size))


@dataclass(frozen=True, slots=True)
class Proposal:
    kind: Kind
    table: int  # the one that gives players, breaks, or becomes the final table
    players: int
    to: int | None = None
    redraw: bool = False
    put_off: bool = False

    @property
    def id(self) -> str:
        """Made of tables and kind alone, so that it outlives busts elsewhere."""
        if self.kind is Kind.BALANCE:
            return f"balance-{self.table}-{self.to}"
        return f"break-{self.table}" if self.kind is Kind.BREAK else "final-table"


def in_break_order(tables: Sequence[TableView], order: Sequence[int]) -> list[TableView]:
    """Tables that the order leaves out go first: as planned or highest first, fixed seats last."""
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

    def waits(proposal: Proposal) -> bool:
        if proposal.kind is Kind.BALANCE:
            return proposal.id in policy.put_off
        return policy.holding_tables or (proposal.id in policy.put_off and can_all_deal(tables))

    def marked(found: list[Proposal]) -> list[Proposal]:
        return [replace(each, put_off=waits(each)) for each in found]

    due = marked(_closings(ordered, players, policy))
    # A break fills the short tables, so moving anyone before it would be a wasted move.
    if all(each.put_off for each in due):
        due += marked(_moves(ordered, policy))
    return sorted(due, key=lambda each: each.put_off)


def held_back(tables: Sequence[TableView], policy: Policy) -> list[Proposal]:
    """The breaks that would be due, if nobody else could enter."""
    if not (policy.spare_seats or policy.no_breaks):
        return []
    due = {each.id for each in proposals(tables, policy)}
    closed = proposals(tables, replace(policy, spare_seats=0, no_breaks=False))
    return [each for each in closed if each.kind is not Kind.BALANCE and each.id not in due]


def without_the_needless(
    new: list[TableView], wanted: int, order: Sequence[int]
) -> list[TableView]:
    """Of unequal tables opened in turn, a large one can leave an earlier one due to break."""
    if len({table.size for table in new}) < 2:
        return new
    ordered = in_break_order(new, order)
    if (host := _host(ordered, wanted)).capacity >= wanted:
        return [host]
    needless = {each.table for each in _breaks(ordered, wanted)}
    return [table for table in new if table.number not in needless]


def can_all_deal(tables: Sequence[TableView]) -> bool:
    """Whether there are players enough for a hand at every table. If not, no break can wait."""
    return sum(table.players for table in tables) >= 2 * len(tables)


def still_due(proposal_id: str, tables: Sequence[TableView], policy: Policy) -> Proposal | None:
    due = proposals(tables, policy)
    if listed := next((each for each in due if each.id == proposal_id), None):
        return listed
    # A bust elsewhere can pair the tables differently while this move is as good as ever.
    named = re.fullmatch(r"balance-([0-9]{1,6})-([0-9]{1,6})", proposal_id)
    by_number = {table.number: table for table in tables}
    if not named or not any(each.kind is Kind.BALANCE for each in due):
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
    """The final table, or else the breaks. No hold keeps open more tables than can deal."""
    too_many = max(0, len(ordered) - players // 2) if policy.in_play else 0
    wanted = players + policy.spare_seats
    host = _host(ordered, players)
    seats = replace(host, size=policy.final_size(host)).capacity
    unheld = wanted <= seats and not policy.no_breaks
    if players <= seats and (unheld or too_many == len(ordered) - 1):
        return [Proposal(Kind.FINAL_TABLE, host.number, players, redraw=True)]
    due = [] if policy.no_breaks else _breaks(ordered, wanted)
    if len(due) < too_many:
        due = _breaks(ordered, players)[:too_many]
    # Of several breaks, the last one applied does the redraw, so nobody is redrawn twice.
    if len(due) == 1 and len(ordered) - 1 in policy.redraw_at:
        return [replace(due[0], redraw=True)]
    return due


def _host(ordered: list[TableView], players: int) -> TableView:
    """For the final table: the last to break of those that are big enough, or else the biggest."""
    enough = min(players, max(table.size for table in ordered))
    return next(table for table in reversed(ordered) if table.size >= enough)


def _breaks(ordered: list[TableView], wanted: int) -> list[Proposal]:
    """A table breaks in its turn, as soon as the others have the seats that are wanted."""
    seats = sum(table.capacity for table in ordered)
    due = []
    for table in sorted(ordered, key=lambda table: table.players > 0):  # empty ones cost no move
        seats -= table.capacity
        if seats < wanted:
            break
        due.append(Proposal(Kind.BREAK, table.number, table.players))
    return due


def _moves(ordered: list[TableView], policy: Policy) -> list[Proposal]:
    """A claimed move keeps its two tables for as long as one should give and the other take."""
    claimed = [(each.table, each.to) for each in policy.claimed if each.to]
    steps = _steps(ordered, policy.largest_gap)
    if not set(claimed) <= set(steps):
        favoured = {number for pair in claimed for number in pair}
        steps = _paired(_steps(ordered, policy.largest_gap, favoured), claimed)
    return [
        Proposal(Kind.BALANCE, giver, count, to=to) for (giver, to), count in Counter(steps).items()
    ]


def _steps(
    ordered: list[TableView], largest_gap: int, favoured: Collection[int] = ()
) -> list[Step]:
    """Fullest to shortest, a player at a time. No table both gives and takes: the fewest moves."""
    givers, takers = [], []
    sizes = [table.players for table in ordered]
    fewest, most = min(sizes), max(sizes)
    for rank, t in enumerate(ordered):
        ordinary = t.number not in favoured
        if t.players - fewest > largest_gap and (movable := t.players - len(t.fixed)):
            givers.append((-t.players, (ordinary, rank), t.number, movable))
        if most - t.players > largest_gap and (free := t.capacity - t.players):
            takers.append((t.players, (ordinary, -rank), t.number, free))
    heapq.heapify(givers)
    heapq.heapify(takers)
    steps = []
    while givers and takers and -givers[0][0] - takers[0][0] > largest_gap:
        steps.append((givers[0][2], takers[0][2]))
        for heap in (givers, takers):
            level, turn, number, left = heapq.heappop(heap)
            if left > 1:
                heapq.heappush(heap, (level + 1, turn, number, left - 1))
    return steps


def _paired(steps: list[Step], wanted: list[Step]) -> list[Step]:
    """The same givers and takers, with the wanted pairs first."""
    givers, takers, kept = [step[0] for step in steps], [step[1] for step in steps], []
    for giver, taker in wanted:
        if giver in givers and taker in takers:
            givers.remove(giver)
            takers.remove(taker)
            kept.append((giver, taker))
    return [*kept, *zip(givers, takers, strict=True)]
