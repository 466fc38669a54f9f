from playwright.sync_api import expect

from tests.browser import TV
from tests.browser.test_display import MISFITS
from tests.support.api import Night, level

SCREENS = [(1280, 720), TV, (1080, 1920)]
LONG = "The Grand Autumn Championship of Deepstack No-Limit Hold’em"
# More clocks, as the server would lay them out, without the cost of a tournament for each.
AS_MANY = """(count) => {
  const board = document.getElementById("board"), clocks = document.getElementById("clocks");
  while (clocks.children.length < count) {
    const copy = clocks.appendChild(clocks.firstElementChild.cloneNode(true));
    copy.id = copy.dataset.feed = "";
  }
  board.dataset.clocks = count;
  dispatchEvent(new Event("resize"));
  const misfits = (MISFITS)();
  while (clocks.children.length > 1) clocks.lastElementChild.remove();
  board.dataset.clocks = 1;
  return misfits;
}""".replace("MISFITS", MISFITS)


def test_the_lobby_display_follows_events_by_itself_and_always_fits(house, device):
    server, api = house
    levels = [level(10_000_000, 7200, ante=10_000_000, ends_registration=True), level(20_000_000)]
    game = Night.create(api, 2, name=LONG, levels=levels, buy_in_minor=10**8)
    api.post("/series", {"template": game.slug, "repeats": "daily", "days_ahead": 0})
    page = device(server, TV)
    page.clock.install()
    page.goto("/display")
    clock = page.locator(".clock")

    def on_every_screen(check, *counts):
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            assert [page.evaluate(check, count) for count in counts] == [[]] * len(counts)

    on_every_screen(MISFITS, 0)
    game.do("clock/start")
    page.clock.fast_forward(20_000)
    expect(clock).to_contain_text("5,000,000 / 10,000,000")
    expect(clock.get_by_role("timer")).not_to_have_text(clock.get_by_role("timer").inner_text())
    game.do("clock/pause")
    expect(clock.get_by_text("Paused")).to_be_visible()
    on_every_screen(AS_MANY, 1, 2, 4, 6, 12)
    game.do("registration/close")
    game.bust(game.ids[0])
    expect(clock).to_have_count(0)
