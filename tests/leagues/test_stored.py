"""Stored results and rankings stay true through every kind of change, and spare the work."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from backups import derived
from leagues import rankings, tasks
from leagues.models import Ranking, Standing
from leagues.rules import ranking
from tests.leagues import Season
from tests.tdt import tdt, zip_of
from tournaments import invariants
from tournaments.log import results
from tournaments.models import Player, ResultLine, ResultSheet
from tournaments.state.lookups import find


def id_of(name):
    return Player.objects.get(name=name).pk


def history(api, name):
    return api.get(f"/players/{id_of(name)}/history")


def all_time(api):
    rows = api.get("/leagues/thursday-league/all-time")["items"]
    return {row["name"]: row["points"] for row in rows}


def places(api, name):
    return [result["place"] for result in history(api, name)["results"]]


def test_results_follow_the_finish_a_correction_and_an_undo(season, api):
    game = season.open("Ada Bram Cleo")
    game.do("registration/close")
    game.out("Cleo")
    assert not ResultSheet.objects.exists()
    last = game.out("Bram")
    assert places(api, "Bram") == [2]
    swapped = game.do("busts/reorder", entry_id=game.ids_of("Bram")[0], place=3)
    assert (places(api, "Bram"), places(api, "Cleo")) == ([3], [2])
    game.undo(swapped)
    assert places(api, "Bram") == [2]
    game.undo(last)
    assert (places(api, "Bram"), ResultLine.objects.count()) == ([None], 0)


def test_a_payment_does_not_work_the_results_out_again(season, monkeypatch):
    game = season.play("Ada Bram", buy_in_minor=1000)
    monkeypatch.delattr(results, "store")
    game.undo(game.do("cage/pay", entry_id=game.ids_of("Ada")[0]))


CHANGES = {
    "another night": (
        lambda season, game: season.play("Cleo Bram"),
        {"Ada": 3, "Bram": 3, "Cleo": 3},
    ),
    "a correction": (
        lambda season, game: game.do("busts/reorder", entry_id=game.ids_of("Bram")[0], place=3),
        {"Ada": 3, "Bram": 1, "Cleo": 2},
    ),
    "the formula": (
        lambda season, game: season.do(formula="place"),
        {"Ada": 1, "Bram": 2, "Cleo": 3},
    ),
    "a weight": (
        lambda season, game: season.do(f"nights/{game.night_id}", weight=2),
        {"Ada": 6, "Bram": 4, "Cleo": 2},
    ),
    "a bonus": (
        lambda season, game: season.do("bonuses", player_id=id_of("Cleo"), points=5, reason="Host"),
        {"Ada": 3, "Bram": 2, "Cleo": 6},
    ),
    "an import": (
        lambda season, game: season.bring("Name,Place\nCleo,1\nAda,2"),
        {"Ada": 4, "Bram": 2, "Cleo": 3},
    ),
    "a night taken out": (lambda season, game: season.do(f"nights/{game.night_id}/delete"), {}),
    "a merge": (
        lambda season, game: season.api.post(
            f"/players/{season.api.post('/players', {'name': 'Dov'})['id']}/merge",
            {"duplicate_id": id_of("Cleo")},
        ),
        {"Ada": 3, "Bram": 2, "Dov": 1},
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once_and_again_when_it_has_been_stored(season, api, change):
    game = season.play("Ada Bram Cleo")
    tasks.store_rankings()
    make, points = CHANGES[change]
    make(season, game)
    assert all_time(api) == season.points == points
    tasks.store_rankings()
    assert all_time(api) == points
    assert {name: history(api, name)["seasons"][0]["points"] for name in points} == points
    assert (list(rankings.differences()), invariants.differences(find(game.slug))) == ([], [])


def test_a_players_page_reads_no_more_for_three_seasons_than_for_one(
    season, api, time, monkeypatch
):
    def queries():
        time.shift(timedelta(days=1))
        tasks.store_rankings()
        with CaptureQueriesContext(connection) as made, monkeypatch.context() as stored:
            stored.delattr(ranking, "standings")
            for path in ("/leagues", f"/players/{id_of('Ada')}", f"{season.path}/all-time"):
                assert Client().get(path).status_code == 200
        return len(made)

    season.play("Ada Bram", public=True)
    for_one = queries()
    for _more in range(2):
        later = Season(api, api.post("/leagues/thursday-league/seasons")["id"])
        later.play("Bram Ada", public=True)
    assert queries() == for_one


def test_each_page_of_a_history_has_its_own_nights_and_their_seasons(season, api, monkeypatch):
    monkeypatch.setattr("leagues.views.public.NIGHTS_A_PAGE", 1)
    season.play("Ada Bram", name="Early", public=True)
    later = Season(api, api.post("/leagues/thursday-league/seasons")["id"])
    later.play("Bram Ada", name="Late", public=True)
    for number, name, of_season in ((1, "Late", later), (2, "Early", season)):
        shown = Client().get(f"/players/{id_of('Ada')}?page={number}").context
        assert [played.name for played in shown["page"]] == [name]
        assert [standing.season.pk for standing in shown["seasons"]] == [of_season.id]


def test_a_season_is_ranked_again_only_when_something_in_it_has_changed(season, monkeypatch):
    season.play("Ada Bram")
    assert season.points == {"Ada": 2, "Bram": 1}
    with monkeypatch.context() as unchanged:
        unchanged.delattr(ranking, "standings")
        assert season.points == {"Ada": 2, "Bram": 1}
    season.play("Bram Cleo Ada")
    assert season.points == {"Bram": 4, "Ada": 3, "Cleo": 2}


def test_an_upgrade_fills_in_what_an_earlier_release_did_not_store(season, api):
    season.play("Ada Bram")
    ResultSheet.objects.all().delete()
    derived.fill_in()
    assert (places(api, "Bram"), Ranking.objects.get().players) == ([2], 2)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda: ResultLine.objects.update(won_minor=7), "results that it keeps"),
        (lambda: Standing.objects.update(hundredths=7), "standings that it keeps"),
    ],
)
def test_verify_finds_a_stored_figure_that_is_wrong(season, spoil, complaint):
    season.play("Ada Bram")
    tasks.store_rankings()
    call_command("verify", stdout=(printed := StringIO()))
    spoil()
    with pytest.raises(CommandError) as failure:
        call_command("verify", stdout=printed)
    assert complaint in f"{printed.getvalue()} {failure.value}"


def test_a_night_that_cannot_be_stored_stops_no_other(season, monkeypatch, caplog):
    bad, good = season.play("Ada Bram"), season.play("Bram Ada")
    ResultSheet.objects.all().delete()
    store = results.store
    monkeypatch.setattr(results, "store", lambda t: 1 / 0 if t.slug == bad.slug else store(t))
    derived.fill_in()
    assert ResultSheet.objects.get().tournament.slug == good.slug
    assert bad.slug in caplog.text


def test_my_page_keeps_the_season_in_play_when_older_ones_are_imported(api):
    season = Season.create(api, "Shed League")  # as in those files
    season.play("Ada Bram")
    api.post("/tdt/imports", zip_of(*(tdt(week=n, season=f"Old {n}") for n in range(10))))
    phone = Client()
    phone.get(api.post(f"/players/{id_of('Ada')}/pass")["link"])
    shown = [standing.season.pk for standing in phone.get("/me").context["seasons"]]
    assert (len(shown), shown[-1]) == (10, season.id)


def test_my_page_lists_a_result_however_many_nights_are_to_come(season, api, monkeypatch):
    monkeypatch.setattr("me.views.MOST_RESULTS", 1)
    season.play("Ada Bram", name="Played")
    for _night in range(2):
        season.open("Ada Bram")
    phone = Client()
    phone.get(api.post(f"/players/{id_of('Ada')}/pass")["link"])
    assert [played.name for played in phone.get("/me").context["results"]] == ["Played"]
