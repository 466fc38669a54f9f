"""The tournament clock: a place in the structure, and the moment when the clock was there.

Every later reading is calculated from those two. static/clock/clock.js does the same calculation,
so that screens change level without being told.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from tournaments.rules.structure import Structure

MILLISECOND = timedelta(milliseconds=1)
SKEW = timedelta(seconds=5)  # more than the clocks of a venue's machines should ever differ by


@dataclass(frozen=True, slots=True)
class Clock:
    position: int  # a row of the structure, counted from 0
    # The time left at `since`. Storing this, and not the time played, means that an edit to the
    # structure does not move the clock.
    remaining_ms: int
    since: datetime | None = None  # None while paused
    started: bool = False
    logged: bool = False  # whether the start of this row has been written to the log

    @property
    def running(self) -> bool:
        return self.since is not None


@dataclass(frozen=True, slots=True)
class Windows:
    """What the desk may sell."""

    registration: bool
    rebuys: bool
    add_ons: bool


def at_start(levels: Structure) -> Clock:
    return Clock(0, levels[0].seconds * 1000)


def next_boundary(clock: Clock, levels: Structure) -> datetime | None:
    """When the current row ends, or None if the clock is paused or has run out."""
    if clock.since is None or _has_run_out(clock, levels):
        return None
    return clock.since + clock.remaining_ms * MILLISECOND


def cross(clock: Clock, levels: Structure) -> Clock:
    """The clock at the instant of its next boundary."""
    boundary = next_boundary(clock, levels)
    if clock.position == len(levels) - 1:
        return replace(clock, remaining_ms=0, since=boundary)
    stops = levels[clock.position].stops_clock
    return jump(replace(clock, since=None if stops else boundary), levels, clock.position + 1)


def read(clock: Clock, levels: Structure, now: datetime) -> Clock:
    """The same clock, restated as of now."""
    while (boundary := next_boundary(clock, levels)) and boundary <= now:
        clock = cross(clock, levels)
    if clock.since is None:
        return clock
    # A server clock stepped backwards must not give time back.
    elapsed = max(0, (now - clock.since) // MILLISECOND)
    return replace(clock, remaining_ms=max(0, clock.remaining_ms - elapsed), since=now)


def went_back(stamp: datetime | None, now: datetime) -> timedelta | None:
    """How far the computer's clock has been set back, or None if it has not.

    `stamp` is a time that the computer recorded earlier, so it should not be after `now`.
    """
    return stamp - now if stamp and stamp - now > SKEW else None


def jump(clock: Clock, levels: Structure, position: int) -> Clock:
    """The clock at the start of another row."""
    return replace(
        clock, position=position, remaining_ms=levels[position].seconds * 1000, logged=False
    )


def windows(clock: Clock, levels: Structure, registration: bool | None = None) -> Windows:
    """What the desk may sell now.

    `registration` is True or False if the director opened or closed it by hand, which overrides the
    structure.
    """
    last_entry = next((i for i, level in enumerate(levels) if level.ends_registration), None)
    last_rebuy = next((i for i, level in enumerate(levels) if level.ends_rebuys), None)
    closed_by_hand = registration is False and not _is_past(clock, levels, last_entry)
    if registration is None:
        registration = not _is_past(clock, levels, last_entry)
    rebuys = registration if last_rebuy is None else not _is_past(clock, levels, last_rebuy)
    # Add-ons are still sold in the break that follows the rebuy period.
    closing_row = last_entry if last_rebuy is None else last_rebuy
    just_closed = closed_by_hand or clock.position - 1 == closing_row
    in_add_on_break = levels[clock.position].is_break and just_closed
    return Windows(registration, rebuys, rebuys or in_add_on_break)


def face(milliseconds: int) -> str:
    """A time as a clock shows it, rounded up to the second: 14:32, or 1:59:00."""
    minutes, seconds = divmod(-(-milliseconds // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _is_past(clock: Clock, levels: Structure, position: int | None) -> bool:
    return position is not None and (clock.position > position or _has_run_out(clock, levels))


def _has_run_out(clock: Clock, levels: Structure) -> bool:
    return clock.position == len(levels) - 1 and clock.remaining_ms == 0
