"""The TV pages on Chromium 87, as in a TV of 2022, and on 69, the nearest to be had to 68."""

import pytest
from playwright.sync_api import expect

from tests.browser import TV
from tests.browser.test_display import COVERING, MISFITS, check_every_layout, largest_event
from tests.browser.test_lobby_display import AS_MANY
from tests.support import eventually
from tests.support.api import Night, level
from tests.tournaments.branding.samples import picture

on_old_tvs = pytest.mark.parametrize("version", [69, 87])
SCREENS = [(1280, 720), (1080, 1920), TV]
# Its canvas cannot measure a glyph's height, so this uses Inter's ratio.
DIGIT_HEIGHT = "parseFloat(getComputedStyle(document.querySelector('.time')).fontSize) * 0.727"


def fits(tv):
    def misfits():
        return tv.evaluate(f"({MISFITS})().concat(({COVERING})())")

    try:
        eventually(lambda: misfits() == [], 10)  # the font may still be loading
    finally:
        assert misfits() == []


def code_on(tv):
    tv.wait_for("#code")
    return tv.evaluate("document.getElementById('code').textContent")


@on_old_tvs
def test_a_tv_is_paired_and_follows_a_night(house, other_browser, version):
    server, api = house
    game = Night.create(api, 12, name="Back Room", public=False)
    tv = other_browser(version, server, TV)
    tv.goto("/tv")
    assert f"Chrome/{version}." in tv.evaluate("navigator.userAgent")
    code = code_on(tv)
    fits(tv)
    paired = api.post("/tvs", {"code": code, "tournament": game.slug, "show": "clock"})
    game.do("clock/start")
    game.do("clock/set", seconds=2)
    tv.wait_for(".blinds", "100 / 200")
    assert not tv.shows(".link")  # so the socket works
    game.do("announcements", text="Food is here")
    tv.wait_for(".announcement", "Food is here")
    assert not tv.shows("footer")
    for entry_id in game.ids[:3]:
        game.bust(entry_id)
    game.apply()
    tv.wait_for("#moves li", "Table")
    api.post(f"/tvs/{paired['id']}", {"show": "lobby"})
    tv.wait_for("#wall-clock", ":")


@on_old_tvs
def test_the_largest_figures_and_the_tools_fit(house, other_browser, version):
    server, api = house
    chips = [{"value": n * 1_000_000, "colour": "red"} for n in range(1, 13)]
    look = api.post("/looks", {"name": str(version), "ticker": "WOW " * 30, "chips": chips})["id"]
    api.post(f"/looks/{look}/logo", picture(size=(900, 200)))
    api.post(f"/looks/{look}/slides?caption=Sponsor", picture(size=(900, 1600)))
    game = largest_event(api, look_id=look, denominations=[chip["value"] for chip in chips])
    tv = other_browser(version, server, TV)
    for query in ("?show=seating", "?show=slides", ""):
        tv.goto(f"/t/{game.slug}/display{query}")
        tv.wait_for(".ante", "10,000,000")
        for size in SCREENS:
            tv.resize(size)
            eventually(lambda size=size: tv.evaluate("innerWidth") == size[0])
            fits(tv)
    assert tv.evaluate(DIGIT_HEIGHT) >= TV[1] / 4
    tv.evaluate("dispatchEvent(new Event('pointermove'))")
    assert tv.is_wholly_in_view(".awake .tools")
    game.do("announcements", text="Dinner is served in the back room. " * 5)
    tv.wait_for(".announcement", "Dinner")
    fits(tv)
    api.post(f"/looks/{look}/delete")

    tv.goto("/display")
    tv.wait_for(".clock .blinds", "5,000,000 / 10,000,000")
    fits(tv)
    assert [tv.evaluate(f"({AS_MANY})({count})") for count in (2, 6, 12)] == [[], [], []]
    game.do("settings", archived=True)


@on_old_tvs
def test_a_live_table_and_a_league_s_standings_are_drawn(house, other_browser, version):
    server, api = house
    game = Night.create(api, dealt=True, levels=[level(100, 3600)], buy_in_minor=0)
    game.do("entries/bots", count=6)
    game.do("draw")
    game.do("clock/start")
    tv = other_browser(version, server, TV)
    tv.goto(f"/t/{game.slug}/display?show=table")
    tv.wait_for(".hole .playing-card")
    tv.wait_for(".commentary p", "to act")
    assert tv.is_wholly_in_view(".stage")
    plates = "[...document.querySelectorAll('[data-seat] .plate')].map((p) => p.offsetWidth)"
    assert len(set(tv.evaluate(plates))) == 1
    game.do("clock/pause")
    game.do("settings", archived=True)

    season = league_of(api, f"League {version}")
    tv.goto(f"/seasons/{season}/display")
    tv.wait_for(".leader", "Player 1")
    fits(tv)


def test_every_layout_fits_on_the_oldest_tv(house, other_browser):
    server, api = house
    tv = other_browser(69, server, TV)

    def show(game, layout):
        tv.goto(f"/t/{game.slug}/display")
        tv.wait_for(".blinds", "10,000,000")
        fits(tv)

    check_every_layout(api, show)


def league_of(api, name):
    season = api.post("/leagues", {"name": name, "public": True})["seasons"][0]["id"]
    rows = [f"Player {place},{place}" for place in range(1, 19)]
    api.post(
        f"/seasons/{season}/imports?figures=places", "\n".join(["Name,2026-03-06", *rows]).encode()
    )
    return season


def test_an_older_tv_goes_to_the_plain_pages_and_still_follows_orders(house, other_browser):
    server, api = house
    game = Night.create(api, 12, name="Cellar", levels=[level(100), level(200, ante=200)])
    tv = other_browser(65, server, TV)
    tv.goto(f"/t/{game.slug}/display")
    tv.wait_for(".stage", "Not started")
    assert tv.evaluate("location.search + document.scripts.length") == "?plain0"
    game.do("clock/start")
    game.do("clock/set", seconds=2)
    tv.wait_for(".blinds", "100 / 200")

    tv.goto(f"/seasons/{league_of(api, 'Old League')}/display")
    tv.wait_for("td", "Player 18")
    tv.goto("/tv")
    tv.wait_for(".quiet", "simple clock")
    paired = api.post("/tvs", {"code": code_on(tv), "tournament": game.slug, "show": "clock"})
    for entry_id in game.ids[:3]:
        game.bust(entry_id)
    game.apply()
    game.do("announcements", text="Dinner is served in the back room. " * 5)
    tv.wait_for(".notice", "Dinner")
    assert tv.is_wholly_in_view(".middle")
    api.post(f"/tvs/{paired['id']}", {"show": "lobby"})
    tv.wait_for("td", "Cellar")
    game.do("settings", archived=True)


def test_a_browser_with_no_scripts_goes_to_the_plain_page(house, device):
    server, api = house
    game = Night.create(api, 2, name="No Scripts")
    page = device(server, TV, java_script_enabled=False)
    page.goto(f"/t/{game.slug}/display?show=clock", wait_until="commit")
    expect(page.get_by_role("timer")).to_have_text("10:00")


def test_a_display_asks_an_ipad_to_ignore_its_silent_switch(house, device):
    server, api = house
    game = Night.create(api, 2, dealt=True)
    page = device(server, TV)
    page.add_init_script("navigator.audioSession = { type: 'auto' }")
    pages = {f"/t/{game.slug}/display": "playback", "/tv": "playback"}
    for path, kind in (pages | {game.entries[0]["link"]: "ambient"}).items():
        page.goto(path)
        assert page.evaluate("navigator.audioSession.type") == kind
