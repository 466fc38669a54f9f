"""Importing a club's files, and starting a tournament from one."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.models import League, Night
from tests.leagues import Season
from tests.support.api import Night as Game
from tests.tdt import START, New, player, sale, shed_players, tdt, zip_of
from tournaments.models import Player

SHED_POINTS = {"Zoë": 6, "Ada": 5, "Ivo": 3, "Gil": 0}


def bring(api, *files, route="/tdt/imports", query=""):
    return api.post(f"{route}?{query}", zip_of(*files))


def only_season(api, answer):
    [season_id] = answer["season_ids"]
    return Season(api, season_id)


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def test_files_become_a_league_with_its_seasons_players_and_formula(api):
    unfinished = {"Ada": player("Ada", sale()), "Eve": player("Eve", sale())}
    files = [tdt(week=60, season="2027"), tdt(), tdt(), tdt(unfinished, week=1), b"junk"]
    preview = bring(api, *files, route="/tdt/imports/preview")
    assert sorted(file["verdict"] for file in preview["files"]) == [
        *("new", "new", "repeat", "unfinished", "unreadable")
    ]
    assert (names(), League.objects.count()) == ([], 0)

    answer = bring(api, *files)
    [league] = api.get("/leagues")["items"]
    assert (league["name"], league["public"]) == ("Shed League", False)
    assert [(s["name"], s["finished"], s["formula"]) for s in league["seasons"]] == [
        ("2026", True, "players - place + 1 + hits"),
        ("2027", False, "players - place + 1 + hits"),
    ]
    assert Season(api, answer["season_ids"][0]).points == SHED_POINTS
    assert names() == ["Ada", "Gil", "Ivo", "Zoë"]
    again = bring(api, *files)
    assert (again["nights_added"], again["players_added"], Night.objects.count()) == (0, 0, 2)


def test_the_all_time_table_has_profit_for_staff_alone(api, client, director):
    season_id = bring(api, tdt(), tdt(week=60, season="2027"), query="public=true")["season_ids"][0]
    first, *_rest, last = api.get("/leagues/shed-league/all-time")["items"]
    assert (first["name"], first["points"], first["seasons"], first["wins"]) == ("Zoë", 12, 2, 2)
    assert (first["won_minor"], first["profit_minor"]) == ({"USD": 15400}, {"USD": 9000})
    assert last["profit_minor"] == {"USD": -4400}
    for path in (f"/seasons/{season_id}/all-time", f"/players/{first['player_id']}"):
        assert "$90" in director.get(path).text
        assert "Zoë" in client.get(path).text
        assert "$" not in client.get(path).text


def test_a_corrected_file_replaces_its_night_even_in_a_renamed_league(api):
    season = only_season(api, bring(api, tdt()))
    api.post("/leagues/shed-league", {"name": "The Shed"})
    corrected = shed_players() | {"Gil": player("Gil", sale(35, "Ada"))}
    assert bring(api, tdt(corrected))["nights_replaced"] == 1
    assert (season.points, League.objects.count()) == (SHED_POINTS | {"Gil": 1}, 1)


def test_a_player_is_known_by_the_file_s_id_after_a_renaming_a_merge_or_an_erasure(api):
    season = only_season(api, bring(api, tdt()))
    ada, ivo = (season.line(name)["player_id"] for name in ("Ada", "Ivo"))
    kept = api.post("/players", {"name": "Ada Quill"})["id"]
    api.post(f"/players/{kept}/merge", {"duplicate_id": ada})
    api.post(f"/players/{ivo}/erase")
    renamed = shed_players() | {"Gil": player("Gilbert", sale(35, "Ada"))}
    assert bring(api, tdt(renamed, week=1))["players_added"] == 0
    assert season.points == {"Zoë": 12, "Ada Quill": 10, f"Erased player {ivo}": 6, "Gil": 1}


def test_nights_keep_the_points_of_their_own_formula(api):
    formulas = ['assign("points", 100 * log(n) / r)', "", 'assign("points", x)', "n - r + 1"]
    answer = bring(api, *(tdt(week=week, formula=text) for week, text in enumerate(formulas)))
    results = only_season(api, answer).line("Zoë")["results"]
    assert [result["points"] for result in results] == [138.63, 4, 4, 4]
    assert "“x” is not known" in " ".join(answer["warnings"])


def test_past_seasons_come_before_one_that_was_started_here(api):
    present = Season.create(api, "Shed League")
    bring(api, tdt(week=60, season="2027"))
    bring(api, tdt())
    [league] = api.get("/leagues")["items"]
    assert [season["name"] for season in league["seasons"]] == ["2026", "2027", "Season 1"]
    assert [season["finished"] for season in league["seasons"]] == [True, True, False]
    assert present.points == {}


def test_one_file_starts_a_tournament(api):
    def offer(fee, rake, chips, **more):
        return New(
            "BuyConfig", Profiles=[New("FeeProfile", Fee=fee, Rake=[rake], Chips=chips)], **more
        )

    money = {
        "Buyins": offer(55, 5, 9000),
        "Rebuys": offer(50, 0, 8000, LastRound=1, MaxPerPlayer=2),
        "AddOns": offer(20, 0, 4000, Allow=False),
    }
    answer = api.post("/tdt/tournaments?currency=SEK", tdt(money=money), 201)
    game = Game(api, answer["slug"])
    wanted = {"buy_in_minor": 5000, "fee_minor": 500, "starting_chips": 9000, "currency": "SEK"}
    wanted |= {"max_rebuys": 2, "rebuy_chips": 8000, "add_on_chips": 0, "name": "Night 1"}
    assert wanted.items() <= game.get("settings").items()
    assert [row.get("ends_rebuys") for row in game.state["levels"]] == [True, None, None]
    assert "colour-up" in " ".join(answer["warnings"])
    assert game.state["entries"] == 0
    game.do("head-count/entries", count=4)
    assert game.get("payouts")["prizes_minor"] == [14000, 6000]


@pytest.mark.parametrize(("data", "landing"), [(tdt(), "/t/night-1/settings"), (b"junk", "/tdt")])
def test_the_page_starts_a_tournament_or_says_why_not(director, data, landing):
    answer = director.post("/tdt/new", {"file": SimpleUploadedFile("a.tdt", data)})
    assert answer.url == landing


def test_namesakes_who_played_one_night_are_two_players(api):
    bring(api, tdt())
    both = {"Other": player("Ada", sale(5))} | shed_players()
    season = only_season(api, bring(api, tdt(both, week=1)))
    assert names() == ["Ada", "Ada", "Gil", "Ivo", "Zoë"]
    adas = [line["points"] for line in season.standings["items"] if line["name"] == "Ada"]
    assert adas == [11, 1]


def test_a_copy_that_comes_in_a_later_import_is_neither_added_nor_used(api):
    season = only_season(api, bring(api, tdt(EndTime=START + 9000)))
    early = shed_players() | {"Gil": player("Gil", sale(35, "Ada"))}
    answer = bring(api, tdt(UUID="saved-as", EndTime=START + 9000), tdt(early, EndTime=START + 10))
    assert [file["verdict"] for file in answer["files"]] == ["same", "repeat"]
    assert season.points == SHED_POINTS


def test_a_later_import_finds_a_renamed_league_and_gives_it_a_formula(api):
    season = only_season(api, bring(api, tdt(formula="")))
    api.post("/leagues/shed-league", {"name": "The Shed"})
    assert bring(api, tdt(formula=""), tdt(week=1))["season_ids"] == [season.id]
    assert season.points == {name: 2 * points for name, points in SHED_POINTS.items()}


def test_a_spreadsheet_never_replaces_a_night_from_a_file(api):
    season = only_season(api, bring(api, tdt()))
    answer = season.bring("Date,Player,Place\n2026-03-06,Eve,1")
    assert (answer["nights_added"], "Both will count" in answer["warnings"][0]) == (1, True)
