"""A night in each of the three rooms, through the screens alone. Every name is made up."""

from contextlib import contextmanager

from playwright.sync_api import expect

# In the page, so that what is counted is what the browser received.
COUNTER = """for (const name of ["pointerdown", "keydown"]) {
  const count = () => (sessionStorage[name] = Number(sessionStorage[name] ?? 0) + 1);
  addEventListener(name, count, true);
}"""


def counting(page):
    """Call it before the page goes anywhere."""
    page.add_init_script(COUNTER)
    return page


@contextmanager
def takes(page, taps=0, keys=0):
    """What is done inside takes exactly this many taps and keys. Filling a field presses none."""
    page.evaluate("sessionStorage.pointerdown = sessionStorage.keydown = 0")
    yield
    counted = page.evaluate("[sessionStorage.pointerdown, sessionStorage.keydown].map(Number)")
    assert counted == [taps, keys]


def opened(page, address):
    counting(page).goto(address)
    return page


def paired(tv, console):
    """What the TV shows, once its code has been typed on the console's checklist."""
    tv.goto("/tv")
    console.get_by_label("TV pairing code").fill(tv.locator("#code").inner_text())
    console.keyboard.press("Enter")
    picture = tv.frame_locator("#picture")
    expect(picture.locator("h1")).to_be_visible()
    return picture


def link_for(api, label, role, game, **more):
    link = {"label": label, "role": role, "tournament": game.slug} | more
    return api.post("/staff/links", link)["path"]
