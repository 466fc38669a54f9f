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
    """A level or a break on the timetable. `starts` is in minutes from the first hand."""

    starts: int
    minutes: int
    is_break: bool = False

    @property
    def ends(self) -> int:
        return self.starts + self.minutes


def slots(request: DesignRequest, level_minutes: int) -> Iterator[Slot]:
    """An endless timetable of levels and breaks. The requested finish never falls in a break."""
    every = request.break_every_minutes or min(120, max(60, request.minutes // 3))
    levels_between = max(1, round(every / level_minutes))
    elapsed, dinner = 0, request.dinner_minutes
    for played in count(1):
        yield Slot(elapsed, level_minutes)
        elapsed += level_minutes
        if played % levels_between:
            continue
        is_dinner = (
            dinner > 0 and 2 * elapsed + levels_between * level_minutes + dinner >= request.minutes
        )
        pause = dinner if is_dinner else request.break_minutes
        if (
            pause
            and not request.minutes - pause - LAST_STRETCH
            < elapsed
            < request.minutes + level_minutes
        ):
            yield Slot(elapsed, pause, is_break=True)
            elapsed, dinner = elapsed + pause, 0 if is_dinner else dinner


def last_level(request: DesignRequest, level_minutes: int) -> tuple[int, Slot]:
    """The number and slot of the level that is being played at the requested finish."""
    levels = (slot for slot in slots(request, level_minutes) if not slot.is_break)
    return next((n, slot) for n, slot in enumerate(levels, 1) if slot.ends > request.minutes)


def best_length(request: DesignRequest, growth: float, fewest: int, most: int) -> int | None:
    """The best level length in minutes, or None if no length gives `fewest` levels.

    The blinds must grow by a factor of `growth`. With more than `most` levels, some blinds would be
    played twice.
    """

    def misfit(minutes: int) -> tuple[int, float]:
        levels, last = last_level(request, minutes)
        # Rooms raise the blinds by half in a turbo, and by a quarter when levels last an hour.
        usual_rise = min(0.45, 0.32 * (20 / minutes) ** 0.3)
        off_pace = abs(log(levels / (1 + log(growth) / usual_rise)))
        off_centre = abs((request.minutes - last.starts) / minutes - 0.5)
        return max(0, levels - most), off_pace + 0.3 * off_centre

    return min(possible_lengths(request, fewest), key=misfit, default=None)


def possible_lengths(request: DesignRequest, fewest: int) -> list[int]:
    return [minutes for minutes in LENGTHS if last_level(request, minutes)[0] >= fewest]
