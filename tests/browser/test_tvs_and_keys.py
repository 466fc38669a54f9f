import re

from playwright.sync_api import expect

from tests.browser import TV, faults_in_layout, press, shown, toast
from tests.browser.network import HeldRequest
from tests.support.api import Night


def kinds(game):
    clock = ("clock_", "time_")
    return [each["kind"] for each in game.items("events") if each["kind"].startswith(clock)]


def is_kept_awake(page):
    """As Chromium judges it: a playing video that fills the window."""
    assert page.evaluate("navigator.wakeLock") is None
    expect(page.locator("video")).to_have_js_property("paused", False)
    box = page.locator("video").bounding_box()
    return {"width": box["width"], "height": box["height"]} == page.viewport_size


def test_a_tv_is_paired_with_a_remote_and_then_never_touched(house, device, staff):
    server, api = house
    game = Night.create(api, 4, name="Back Room", public=False)
    tv = device(server, TV)
    tv.goto("/")
    tv.keyboard.press("ArrowDown")
    tv.keyboard.press("Enter")
    code = tv.locator("#code").inner_text()
    assert is_kept_awake(tv)
    assert faults_in_layout(tv) == []
    tv.keyboard.press("Enter")

    console = staff(game, "console")
    console.get_by_label("TV pairing code").fill(code.lower())
    press(console, "Pair")
    expect(toast(console)).to_contain_text("now shows Back Room")
    picture = tv.frame_locator("#picture")
    expect(picture.locator("h1")).to_have_text("Back Room")

    route = f"/tvs/{api.get('/tvs')['items'][0]['id']}"
    api.post(route, {"show": "lobby"})
    picture.locator("#board").click()
    api.post(route, {"show": "seating", "tournament": game.slug})
    expect(picture.locator("#panel")).to_contain_text("Ada Ashby")
    assert tv.evaluate("document.fullscreenElement === document.documentElement")
    expect(picture.locator("video")).to_have_count(0)
    picture.locator("#panel").click()  # which brings up the tools
    picture.locator("#fullscreen").click()
    expect(tv.locator("html:fullscreen")).to_have_count(0)

    console.goto("/tvs")
    console.get_by_text("Change", exact=True).click()
    assert faults_in_layout(console) == []
    console.once("dialog", lambda question: question.accept())
    press(console, "Forget")
    expect(tv.locator("#code")).to_be_visible()


def test_screens_stay_awake_on_plain_http_and_again_after_an_interruption(house, staff):
    api = house[1]
    game, dealt = Night.create(api, 2), Night.create(api, 2, dealt=True)
    page = staff(game, "tables/1/dealer")
    assert is_kept_awake(page)
    for address in (dealt.entries[0]["link"], "/display", f"/t/{game.slug}/display"):
        page.goto(address)
        assert is_kept_awake(page)
    page.evaluate("document.querySelector('video').pause()")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert is_kept_awake(page)


def test_the_console_s_keys_run_the_clock_once_unlocked_and_no_stray_one_does(house, staff):
    game = Night.create(house[1], 4)
    page = staff(game, "console")
    keys = page.keyboard
    press(page, "Start the clock")
    expect(toast(page)).to_contain_text("The clock started")
    press(page, "+1 min")
    expect(toast(page)).to_contain_text("The time left went")
    for stray in ("Space", "Enter", "p", "+", "ArrowRight", "?", *"unloock"):
        keys.press(stray)
    expect(page.locator("#key-hint")).to_contain_text("type unlock")

    keys.type("unlock")
    page.reload()
    expect(page.get_by_role("button", name="Lock the keys")).to_be_visible()
    keys.down("p")
    keys.down("p")  # auto-repeat
    keys.up("p")
    expect(shown(page, "note")).to_have_text("Paused")
    keys.press("ArrowLeft")
    expect(page.get_by_role("alert")).to_contain_text("first level")
    keys.press("ArrowRight")
    expect(shown(page, "level")).to_have_text("Level 2")
    keys.type("+++-")
    expect(shown(page, "time")).to_have_text("12:00")

    for modified in ("Alt+p", "Meta+p", "Shift+P", "Control+ArrowRight"):
        keys.press(modified)
    keys.press("/")
    keys.type("p -")
    expect(page.get_by_label("Bust a player")).to_have_value("p -")
    keys.press("Escape")
    keys.press("?")
    keys.press("p")
    assert faults_in_layout(page) == []
    keys.press("Escape")
    page.get_by_role("button", name="+1 min").press("Space")
    expect(shown(page, "time")).to_have_text("13:00")
    keys.press("l")
    keys.press("p")
    page.reload()
    expect(page.get_by_role("button", name="Shortcuts off")).to_be_visible()
    given = ["clock_started", "time_changed", "clock_paused", "clock_jumped"]
    assert kinds(game) == given + ["time_changed"] * 5


def test_a_slow_answer_leaves_a_later_refusal_to_be_read(house, staff):
    page = staff(Night.create(house[1], 4), "console")
    press(page, "Start the clock")
    expect(toast(page)).to_contain_text("The clock started")
    page.keyboard.type("unlock")
    held = HeldRequest(page, "**/do/**")
    page.keyboard.press("p")
    held.wait()
    page.keyboard.press("ArrowLeft")
    expect(toast(page)).to_contain_text("first level")

    held.release()
    expect(toast(page)).to_contain_text(["first level", "The clock paused"])
    expect(shown(page, "note")).to_have_text("Paused")
    page.keyboard.press("p")
    expect(toast(page)).to_have_text([re.compile("The clock resumed")])


def test_a_director_s_display_takes_keys_and_offers_undo(house, staff):
    game = Night.create(house[1])
    page = staff(game, "display")
    page.keyboard.press("Space")
    expect(page.locator("#key-hint")).to_contain_text("locked")
    page.mouse.move(50, 50)
    press(page, "Shortcuts off")
    press(page, "Unlock the keys")
    page.keyboard.press("-")
    expect(toast(page)).to_contain_text("from 10:00 to 9:00")
    page.keyboard.press("u")
    press(page, "Undo it")
    expect(shown(page, "bigTime")).to_have_text("10:00")
    page.keyboard.press("f")
    expect(page.locator("html:fullscreen")).to_have_count(1)
    page.keyboard.press("Space")
    expect(toast(page)).to_contain_text("The clock started")
    assert kinds(game) == ["time_changed", "clock_started"]
