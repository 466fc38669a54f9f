"""The prizes for each place.

Whatever the plan, they add up to the pool exactly, and no place gets more than a better one.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from engine.refusal import Invalid
from engine.translation import gettext as _
from tournaments.rules import ladder

# The field sizes from which a second, third, ... place is paid, until 15% of the field is more.
ANOTHER_PLACE_FROM = (5, 9, 16, 25)
PERCENT_PAID = 15
MOST_ROUNDING = Decimal(1)  # in percent: a column further than this from 100 has a mistake in it


class Mode(StrEnum):
    AUTOMATIC = "automatic"
    PERCENTAGES = "percentages"
    AMOUNTS = "amounts"
    TABLE = "table"


@dataclass(frozen=True, slots=True)
class Column:
    """A house table's percentages for fields of `least` to `most` entries."""

    least: int
    most: int | None  # None for "and more"
    shares: tuple[Decimal, ...]

    @property
    def label(self) -> str:
        if self.most is None:
            return f"{self.least}+"
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"


@dataclass(frozen=True, slots=True)
class Plan:
    mode: Mode = Mode.AUTOMATIC
    shares: tuple[Decimal, ...] = ()  # percentages, or amounts in minor units
    paid_percent: Decimal | None = None  # of the field, in automatic mode
    table: tuple[Column, ...] = ()


def round_down(amount: Fraction | int, unit: int) -> int:
    return amount // unit * unit


def prizes(plan: Plan, entries: int, pool: int, buy_in: int, unit: int) -> list[int]:
    """The prize for each paid place, from first place down."""
    if plan.mode is Mode.AUTOMATIC:
        return automatic(entries, pool, buy_in, unit, plan.paid_percent)
    if pool <= 0 or entries <= 0:
        return []
    shares = column_for(plan.table, entries).shares if plan.mode is Mode.TABLE else plan.shares
    shares = shares[:entries]
    if plan.mode is Mode.AMOUNTS and sum(shares) == pool:
        return [int(amount) for amount in shares]
    # Typed amounts are scaled in proportion if the pool has changed since they were typed.
    return [
        prize for prize in apportion(pool, [Fraction(share) for share in shares], unit) if prize
    ]


def column_for(table: Sequence[Column], entries: int) -> Column:
    """The column for this field, or the nearest one."""

    def distance(column: Column) -> int:
        return max(column.least - entries, 0 if column.most is None else entries - column.most, 0)

    return min(table, key=distance)


def check(plan: Plan) -> None:
    if plan.mode is Mode.AUTOMATIC:
        percent = plan.paid_percent
        if percent is not None and not (percent.is_finite() and 0 < percent <= 100):
            raise Invalid(_("The share of the field paid must be above 0% and at most 100%."))
    elif plan.mode is Mode.TABLE:
        _check_table(plan.table)
    else:
        _check_shares(plan.shares)
        if plan.mode is Mode.PERCENTAGES and (total := sum(plan.shares)) != 100:
            raise Invalid(_("The percentages add up to {total}, not 100.").format(total=total))


def rounding_allowance(shares: Sequence[Decimal]) -> Decimal:
    """How far from 100 a column can be left by rounding each share to the decimals it shows."""
    last_digit = min(min(int(share.normalize().as_tuple().exponent) for share in shares), 0)
    return min(len(shares) * Decimal(5).scaleb(last_digit - 1), MOST_ROUNDING)


def apportion(pool: int, weights: Sequence[Fraction | int], unit: int) -> list[int]:
    """Share `pool` by `weights` in whole units, by largest remainder.

    Anything less than one unit goes to the first share.
    """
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


def places_paid(entries: int, paid_percent: Decimal | None = None) -> int:
    if paid_percent is not None:
        return max(1, math.ceil(entries * paid_percent / 100))
    return max(1 + bisect_right(ANOTHER_PLACE_FROM, entries), -(-entries * PERCENT_PAID // 100))


def automatic(
    entries: int, pool: int, buy_in: int, unit: int, paid_percent: Decimal | None = None
) -> list[int]:
    """The automatic prizes. As many places as the pool allows get at least the buy-in."""
    if pool <= 0 or entries <= 0:
        return []
    least = max(unit, -round_down(-buy_in, unit))  # the buy-in, rounded up
    paid = min(places_paid(entries, paid_percent), pool // least)
    if paid <= 1:
        return [pool]
    usual = min_cash(pool, entries)
    if paid_percent is not None:  # the fewer are paid, the more each should get
        usual = int(usual * math.sqrt(entries * PERCENT_PAID / (100 * paid)))
    rounded = max(ladder.round_up(least, unit), round_down(usual, ladder.step(usual, unit)))
    if rounded * paid <= pool:
        least = rounded
    amounts: list[int] = []
    for places, prize in ladder.bands(paid, pool, least, unit):
        amounts += [prize] * places
    return amounts


def min_cash(pool: int, entries: int) -> int:
    """About one and a half buy-ins, or the like where the pool did not come from buy-ins."""
    return pool * 3 // (max(entries, 1) * 2)


def spread_over_places(
    places: int, plan: Plan, usual: Sequence[int], least: int, unit: int
) -> list[int]:
    """Share the total of the `usual` prizes among exactly this many places.

    No place gets less than `least`, unless the total is too small for that.
    """
    pool = sum(usual)
    if len(usual) >= places:
        least = max(least, usual[-1])
    if len(usual) == places and usual[-1] >= least:
        return list(usual)
    rounded = -round_down(-least, unit)
    if places == 1 or rounded * places > pool:
        return [prize for prize in apportion(pool, [1] * places, 1) if prize]
    if plan.mode is Mode.AUTOMATIC:
        bands = ladder.bands(places, pool, rounded, unit)
        return [prize for count, prize in bands for _place in range(count)]
    above = [max(0, prize - rounded) for prize in usual[:places]]
    above = (above if any(above) else [1] * len(above)) + [0] * (places - len(above))
    return [rounded + more for more in apportion(pool - rounded * places, above, unit)]


def _check_shares(shares: Sequence[Decimal]) -> None:
    if not shares or not all(share.is_finite() and share > 0 for share in shares):
        raise Invalid(_("Give a prize above zero for each paid place."))
    for place, (better, worse) in enumerate(pairwise(shares), start=2):
        if worse > better:
            raise Invalid(
                _("Place {place} would pay more than the place above it.").format(place=place)
            )


def _check_table(table: Sequence[Column]) -> None:
    if not table:
        raise Invalid(_("The house table has no columns."))
    for column in table:
        try:
            _check_column(column)
        except Invalid as fault:
            raise Invalid(
                _("Column {column}: {fault}").format(column=column.label, fault=fault)
            ) from None
    for smaller, larger in pairwise(sorted(table, key=lambda column: column.least)):
        if smaller.most is None or smaller.most >= larger.least:
            message = _("The columns {smaller} and {larger} overlap. Give each field size one.")
        elif smaller.most + 1 < larger.least:
            message = _("There is a gap between the columns {smaller} and {larger}. Widen one.")
        else:
            continue
        raise Invalid(message.format(smaller=smaller.label, larger=larger.label))


def _check_column(column: Column) -> None:
    if column.least < 1 or (column.most is not None and column.most < column.least):
        raise Invalid(
            _("Give its field sizes from the smaller to the larger, starting at 1 or more.")
        )
    _check_shares(column.shares)
    if abs((total := sum(column.shares, Decimal(0))) - 100) > rounding_allowance(column.shares):
        raise Invalid(
            _("The percentages add up to {total}, not 100.").format(total=f"{total.normalize():f}")
        )
