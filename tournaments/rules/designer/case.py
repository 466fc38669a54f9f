"""The chip case: what makes up a stack, and whether there is enough for the whole event."""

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

HANDFUL = (10, 8, 5, 4)  # a stack that needs little change, from its smallest chip up
COUNTS_TRIED = 40
PILES_KEPT = 100
REPACKINGS = 3
PLENTY = 10**15
TABLE = 9


@dataclass(frozen=True, slots=True)
class Handout:
    use: Use
    amount: int
    times: int
    chips: Pile  # empty if these values cannot make the amount


@dataclass(frozen=True, slots=True)
class Need:
    value: int
    handed_out: int
    for_colour_ups: int
    held: int | None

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
        """None if that depends on chips that were not counted."""
        if self.is_short or not all(h.chips for h in self.handouts):
            return False
        return None if any(need.needed and need.held is None for need in self.needs) else True


def pack(wish: DesignRequest, values: Sequence[int], levels: Structure) -> Packing:
    """If the best stacks leave too little for later, try some that keep those chips back."""
    kept_back: Counter[int] = Counter()
    best = packing = _pack(wish, values, levels, kept_back)
    for _attempt in range(REPACKINGS):
        if not packing.is_short:
            return packing
        for need in packing.needs:
            if need.short:
                in_stacks = wish.players * packing.handouts[0].chips.get(need.value, 0)
                kept_back[need.value] = need.needed - in_stacks
        packing = _pack(wish, values, levels, kept_back)
    return best if packing.is_short else packing


def _pack(
    wish: DesignRequest, values: Sequence[int], levels: Structure, kept_back: Counter[int]
) -> Packing:
    stock = Counter({value: wish.counts.get(value, PLENTY) for value in values})
    sales: list[tuple[Use, int, int]] = [
        ("stack", wish.starting_chips, wish.players),
        ("reentry", wish.starting_chips, wish.reentries),
        ("rebuy", wish.rebuy, wish.rebuys),
        ("add_on", wish.add_on, wish.add_ons),
    ]
    handouts, out = [], Counter[int]()
    for use, amount, times in sales:
        if not times:
            continue
        # Later sales are in large chips, since the table has change by then.
        spare, handful = (stock - kept_back, HANDFUL) if use == "stack" else (stock - out, (0,))
        chips = make_up(amount, {value: spare[value] // times for value in values}, handful)
        chips = chips or make_up(amount, dict.fromkeys(values, PLENTY), handful)
        handouts.append(Handout(use, amount, times, chips))
        out.update({value: count * times for value, count in chips.items()})
    later = _for_colour_ups(values, levels, out, stock - out, tables=-(-wish.players // TABLE))
    return Packing(handouts, [Need(v, out[v], later[v], wish.counts.get(v)) for v in values])


def make_up(amount: int, most: Mapping[int, int], handful: Sequence[int] = HANDFUL) -> Pile:
    """The amount exactly, with at most so many of each value. Empty if no way is found."""
    values = sorted(value for value in most if value <= amount and most[value])
    piles: dict[int, tuple[float, Pile]] = {amount: (0, {})}  # the best for each amount still owed
    for rank, value in enumerate(values):
        larger = values[rank + 1 :]
        step, room = gcd(*larger), sum(each * most[each] for each in larger)
        ideal = min(handful[min(rank, len(handful) - 1)], amount // (2 * value))
        grown: dict[int, tuple[float, Pile]] = {}
        for owed, (cost, pile) in piles.items():
            least = max(0, -((room - owed) // value))
            for count in range(least, min(least + COUNTS_TRIED, most[value], owed // value) + 1):
                rest = owed - count * value
                if rest and rest % step:
                    continue
                misfit = (count - ideal) ** 2 / (ideal + 1) if larger and ideal else count / 5
                misfit += 9 * (count > 0 and 2 * value > amount)  # one chip is no stack
                if rest not in grown or cost + misfit < grown[rest][0]:
                    grown[rest] = (cost + misfit, pile | {value: count} if count else pile)
        piles = dict(nsmallest(PILES_KEPT, grown.items(), key=lambda each: each[1][0]))
    return piles[0][1] if 0 in piles else {}


def _for_colour_ups(
    values: Sequence[int], levels: Structure, out: Counter[int], stock: Counter[int], tables: int
) -> Counter[int]:
    """The larger chips that buy each small one back, including those of an earlier colour-up."""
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
