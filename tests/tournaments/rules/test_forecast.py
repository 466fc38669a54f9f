from dataclasses import replace
from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from tournaments.rules.clock import Clock
from tournaments.rules.forecast import Field, forecast, outlook, seconds_in_play
from tournaments.rules.presets import CASINO
from tournaments.rules.structure import Level

HOUR = 3600
# 64 stacks of 10,000 are 20 big blinds in the middle of level 9, after 4 h 15 min of play.
LEVELS = [Level(1800, 125 * 2**n // 2, 125 * 2**n) for n in range(12)]
BREAK = Level(900, is_break=True)
START, TWO_HOURS_IN = Clock(0, 1_800_000), Clock(4, 1_800_000)


def field(left=64, **more):
    busts = {"recent_busts": 64 - left, "recent_seconds": 2 * HOUR}
    return Field(entries=64, left=left, chips=640_000, **busts | more)


def to_go(field, levels=LEVELS, clock=TWO_HOURS_IN):
    return forecast(levels, clock, field).outlook.seconds


def test_a_structure_ends_where_twenty_big_blinds_are_in_play():
    found = outlook(LEVELS, 640_000)
    assert (found.seconds, found.level, found.big_blinds) == (4.25 * HOUR, 9, 20)
    assert not found.runs_out


def test_only_the_breaks_that_are_still_to_come_are_added():
    levels = [*LEVELS[:2], BREAK, *LEVELS[2:6], BREAK, *LEVELS[6:10], BREAK, *LEVELS[10:]]
    assert outlook(levels, 640_000).seconds == 4.75 * HOUR
    assert to_go(field(), levels, Clock(5, 1_800_000)) == 2.5 * HOUR
    assert to_go(field(), levels, Clock(7, 300_000)) == 1.25 * HOUR + 300


def test_a_structure_that_is_too_short_or_spans_days_says_so():
    assert outlook(LEVELS[:5], 640_000).runs_out
    assert outlook([replace(LEVELS[0], end_of_day=True), *LEVELS[1:]], 640_000).another_day


def test_the_structure_decides_until_there_are_busts_and_one_changes_little():
    assert to_go(field()) == 2.25 * HOUR
    assert abs(to_go(field(63)) - 2.25 * HOUR) < 600


def test_a_field_that_keeps_to_the_structure_finishes_with_it():
    assert abs(to_go(field(18)) - 2.25 * HOUR) < 300


def test_quicker_busts_bring_the_finish_forward_and_slower_ones_put_it_back():
    assert to_go(field(6)) < 1.75 * HOUR
    assert to_go(field(36)) > 2.5 * HOUR


def test_with_as_many_left_a_dry_spell_puts_the_finish_back():
    brisk, dry = (field(12, recent_busts=12, recent_seconds=s) for s in (900, HOUR))
    assert to_go(brisk) + 1800 < to_go(dry)


def test_a_satellite_ends_at_its_seats():
    assert outlook(LEVELS, 640_000, seats=8).level == 6
    assert to_go(field(10, seats=8)) < 1800 < to_go(field(10))


def test_open_registration_counts_on_more_chips_and_holds_the_finish_back():
    levels = [*LEVELS[:6], replace(LEVELS[6], ends_registration=True), *LEVELS[7:]]
    is_open = field(18, open=True)
    assert to_go(replace(is_open, reentry_chips=10_000), levels) > to_go(is_open, levels)
    assert to_go(replace(is_open, add_on_chips=500_000), levels) > to_go(is_open, levels)
    assert to_go(field(2, open=True), levels) == 1.5 * HOUR


def test_time_in_play_leaves_out_breaks_and_pauses():
    def at(minutes):
        return datetime(2026, 3, 6, tzinfo=UTC) + timedelta(minutes=minutes)

    changes = [(at(0), True), (at(20), True), (at(30), False), (at(45), True)]
    assert seconds_in_play(changes, None, at(50)) == 35 * 60
    assert seconds_in_play(changes, at(25), at(50)) == 10 * 60
    assert seconds_in_play(changes, at(35), at(50)) == 5 * 60


@given(st.data())
def test_any_field_at_any_point_has_a_finish_still_to_come(data):
    levels = data.draw(st.sampled_from([CASINO, LEVELS[:1], LEVELS[::-1], [BREAK, *LEVELS, BREAK]]))
    position = data.draw(st.integers(0, len(levels) - 1))
    clock = Clock(position, data.draw(st.integers(0, levels[position].seconds * 1000)))
    entries = data.draw(st.integers(2, 10_000))
    left = data.draw(st.integers(2, entries))
    anyhow = Field(
        entries,
        left,
        chips=entries * data.draw(st.integers(0, 20_000)),
        seats=data.draw(st.integers(1, left - 1)),
        recent_busts=data.draw(st.integers(0, entries - left)),
        recent_seconds=data.draw(st.integers(0, 10 * HOUR)),
        open=data.draw(st.booleans()),
    )
    found = forecast(levels, clock, anyhow)
    assert 0 < found.outlook.seconds < 36 * HOUR
    assert 0 <= found.trust < 1
