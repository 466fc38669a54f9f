"""A festival's page, its results and its leaderboard."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support import NAMES
from tests.support.pages import words_of

SPRING = "/festivals/spring"


@pytest.fixture
def event(api, night):
    api.post("/festivals", {"name": "Spring", "formula": "n - r + 1"})

    def add(name, players=0, days=1, **terms):
        starts_at = (timezone.now() + timedelta(days=days)).isoformat()
        game = night(players, name=name, starts_at=starts_at, **terms)
        api.post(f"{SPRING}/events", {"tournament": game.slug})
        return game

    return add


def finish(game):
    """The first to have entered wins."""
    game.do("registration/close")
    while game.state["status"] != "finished":
        game.bust(game.ids[-1])
    return game


def leaders(api):
    rows = api.get(f"{SPRING}/leaderboard")["items"]
    return [(row["name"], float(row["points"]), row["events"]) for row in rows]


def test_the_page_has_each_day_and_what_is_running(event, client):
    event("Closer", days=3)
    event("Opener", 4, days=0).do("clock/start")
    event("Main", days=1).do("flights", starts_at=(timezone.now() + timedelta(2)).isoformat())
    page = client.get(SPRING)
    days = [
        [start.tournament.name for start in starts] for _day, starts in page.context["seen"].days
    ]
    assert days == [["Opener"], ["Main"], ["Main"], ["Closer"], ["Main"]]  # Day 2 has no date
    assert [event.name for event in page.context["seen"].running] == ["Opener"]
    assert "Running now" in page.text


def test_the_lobby_shows_it_as_one_item(event, night, client):
    event("Opener")
    event("Closer", days=2)
    night(name="Weekly")
    lobby = client.get("/").text
    assert lobby.count(f'href="{SPRING}"') == 1
    assert "/t/weekly/" in lobby
    assert "/t/closer/" not in lobby


def test_the_leaderboard_follows_its_scoring_and_corrections(api, event, client):
    ann, bo, cy = NAMES[:3]
    first, _second = finish(event("One", 3)), finish(event("Two", 2))
    finish(event("Satellite", 3, seat_minor=30_000))
    event("Unfinished", 3)
    assert leaders(api) == [(ann, 5, 2), (bo, 3, 2), (cy, 1, 1)]
    first.do("busts/reorder", entry_id=first.entries[2]["id"], place=1)
    api.post(SPRING, {"best": 1})
    assert [row[:2] for row in leaders(api)] == [(cy, 3), (ann, 2), (bo, 1)]
    words = words_of(client.get(f"{SPRING}/leaderboard"))
    assert "Events" in words
    assert "night" not in words.lower()
    assert cy in client.get(f"{SPRING}/results").text


def test_an_unlisted_event_is_kept_from_the_public(api, event, client, director):
    finish(event("Secret", 2, public=False))
    assert client.get(SPRING).status_code == 404
    assert "Spring" not in client.get("/").text
    event("Opener")
    for page in ("", "/results", "/leaderboard"):
        text = client.get(SPRING + page).text
        assert ("Secret" in text, NAMES[0] in text) == (False, False)
    assert "Secret" in director.get(SPRING).text
    assert leaders(api) == []


def test_an_event_is_in_one_festival_and_outlives_it(api, event):
    game = event("Opener", 2)
    api.post("/festivals", {"name": "Autumn"})
    body = {"tournament": game.slug}
    assert "Take it out" in api.post("/festivals/autumn/events", body, 409)["detail"]
    api.post("/festivals/autumn/events/remove", body)
    assert len(api.get(SPRING)["schedule"]) == 1
    api.post(f"{SPRING}/delete")
    assert game.state["entries"] == 2
    api.post("/festivals/autumn/events", body)


def test_a_director_makes_one_on_its_screens(api, night, director):
    game = night(name="Opener")
    settings = director.post("/festivals", {"name": "Spring"})["Location"]
    assert director.post(settings, {"do": "add", "event": game.slug}).status_code == 302
    form = {"do": "save", "name": "Spring Series", "formula": "n +"}
    assert director.post(settings, form).status_code == 422
    assert director.post(settings, form | {"formula": "n"}).status_code == 302
    saved = api.get(SPRING)
    assert (saved["name"], saved["scoring"]["formula"]) == ("Spring Series", "n")
    assert [start["name"] for start in saved["schedule"]] == ["Opener"]


def test_a_host_with_no_festival_sees_none(night, client):
    game = night(2)
    for page in ("/", f"/t/{game.slug}/"):
        assert not {"festival", "bracket"} & set(words_of(client.get(page)).lower().split())
