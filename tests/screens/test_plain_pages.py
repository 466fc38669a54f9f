"""`?plain`: the TV pages that the server draws, and what old browsers are sent."""

import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils.html import strip_tags

from tests.support import ROOT
from tests.support.api import level, pause

TIERS = json.loads((ROOT / ".ci" / "front-end" / "browsers.json").read_text())


def words_on(page):
    assert "<script" not in page.text
    return " ".join(unescape(strip_tags(page.text.partition("<body")[2].partition(">")[2])).split())


def refresh_of(page):
    return re.search(r'http-equiv="refresh" content="([^"]+)"', page.text)[1]


@pytest.fixture
def plain(client):
    return lambda game: client.get(f"/t/{game.slug}/display?plain")


def test_it_follows_the_clock_through_a_break_to_the_winner(night, plain, time):
    levels = [level(100), pause(), level(2000, ante=200, ante_kind="every_player")]
    game = night(2, name="<b>Friday</b>", levels=levels)
    assert words_on(plain(game)) == (
        "<b>Friday</b> Level 1 Not started 10:00 50 / 100 Next 1,000 / 2,000 Ante 200 "
        "Players 2 / 2 · Average 10,000 · Prize pool $200"
    )
    assert "data-next" not in plain(game).text
    game.do("clock/start")
    assert refresh_of(plain(game)) == "5"
    time.shift(timedelta(seconds=597.5))
    page = plain(game)
    assert ("Level 1 0:03 50 / 100" in words_on(page), refresh_of(page)) == (True, "3")
    assert 'data-next="0:02\n0:01\n0:00\n0:00' in page.text
    time.shift(timedelta(seconds=62.5))
    assert "Break 4:00 1,000 / 2,000 Ante 200 Blinds after the break" in words_on(plain(game))
    game.do("clock/pause")
    game.do("announcements", text="Pizza <i>now</i>")
    assert re.search("Break Paused 4:00 .* Pizza <i>now</i>$", words_on(plain(game)))
    game.do("registration/close")
    game.bust(game.ids[0])
    assert "Finished Bram Ashby wins" in words_on(plain(game))


def test_it_gives_the_limits_of_a_fixed_limit_level(night, plain):
    game = night(levels=[level(100, betting="fixed_limit")])
    assert "50 / 100 Limits 100 / 200" in words_on(plain(game))


def test_it_says_when_a_day_is_over_or_yet_to_come(night, plain, client, time):
    game = night(2, levels=[level(100, end_of_day=True), level(200)])
    game.do("clock/start")
    time.shift(timedelta(seconds=601))
    assert words_on(plain(game)).startswith("Friday End of day Players")

    game = night(4)
    game.do("flights", day=2)
    day_2 = game.items("flights")[-1]["slug"]
    page = client.get(f"/t/{day_2}/display?plain")
    assert "Day 2 It opens once the day before has ended Players" in words_on(page)
    game.do("clock/start")
    game.do("day/stop", last_hands=3)
    assert "Level 1 Last 3 hands 10:00 50 / 100 Players" in words_on(plain(game))


def test_it_keeps_an_unlisted_tournament_from_strangers(night, plain):
    assert plain(night(public=False)).status_code == 404


def test_a_paired_tv_asks_for_its_orders_at_each_reload(night, client):
    game = night(2, public=False)
    code = re.search(r'id="code">([^<]+)', client.get("/tv?plain").text)[1]
    game.api.post("/tvs", {"code": code, "tournament": game.slug, "show": "clock"})
    page = client.get("/tv?plain", follow=True)
    assert "Level 1 Not started" in words_on(page)
    assert refresh_of(page) == "5; url=/tv?plain"


def files_of(client, path):
    page = client.get(path, follow=True)
    assert page.status_code == 200, path
    return set(re.findall(r'/static/\w+/([^"]+\.(?:css|js))"', page.text))


def checked_for(*tiers):
    return {file for tier in tiers for file in TIERS[tier]["files"] + TIERS[tier]["libraries"]}


def test_tvs_and_phones_load_only_files_that_are_checked_for_their_browsers(night, client):
    game, dealt = night(2), night(2, dealt=True)
    league = game.api.post("/leagues", {"name": "League", "public": True})
    season, here = f"/seasons/{league['seasons'][0]['id']}", f"/t/{dealt.slug}"
    for path in ("/tv", "/display", f"{season}/display", f"{here}/display?show=table"):
        assert files_of(client, path) <= checked_for("any", "tv"), path
    tabs = ("", "tables", "tables/1", "prizes", "blinds", "results", "rules")
    for path in (
        *("/", "/calendar", "/guide", f"/leagues/{league['slug']}"),
        *(f"{here}/{tab}" for tab in tabs),
        *(game.entries[0]["link"], dealt.entries[0]["link"]),
    ):
        assert files_of(client, path) <= checked_for("tv", "phone"), path
