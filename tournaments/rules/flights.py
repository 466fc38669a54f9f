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

from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Minor, ShortText
from tournaments.rules.clock import Clock
from tournaments.rules.structure import MAX_ROWS, Level, Structure, position_of
from tournaments.rules.terms import plausible_date

MOST_DAYS = 10
# How many more hands end a day. The number is drawn at random, so nobody gains by stalling.
LAST_HANDS = (3, 4, 5, 6)
Percent = Annotated[Decimal, Field(gt=0, lt=100, decimal_places=2)]


class FlightTerms(BaseModel):
    model_config = NO_EXTRA_FIELDS

    name: ShortText = Field(default="", description="Empty for Day 1A, Day 2 and so on")
    starts_at: AwareDatetime | None = None
    last_level: Annotated[int, Field(ge=1, le=MAX_ROWS), NOT_BOOL] | None = Field(
        default=None, description="Null to follow the structure's ends of day"
    )
    level_minutes: Annotated[int, Field(ge=1, le=24 * 60), NOT_BOOL] | None = Field(
        default=None, description="The length of its levels. Null to follow the structure"
    )
    next_letter: Annotated[str, Field(pattern="^[a-z]$")] = Field(
        default="a", description="Where Day 2 is split, `b` sends its bags to Day 2B"
    )
    plays_down_to: Percent | None = Field(
        default=None, description="It ends sooner if only this percentage of its entries is left"
    )
    paid_percent: Percent | None = Field(
        default=None, description="This percentage of a starting flight's entries is in the money"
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
    player: int  # the player's number
    chips: int


def share_of(entries: int, percent: Decimal | None) -> int:
    """This percentage of the entries, rounded up in the players' favour."""
    return ceil(entries * percent / 100) if percent else 0


def levels_of_day(
    levels: Structure, day: int, last_level: int | None, minutes: int | None = None
) -> tuple[Level, ...]:
    """One day's structure: without earlier days' ends, and ending at `last_level` if given.

    With `minutes`, every playing level has that length. Breaks keep theirs.
    """
    rows = [
        replace(row, seconds=60 * minutes) if minutes and not row.is_break else row
        for row in levels
    ]
    last = position_of(levels, last_level) if last_level else None
    ends = [position for position, row in enumerate(levels) if row.end_of_day]
    for position in ends[: day if last_level else day - 1]:
        rows[position] = replace(rows[position], end_of_day=False)
    if last is not None:
        rows[:last] = [
            replace(row, end_of_day=False) if row.end_of_day else row for row in rows[:last]
        ]
        rows[last] = replace(rows[last], end_of_day=True)
    return tuple(rows)


def is_last_level(levels: Structure, position: int) -> bool:
    """Whether this is the day's last level. The day's end may be marked on the break after it."""
    row, following = levels[position], levels[position + 1 : position + 2]
    ends_with_a_break = any(next_row.is_break and next_row.end_of_day for next_row in following)
    return not row.is_break and (row.end_of_day or ends_with_a_break)


def is_past_its_day(levels: Structure, clock: Clock) -> bool:
    """Whether the clock stands where the end of the day stopped it."""
    untouched = clock.remaining_ms == levels[clock.position].seconds * 1000 and not clock.running
    return untouched and clock.position > 0 and levels[clock.position - 1].end_of_day


def carried_clock(
    levels: Structure, clock: Clock, last_hands: int, next_levels: Structure | None = None
) -> Clock:
    """The clock with which a flight's players start the next day.

    If last hands were drawn in the day's last level, they replace the rest of that level. If
    the next day's levels have another length, the same share of the level is left.
    """
    played_out = bool(last_hands) and is_last_level(levels, clock.position)
    ahead = range(clock.position + played_out, len(levels))
    position = next((row for row in ahead if not levels[row].is_break), clock.position)
    was, will_be = (rows[position].seconds for rows in (levels, next_levels or levels))
    if position != clock.position:
        return Clock(position, will_be * 1000)
    return Clock(position, clock.remaining_ms * will_be // was)


def earliest(clocks: Iterable[Clock]) -> Clock:
    """The clock that is least far on. Merged flights resume from it, so nobody skips a level."""
    return min(clocks, key=lambda clock: (clock.position, -clock.remaining_ms))


def by_player(bags: Iterable[Bag]) -> list[list[Bag]]:
    """The bags grouped by player.

    The first in each group is the bag that plays: the largest, or the earliest of equal bags.
    """
    grouped = defaultdict(list)
    for bag in sorted(bags, key=lambda bag: (-bag.chips, bag.entry)):
        grouped[bag.player].append(bag)
    return sorted(grouped.values(), key=lambda player_bags: player_bags[0].entry)


def merged_order(
    flights: Sequence[tuple[int, Mapping[int, int]]], cashed: Collection[int]
) -> list[list[int]]:
    """Rank the busts of several flights together, as groups of tied entries, the worst first.

    Each flight is given as its number of entries and its bust orders by entry id. Flights differ
    in size and start time, so a bust ranks by the share of its own flight that it outlasted.
    Whoever cashed ranks above all who did not.
    """
    ranked = []
    for index, (entries, orders) in enumerate(flights):
        gone = 0
        for _order, group in groupby(sorted(orders, key=orders.__getitem__), orders.__getitem__):
            tied = list(group)
            gone += len(tied)
            ranked.append((tied[0] in cashed, Fraction(gone, entries), index, tied))
    return [tied for *_key, tied in sorted(ranked)]
