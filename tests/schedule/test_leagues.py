"""A league whose nights come from a recurring event."""

from datetime import timedelta

import pytest

from schedule import tasks
from tests.leagues import Season
from tests.support.api import Night
from tournaments.models import Tournament


@pytest.fixture
def season(api):
    return Season.create(api)


def counted(season):
    nights = Tournament.objects.filter(league_nights__season=season.id)
    return set(nights.values_list("slug", flat=True))


def test_nights_that_are_open_follow_their_template_into_a_season(template, fridays, season):
    series = fridays(days_ahead=14)
    first, second, third = (each["slug"] for each in series.dates(3))
    series.do("skip", date="2026-03-20")
    season.do("nights", tournament=second, weight=2)
    season.do("nights", tournament=template.slug)
    assert counted(season) == {template.slug, first, second}
    assert sorted(each["weight"] for each in season.items("nights")) == [1, 1, 2]
    series.do("restore", date="2026-03-20")
    assert third in counted(season)


def test_past_nights_do_not_follow(api, template, fridays, season, time):
    first, second = (each["slug"] for each in fridays().dates(2))
    Night(api, first).enter("Ada Ashby")
    time.shift(timedelta(3))
    season.do("nights", tournament=template.slug)
    assert counted(season) == {template.slug, second}


def test_the_next_night_is_the_series_own(fridays, season, director, time):
    first, second = (each["slug"] for each in fridays().dates(2))
    season.do("nights", tournament=first)
    page = director.get(f"{season.path}/nights").text
    assert f'name="add-tournament" value="{second}"' in page
    assert f'name="add-tournament" value="{first}"' not in page
    assert "Create the next night" not in page
    assert "Deepstack has its own night" in season.do("nights/next", 409)["detail"]
    season.do("nights/next", 409, starts_at="2026-03-20T23:00:00Z")  # which is only planned
    season.do("nights/next", 201, starts_at="2026-03-14T23:00:00Z")
    time.shift(timedelta(7))
    tasks.make_nights()
    assert Tournament.objects.count() == 5


def test_a_series_is_known_before_it_has_opened_a_night(template, fridays, season, director):
    fridays(first_date="2026-06-05")
    assert Tournament.objects.count() == 1
    season.do("nights", tournament=template.slug)
    assert "Create the next night" not in director.get(f"{season.path}/nights").text
    season.do("nights/next", 409, starts_at="2026-06-05T23:00:00Z")


def test_a_stopped_series_leaves_the_next_night_to_the_director(fridays, season, director):
    series = fridays()
    season.do("nights", tournament=series.slug_on("2026-03-06"))
    series.do("stop")
    assert "Create the next night" in director.get(f"{season.path}/nights").text
    season.do("nights/next", 201)
