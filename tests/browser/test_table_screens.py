"""What a player's phone and the TV say of a live table."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, TV, faults_in_layout, press, shown, toast
from tests.browser.network import intercept
from tests.browser.test_live_tables import seat_everyone, whose_turn
from tests.support.api import Night, level
from tests.support.tables import Phone

ON_TOP = """button => {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return [top + 2, bottom - 2].every((y) => button.contains(at(y)));
}"""


@pytest.fixture
def playing(house, device):
    """A heads-up game at its first hand, and the phone whose turn it is."""

    def start(**terms):
        server, api = house
        game = Night.create(api, 2, dealt=True, turn_seconds=600, **terms)
        phones = seat_everyone(server, device, game)
        game.do("clock/start")
        return game, whose_turn(phones)

    return start


def test_the_amount_box_refuses_what_is_not_whole_chips(playing):
    _game, phone = playing()
    raising = phone.locator(".choices-of-action .primary")
    for typed in ("4.50", "4,50", "45o0", "-450"):
        phone.get_by_label("Amount").fill(typed)
        expect(raising).to_have_text("Whole chips only")
        expect(raising).to_be_disabled()
        expect(phone.get_by_label("Amount")).to_have_value(typed)
    for typed in ("1250", "1,250"):
        phone.get_by_label("Amount").fill(typed)
        expect(raising).to_have_text("Raise to 1,250")


def test_an_amount_can_be_typed_key_by_key_and_sent_with_enter(playing):
    _game, phone = playing()
    expect(phone.locator(".choices-of-action .primary")).to_be_enabled()
    phone.get_by_label("Amount").focus()
    phone.keyboard.type("1250")
    expect(phone.get_by_label("Amount")).to_have_value("1250")
    phone.keyboard.press("Enter")
    expect(phone.locator(".commentary")).to_contain_text("1,250")


def test_neither_a_lost_link_nor_a_refusal_covers_fold_call_and_raise(playing):
    _game, phone = playing()
    phone.route_web_socket("**/ws/**", lambda line: line.close())
    phone.reload()
    expect(phone.locator(".link-state")).to_contain_text("No live link")
    intercept(phone, "**/seat/act", lambda route: route.fulfill(status=409, json={"detail": "No."}))
    press(phone, "Fold")
    expect(toast(phone)).to_be_visible()
    buttons = phone.locator(".choices-of-action .button").all()
    assert [button.evaluate(ON_TOP) for button in buttons] == [True] * 3


def test_a_mixed_game_s_doubled_blinds_are_on_the_phone_and_both_tvs(house, device, playing):
    mixed = {"switch_games": "orbit", "games": ["fixed_limit", "no_limit"], "limit_blinds_times": 2}
    game, phone = playing(levels=[level(200, 3600, ante=200), level(400)], **mixed)
    words = ["Fixed-limit", "Blinds 200 / 400", "Limits 400 / 800", "BB ante 200"]
    expect(phone.locator("#game span")).to_have_text(words)
    expect(phone.locator("#game span").last).to_be_in_viewport(ratio=1)
    assert faults_in_layout(phone) == []

    tv = device(house[0], TV)
    tv.goto(f"/t/{game.slug}/display?show=table&table=1")
    expect(shown(tv, "blinds")).to_have_text("200 / 400")
    expect(shown(tv, "game")).to_have_text("Fixed-limit")
    tv.goto(f"/t/{game.slug}/display")  # which follows the only table
    expect(shown(tv, "blinds")).to_have_text("200 / 400")
    expect(shown(tv, "game")).to_have_text("Fixed-limit")

    levels = [level(200, 3600, ante=200), level(400)]
    two_tables = Night.create(house[1], 4, seats_per_table=3, levels=levels, **mixed)
    two_tables.do("clock/start")
    tv.goto(f"/t/{two_tables.slug}/display")
    expect(shown(tv, "game")).to_have_text("Mixed game")
    expect(shown(tv, "blinds")).to_have_text("100 / 200")
    expect(shown(tv, "limitGame")).to_have_text("Fixed-limit blinds 200 / 400 · Limits 400 / 800")
    expect(shown(tv, "next")).to_have_text("Next 200 / 400 · Fixed-limit blinds 400 / 800")


def test_a_replacement_phone_is_told_whenever_the_seat_is_free_or_not(house, device):
    server, api = house
    game = Night.create(api, 2, dealt=True, turn_seconds=600)
    old, _other = (Phone(game, entry).claim() for entry in game.entries)
    new = device(server, PHONE)
    new.goto(game.entry(old.id)["link"])
    controls = new.locator("#controls")
    expect(controls).to_contain_text("you can take the seat here")
    game.do("clock/start")
    expect(controls).to_contain_text("You can play here once it sits out")
    old.post("wishes", sitting_out=True)
    expect(controls).to_contain_text("you can take the seat here")
    press(new, "Play on this device")
    expect(new.get_by_role("button", name="Sit out")).to_be_visible()
