"""The chip case: what makes up a stack, and whether there are enough chips for the tournament."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from math import gcd
from typing import Literal

from tournaments.rules.designer.request import DesignRequest
from tournaments.rules.structure import Structure, in_force

Use = Literal["stack", "reentry", "rebuy", "add_on"]
Pile = dict[int, int]  # how many chips, by value

# Chips of each value, smallest first, in a stack that needs little change.
IDEAL_COUNTS = (10, 8, 5, 4)
COUNTS_TRIED = 40
PILES_KEPT = 100
REPACKINGS = 3
UNLIMITED = 10**15
TABLE_SIZE = 9


@dataclass(frozen=True, slots=True)
class Handout:
    """The chips given for one kind of sale, and how many times they are given."""

    use: Use
    amount: int
    times: int
    chips: Pile  # empty if these values cannot make the amount


@dataclass(frozen=True, slots=True)
class Need:
    """How many chips of one value are needed, and how many the case has."""

    value: int
    handed_out: int
    for_colour_ups: int
    held: int | None  # None if this value was not counted

    @property
    def needed(self) -> int:
        return self.handed_out + self.for_colour_ups

    @property
    def short(self) -> int:
        return 0 if self.held is None else max(0, self.needed - self.held)


@dataclass(frozen=True, slots=True)
class Packing:
    handouts: list[Handout]
    needs: list[Need]

    @property
    def is_short(self) -> bool:
        return any(need.short for need in self.needs)

    @property
    def enough(self) -> bool | None:
        """Whether the case has enough chips, or None if that depends on uncounted values."""
        if self.is_short or not all(handout.chips for handout in self.handouts):
            return False
        return None if any(need.needed and need.held is None for need in self.needs) else True


def pack(request: DesignRequest, values: Sequence[int], levels: Structure) -> Packing:
    """Choose the chips for each kind of sale, and count what the case must supply.

    If the best starting stacks leave too few of a chip for later, this tries stacks with fewer of
    that chip.
    """
    kept_back: Counter[int] = Counter()
    best = packing = _pack(request, values, levels, kept_back)
    for _attempt in range(REPACKINGS):
        if not packing.is_short:
            return packing
        for need in packing.needs:
            if need.short:
                in_stacks = request.players * packing.handouts[0].chips.get(need.value, 0)
                kept_back[need.value] = need.needed - in_stacks
        packing = _pack(request, values, levels, kept_back)
    return best if packing.is_short else packing


def make_up(
    amount: int, most: Mapping[int, int], ideal_counts: Sequence[int] = IDEAL_COUNTS
) -> Pile:
    """A pile worth exactly `amount`, with at most `most[value]` chips of each value.

    The counts are as near to `ideal_counts` as the search finds. The pile is empty if it finds no
    way.
    """
    values = sorted(value for value in most if value <= amount and most[value])
    # By the amount still owed, the best pile so far and its cost.
    piles: dict[int, tuple[float, Pile]] = {amount: (0, {})}
    for rank, value in enumerate(values):
        larger = values[rank + 1 :]
        step, room = gcd(*larger), sum(chip * most[chip] for chip in larger)
        ideal = min(ideal_counts[min(rank, len(ideal_counts) - 1)], amount // (2 * value))
        grown: dict[int, tuple[float, Pile]] = {}
        for owed, (cost, pile) in piles.items():
            least = max(0, -((room - owed) // value))
            for count in range(least, min(least + COUNTS_TRIED, most[value], owed // value) + 1):
                rest = owed - count * value
                if rest and rest % step:
                    continue
                misfit = (count - ideal) ** 2 / (ideal + 1) if larger and ideal else count / 5
                # Avoid a chip that is worth more than half of the amount.
                misfit += 9 * (count > 0 and 2 * value > amount)
                if rest not in grown or cost + misfit < grown[rest][0]:
                    grown[rest] = (cost + misfit, pile | {value: count} if count else pile)
        piles = dict(nsmallest(PILES_KEPT, grown.items(), key=lambda item: item[1][0]))
    return piles[0][1] if 0 in piles else {}


def _pack(
    request: DesignRequest, values: Sequence[int], levels: Structure, kept_back: Counter[int]
) -> Packing:
    stock = Counter({value: request.counts.get(value, UNLIMITED) for value in values})
    sales: list[tuple[Use, int, int]] = [
        ("stack", request.starting_chips, request.players),
        ("reentry", request.starting_chips, request.reentries),
        ("rebuy", request.rebuy, request.rebuys),
        ("add_on", request.add_on, request.add_ons),
    ]
    handouts, out = [], Counter[int]()
    for use, amount, times in sales:
        if not times:
            continue
        # Later sales are in large chips, since the table has change by then.
        spare, ideal_counts = (
            (stock - kept_back, IDEAL_COUNTS) if use == "stack" else (stock - out, (0,))
        )
        chips = make_up(amount, {value: spare[value] // times for value in values}, ideal_counts)
        chips = chips or make_up(amount, dict.fromkeys(values, UNLIMITED), ideal_counts)
        handouts.append(Handout(use, amount, times, chips))
        out.update({value: count * times for value, count in chips.items()})
    later = _for_colour_ups(
        values, levels, out, stock - out, tables=-(-request.players // TABLE_SIZE)
    )
    return Packing(handouts, [Need(v, out[v], later[v], request.counts.get(v)) for v in values])


def _for_colour_ups(
    values: Sequence[int], levels: Structure, out: Counter[int], stock: Counter[int], tables: int
) -> Counter[int]:
    """How many larger chips the colour-ups need.

    Chips that one colour-up brings into play may have to be bought back by a later one.
    """
    brought: Counter[int] = Counter()
    for position, row in enumerate(levels):
        if not row.colour_up:
            continue
        values = [value for value in values if value not in row.colour_up]
        # A race can round up by a chip at each table.
        owed = sum(v * (out[v] + brought[v]) for v in row.colour_up) + tables * values[0]
        limit = max(values[0], 2 * in_force(levels, position + 1).big_blind)
        handiest = sorted(values, key=lambda value: (value > limit, abs(limit - value)))
        for value in handiest:
            count = min(max(0, -(-owed // value)), stock[value] - brought[value])
            if count > 0:
                brought[value] += count
                owed -= count * value
        brought[handiest[0]] += max(0, -(-owed // handiest[0]))
    return brought
