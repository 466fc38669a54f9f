"""Which moves and breaks are due. Nothing is stored: they follow from who sits where."""

import heapq
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tables.rules.room import TableView

HALT_GAP = 3  # TDA 2026 rule 12-D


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
    """Tables that the order leaves out go first: highest number first, fixed seats last."""
    rank = {number: index for index, number in enumerate(order)}
    return sorted(tables, key=lambda t: (rank.get(t.number, -1), bool(t.fixed), -t.number))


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

    due = marked(_final_table(ordered, players, policy) or _breaks(ordered, players, policy))
    # A break fills the short tables, so moving anyone before it would be a wasted move.
    if all(each.put_off for each in due):
        due += marked(_moves(ordered, policy.largest_gap))
    return sorted(due, key=lambda each: each.put_off)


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
    """Tables that must stop when the big blind reaches an empty seat, or cannot deal at all."""
    fullest = max((table.players for table in tables), default=0)
    in_play = sum(table.players for table in tables)
    return [
        table
        for table in tables
        if table.players
        and table.players < table.capacity
        and (fullest - table.players >= HALT_GAP or table.players == 1 < in_play)
    ]


def _final_table(ordered: list[TableView], players: int, policy: Policy) -> list[Proposal]:
    last = ordered[-1]
    if players > replace(last, size=policy.final_table_size).capacity:
        return []
    return [Proposal(Kind.FINAL_TABLE, last.number, players, redraw=True)]


def _breaks(ordered: list[TableView], players: int, policy: Policy) -> list[Proposal]:
    """A table breaks as soon as the others have room for everyone."""
    seats = sum(table.capacity for table in ordered)
    due = []
    for table in sorted(ordered, key=lambda table: table.players > 0):  # empty ones cost no move
        seats -= table.capacity
        if seats < players:
            break
        due.append(Proposal(Kind.BREAK, table.number, table.players))
    # Of several breaks, the last one applied does the redraw, so nobody is redrawn twice.
    if len(due) == 1 and len(ordered) - 1 in policy.redraw_at:
        return [replace(due[0], redraw=True)]
    return due


def _moves(ordered: list[TableView], largest_gap: int) -> list[Proposal]:
    """Fullest to shortest, a player at a time. No table both gives and takes: the fewest moves."""
    givers = [(-t.players, rank, t.players - len(t.fixed)) for rank, t in enumerate(ordered)]
    givers = [giver for giver in givers if giver[2]]
    takers = [(t.players, -rank) for rank, t in enumerate(ordered) if t.players < t.capacity]
    heapq.heapify(givers)
    heapq.heapify(takers)
    pairs: Counter[tuple[int, int]] = Counter()
    while givers and takers and -givers[0][0] - takers[0][0] > largest_gap:
        negated, rank, movable = heapq.heappop(givers)
        seated, negated_rank = heapq.heappop(takers)
        taker = ordered[-negated_rank]
        pairs[ordered[rank].number, taker.number] += 1
        if movable > 1:
            heapq.heappush(givers, (negated + 1, rank, movable - 1))
        if seated + 1 < taker.capacity:
            heapq.heappush(takers, (seated + 1, negated_rank))
    return [Proposal(Kind.BALANCE, giver, count, to=to) for (giver, to), count in pairs.items()]
