"""The automatic ladder: a power curve above a minimum cash, cut into bands of round amounts.

Floats only shape the curve. The money is shared out in integers.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

TABLE_SIZE = 9  # the final table's size; bands beyond three tables are multiples of it
# First prize as a share of the pool, by places paid. Sizes in between are interpolated.
FIRST_PRIZE = ((2, 0.65), (3, 0.5), (5, 0.37), (9, 0.29), (20, 0.24), (150, 0.17), (15_000, 0.08))


class Band(NamedTuple):
    """A run of consecutive places that get the same prize."""

    places: int
    prize: int


@lru_cache(maxsize=256)
def bands(paid: int, pool: int, least: int, unit: int) -> tuple[Band, ...]:
    """Share `pool` among `paid` places, which must be two or more.

    No place gets less than `least`, which must be a multiple of `unit` that the pool can pay to
    every place. Each band is at least as wide as the band above and pays less, unless the minimum
    cashes use up the pool.
    """
    rest = pool - least * paid
    share = _first_prize_share(paid)
    # Where minimum cashes take most of the pool, the winner must not take all that is left.
    first = min((share * pool - least) / max(rest, 1), share * 1.35)
    sizes = _usual_sizes(paid)
    while True:
        weights = _curve(sizes, first)
        ideal = [least + rest * weight for weight in weights]
        merged = _merge_alike(sizes, ideal, unit)
        if merged == sizes and not _affords(sizes, rest, first, step(least, unit)):
            merged = [*sizes[:-2], sum(sizes[-2:])]
        if merged == sizes:
            return _round(sizes, weights, pool, least, unit)
        sizes = merged


def step(amount: int, unit: int) -> int:
    """The step that an amount of this size is rounded to, for about three significant figures."""
    for power in range(len(str(amount)) - 3, -1, -1):
        for digit in (5, 1):
            if (size := math.lcm(digit * 10**power, unit)) * 100 <= amount:
                return size
    return unit


def round_up(amount: int, unit: int) -> int:
    size = step(amount, unit)
    return -(-amount // size) * size


def nearest(amount: int, unit: int) -> int:
    size = step(amount, unit)
    return (amount + size // 2) // size * size


def _first_prize_share(paid: int) -> float:
    for (fewer, larger), (more, smaller) in pairwise(FIRST_PRIZE):
        if paid <= more:
            return larger + (smaller - larger) * math.log(paid / fewer) / math.log(more / fewer)
    return FIRST_PRIZE[-1][1]


def _usual_sizes(paid: int) -> list[int]:
    """How many places each band has, before any are merged.

    The final table's places are paid singly, and the next two tables' in threes. After that a band
    is whole tables, and about a quarter as many places as are above it.
    """
    sizes = [1] * min(paid, TABLE_SIZE)
    while (above := sum(sizes)) < paid:
        size = 3 if above < 3 * TABLE_SIZE else max(1, above // (4 * TABLE_SIZE)) * TABLE_SIZE
        size = min(size, paid - above)
        if size < sizes[-1]:
            sizes[-1] += size
        else:
            sizes.append(size)
    return sizes


def _curve(sizes: Sequence[int], first: float) -> list[float]:
    """For each band, one place's share of the money above the minimum cashes.

    The curve's steepness is found by bisection, so that first place's share is `first`.
    """
    ends = list(accumulate(sizes))
    middles = [math.sqrt(end * (end - size + 1)) for size, end in zip(sizes, ends, strict=True)]
    # A last band gets just the minimum. In a small game, the curve reaches it at the bubble.
    foot = middles[-1] if sizes[-1] > 1 else ends[-1] + 1

    def weights(power: float) -> list[float]:
        # Counting from 2 keeps second place near 60% of first, as card rooms have it, not 50%.
        heights: list[float] = [(middle + 1) ** -power - (foot + 1) ** -power for middle in middles]
        total = math.fsum(size * height for size, height in zip(sizes, heights, strict=True))
        return [height / total for height in heights]

    low, high = 0.05, 8.0
    for _step in range(16):
        power = (low + high) / 2
        low, high = (power, high) if weights(power)[0] < first else (low, power)
    return weights(low)


def _merge_alike(sizes: Sequence[int], ideal: Sequence[float], unit: int) -> list[int]:
    """Widen each band until it pays a whole step less than the one above."""
    merged: list[int] = []
    above, places, money = math.inf, 0, 0.0
    for size, prize in zip(sizes, ideal, strict=True):
        places, money = places + size, money + size * prize
        mean = money / places
        if places == 1 or (places >= merged[-1] and above - mean >= step(int(mean), unit)):
            merged.append(places)
            above, places, money = mean, 0, 0.0
    # The last band gets just the minimum, so half a step is enough to set it apart.
    if places >= merged[-1] and above - mean >= step(int(mean), unit) / 2:
        return [*merged, places]
    if len(merged) == 1:
        return [1, places]
    merged[-1] += places
    return merged


def _affords(sizes: Sequence[int], rest: int, first: float, rise: int) -> bool:
    """Can each band pay `rise` more than the next, and leave the winner most of their share?"""
    cost = sum(accumulate(sizes[:-1])) * rise
    others = cost - (len(sizes) - 1) * rise
    return len(sizes) == 2 or (cost <= rest and others <= rest * (1 - 0.75 * first))


def _round(
    sizes: Sequence[int], weights: Sequence[float], pool: int, least: int, unit: int
) -> tuple[Band, ...]:
    """Round each band's prize.

    This works from the bottom up, so the cost of rounding a band is spread over the bands above it.
    """
    ends = list(accumulate(sizes))
    shares = list(accumulate(size * weight for size, weight in zip(sizes, weights, strict=True)))
    rising: list[Band] = []
    for band in range(len(sizes) - 1, 0, -1):
        ideal = least + int((pool - least * ends[band]) * weights[band] / shares[band])
        lowest = round_up(rising[-1].prize + 1, unit) if rising else least
        # Each band above must still be able to pay one unit more than the next.
        highest = max(least, (pool // unit - sum(ends[:band])) // ends[band] * unit)
        prize = min(max(nearest(ideal, unit), lowest), highest) if weights[band] else least
        rising.append(Band(sizes[band], prize))
        pool -= sizes[band] * prize
    return (Band(1, pool), *reversed(rising))
