"""What is done for next week leaves the nights that were played as they were."""

from datetime import timedelta

import pytest

from schedule import tasks
from tests.leagues import Game, Season
from tests.released.every_fact import results
from tests.schedule.conftest import Recurring
from tests.schedule.test_leagues import counted
from tournaments.log.played_templates import TERMS_OF_THE_RESULT
from tournaments.rules.terms import Terms

PLAYERS = "Ada Bram Cleo Dov"


@pytest.fixture
def season(api, time):
    return Season.create(api, preset="stakes")


@pytest.fixture
def played(season):
    terms = {"league_percent": 10, "bounty_minor": 1000, "bounty_kind": "progressive"}
    game = season.open(PLAYERS, starts_at="2026-03-06T19:00:00Z", **terms)
    game.do("clock/start")
    game.do("registration/close")
    for out, by in (("Dov", "Cleo"), ("Cleo", "Bram"), ("Bram", "Ada")):
        game.out(out, by)
    return game


@pytest.fixture
def series(api, played):
    return Recurring(api, api.post("/series", {"template": played.slug, "weekdays": ["fri"]}))


def the_record(season, game):
    return season.standings, season.items("nights")[0], results(game.api)[game.slug]


def next_week(series, time):
    """The night that opens after a week has gone by."""
    time.shift(timedelta(7))
    tasks.make_nights()
    return Game(series.api, series.slug_on("2026-03-20"))


def test_a_new_buy_in_on_a_played_template_is_for_later_nights(season, played, series, time):
    before = the_record(season, played)
    played.do("settings", buy_in_minor=50_000)
    assert the_record(season, played) == before
    assert next_week(series, time).get("settings")["buy_in_minor"] == 50_000


def another_value(name, value):
    special = {"starts_at": "2026-03-13T19:00:00Z", "bounty_kind": "fixed", "locale": "de_DE"}
    special |= {"time_zone": "Pacific/Auckland", "guaranteed_prizes_minor": [90_000]}
    if isinstance(value, bool):
        return not value
    if name in special or isinstance(value, str | list | dict):
        return special.get(name)
    return 50_000 + (value or 0) if name.endswith(("_minor", "_chips")) else (value or 0) + 3


@pytest.mark.slow
def test_no_setting_of_a_played_template_changes_its_result(season, played, series):
    before, settings, refused = the_record(season, played), played.get("settings"), set()
    for name in Terms.model_fields:
        if (value := another_value(name, settings[name])) is not None:
            answer = played.api.client.post(
                f"/api/v1{played.path}/settings", {name: value}, "application/json"
            )
            if "Make a separate template" in answer.json().get("detail", ""):
                refused.add(name)
            assert the_record(season, played) == before, name
    assert refused == TERMS_OF_THE_RESULT - {"target"}
    assert played.get("settings")["fee_minor"] == 50_000
    assert "has been played" in played.refused("payouts", mode="percentages", percentages=[100])
    assert "has been played" in played.refused("flights/change", name="Early")


def test_a_separate_template_takes_the_changes(api, season, played, series, director, time):
    before = the_record(season, played)
    assert "Make a separate template" in director.get(series.path).text
    director.post(series.path, {"separate-template": ""})
    assert "has not been played" in series.do("separate-template", 409)["detail"]
    template = Game(api, api.get(series.path)["template"])
    template.do("settings", guarantee_minor=100_000)
    template.do("payouts", mode="percentages", percentages=[100])
    assert the_record(season, played) == before

    night = next_week(series, time)
    assert (night.state["name"], night.state["guarantee_minor"]) == ("Friday", 100_000)
    assert night.get("settings")["public"]
    assert night.slug in counted(season)
    assert played.do("settings", added_minor=4000)["prize_pool_minor"] == 40_000


def start_next(season, **options):
    return Season(season.api, season.api.post("/leagues/thursday-league/seasons", options)["id"])


def test_nights_to_come_move_to_the_next_season(api, season, played, series):
    coming, later = series.slug_on("2026-03-13"), series.do("open", date="2026-03-20")["slug"]
    series.do("skip", date="2026-03-20")
    by_hand = season.open("Ada Bram", weight=2, name="Extra")
    running = season.open("Ada Bram Cleo", name="Running")
    running.out("Cleo")
    abandoned = season.open("Ada Bram", name="Abandoned", starts_at="2026-02-01T19:00:00Z")
    final = season.standings

    new = start_next(season)
    assert counted(season) == {played.slug, running.slug, abandoned.slug}
    assert {n["tournament"]: (n["weight"], n["cancelled"]) for n in new.items("nights")} == {
        coming: (1, False),
        later: (1, True),
        by_hand.slug: (2, False),
    }
    night = Game(api, coming)
    night.register("Esme Finn")
    night.finish("Esme Finn")
    assert (season.standings, list(new.points)) == (final, ["Esme", "Finn"])
    assert "has finished" in season.do("nights/next", 409)["detail"]


def test_they_move_when_the_last_season_is_finished_later(season, series):
    coming = series.slug_on("2026-03-13")
    new = start_next(season, finish_last=False)
    assert (coming in counted(season), counted(new)) == (True, set())
    season.do(finished=True)
    assert (coming in counted(season), counted(new)) == (False, {coming})


def test_between_seasons_a_series_nights_count_for_none(season, played, series, time):
    coming = series.slug_on("2026-03-13")
    season.do(finished=True)
    assert counted(season) == {played.slug}
    season.do(finished=False)
    assert counted(season) == {played.slug, coming}
    season.do(finished=True)
    time.shift(timedelta(1))
    later = series.do("open", date="2026-03-20")["slug"]
    assert counted(start_next(season)) == {coming, later}


def test_a_season_that_was_started_by_mistake_gives_its_nights_back(season, series):
    season.open("Ada Bram", weight=2, name="Extra")

    def nights():
        return {each["tournament"]: each["weight"] for each in season.items("nights")}

    before = nights()
    start_next(season).do("delete")
    season.do(finished=False)
    assert nights() == before


def test_an_imported_night_keeps_its_buy_in_when_the_league_s_currency_changes(api, season):
    season.bring("Date,Player,Place,Buy-in\n2026-01-08,Ada,1,20\n2026-01-08,Bram,2,20")
    points = season.points
    api.post("/leagues/thursday-league", {"currency": "JPY"})
    assert season.points == points
    season.bring("Date,Player,Place\n2026-01-08,Bram,1\n2026-01-08,Ada,2")
    assert season.points == {"Bram": points["Ada"], "Ada": points["Bram"]}
