"""When a tournament should end: by its structure, and in play by how fast players are going out.

The structure says how many should be left at each size of blind, ending with 20 big blinds in
play. So the number of players left says how far the field has really got, and the recent busts
say how quickly it is moving. Times are seconds of play, without breaks or pauses, unless noted.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from math import log, log2, sqrt

from tournaments.rules.clock import Clock
from tournaments.rules.structure import Structure, level_number

BIG_BLINDS_AT_THE_END = 20  # for each player who is left
OVERRUN = 5  # no tournament lasts until the blinds are this many times the closing blinds
DOUBLING_SECONDS = 3600  # how often the blinds are assumed to double beyond the last level
HALVING_SECONDS = 240  # the shortest time in which a field can lose half of its players
BUSTS_FOR_HALF_TRUST = 4  # after this many busts, their rate gets half of its full weight
# Staff often enter several busts at once, so their rate is taken over at least this long.
LEAST_TIMED_SECONDS = 300
SLOWEST_PACE = 0.8  # relative to the structure; rising blinds catch up with a slow field
TAKE_UP = 0.5  # the share of the re-entries and add-ons on offer that will be bought


@dataclass(frozen=True, slots=True)
class Outlook:
    """Where on the structure the last hand falls."""

    seconds: int  # from now, breaks included
    level: int
    big_blind: int
    chips_in_play: int
    runs_out: bool  # the last level ends first
    another_day: bool  # an end of day comes first

    @property
    def big_blinds(self) -> int:
        return round(self.chips_in_play / self.big_blind)


@dataclass(frozen=True, slots=True)
class Field:
    """The state of the field, as far as a forecast needs it."""

    entries: int
    left: int
    chips: int
    seats: int = 1  # play ends with this many left
    recent_busts: int = 0
    recent_seconds: float = 0  # the time, up to now, in which the recent busts happened
    open: bool = False  # whether registration is open
    reentry_chips: int = 0  # 0 if nobody can come back
    add_on_chips: int = 0  # the total of the add-ons that could still be bought


@dataclass(frozen=True, slots=True)
class Forecast:
    outlook: Outlook
    trust: float  # the weight given to the rate of busts, from 0 to 1; the structure has the rest
    busts_an_hour: float


def closing_big_blind(chips: float, seats: int = 1) -> float:
    return chips / (BIG_BLINDS_AT_THE_END * seats)


def ends_of(levels: Structure) -> list[int]:
    """When each row ends, breaks included."""
    return list(accumulate(level.seconds for level in levels))


def outlook(levels: Structure, chips: int, seats: int = 1) -> Outlook:
    """The expected finish of a tournament that has not started, by the structure alone."""
    play = _time_to_reach(levels, closing_big_blind(chips, seats))
    return _outlook_after(levels, Clock(0, levels[0].seconds * 1000), play, chips)


def forecast(levels: Structure, clock: Clock, field: Field) -> Forecast:
    """The expected finish of a tournament in play, which must have more players left than seats.

    A paused clock is assumed to resume now.
    """
    played, closes = _played(levels, clock), _registration_ends(levels) if field.open else 0
    timed = max(field.recent_seconds, LEAST_TIMED_SECONDS)
    rate = field.recent_busts / timed
    returning = min(field.left, rate * max(0, closes - played)) * field.reentry_chips
    chips = field.chips + round(TAKE_UP * (returning + field.add_on_chips))
    closing = closing_big_blind(chips, field.seats)
    end = _time_to_reach(levels, closing)

    def time_when_left(left: int) -> float:
        """When the structure expects this many left. The average stack follows the blinds."""
        opening = next(level.opening_bet for level in levels if not level.is_break)
        share = (field.entries / left - 1) / (field.entries / field.seats - 1)
        return min(end, _time_to_reach(levels, opening + share * (closing - opening)))

    covered = time_when_left(field.left) - time_when_left(field.left + field.recent_busts)
    pace = max(SLOWEST_PACE, covered / timed)
    by_busts, by_structure = (end - time_when_left(field.left)) / pace, max(0, end - played)
    trust = _trust(field)
    play = trust * by_busts + (1 - trust) * by_structure
    longest = _time_to_reach(levels, OVERRUN * closing) - played
    shortest = max(HALVING_SECONDS * log2(field.left / field.seats), closes - played)
    return Forecast(
        _outlook_after(levels, clock, max(shortest, min(play, longest)), chips), trust, rate * 3600
    )


def seconds_in_play(
    changes: Iterable[tuple[datetime, bool]], since: datetime | None, now: datetime
) -> float:
    """How long play has run since `since`, or since the start.

    `changes` are the moments when play began (True) or stopped (False), in order.
    """
    return sum(
        max(0, (end - max(start, since or start)).total_seconds())
        for (start, playing), (end, _next) in pairwise([*changes, (now, False)])
        if playing
    )


def _trust(field: Field) -> float:
    """The weight to give the rate of busts.

    It is high only after many busts and a good part of the field, since the first hour says little
    about the last.
    """
    busts = field.entries - field.left
    progress = log(field.entries / field.left) / log(field.entries / field.seats)
    return busts / (busts + BUSTS_FOR_HALF_TRUST) * sqrt(progress) / (2 if field.open else 1)


def _time_to_reach(levels: Structure, big_blind: float) -> float:
    """When the blinds get to this size, as if they rose steadily from mid-level to mid-level."""
    playing = [level for level in levels if not level.is_break]
    low_at, low = 0.0, playing[0].opening_bet
    if big_blind <= low:
        return 0
    for level, end in zip(playing[1:], ends_of(playing)[1:], strict=True):
        middle, high = end - level.seconds / 2, max(low, level.opening_bet)
        if big_blind <= high:
            return low_at + (middle - low_at) * log(big_blind / low) / log(high / low)
        low_at, low = middle, high
    return low_at + DOUBLING_SECONDS * log2(big_blind / low)


def _playing_time(rows: Structure) -> int:
    return sum(row.seconds for row in rows if not row.is_break)


def _played(levels: Structure, clock: Clock) -> float:
    to_go = 0 if levels[clock.position].is_break else clock.remaining_ms / 1000
    return max(0, _playing_time(levels[: clock.position + 1]) - to_go)


def _registration_ends(levels: Structure) -> int:
    rows = next((n + 1 for n, row in enumerate(levels) if row.ends_registration), 0)
    return _playing_time(levels[:rows])


def _outlook_after(levels: Structure, clock: Clock, play: float, chips: int) -> Outlook:
    """Run the clock on through this much play, and the breaks in it."""
    lengths = [clock.remaining_ms / 1000, *(row.seconds for row in levels[clock.position + 1 :])]
    seconds, position = play, clock.position
    for position, length in enumerate(lengths, clock.position):
        if levels[position].is_break:
            seconds += length
        elif (play := play - length) <= 0:
            break
    last = next(row for row in reversed(levels[: position + 1]) if not row.is_break)
    return Outlook(
        seconds=round(seconds),
        level=level_number(levels, position),
        big_blind=last.opening_bet,
        chips_in_play=chips,
        runs_out=play > 0,
        another_day=any(row.end_of_day for row in levels[clock.position : position]),
    )
