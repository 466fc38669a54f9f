"""Standings follow from the tournaments as they now are."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.models import Night
from tables.models import LONGEST_DELAY
from tests.leagues import Season
from tournaments.models import Tournament


def test_every_kind_of_correction_shows_at_once(season):
    game = season.open("Ada Bram Cleo")
    game.out("Cleo")
    assert season.points == {}  # it has not finished
    game.finish("Ada Bram")
    assert season.points == {"Ada": 3, "Bram": 2, "Cleo": 1}

    reordered = game.do("busts/reorder", entry_id=game.ids_of("Cleo")[0], place=2)
    assert season.points == {"Ada": 3, "Cleo": 2, "Bram": 1}
    game.undo(reordered)
    assert season.points == {"Ada": 3, "Bram": 2, "Cleo": 1}
    game.do("busts/reinstate", entry_id=game.ids_of("Bram")[0])
    assert season.points == {}
    game.out("Ada")
    assert season.points == {"Bram": 3, "Ada": 2, "Cleo": 1}

    season.api.post(f"/players/{season.line('Bram')['player_id']}", {"name": "Abraham"})
    season.do(preset="top_ten")
    season.do(f"nights/{game.night_id}", weight=2)
    assert season.points == {"Abraham": 50, "Ada": 36, "Cleo": 30}
    season.do(f"nights/{game.night_id}/delete")
    assert season.points == {}
    assert game.state["status"] == "finished"


def test_a_re_entry_counts_once_at_its_best_and_knockouts_add_up(season):
    season.do(formula="100 * players + 10 * entries + place", knockout_bonus=1000)
    game = season.open("Ada Bram Cleo Dov", max_reentries=1)
    game.out("Dov", by="Ada")
    game.out("Ada", by="Bram")
    game.do("entries/re-enter", entry_id=game.ids_of("Ada")[0])
    game.out("Cleo", by="Ada Bram")
    game.finish("Bram Ada")
    ada = season.line("Ada")
    assert (ada["nights"], ada["knockouts"], ada["points"]) == (1, 1.5, 1500 + 452)


def test_a_tie_and_a_satellites_seats_share_their_places(season):
    game = season.open("Ada Bram Cleo Dov", seat_minor=20_000)
    game.do("draw")
    game.do("clock/start")
    game.do("registration/close")
    game.out("Cleo Dov", tied=True)
    assert season.points == {"Ada": 3.5, "Bram": 3.5, "Cleo": 1.5, "Dov": 1.5}
    assert [line["rank"] for line in season.standings["items"]] == [1, 1, 3, 3]


def test_a_deal_that_ends_the_night_is_scored_by_chips(season):
    game = season.open("Ada Bram")
    game.do("payouts", mode="percentages", percentages=[60, 40])
    game.do("draw")
    game.do("registration/close")
    ids = game.ids
    game.do("counts", counts=dict(zip(ids, [5000, 15000], strict=True)))
    deal = game.do("deals", method="icm")["id"]
    game.do("deals/consent", deal_id=deal, entry_ids=ids)
    game.do("deals/make", deal_id=deal)
    assert season.points == {"Bram": 2, "Ada": 1}
    history = season.api.get(f"/players/{season.line('Bram')['player_id']}/history")
    assert history["won_minor"] == {"USD": 11_000}


def test_a_placeholder_holds_its_place_and_scores_nothing(season):
    game = season.open("Ada Bram")
    game.enter()
    ada, bram, nobody = game.ids
    game.do("registration/close")
    game.bust(bram, nobody)
    assert season.points == {"Ada": 3, "Bram": 1}
    assert game.places[ada] == 1


def test_a_formula_with_no_answer_for_a_free_night_scores_it_nothing_and_says_why(season, client):
    season.do(formula="100 / buy_in + 1 / place")
    season.play("Ada Bram")
    season.play("Bram Ada", name="Freeroll", buy_in_minor=0)
    assert season.points == {"Ada": 2, "Bram": 1.5}
    [fault] = season.standings["faults"]
    assert "no answer for 2 results, which score 0. The first is in Freeroll." in fault
    assert "divides by zero" in client.get(f"{season.path}/").text


def test_the_fund_is_what_finished_nights_withheld(season):
    season.play("Ada Bram", league_minor=500, league_percent=10)
    season.play("Ada Bram", league_minor=300, currency="EUR")
    season.open("Ada Bram", league_minor=500)
    assert season.standings["fund_minor"] == {"USD": 2500, "EUR": 300}


def test_a_bonus_needs_a_reason_and_can_be_negative_changed_and_removed(season):
    season.bring("Player,Place\nAda,1\nBram,2")
    ada = season.line("Ada")["player_id"]
    assert "reason" in season.do("bonuses", 422, player_id=ada, points=5, reason=" ")["detail"]
    season.do("bonuses", 422, player_id=ada, points=0, reason="Nothing")
    season.do("bonuses", 422, player_id=ada, points=1e30, reason="Too many")
    season.do("bonuses", 404, player_id=ada + 99, points=1, reason="Nobody")
    bonus = season.do("bonuses", player_id=ada, points=-1.5, reason="Late")
    assert season.points == {"Bram": 1, "Ada": 0.5}
    season.do(f"bonuses/{bonus['id']}", points=3)
    assert [(each["points"], each["reason"]) for each in season.items("bonuses")] == [(3, "Late")]
    season.do(f"bonuses/{bonus['id']}/delete")
    assert season.points == {"Ada": 2, "Bram": 1}


def test_the_next_night_is_a_copy_a_week_on_and_a_retry_makes_only_one(season, time):
    assert "no night to copy" in season.do("nights/next", 409)["detail"]
    season.open("Ada", name="Night 1", starts_at="2026-03-06T19:00:00Z", league_percent=5)
    made = [season.api.post(f"{season.path}/nights/next", key="tap") for _try in range(2)]
    copy = Tournament.objects.get(slug=made[0]["tournament"])
    assert made[0] == made[1]
    assert (copy.name, copy.league_percent, copy.entries.count()) == ("Night 2", 5, 0)
    assert copy.starts_at.isoformat() == "2026-03-13T19:00:00+00:00"
    assert "already" in season.do("nights", 409, tournament=copy.slug)["detail"]


def test_the_next_season_keeps_the_rules_and_starts_from_nothing(season, api):
    season.do(best=8, win_bonus=2.5)
    season.play("Ada Bram", name="Night 12")
    started = api.post("/leagues/thursday-league/seasons", status=201)
    second = Season(api, started["id"])
    assert (started["name"], started["best"], started["win_bonus"]) == ("Season 2", 8, 2.5)
    assert api.get(season.path)["finished"]
    second.do(formula="1")
    second.do("nights/next")
    assert [night["name"] for night in second.items("nights")] == ["Night 1"]
    assert (second.points, season.points) == ({}, {"Ada": 4.5, "Bram": 1})

    second.do("", 409, name="Season 1")
    second.do("delete")
    assert "only season" in season.do("delete", 409)["detail"]
    api.post("/leagues/thursday-league/delete")
    assert (Night.objects.count(), Tournament.objects.count()) == (0, 2)


def test_bad_settings_are_refused_with_their_cause(season, api):
    assert "character 1: “plcae”" in season.do("", 422, formula="plcae")["detail"]
    for bad in [{"best": 0}, {"name": "\0"}, {"win_bonus": "NaN"}, {"tie_breaks": ["luck"]}]:
        season.do("", 422, **bad)
    assert "currency code" in api.post("/leagues", {"name": "A", "currency": "x"}, 422)["detail"]
    assert api.post("/leagues", {"name": "Thursday league"})["slug"].startswith("thursday-league-")
    api.get(f"/seasons/{10**30}/standings", 404)
    api.get("/leagues/%00", 404)


def test_a_formula_can_be_tried_without_saving_it(api):
    trial = {"formula": "round(10 * sqrt(entries) / sqrt(place)) - 9", "places": [1, 10, 60]}
    assert [each["points"] for each in api.post("/calc/points", trial)["places"]] == [68, 15, 1]
    assert "not closed" in api.post("/calc/points", {"formula": "(1"}, 422)["detail"]


def test_two_players_who_are_merged_become_one_line_that_outlasts_erasing(season):
    season.play("Ada Bram Adda")
    season.bring("Player,Place,KOs\nBram,1,0\nAdda,2,1\nAdda,3,2")
    kept, lost = (season.line(name)["player_id"] for name in ("Ada", "Adda"))
    season.api.post(f"/players/{kept}/merge", {"duplicate_id": lost})
    assert season.points == {"Ada": 5, "Bram": 5}
    assert (season.line("Ada")["nights"], season.line("Ada")["knockouts"]) == (2, 3)

    season.api.post(f"/players/{kept}/erase")
    assert season.points == {f"Erased player {kept}": 5, "Bram": 5}


def test_a_night_that_has_not_changed_costs_no_query(season, time):
    def queries():
        time.shift(2 * LONGEST_DELAY)  # until then, a table's delay may be holding it back
        assert season.points
        with CaptureQueriesContext(connection) as made:
            assert season.points
        return len(made)

    season.play("Ada Bram")
    for_one = queries()
    season.play("Bram Ada")
    assert queries() == for_one


def test_reading_a_night_costs_no_more_queries_for_a_larger_field(season, time):
    def queries_after(names):
        season.play(names)
        time.shift(2 * LONGEST_DELAY)
        with CaptureQueriesContext(connection) as made:
            assert season.points
        return len(made)

    assert queries_after("Ada Bram") == queries_after("Ada Bram Cleo Dov Esme")
