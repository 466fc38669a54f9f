"""A festival's formats and its page, in a browser."""

import re

from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TABLET, TV, faults_in_layout, go, press
from tests.support.api import Night
from tests.support.tables import Dealer


def test_a_bracket_is_run_from_a_floor_phone_while_the_tv_follows(house, device, staff):
    server, api = house
    game = Night.create(api, 5, False, format="heads_up")
    floor, tv, fan = staff(game, "floor", "floor", PHONE), device(server, TV), device(server, PHONE)
    tv.goto(f"/t/{game.slug}/display?show=bracket")
    fan.goto(f"/t/{game.slug}/bracket")
    press(floor, "Draw seats")
    expect(tv.locator(".match", has_text="Bye")).to_have_count(3)
    for matches in (1, 2, 1):
        for left in range(matches, 0, -1):
            expect(floor.locator(".pair")).to_have_count(left)
            winner, loser = floor.locator(".pair").first.get_by_role("button").all_inner_texts()
            floor.locator(".pair").get_by_role("button", name=winner).tap()
            expect(fan.locator(".match s", has_text=loser)).to_be_visible()
            if game.state["players_left"] > 1:
                expect(tv.locator(".match s", has_text=loser)).to_be_visible()
        if game.state["players_left"] > 1:
            assert faults_in_layout(floor) + faults_in_layout(fan) + faults_in_layout(tv) == []
            press(floor, "Draw the next round")
    expect(tv.get_by_text(winner).locator("visible=true").first).to_be_visible()
    assert sorted(game.places.values()) == [1, 2, 3, 3, 5]


def test_the_shot_clock_runs_out_and_a_chip_adds_to_it(house, device):
    server, api = house
    game = Night.create(api, 3, shot_clock="start", shot_clock_seconds=20, time_banks=1)
    game.do("clock/start")
    tablet = device(server, TABLET)
    tablet.clock.install()
    tablet.goto(Dealer(game).link["path"])
    clock = tablet.locator("#shot-clock")
    press(tablet, "Next to act")
    expect(clock).to_have_attribute("data-stage", "running")
    tablet.clock.fast_forward(21_000)
    expect(clock.get_by_text("Take a time-bank chip")).to_be_visible()
    clock.locator("[data-bank]").first.click()
    expect(clock).to_have_attribute("data-stage", "running")
    expect(clock.locator("[data-bank]").first).to_be_disabled()
    assert len(game.logged("time_bank_used")) == 1
    assert faults_in_layout(tablet) == []
    press(tablet, "Stop")
    Dealer(game).start(*[10_000] * 3).deal()
    tablet.reload()
    expect(clock).to_have_attribute("data-stage", "running")  # a scored turn starts it


def test_a_pasted_schedule_of_sixty_events_prints_on_one_sheet(house, device):
    server, api = house
    page = device(server, LAPTOP)
    link = api.post("/staff/links", {"label": "Director", "role": "director"})
    page.goto(f"{link['path']}?next=/festivals")
    page.get_by_label("Festival’s name").fill("Long Series")
    press(page, "Create festival")
    go(page, "Import a schedule")
    rows = (
        f"2099-03-{1 + n // 4:02},{11 + n % 4 * 3}:00,No-Limit Deepstack {n},100+15,10000"
        for n in range(60)
    )
    page.locator("textarea").fill("\n".join(["Date,Time,Event,Buy-in,Guarantee", *rows]))
    page.get_by_role("button", name="Create the events").click(timeout=60_000)
    expect(page.locator("#schedule li")).to_have_count(60, timeout=60_000)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
