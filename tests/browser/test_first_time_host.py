"""The screens that a new host meets, where they need a script."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TV, go, press, seconds_on, toast
from tests.support import eventually
from tests.support.api import Night
from tests.tournaments.branding.samples import picture


def test_a_setting_appears_when_it_applies_and_a_search_finds_any(house, staff):
    game = Night.create(house[1])
    page = staff(game, "settings")
    share = page.get_by_label("% of a bounty paid at once")
    page.get_by_label("Bounty", exact=True).fill("10")
    expect(share).to_be_hidden()
    page.get_by_label("Kind of bounty").select_option("progressive")
    share.select_option("75")
    page.get_by_label("Find a setting").fill("rake")
    expect(page.locator(".setting:visible label")).to_have_text(["Fee (rake)"])
    page.get_by_label("Find a setting").fill("straddle")
    page.get_by_label("Straddles").select_option("True")
    page.get_by_label("Find a setting").fill("seconds to act")
    expect(page.get_by_text("Not in use").locator("visible=true")).to_have_count(1)
    press(page, "Save settings")
    expect(page.locator("#summary")).to_contain_text("$10 progressive bounty")
    saved = game.get("settings")
    assert (saved["bounty_paid_percent"], saved["straddles"]) == (75, True)


def test_the_designer_keeps_what_was_typed(house, staff):
    page = staff(Night.create(house[1]), "console")
    page.goto("/new")
    typed = {"Name": "Birthday game", "Buy-in": "35", "Starts": "2030-03-06T19:30"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    go(page, "Design a structure")
    page.locator("a.button.primary").click()
    expect(page.get_by_text("With the structure that you designed")).to_be_visible()
    for label, text in typed.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(text)
    page.goto("/new")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Home game")


def test_shortening_the_running_level_offers_to_apply_it_now(house, staff):
    game = Night.create(house[1], 2)
    game.do("clock/start")
    page = staff(game, "structure")
    page.fill("[name=minutes-1]", "5")
    expect(page.locator("#apply-now")).to_be_hidden()
    page.fill("[name=minutes-0]", "5")
    press(page, "Save, and change the running level now")
    expect(toast(page)).to_contain_text("took its new length at once")
    assert game.clock[1] <= 300


def test_check_in_adds_a_newcomer_with_a_regular_s_name(house, staff):
    game = Night.create(house[1])
    game.enter("Sam Twice")
    page = staff(game, "tick-in", size=PHONE)
    page.get_by_label("Find or add a name").fill("Sam Twice")
    page.get_by_role("button", name="Add a different").click()
    eventually(lambda: len({entry["player_id"] for entry in game.entries}) == 2)


def test_the_preview_and_then_an_open_tv_follow_the_layout(house, staff, device):
    server, api = house
    game = Night.create(api, 4)
    tv, page = device(server, TV), staff(game, "share", size=LAPTOP)
    tv.goto(f"/t/{game.slug}/display")
    preview = page.frame_locator("#layout-preview")
    page.get_by_label("Minimal").check()
    page.locator("[data-layout=minimal]").get_by_label("Bottom 2").select_option("text")
    page.locator("#own-text input").fill("Kitchen open")
    file = {"name": "felt.png", "mimeType": "image/png", "buffer": picture()}
    page.get_by_label("Background picture").set_input_files(file)
    expect(preview.locator("#backdrop img")).to_be_visible()
    expect(preview.locator("#strip")).to_contain_text("Kitchen open")
    expect(tv.locator("#left")).to_be_visible()
    press(page, "Save the layout")
    expect(tv.locator("#strip")).to_contain_text("Kitchen open")
    expect(tv.locator("#left")).to_be_hidden()
    expect(page.get_by_label("Minimal")).to_be_checked()
    assert seconds_on(tv, "bigTime") == 600

    page.get_by_label("Stream").check()
    press(page, "Save the layout")
    expect(tv.locator(".bar")).to_contain_text("50 / 100")
    assert Image.open(BytesIO(tv.screenshot(omit_background=True))).getpixel((960, 300))[3] == 0


def test_a_chip_race_on_a_phone_shows_each_name_on_one_line(house, staff):
    game = Night.create(house[1], denominations=[100, 500])
    game.enter("Maximilian Featherstone")
    game.enter("Ada Ashby")
    game.do("draw")
    page = staff(game, "chips/race/1?chip=100&to_chip=500", size=PHONE)
    name = page.locator("#facts").get_by_text("Maximilian Featherstone").first.bounding_box()
    assert name["height"] < 30
    assert name["width"] > 180


def test_clearing_the_add_on_s_chips_clears_its_price(house, staff):
    game = Night.create(house[1], add_on_chips=5000, add_on_minor=1000)
    page = staff(game, "settings")
    page.locator("[name=add_on_chips]").fill("")
    press(page, "Save settings")
    expect(page.locator("#summary")).not_to_contain_text("add-on")
    assert game.get("settings")["add_on_minor"] == 0
