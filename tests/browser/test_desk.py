import time

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, faults_in_layout, press, toast
from tests.browser.network import HeldRequest
from tests.support import eventually
from tests.support.api import Night


@pytest.fixture
def night(house):
    return lambda players=0, **terms: Night.create(house[1], players, **terms)


@pytest.fixture
def member(house):
    return lambda name, number="": house[1].post(
        "/players", {"name": name, "member_number": number}
    )


def scan(page, code, end="Enter"):
    """The keys carry a scanner's times, however slowly a busy machine delivers them."""
    keys, began = page.context.new_cdp_session(page), time.time()
    for n, key in enumerate([*code, end]):
        text = {"Enter": "\r", "Tab": ""}.get(key, key)
        keys.send(
            "Input.dispatchKeyEvent",
            {"type": "keyDown", "key": key, "text": text, "timestamp": began + n / 1000},
        )
    keys.detach()


def names(game):
    return [entry["name"] for entry in game.entries]


def is_ready(desk):
    expect(desk.locator("#who")).to_be_focused()
    expect(desk.locator("#who")).to_have_value("")


def test_cards_back_to_back_each_sell_once_wherever_the_focus_is(house, night, member, staff):
    for name, number in (("Ann One", "00101"), ("Bo Two", "001012"), ("Cy Three", "AB-103")):
        member(name, number)
    house[1].post(f"/players/{member('Di Four', '104')['id']}/bar", {"reason": "Abusive"})
    game = night(preset="casino")
    desk = staff(game, "desk", "cashier")
    held = HeldRequest(desk, "**/do/entries")
    desk.keyboard.type("Bo Two")
    expect(desk.locator(".picked")).to_contain_text("Bo Two")  # which no scan may sell to
    desk.wait_for_timeout(1600)
    desk.keyboard.press("F2")
    scan(desk, ";00101?")
    scan(desk, ";00101?")
    scan(desk, "104")
    desk.get_by_role("button", name="Enter without a name").focus()
    scan(desk, "*AB 103*", "Tab")
    desk.get_by_label("Paid by").focus()
    scan(desk, "1012")
    held.release()
    expect(desk.locator("#slip")).to_contain_text("Bo Two")
    expect(desk.locator("#slip")).to_contain_text("Table 1")
    assert names(game) == ["Ann One", "Cy Three", "Bo Two"]
    assert [each["method"] for each in game.items("receipts")] == ["card", "cash", "cash"]
    expect(desk.locator("#unsold li")).to_have_text(["Di Four is barred: Abusive."])
    is_ready(desk)
    desk.keyboard.press("ArrowUp")
    expect(desk.locator("#matches")).to_contain_text("Do not sell")
    desk.keyboard.press("Enter")
    assert faults_in_layout(desk) == []

    game.bust(game.ids[0])
    for _twice in range(2):
        scan(desk, "00101")
        expect(desk.locator(".picked")).to_contain_text("Re-enter")
    desk.wait_for_timeout(300)
    assert len(game.entries) == 3
    desk.keyboard.press("Enter")
    expect(toast(desk)).to_contain_text("Ann One re-entered")

    desk.keyboard.press("F8")
    expect(desk.get_by_role("button", name="Undo it")).to_be_focused()
    scan(desk, f"http://poker.test{game.entries[1]['link']}")
    expect(desk.locator(".picked")).to_contain_text("Cy Three")
    assert len(game.entries) == 4

    floor = staff(game, "floor", "floor")
    floor.get_by_label("Bust a player").focus()
    scan(floor, "00101")
    expect(floor.locator("#matches")).to_contain_text("Ann One")
    assert game.state["players_left"] == 3


def test_a_queue_is_served_with_no_mouse(house, night, member, staff):
    member("Eve Five")
    house[1].post(f"/players/{member('Gus Seven', '107')['id']}/bar", {"reason": "Owes"})
    prices = [{"name": "Member", "pool_minor": 8000}, {"name": "Tip", "sale": "extra", "chips": 1}]
    game = night(prices=prices, on_time_chips=500)
    desk = staff(game, "desk")
    for card, name in (("X0012345", "Eve Five"), ("0012346", "Fay Six")):
        scan(desk, card)
        expect(desk.locator(".picked")).to_contain_text(f"Card {card} is not known")
        desk.wait_for_timeout(200)
        desk.keyboard.type(f"\n{name}\n")
        expect(desk.locator("#slip")).to_contain_text(name)
        assert house[1].get(f"/players?card={card}")["items"][0]["name"] == name
        is_ready(desk)

    for key in ("F2", "F3", "F4", "F6", "F6", *"Eve", "F7"):
        desk.keyboard.press(key)
    desk.evaluate("window.print = () => (window.printed = slip.innerText); 0")
    desk.keyboard.press("F9")
    eventually(lambda: desk.evaluate("window.printed"))
    assert "Paid $80 · 10,001 starting chips" in desk.evaluate("printed")
    assert "Card" in desk.evaluate("printed")
    desk.keyboard.press("F8")
    expect(desk.get_by_role("button", name="Undo it")).to_be_focused()
    desk.keyboard.press("Enter")
    expect(toast(desk)).to_contain_text("Undone: Eve entered")
    is_ready(desk)

    scan(desk, "107")
    expect(desk.locator(".picked")).to_contain_text("Do not sell")
    desk.keyboard.press("F1")
    expect(desk.get_by_label("Reason, for the log")).to_be_focused()
    desk.keyboard.type("Has paid up\n")
    expect(desk.locator("#sales")).to_contain_text("Has paid up")
    is_ready(desk)
    expect(desk.locator("#matches")).to_be_hidden()
    expect(desk.locator("#unsold")).to_be_hidden()
    assert names(game) == ["Eve Five", "Fay Six", "Gus Seven"]


def test_two_phones_tick_regulars_in_and_stay_in_step(night, staff):
    regulars = names(night(12, name="League"))
    game = night(name="League", on_time_chips=500)
    one, other = (staff(game, "tick-in", "cashier", PHONE) for _phone in range(2))
    rows = one.locator("#listed .regular")

    def tops():
        return rows.evaluate_all("all => all.map((row) => row.offsetTop)")

    before = tops()
    rows.evaluate_all("all => [0, 1, 1, 2, 3].forEach((n) => all[n].click())")
    expect(other.locator("#count")).to_have_text("4 in")
    other.get_by_label("Find or add a name").fill("Søren New")
    other.get_by_role("button", name="and buy in").tap()
    expect(one.locator("#others")).to_contain_text("Søren New")
    expect(one.locator("#listed [aria-pressed=true]")).to_have_count(4)
    assert tops() == before
    rows.first.tap()
    press(one, "Take them out")
    expect(other.locator("#count")).to_have_text("4 in")
    assert sorted(names(game)) == [*sorted(regulars)[1:4], "Søren New"]
    other.get_by_label("Find or add a name").fill("soren")
    expect(other.locator(".regular:visible")).to_have_text(["Søren New"])
    assert faults_in_layout(one) == []
