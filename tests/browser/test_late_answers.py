"""News that comes while a page waits for something else. Each test forces that order."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, TABLET, press, shown
from tests.browser.network import intercept
from tests.support.api import Night, level, pause
from tests.support.tables import Dealer


@contextmanager
def overtaken(page, url, after):
    """The server answers the first request that `after` causes. The page hears it on leaving."""
    held = []

    def hold(route):
        own = route.request.url.replace("poker.test", "127.0.0.1")
        headers = route.request.all_headers() | {"host": route.request.url.split("/")[2]}
        held.append((route, route.fetch(url=own, headers=headers)))

    intercept(page, url, hold, times=1)
    after()
    while not held:
        page.wait_for_timeout(20)
    yield
    route, response = held[0]
    route.fulfill(response=response)


def hears(page, game):
    """Returns once the page has been sent everything so far."""
    text = f"Version {game.state['version']}"
    game.do("announcements", text=text)
    expect(page.locator(".announcement")).to_have_text(text)


def phone_of(server, device, entry):
    phone = device(server, PHONE)
    phone.goto(entry["link"])
    return phone


@pytest.mark.parametrize("dealt", [False, True])
def test_a_call_that_is_taken_before_the_phone_shows_it(house, device, dealt):
    server, api = house
    game = Night.create(api, 3, dealt=dealt)
    phone = phone_of(server, device, game.entries[0])
    with overtaken(phone, phone.url, after=lambda: press(phone, "Call the floor")):
        game.do("calls/claim", call_id=game.get("floor")["calls"][0]["id"])
        hears(phone, game)
    expect(phone.locator("#own-floor")).to_contain_text("The floor is on the way")


@pytest.mark.parametrize("dealt", [False, True])
def test_a_late_entry_before_the_phone_shows_that_its_player_is_out(house, device, dealt):
    server, api = house
    game = Night.create(api, 4, dealt=dealt)
    game.do("clock/start")
    entry = game.entries[0]
    phone = phone_of(server, device, entry)
    with overtaken(phone, phone.url, after=lambda: game.bust(entry["id"])):
        game.enter("Zed Latecomer")
        hears(phone, game)
    expect(phone.locator("#own")).to_contain_text("You finished 5th")


def test_a_page_from_before_a_move_does_not_bring_back_the_old_seat(house, device):
    server, api = house
    game = Night.create(api, 4)
    mover, other, *_rest = game.entries
    phone = phone_of(server, device, mover)
    warning = {"entry_id": mover["id"], "kind": "warning", "reason": "Phone at the table"}
    phone.evaluate("addEventListener('refreshed', () => (window.refreshed = true))")
    with overtaken(phone, phone.url, after=lambda: game.do("penalties", **warning)):
        game.do("seating/swap", entry_id=mover["id"], with_entry_id=other["id"])
        expect(phone.locator("#move")).to_be_visible()
    phone.wait_for_function("() => window.refreshed")
    expect(phone.locator("#where")).to_have_text(f"Table 1, seat {other['seat']}")
    expect(phone.locator("#move")).to_be_visible()


def test_a_bust_before_the_page_s_last_script_has_arrived(house, device):
    server, api = house
    game = Night.create(api, 4)
    game.do("clock/start")
    entry, phone, sockets = game.entries[0], device(server, PHONE), []
    phone.on("websocket", lambda socket: sockets.append(socket))
    with overtaken(phone, "**/player.js", lambda: phone.goto(entry["link"], wait_until="commit")):
        expect(shown(phone, "players")).to_have_text("4")
        game.bust(entry["id"])
        if sockets:  # it must not listen yet, or else not forget what it heard
            hears(phone, game)
    expect(phone.locator("#own")).to_contain_text("You finished 4th")


def test_a_line_that_drops_between_the_state_and_the_player_s_own_note(house, device):
    server, api = house
    game = Night.create(api, 4)
    mover, other, *_rest = game.entries
    phone, lines = device(server, PHONE), []

    def drop_at_the_first_note(line):
        def pass_on(text):
            if "you" in json.loads(text) and len(lines) == 1:
                line.close()
            else:
                line.send(text)

        lines.append(line)
        line.connect_to_server().on_message(pass_on)

    phone.route_web_socket("**/ws/**", drop_at_the_first_note)
    phone.goto(mover["link"])
    hears(phone, game)
    game.do("seating/swap", entry_id=mover["id"], with_entry_id=other["id"])
    expect(phone.locator("#move-seat")).to_have_text(str(other["seat"]))


def test_a_break_that_begins_while_the_dealer_s_last_fold_is_being_answered(house, device):
    server, api = house
    game = Night.create(api, 2, seats_per_table=4, levels=[level(100), pause(), level(200)])
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000)
    dealer.deal()
    tablet = device(server, TABLET)
    tablet.goto(dealer.link["path"])
    with overtaken(tablet, "**/act", after=lambda: press(tablet, "Fold")):
        game.do("clock/jump", position=1)
        hears(tablet, game)
        expect(tablet.get_by_role("button", name="Finish the hand")).to_contain_class("primary")
    expect(tablet.locator("#controls")).not_to_have_attribute("aria-busy", "true")
    expect(tablet.get_by_role("button", name="Deal hand 2")).to_have_count(0)
