import time

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, TV, press, seconds_on, shown
from tests.browser.network import intercept
from tests.support import eventually
from tests.support.api import Night, level, pause
from tests.tournaments.branding.samples import picture

# Counts the notes that the page plays.
LISTEN = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };"""

# Every piece of text that leaves the screen, is cut short, or lies on other text.
MISFITS = """() => {
  const boxes = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const { left, right, top, bottom, width, height } = range.getBoundingClientRect();
    const slack = height * 0.2; // a line's box is taller than its letters
    const text = walker.currentNode.data.trim();
    const { clientWidth, scrollWidth } = walker.currentNode.parentElement;
    const box = { text, left, right, top: top + slack, bottom: bottom - slack };
    if (text && width) boxes.push({ ...box, cut: scrollWidth > clientWidth + 4 });
  }
  const outside = (a) => a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
  const overlap = (a, b) =>
    a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
  const misfit = (a) => a.cut || outside(a) || boxes.some((b) => overlap(a, b));
  return boxes.filter(misfit).map((a) => a.text);
}"""

DIGIT_HEIGHT = """() => {
  const pen = document.createElement("canvas").getContext("2d");
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(document.querySelector(".time"));
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  return pen.measureText("1").actualBoundingBoxAscent / innerHeight;
}"""


def open_display(device, server, game, size=TV, query=""):
    page = device(server, size)
    page.goto(f"/t/{game.slug}/display{query}")
    return page


@pytest.mark.parametrize("error", [300, -300])
def test_a_wrong_device_clock_shows_the_right_time_and_crosses_a_level_alone(laptop, device, error):
    server = laptop.serve()
    game = Night.create(laptop.api(server), 4, levels=[level(100), level(200), level(400)])
    game.do("clock/start")
    page = device(server, TV)
    page.clock.set_system_time(time.time() + error)
    page.goto(f"/t/{game.slug}/display")
    assert page.evaluate("Date.now()") / 1000 - time.time() == pytest.approx(error, abs=10)
    eventually(lambda: abs(seconds_on(page, "bigTime") - game.clock[1]) <= 1)

    game.do("clock/set", seconds=6)
    eventually(lambda: seconds_on(page, "bigTime") <= 6)
    server.kill()
    expect(shown(page, "level")).to_have_text("Level 1")
    expect(shown(page, "level")).to_have_text("Level 2")
    expect(shown(page, "blinds")).to_have_text("100 / 200")
    expect(shown(page, "link")).to_contain_text("Cannot reach the server")

    game = game.by(laptop.api(laptop.serve(port=server.port)))
    expect(shown(page, "link")).to_be_hidden()
    eventually(lambda: abs(seconds_on(page, "bigTime") - game.clock[1]) <= 1)
    game.bust(game.ids[0])
    expect(shown(page, "players")).to_have_text("3 / 4")


def test_a_pause_shows_the_same_time_on_a_display_a_minute_later(house, device):
    server, api = house
    game = Night.create(api, 2)
    page = device(server, TV)
    page.clock.install()
    page.goto(f"/t/{game.slug}/display")
    for action, body in [("clock/start", {}), ("clock/pause", {}), ("clock/set", {"seconds": 754})]:
        version = game.do(action, **body)["version"]
    expect(shown(page, "bigTime")).to_have_text("12:34")
    page.clock.fast_forward(60_000)
    expect(shown(page, "flag")).to_have_text("Paused")
    assert (seconds_on(page, "bigTime"), game.state["version"]) == (754, version)


def test_a_tab_that_slept_for_an_hour_shows_the_right_time(house, device):
    server, api = house
    game = Night.create(api, levels=[level(100, 1200), pause(600), level(200, 3600)])
    game.do("clock/start")
    page = device(server, TV)
    page.clock.install()
    intercept(page, "**/time", lambda route: route.abort())  # the server's hour has not passed
    page.goto(f"/t/{game.slug}/display")
    page.clock.fast_forward(3_600_000)
    expect(shown(page, "level")).to_have_text("Level 2")
    assert seconds_on(page, "bigTime") == pytest.approx(game.clock[1] + 600, abs=5)


def test_it_polls_and_says_so_while_the_socket_is_down(house, device):
    server, api = house
    game = Night.create(api, 3)
    page = device(server, TV)
    page.route_web_socket("**/ws/**", lambda socket: None)  # accepted, and then silent
    page.goto(f"/t/{game.slug}/display")
    game.bust(game.ids[0])
    expect(shown(page, "players")).to_have_text("2 / 3")
    expect(shown(page, "link")).to_contain_text("Checking every few seconds")


def test_it_says_when_rebuys_close_with_the_entries(house, device):
    server, api = house
    levels = [level(100, 3600, ends_registration=True), level(200)]
    for rebuys, said in ((0, "Registration closes in"), (1, "Entries and rebuys close in")):
        game = Night.create(api, 2, levels=levels, max_rebuys=rebuys)
        game.do("clock/start")
        page = open_display(device, server, game)
        expect(shown(page, "registration")).to_contain_text(said)


def test_a_new_level_chimes_and_an_old_one_does_not(house, device):
    server, api = house
    game = Night.create(api)
    game.do("clock/start")
    page = device(server, TV)
    page.add_init_script(LISTEN)
    page.goto(f"/t/{game.slug}/display")
    page.mouse.click(900, 500)
    expect(page.locator("#unlock")).to_be_hidden()
    game.do("clock/set", seconds=300)
    jump = game.do("clock/jump", level=2)
    eventually(lambda: page.evaluate("notes") == 4)
    game.undo(jump)  # back to the middle of a level, as after a reconnect
    expect(shown(page, "level")).to_have_text("Level 1")
    assert page.evaluate("notes") == 4


def test_a_move_reaches_phone_display_floor_and_slip_with_name_origin_and_destination(
    house, device, staff
):
    server, api = house
    game = Night.create(api, 17)
    mover = game.entry(game.at(max(game.sizes, key=game.sizes.get))[0])
    table = 3 - mover["table"]
    seat = next(n for n in range(1, 10) if (table, n) not in game.seats.values())
    display, floor = open_display(device, server, game), staff(game, "floor", "floor", PHONE)
    phone = device(server, PHONE)
    phone.goto(mover["link"])
    game.do("seating/move", entry_id=mover["id"], table=table, seat=seat)
    slip = staff(game, "print/slips?moved")
    origin, to = f"able {mover['table']}, seat {mover['seat']}", f"Table {table}, seat {seat}"
    for place in (display.locator("#moves"), floor.locator("#jobs"), slip.locator(".slip")):
        for words in (mover["name"], origin, to):
            expect(place).to_contain_text(words)
    for words in (mover["name"], origin, f"Table {table} Seat {seat}"):
        expect(phone.get_by_role("dialog")).to_contain_text(words)
    expect(shown(display, "bigTime")).to_be_in_viewport(ratio=1)
    press(phone, "On my way")
    eventually(lambda: phone.evaluate("localStorage.length"))
    phone.reload()
    expect(phone.locator("#where")).to_have_text(to)
    expect(phone.get_by_role("dialog")).to_be_hidden()


SIZES = [(1280, 720), TV, (3840, 2160), (1080, 1920)]

# The pictures that leave the screen, or lie on text.
COVERING = """() => {
  const texts = document.querySelectorAll("h1, p, dt, dd, b, figcaption");
  const words = [...texts].filter((text) => text.matches("main :not(.picture)")).flatMap((each) => {
    const range = document.createRange();
    range.selectNodeContents(each);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    return height ? [{ left, right, top: top + height * 0.2, bottom: bottom - height * 0.2 }] : [];
  });
  return [...document.querySelectorAll("main img, main svg")].filter((picture) => {
    const a = picture.getBoundingClientRect();
    const covers = (b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return a.left < 0 || a.right > innerWidth || a.bottom > innerHeight || words.some(covers);
  }).map((picture) => picture.outerHTML.slice(0, 60));
}"""


def largest_event(api, **terms):
    huge = level(10_000_000, 7200, ante=10_000_000, betting="fixed_limit", ends_registration=True)
    game = Night.create(
        api,
        60,
        name="The Grand Midwinter Championship of Limit Hold’em, Day No. 2",
        levels=[huge, pause(colour_up=[1_000_000]), level(12_000_000, ante=12_000_000)],
        buy_in_minor=25_000_000,
        starting_chips=150_000_000,
        **terms,
    )
    game.do("clock/start")
    return game


def check_fit(device, server, game, size, queries):
    for query in queries:
        page = open_display(device, server, game, size, query)
        expect(shown(page, "extras")).to_contain_text("Limits 10,000,000 / 20,000,000")
        page.evaluate("document.fonts.ready")
        page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        assert page.evaluate(MISFITS) + page.evaluate(COVERING) == [], query
        if not query and size[0] > size[1]:
            assert page.evaluate(DIGIT_HEIGHT) >= 0.25
        page.close()


@pytest.mark.parametrize("size", SIZES)
def test_the_largest_figures_fit_every_screen(house, device, size):
    server, api = house
    game = largest_event(api, look_id=None)
    check_fit(device, server, game, size, ("", "?show=seating", "?show=payouts"))


@pytest.mark.parametrize("size", SIZES)
def test_they_fit_with_a_logo_twelve_chips_a_long_ticker_and_a_slide(house, device, size):
    server, api = house
    chips = [{"value": n * 1_000_000, "colour": "red"} for n in range(1, 13)]
    look = api.post("/looks", {"name": str(size), "ticker": "WOW " * 30, "chips": chips})["id"]
    api.post(f"/looks/{look}/logo", picture(size=(900, 200)))
    api.post(f"/looks/{look}/slides?caption={'Wm+' * 26}", picture(size=(900, 1600)))
    game = largest_event(api, look_id=look, denominations=[chip["value"] for chip in chips])
    check_fit(device, server, game, size, ("", "?show=seating", "?show=payouts", "?show=slides"))
    api.post(f"/looks/{look}/delete")  # or the module's later tournaments would wear it


CROWDED = ["chip_leaders", "text", "buy_in", "entries", "prizes", "chip_leaders"]


def check_every_layout(api, show):
    """Calls `show` with the largest figures in each layout, with and without a venue's branding."""
    chips = [{"value": n * 1_000_000, "colour": "red"} for n in range(1, 13)]
    look = api.post("/looks", {"name": "Layouts", "ticker": "WOW " * 30, "chips": chips})["id"]
    game = largest_event(api, look_id=None, max_rebuys=1)
    game.do("counts", counts=dict.fromkeys(game.ids[:5], 150_000_000))
    text = "WOW Wednesdays! " * 7
    for look_id, layout, slots in [
        (None, "full", CROWDED + CROWDED[:4]),
        (None, "minimal", []),
        (look, "full", []),
        (look, "minimal", CROWDED[:3]),
        (look, "stream", CROWDED[:3]),
    ]:
        display = {"layout": layout, "slots": slots, "text": text}
        game.do("settings", look_id=look_id, display=display)
        show(game, layout)
    api.post(f"/looks/{look}/delete")


def test_every_layout_fits_every_screen(house, device):
    server, api = house
    page = device(server, TV)

    def show(game, layout):
        page.goto(f"/t/{game.slug}/display")
        page.evaluate("document.fonts.ready")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("document.getAnimations().forEach((each) => each.finish())")
            page.evaluate("[1, 2].forEach(() => dispatchEvent(new Event('resize')))")
            assert page.evaluate(MISFITS) + page.evaluate(COVERING) == [], (layout, width)
            if width > height and layout != "stream":
                assert page.evaluate(DIGIT_HEIGHT) >= 0.25, layout
        page.goto("about:blank")  # or the next layout would reload it, just as it is opened again

    check_every_layout(api, show)


def test_an_idle_display_asks_again_for_its_qr_code(house, device):
    server, api = house
    page = device(server, TV)
    page.clock.install()
    page.goto(f"/t/{Night.create(api).slug}/display")
    page.evaluate("document.querySelector('.qr').dataset.old = ''")
    page.clock.fast_forward(30_000)
    expect(page.locator(".qr:not([data-old])")).to_be_visible()


def test_an_announcement_never_shares_its_place_with_the_footer(house, device):
    server, api = house
    (game := Night.create(api)).do("announcements", text="Dinner is served")
    page = device(server, TV)
    page.add_init_script(
        "addEventListener('DOMContentLoaded', () => {"
        " window.atFirst = getComputedStyle(document.querySelector('footer')).display })"
    )
    page.goto(f"/t/{game.slug}/display")
    assert page.evaluate("atFirst") == "none"
