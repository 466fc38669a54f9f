"""How long the levels are, and where the breaks fall."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import log

from tournaments.rules.designer.request import DesignRequest

LENGTHS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60, 75, 90, 120)
LAST_STRETCH = 15  # minutes. Nobody takes a break this near the end


@dataclass(frozen=True, slots=True)
class Slot:
    starts: int
    minutes: int
    is_break: bool = False

    @property
    def ends(self) -> int:
        return self.starts + self.minutes


def slots(wish: DesignRequest, level_minutes: int) -> Iterator[Slot]:
    """Without end. The wanted length always falls in a level."""
    every = wish.break_every_minutes or min(120, max(60, wish.minutes // 3))
    between = max(1, round(every / level_minutes))
    now, dinner = 0, wish.dinner_minutes
    for played in count(1):
        yield Slot(now, level_minutes)
        now += level_minutes
        if played % between:
            continue
        is_dinner = dinner > 0 and 2 * now + between * level_minutes + dinner >= wish.minutes
        pause = dinner if is_dinner else wish.break_minutes
        if pause and not wish.minutes - pause - LAST_STRETCH < now < wish.minutes + level_minutes:
            yield Slot(now, pause, is_break=True)
            now, dinner = now + pause, 0 if is_dinner else dinner


def last_level(wish: DesignRequest, level_minutes: int) -> tuple[int, Slot]:
    """The level that is on the clock at the wanted length, with its number."""
    levels = (slot for slot in slots(wish, level_minutes) if not slot.is_break)
    return next((n, slot) for n, slot in enumerate(levels, 1) if slot.ends > wish.minutes)


def best_length(wish: DesignRequest, growth: float, fewest: int, most: int) -> int | None:
    """For blinds that must grow so many times, in `fewest` levels or more.

    With more than `most` levels, some would repeat the one before.
    """

    def misfit(minutes: int) -> tuple[int, float]:
        levels, last = last_level(wish, minutes)
        # Rooms raise the blinds by half in a turbo, and by a quarter when levels last an hour.
        usual_rise = min(0.45, 0.32 * (20 / minutes) ** 0.3)
        off_pace = abs(log(levels / (1 + log(growth) / usual_rise)))
        off_centre = abs((wish.minutes - last.starts) / minutes - 0.5)
        return max(0, levels - most), off_pace + 0.3 * off_centre

    return min(possible_lengths(wish, fewest), key=misfit, default=None)


def possible_lengths(wish: DesignRequest, fewest: int) -> list[int]:
    return [minutes for minutes in LENGTHS if last_level(wish, minutes)[0] >= fewest]
