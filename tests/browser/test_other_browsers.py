"""Safari's engine, Firefox, and a phone whose browser has no :has()."""

import pytest

from tests.browser import LAPTOP, PHONE, TV
from tests.support import eventually
from tests.support.api import Night, level

WINDOW = (500, 900)  # as narrow as these browsers' windows go


def director_of(game, page="console"):
    link = game.api.post("/staff/links", {"label": "Director", "role": "director"})
    return f"{link['path']}?next=/t/{game.slug}/{page}"


def is_told_of_a_move(phone, game):
    entry = game.entry(game.ids[0])
    phone.goto(entry["link"])
    phone.wait_for("#where", f"seat {entry['seat']}")
    phone.wait_for(".clock .time", ":")
    assert not phone.shows("#move")
    seat = next(n for n in range(1, 10) if (1, n) not in game.seats.values())
    game.do("seating/move", entry_id=entry["id"], table=1, seat=seat)
    phone.wait_for("#move #move-seat", str(seat))
    assert phone.is_wholly_in_view("#move button")
    phone.click("#move button")
    eventually(lambda: not phone.shows("#move"))


def replies_and_stars(phone, game):
    """The phone has played in `game`."""
    phone.wait_for(".neighbours", "Cleo Ashby")
    phone.goto(f"/t/{game.slug}/")
    phone.click("#entries .star")
    phone.wait_for("#starred tr")
    phone.goto(f"/t/{Night.create(game.api, self_registration=True).slug}/")
    phone.click("#answer-in")
    phone.wait_for("#own", "You have a seat")
    phone.goto("/me")
    phone.wait_for("h1", "Ada Ashby")


def plays_a_hand(phones, api):
    game = Night.create(api, 2, dealt=True, turn_seconds=600, levels=[level(100, 3600)])
    for phone, entry in zip(phones, game.entries, strict=True):
        phone.goto(entry["link"])
        phone.click("button", "Take my seat")
        phone.wait_for("button", "Sit out")
    game.do("clock/start")
    for phone in phones:
        phone.wait_for(".hole.own .playing-card:not(.back)")
        assert all(map(phone.is_wholly_in_view, (".hole.own", ".stage", "#controls")))
        assert not phone.shows(".too-old")
    first = eventually(lambda: next((p for p in phones if p.shows("#controls.turn")), None))
    first.click(".choices-of-action button", "Fold")
    eventually(lambda: game.items("hands"))
    game.do("clock/pause")


@pytest.mark.parametrize("kind", ["webkit", "firefox"])
def test_a_short_night(house, other_browser, kind):
    server, api = house
    game = Night.create(api, 4)
    console, display = other_browser(kind, server, LAPTOP), other_browser(kind, server, TV)
    display.goto(f"/t/{game.slug}/display")
    console.goto(director_of(game))
    assert not console.shows(".too-old")
    console.click("button", "Start the clock")
    console.wait_for(".toast", "The clock started")
    game.do("clock/set", seconds=2)
    display.wait_for(".blinds", "100 / 200")
    assert display.is_wholly_in_view(".time")
    console.type("#bust", "Bram")
    console.wait_for("[data-query='Bram']")
    console.click("#matches [data-primary]", "Bust")
    console.wait_for("#latest", "Bram Ashby")
    display.wait_for("[data-show=players]", "3 / 4")
    assert not display.shows(".link")
    console.click("button", "Set…")
    console.wait_for("#sheet[open] form")

    for phone in (phones := [console, display]):
        phone.goto("/display?plain")  # a staff page would go to sign in once its cookie had gone
        phone.driver.delete_all_cookies()
        phone.driver.set_window_size(*WINDOW)
    is_told_of_a_move(phones[0], game)
    replies_and_stars(phones[0], game)
    plays_a_hand(phones, api)


def test_an_old_phone_plays_and_is_told_that_staff_pages_need_more(house, other_browser):
    server, api = house
    game = Night.create(api, 4)
    phones = [other_browser(87, server, PHONE) for _ in range(2)]
    is_told_of_a_move(phones[0], game)
    game.do("clock/start")
    for page in ("", "prizes", "blinds", "results"):
        phones[0].goto(f"/t/{game.slug}/{page}")
        phones[0].wait_for("[data-show=time]", ":")
        assert phones[0].evaluate("document.documentElement.scrollWidth <= innerWidth")
    plays_a_hand(phones, api)
    phones[0].goto(director_of(game))
    phones[0].wait_for(".too-old", "too old for the staff pages")


def test_a_move_takes_over_a_phone_that_has_no_dialogs(house, device):
    server, api = house
    game = Night.create(api, 4)
    entry, phone = game.entries[0], device(server, PHONE)
    phone.add_init_script(
        "for (const key of ['showModal', 'close', 'open']) delete HTMLDialogElement.prototype[key]"
    )
    phone.goto(entry["link"])
    seat = next(n for n in range(1, 10) if (1, n) not in game.seats.values())
    game.do("seating/move", entry_id=entry["id"], table=1, seat=seat)
    phone.locator("#move").wait_for()
    assert phone.locator("#move").bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 740}
    phone.get_by_role("button", name="On my way").click()
    phone.locator("#move").wait_for(state="hidden")
    eventually(lambda: phone.evaluate("localStorage.length"))
