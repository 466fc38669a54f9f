import re
from datetime import timedelta

import pytest

from tests.support.api import Api, Night


@pytest.fixture
def played(time, unchecked_night):
    def play(name, *players, **terms):
        game = unchecked_night(name=name, **terms)
        game.api.post(f"{game.path}/entries/import", "\n".join(["name", *players]).encode())
        time.shift(timedelta(days=1))
        return game

    return play


def names(game, source=""):
    return [each["name"] for each in game.get(f"regulars?source={source}")["items"]]


def test_the_list_is_the_last_night_of_that_name_or_else_the_latest(played, night):
    played("League", "Old Hand")
    played("League", "Zed Quill", "Ébert Eck", "ada ashby")
    other = played("Deepstack", "Bram Birch")
    played("League", "Keen Kim", starts_at="2027-01-01T20:00:00Z")
    game = night(name="League")
    assert names(game) == ["ada ashby", "Ébert Eck", "Zed Quill"]
    assert names(game, "*") == ["ada ashby", "Ébert Eck", "Old Hand", "Zed Quill"]
    assert names(game, other.slug) == names(night(name="Turbo")) == ["Bram Birch"]
    sources = [each["name"] for each in game.items("regulars/sources")]
    assert sources == ["League", "League", "Deepstack"]


def test_a_series_night_is_known_though_its_name_has_changed(api, played, night):
    plan = {"template": night().slug, "name": "Weekly", "weekdays": ["fri", "sat"], "days_ahead": 7}
    dates = api.get(f"/series/{api.post('/series', plan)['id']}/dates")["items"]
    first, second = (Night(api, each["slug"]) for each in dates[:2])
    first.enter("Ada Ashby")
    first.do("settings", name="Opening night")
    played("Other", "Zed Quill")
    played("Other", "Zed Quill")
    assert names(second) == ["Ada Ashby"]


def test_a_link_for_one_tournament_sees_no_unlisted_event(played, night, browser_of):
    played("Open", "Ada Ashby")
    private = played("Back room", "Zed Quill", public=False)
    game = night()
    door, address = game.by(Api.by_link("cashier", game.slug)), f"/t/{game.slug}/tick-in"
    assert (names(game), names(door), names(door, "*")) == (["Zed Quill"], *[["Ada Ashby"]] * 2)
    door.api.get(f"{game.path}/regulars?source={private.slug}", 404)
    browser = browser_of("cashier", game.slug)
    assert "Back room" not in browser.get(address).text
    assert browser.get(address, {"from": private.slug}).status_code == 404
    Api.by_link("floor").get(f"{game.path}/regulars", 403)


def test_erased_players_are_left_off_and_merged_ones_listed_once(api, played, night):
    earlier = played("League", "Ada Ashby", "Bram Birch", "Zed Quill")
    ada, bram, _zed = earlier.entries
    earlier.bust(ada["id"], bram["id"])
    api.post(f"/players/{ada['player_id']}/erase")
    kept = api.post("/players", {"name": "Abraham Birch"})["id"]
    api.post(f"/players/{kept}/merge", {"duplicate_id": bram["player_id"]})
    assert names(night()) == ["Abraham Birch", "Zed Quill"]


def test_rows_keep_their_order_as_people_come(played, night, director):
    played("League", "Bram Birch", "Zed Quill")
    game = night()
    game.enter("Zed Quill")
    game.enter("Yara New")
    game.enter("Abe New")
    page = director.get(f"/t/{game.slug}/tick-in").text
    assert re.findall(r'aria-pressed="(\w+)".*?<b>(\w+)', page, re.S) == [
        *(("false", "Bram"), ("true", "Zed"), ("true", "Yara"), ("true", "Abe"))
    ]
    assert [each["status"] for each in game.items("regulars")] == ["absent", "in"]


def rows(page):
    return re.findall(r'aria-pressed="(\w+)".*?<b>(.*?)<', page.text, re.S)


def test_a_night_that_finished_ahead_of_its_start_is_an_earlier_one(played, night):
    early = played("League", "Ada Ashby", "Bram Birch", starts_at="2027-01-01T20:00:00Z")
    early.do("registration/close")
    early.bust(early.entries[0]["id"])
    assert names(night(name="League")) == ["Ada Ashby", "Bram Birch"]


def test_the_first_night_lists_the_directory(api, night, browser_of, time):
    for name in ("Zed Quill", "Bram Birch"):
        api.post("/players", {"name": name})
    time.shift(timedelta(minutes=1))
    game = night()
    game.enter("Zed Quill")
    game.enter("Abe New")
    assert rows(browser_of("cashier").get(f"/t/{game.slug}/tick-in")) == [
        *(("false", "Bram Birch"), ("true", "Zed Quill"), ("true", "Abe New"))
    ]


def test_the_directory_s_list_gives_away_no_unlisted_event(played, night, browser_of):
    played("Front room", "Bram Birch")
    played("Back room", "Zed Quill", public=False)
    game = night()
    page = browser_of("cashier", game.slug).get(f"/t/{game.slug}/tick-in?from=**")
    assert rows(page) == [("false", "Bram Birch")]


def test_a_big_directory_is_searched_and_not_listed(api, night, director, monkeypatch):
    monkeypatch.setattr("tournaments.desk.views.tick_in.MOST_LISTED", 2)
    for name in ("Siobhán McTeague", "Gaz Rudge", "Abe Gazzard"):
        api.post("/players", {"name": name})
    address = f"/t/{night().slug}/tick-in"
    assert rows(director.get(address)) == rows(director.get(address, {"from": "**"})) == []

    def found(typed):
        return [name for _in, name in rows(director.get(f"{address}/matches", {"q": typed}))]

    assert found("Siobhan mcteague") == ["Siobhán McTeague"]
    assert found("gaz") == ["Gaz Rudge", "Abe Gazzard"]
    assert found("Hattie") == found(" . ") == found("\0") == []


def test_the_door_is_warned_before_an_entry_opens_a_table(night, director):
    game = night(17, draw=False)

    def page():
        return director.get(f"/t/{game.slug}/tick-in").text

    assert "Seats are not drawn yet" in page()
    game.do("draw")
    assert "One free seat" in page()
    game.enter("Last Chair")
    assert "One more will move players" in page()
    assert "seated players move" in game.do("entries", name="Late Comer")["message"]


def test_the_door_is_warned_of_no_moves_while_the_slips_stand(night, director):
    game = night(8, draw=False, seat_at_purchase=True)
    game.enter("Last Chair")
    assert "One more opens a table" in director.get(f"/t/{game.slug}/tick-in").text
    game.do("clock/start")
    assert "One more will move players" in director.get(f"/t/{game.slug}/tick-in").text
