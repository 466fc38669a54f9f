"""Prizes. Whatever the plan, they add up to the pool exactly and never rise with the place."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from engine.refusal import Invalid
from engine.words import gettext as _

# The field sizes from which a second, third, ... place is paid, until 15% of the field is more.
ANOTHER_PLACE_FROM = (5, 9, 16, 25)
PERCENT_PAID = 15
# First prize as a share of the pool, by places paid. Sizes in between are interpolated.
FIRST_PRIZE = ((2, 0.65), (3, 0.5), (5, 0.37), (9, 0.29), (20, 0.24), (150, 0.17), (15_000, 0.08))


class Mode(StrEnum):
    AUTOMATIC = "automatic"
    PERCENTAGES = "percentages"
    AMOUNTS = "amounts"


@dataclass(frozen=True, slots=True)
class Plan:
    mode: Mode = Mode.AUTOMATIC
    shares: tuple[Decimal, ...] = ()  # percentages, or amounts in minor units


def round_down(amount: Fraction | int, unit: int) -> int:
    return amount // unit * unit


def prizes(plan: Plan, entries: int, pool: int, buy_in: int, unit: int) -> list[int]:
    if plan.mode is Mode.AUTOMATIC:
        return automatic(entries, pool, buy_in, unit)
    if pool <= 0 or entries <= 0:
        return []
    shares = plan.shares[:entries]
    if plan.mode is Mode.AMOUNTS and sum(shares) == pool:
        return [int(amount) for amount in shares]
    # Typed amounts follow a pool that has changed since, in proportion.
    return [prize for prize in apportion(pool, [Fraction(s) for s in shares], unit) if prize]


def check(plan: Plan) -> None:
    if plan.mode is Mode.AUTOMATIC:
        return
    if not plan.shares or min(plan.shares) <= 0:
        raise Invalid(_("Give a prize above zero for each paid place."))
    for place, (better, worse) in enumerate(pairwise(plan.shares), start=2):
        if worse > better:
            raise Invalid(
                _("Place {place} would pay more than the place above it.").format(place=place)
            )
    if plan.mode is Mode.PERCENTAGES and (total := sum(plan.shares)) != 100:
        raise Invalid(_("The percentages add up to {total}, not 100.").format(total=total))


def apportion(pool: int, weights: Sequence[Fraction | int], unit: int) -> list[int]:
    """Whole units by largest remainder. What is less than one unit goes to first place."""
    units, odd = divmod(pool, unit)
    total = sum(weights)
    parts = [divmod(units * weight, total) for weight in weights]
    shares = [int(whole) for whole, _remainder in parts]
    by_remainder = sorted(range(len(parts)), key=lambda index: -parts[index][1])
    for index in by_remainder[: units - sum(shares)]:
        shares[index] += 1
    amounts = [share * unit for share in shares]
    amounts[0] += odd
    return amounts


def places_paid(entries: int) -> int:
    return max(1 + bisect_right(ANOTHER_PLACE_FROM, entries), -(-entries * PERCENT_PAID // 100))


def automatic(entries: int, pool: int, buy_in: int, unit: int) -> list[int]:
    """A minimum cash for every paid place, and the rest down a power curve."""
    if pool <= 0 or entries <= 0:
        return []
    least = max(unit, -round_down(-buy_in, unit))  # the buy-in, rounded up
    paid = min(places_paid(entries), pool // least)
    if paid <= 1:
        return [pool]
    # About one and a half buy-ins, or the like where the pool did not come from buy-ins.
    least = min(
        max(least, round_down(pool * 3 // (entries * 2), unit)), round_down(pool // paid, unit)
    )
    rest = pool - least * paid
    first = (_first_prize_share(paid) * pool - least) / rest if rest else 1
    weights = _curve(paid, round(first, 3))
    return [least + extra for extra in apportion(rest, weights, unit)]


def _first_prize_share(paid: int) -> float:
    for (fewer, larger), (more, smaller) in pairwise(FIRST_PRIZE):
        if paid <= more:
            return larger + (smaller - larger) * math.log(paid / fewer) / math.log(more / fewer)
    return FIRST_PRIZE[-1][1]


@lru_cache(maxsize=64)
def _curve(paid: int, first: float) -> tuple[int, ...]:
    """Weights that fall as a power of the place, toward nothing, with this share on top.

    Floats only shape the curve. The money is shared out in integers.
    """

    def weights(power: float) -> list[float]:
        beyond: float = (paid + 1) ** -power
        return [place**-power - beyond for place in range(1, paid + 1)]

    low, high = 0.05, 6.0
    for _step in range(16):
        middle = (low + high) / 2
        shape = weights(middle)
        low, high = (middle, high) if shape[0] / sum(shape) < first else (low, middle)
    return tuple(round(weight * 10**15) for weight in weights(low))
