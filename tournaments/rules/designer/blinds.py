"""The blinds that a card room would print, and the smoothest way up through them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log

# The first two digits that a small blind may have, each with its oddness: how much card rooms avoid
# it. For example, 1,200 is avoided because it keeps the 100s in play.
ROUND = {10: 0, 12: 0.04, 15: 0, 20: 0, 25: 0.01, 30: 0, 40: 0, 50: 0, 60: 0, 80: 0.01}
USUAL_CHIPS = ("1", "2", "25", "5")  # without trailing zeros
REPEAT_COST = 1.0  # the cost of playing the same blinds twice


@dataclass(frozen=True, order=True, slots=True)
class Blinds:
    big: int
    small: int
    oddness: float = 0  # the penalty for blinds that card rooms avoid

    def leads_to(self, other: "Blinds") -> bool:
        """Whether `other` can be the next level: neither blind falls, or more than doubles."""
        return self.big <= other.big <= 2 * self.big and self.small <= other.small <= 2 * self.small


def ladder(chip: int, up_to: int) -> list[Blinds]:
    """Round blinds that are multiples of this chip, the lowest first."""
    if str(chip).rstrip("0") not in USUAL_CHIPS:
        # Too few round numbers are multiples of a 3 or a 40, so count in chips instead.
        counted = ladder(1, up_to // chip)
        return [Blinds(rung.big * chip, rung.small * chip, rung.oddness) for rung in counted]
    round_numbers = dict(_round_numbers(max(up_to, 20 * chip)))
    smalls = {3 * chip: 0.005} | {n: odd for n, odd in round_numbers.items() if n % chip == 0}
    rungs = [Blinds(2 * small, small, odd) for small, odd in smalls.items()]
    # At the lowest levels the round blinds are far apart, so rooms also play 100/100, 200/300 and
    # 300/500.
    uneven = [Blinds(3 * chip, 2 * chip, 0.02), Blinds(5 * chip, 3 * chip, 0.04)]
    return sorted([Blinds(chip, chip, 0.1), *rungs, *(b for b in uneven if b.big in round_numbers)])


def nearest(rungs: Sequence[Blinds], big_blind: float) -> Blinds:
    return min(rungs, key=lambda rung: abs(log(rung.big / big_blind)) + rung.oddness)


def fewest_levels(rungs: Sequence[Blinds], first: Blinds, last: Blinds) -> int:
    """The fewest levels that lead from `first` to `last`, if the blinds may at most double."""
    levels = 1
    while first != last:
        first = max(rung for rung in rungs if first.leads_to(rung) and rung <= last)
        levels += 1
    return levels


def climb(rungs: Sequence[Blinds], first: Blinds, last: Blinds, levels: int) -> list[Blinds]:
    """The blinds for this many levels, as near to steady growth as round numbers allow."""
    rungs = [rung for rung in rungs if first <= rung <= last]
    below = [[n for n, lower in enumerate(rungs) if lower.leads_to(rung)] for rung in rungs]
    heights = [log(rung.big / first.big) for rung in rungs]
    rise = heights[-1] / max(1, levels - 1)

    def step(low: int, high: int) -> float:
        return (heights[high] - heights[low] - rise) ** 2 + REPEAT_COST * (low == high)

    # Dynamic programming: for each level, the least cost of reaching each rung, and the rung before
    # it on that path.
    costs = [0.0] + [inf] * (len(rungs) - 1)
    origins = []
    for level in range(1, levels):
        best = [min((costs[n] + step(n, to), n) for n in lows) for to, lows in enumerate(below)]
        origins.append([origin for _cost, origin in best])
        costs = [
            cost + rung.oddness + (height - level * rise) ** 2 / 4
            for (cost, _origin), rung, height in zip(best, rungs, heights, strict=True)
        ]
    path = [len(rungs) - 1]
    for came_from in reversed(origins):
        path.append(came_from[path[-1]])
    return [rungs[n] for n in reversed(path)]


def _round_numbers(up_to: int) -> Iterator[tuple[int, float]]:
    for zeros in range(len(str(up_to)) + 1):
        for start, oddness in ROUND.items():
            whole, tenths = divmod(start * 10**zeros, 10)
            if not tenths:
                yield whole, oddness
