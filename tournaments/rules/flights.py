"""Flights and days: where a day ends, where the next begins, and how their fields become one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field, field_validator

from common.field_types import STRICT, WHOLE, Minor, Short
from tournaments.rules.clock import Clock, jump
from tournaments.rules.structure import MAX_ROWS, Level, Structure, position_of
from tournaments.rules.terms import plausible_date

MOST_DAYS = 10
LAST_HANDS = (3, 4, 5, 6)  # drawn, so that nobody gains by stalling
Percent = Annotated[Decimal, Field(gt=0, lt=100, decimal_places=2)]


class FlightTerms(BaseModel):
    model_config = STRICT

    name: Short = Field(default="", description="Empty for Day 1A, Day 2 and so on")
    starts_at: AwareDatetime | None = None
    last_level: Annotated[int, Field(ge=1, le=MAX_ROWS), WHOLE] | None = Field(
        default=None, description="Null to follow the structure's ends of day"
    )
    plays_down_to: Percent | None = Field(
        default=None, description="It ends sooner if only this share of its entries is left"
    )
    paid_percent: Percent | None = Field(
        default=None, description="This share of a starting flight's entries is in the money"
    )
    min_cash_minor: Minor = Field(default=0, description="For those of them who do not bag")
    late_entries: bool = Field(default=False, description="Whether a later day takes entries")
    repeat_players: bool = Field(
        default=True, description="Whether it sells entries to players from other flights"
    )
    second_bag: Literal["best", "sum"] = Field(
        default="best", description="What a player who bagged twice brings to Day 2"
    )
    second_bag_minor: Minor = Field(default=0, description="Paid for each bag that is given up")

    _plausible_date = field_validator("starts_at")(plausible_date)


@dataclass(frozen=True, slots=True)
class Bag:
    entry: int
    player: int  # their number
    chips: int


def share_of(entries: int, percent: Decimal | None) -> int:
    """Rounded up, in the players' favour."""
    return ceil(entries * percent / 100) if percent else 0


def levels_of_day(sheet: Structure, day: int, last_level: int | None) -> tuple[Level, ...]:
    """The structure with the ends of earlier days taken out, and this day's own put in."""
    rows = list(sheet)
    last = position_of(sheet, last_level) if last_level else None
    ends = [position for position, row in enumerate(sheet) if row.end_of_day]
    for position in ends[: day if last_level else day - 1]:
        rows[position] = replace(rows[position], end_of_day=False)
    if last is not None:
        rows[:last] = [replace(r, end_of_day=False) if r.end_of_day else r for r in rows[:last]]
        rows[last] = replace(rows[last], end_of_day=True)
    return tuple(rows)


def is_last_level(levels: Structure, position: int) -> bool:
    """Of the day. A sheet may put the end of the day on the break that follows."""
    row, following = levels[position], levels[position + 1 : position + 2]
    ends_with_a_break = any(each.is_break and each.end_of_day for each in following)
    return not row.is_break and (row.end_of_day or ends_with_a_break)


def is_past_its_day(levels: Structure, clock: Clock) -> bool:
    """Whether the clock stands where the end of the day stopped it."""
    untouched = clock.remaining_ms == levels[clock.position].seconds * 1000 and not clock.running
    return untouched and clock.position > 0 and levels[clock.position - 1].end_of_day


def carried_clock(levels: Structure, clock: Clock, last_hands: int) -> Clock:
    """Where a flight's players go on. Last hands stand for the rest of the day's last level."""
    played_out = bool(last_hands) and is_last_level(levels, clock.position)
    ahead = range(clock.position + played_out, len(levels))
    position = next((each for each in ahead if not levels[each].is_break), clock.position)
    stood = Clock(clock.position, clock.remaining_ms)
    return stood if position == clock.position else jump(stood, levels, position)


def earliest(clocks: Iterable[Clock]) -> Clock:
    """So that nobody skips a level."""
    return min(clocks, key=lambda clock: (clock.position, -clock.remaining_ms))


def by_player(bags: Iterable[Bag]) -> list[list[Bag]]:
    """Each player's bags, the one that plays first: the largest, or of equals the earliest."""
    held = defaultdict(list)
    for bag in sorted(bags, key=lambda bag: (-bag.chips, bag.entry)):
        held[bag.player].append(bag)
    return sorted(held.values(), key=lambda own: own[0].entry)


def merged_order(
    flights: Sequence[tuple[int, Mapping[int, int]]], cashed: Collection[int]
) -> list[list[int]]:
    """Tied groups, the worst first, from each flight's entries and its bust orders by entry.

    Flights differ in size and hour, so a bust ranks by the share of its own flight that it
    outlasted. Whoever cashed ranks above all who did not.
    """
    ranked = []
    for index, (entries, orders) in enumerate(flights):
        gone = 0
        for _order, group in groupby(sorted(orders, key=orders.__getitem__), orders.__getitem__):
            tied = list(group)
            gone += len(tied)
            ranked.append((tied[0] in cashed, Fraction(gone, entries), index, tied))
    return [tied for *_key, tied in sorted(ranked)]
