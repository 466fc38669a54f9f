from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.rules.clock import Clock, Windows, face, read, windows
from tournaments.rules.structure import Level

START = datetime(2026, 3, 6, 20, tzinfo=UTC)
LEVELS = [
    Level(600, 50, 100, ends_rebuys=True),
    Level(300, is_break=True, ends_registration=True),
    Level(600, 100, 200),
]
RUNNING = Clock(0, 600_000, START, started=True)


def after(seconds, clock=RUNNING, levels=LEVELS):
    return read(clock, levels, START + timedelta(seconds=seconds))


@pytest.mark.parametrize(
    ("seconds", "position", "left"),
    [
        (0, 0, 600),
        (599, 0, 1),
        (600, 1, 300),
        (1000, 2, 500),
        (1500, 2, 0),
        (10**6, 2, 0),
        (-9, 0, 600),
    ],
)
def test_the_level_is_a_function_of_the_time(seconds, position, left):
    assert (after(seconds).position, after(seconds).remaining_ms) == (position, left * 1000)


def test_a_paused_clock_stays_put():
    assert after(9999, Clock(0, 754_000)) == Clock(0, 754_000)


def test_the_clock_stops_at_the_end_of_a_day():
    levels = [Level(600, 50, 100, end_of_day=True), Level(900, 100, 200)]
    assert after(5000, levels=levels) == Clock(1, 900_000, None, started=True)


@given(st.lists(st.integers(0, 2000), min_size=1, max_size=6))
def test_reading_the_clock_along_the_way_does_not_change_it(moments):
    clock = RUNNING
    for seconds in sorted(moments):
        clock = after(seconds, clock)
    assert clock == after(max(moments))


def test_add_ons_are_sold_in_the_break_after_the_rebuy_period():
    assert windows(after(599), LEVELS) == Windows(registration=True, rebuys=True, add_ons=True)
    assert windows(after(600), LEVELS) == Windows(registration=True, rebuys=False, add_ons=True)
    assert windows(after(900), LEVELS) == Windows(registration=False, rebuys=False, add_ons=False)


def test_registration_can_end_with_the_last_level():
    levels = [Level(600, 50, 100, ends_registration=True)]
    assert windows(after(599, levels=levels), levels).registration
    assert not windows(after(600, levels=levels), levels).registration


def test_a_face_rounds_up_so_that_zero_means_zero():
    assert [face(ms) for ms in (0, 1, 754_000, 7_140_000)] == ["0:00", "0:01", "12:34", "1:59:00"]
