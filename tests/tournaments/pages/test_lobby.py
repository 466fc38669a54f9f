"""Lists of tournaments lose none that is running, however many there are or have been."""

import re
from datetime import timedelta

from django.test import Client

from screens.views import forms
from tournaments.pages import lobby


def cards(path="/"):
    """Slugs, by the heading that they are under."""
    _top, *parts = re.split(r'<h2 class="eyebrow">(.*?)</h2>', Client().get(path).text)
    slugs = (re.findall(r'id="event-([\w-]+)"', part) for part in parts[1::2])
    return dict(zip(parts[::2], slugs, strict=True))


def started(night, **terms):
    game = night(2, **terms)
    game.do("clock/start")
    return game


def test_every_running_tournament_is_in_the_lobby_and_in_each_list_of_choices(
    unchecked_night, director, api
):
    slugs = {started(unchecked_night).slug for _each in range(31)}
    assert set(cards()["Running"]) == slugs
    look = api.post("/looks", {"name": "House"})["id"]
    for page, pattern in [("/tvs", 'value="{}"'), (f"/looks/{look}", '/tournaments/{}"')]:
        text = director.get(page).text
        assert all(pattern.format(slug) in text for slug in slugs), page


def test_those_still_to_start_go_on_to_a_list_with_pages(night, monkeypatch):
    monkeypatch.setattr(lobby, "PAGE_SIZE", 2)
    slugs = [night(name=name).slug for name in ("One", "Two", "Three")][::-1]
    night(name="Unlisted", public=False)
    assert cards() == cards("/?list=unfinished") == {"Starting": slugs[:2]}
    assert re.search(r'href="\?list=starting">\s*Show all 3\s*<', Client().get("/").text)
    assert cards("/?list=starting") == {"Starting": slugs[:2]}
    assert cards("/?list=starting&page=2") == {"Starting": slugs[2:]}


def test_nights_that_were_abandoned_crowd_out_nothing_and_can_be_found(
    night, time, director, monkeypatch
):
    monkeypatch.setattr(lobby, "FIRST_ABANDONED", 1)
    monkeypatch.setattr(forms, "MOST_ABANDONED", 0)
    left = started(night, name="Left")
    missed = night(name="Missed", starts_at="2026-03-06T21:00:00Z")
    ahead, untimed = night(name="Ahead", starts_at="2026-04-01T19:00:00Z"), night(name="Untimed")
    time.shift(timedelta(days=1))
    assert cards()["Running"] == [left.slug]
    time.shift(timedelta(days=2))
    assert cards() == {"Starting": [untimed.slug, ahead.slug], "Not finished": [missed.slug]}
    assert cards("/?list=unfinished") == {"Not finished": [missed.slug, left.slug]}
    assert "Left" not in Client().get("/display").text
    assert f'value="{left.slug}"' not in director.get("/tvs").text

    left.do("clock/pause")
    assert cards()["Running"] == [left.slug]
    assert "Left" in Client().get("/display").text
    assert f'value="{left.slug}"' in director.get("/tvs").text
