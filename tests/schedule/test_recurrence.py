from datetime import UTC, date, datetime, time
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from schedule.rules.recurrence import LAST, Recurrence, Repeats, first_playable, start_on
from schedule.words import pattern_in_words

FRIDAY = date(2026, 3, 6)
LONDON = ZoneInfo("Europe/London")


@pytest.mark.parametrize(
    ("repeats", "pattern", "dates", "words"),
    [
        ("daily", {"weekdays": (0,)}, "03-06 03-07 03-08", "Every day"),
        ("daily", {"every": 3}, "03-06 03-09 03-12", "Every 3 days"),
        ("weekly", {"weekdays": (1, 4)}, "03-06 03-10 03-13", "Every Tuesday and Friday"),
        ("weekly", {"weekdays": (0,), "every": 2}, "03-09 03-23 04-06", "Monday, every 2 weeks"),
        ("weekly", {"weekdays": (4,), "last_date": date(2026, 3, 13)}, "03-06 03-13", None),
        ("monthly", {"weekdays": (0,)}, "04-06 05-04 06-01", "The first Monday of each month"),
        ("monthly", {"weekdays": (4,), "week": 4}, "03-27 04-24 05-22", None),
        ("monthly", {"weekdays": (4,), "week": LAST}, "03-27 04-24 05-29", None),
        ("monthly", {"weekdays": (5,), "week": LAST, "every": 3}, "03-28 06-27 09-26", None),
    ],
)
def test_a_pattern_gives_its_dates(repeats, pattern, dates, words):
    recurrence = Recurrence(Repeats(repeats), FRIDAY, **pattern)
    assert [f"{day:%m-%d}" for day in islice(recurrence.dates(FRIDAY), 3)] == dates.split()
    assert words in (None, pattern_in_words(recurrence))


def test_a_fortnightly_game_keeps_its_step_whenever_one_looks():
    recurrence = Recurrence(Repeats.WEEKLY, FRIDAY, every=2, weekdays=(4,))
    assert list(recurrence.dates(date(2026, 12, 26), date(2027, 1, 31))) == [
        date(2027, 1, 8),
        date(2027, 1, 22),
    ]


@pytest.mark.parametrize(
    ("day", "wall_clock", "shown"),
    [
        (date(2026, 3, 28), time(19), "19:00 GMT"),
        (date(2026, 3, 29), time(19), "19:00 BST"),
        (date(2026, 3, 29), time(1, 30), "02:30 BST"),
        (date(2026, 10, 25), time(1, 30), "01:30 BST"),
    ],
)
def test_a_night_starts_by_the_clock_on_the_wall(day, wall_clock, shown):
    assert f"{start_on(day, wall_clock, LONDON).astimezone(LONDON):%H:%M %Z}" == shown


def test_a_night_is_missed_three_hours_after_its_start_even_past_midnight():
    late = time(23)
    assert first_playable(datetime(2026, 3, 7, 2, 0, tzinfo=UTC), late, LONDON) == FRIDAY
    assert first_playable(datetime(2026, 3, 7, 2, 1, tzinfo=UTC), late, LONDON) == date(2026, 3, 7)
