from playwright.sync_api import expect

from tests.browser import PHONE, TABLET, TV, faults_in_layout, go, press, toast
from tests.browser.test_live_tables import tap_cards
from tests.support.api import Night, level
from tests.support.tables import Dealer

# Counts the notes that a page plays, since a test cannot listen.
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.notes += 1; start.call(this, at); };
"""


def test_from_a_dealer_s_call_to_a_ruling_that_a_follower_sees(house, device, staff):
    server, api = house
    game = Night.create(api, 4, seats_per_table=4, levels=[level(500, 3600), level(1000)])
    game.do("settings", denominations=[100, 500, 1000, 5000])
    game.do("clock/start")
    dealer = Dealer(game).start(*[10_000] * 4)
    dealer.deal()
    name = next(each["name"] for each in dealer.play("1100")["seats"] if each["seat"] == 4)
    tablet, follower = device(server, TABLET), device(server, PHONE)
    tablet.goto(dealer.link["path"])
    follower.goto(f"/t/{game.slug}/tables/1")
    floor = staff(game, "floor", "floor", PHONE)
    floor.evaluate(f"() => {{ {COUNT_NOTES} }}")
    floor.get_by_text("No call or move is waiting.").tap()  # any tap unlocks sound

    press(tablet, "Call the floor")
    expect(floor.locator(".call h2")).to_have_text("Table 1: A ruling")
    expect(floor.locator(".call .waited")).to_contain_text("0:")
    floor.wait_for_function("() => window.notes > 0")
    press(floor, "I’m on it")
    expect(tablet.locator("#called")).to_contain_text("is on the way")
    go(floor, "Make a ruling")
    press(floor, "Hold the table")
    expect(follower.locator(".commentary")).to_contain_text("The floor is holding this table")
    go(floor, "Chips put out in silence")
    for chip in ("1,000", "100", "100", "100", "100"):  # exactly half a raise (TDA rule 47)
        floor.locator("[data-taps]").first.get_by_role("button", name=chip, exact=True).tap()
    expect(floor.locator("header.verdict h2")).to_have_text("It is a raise to 1,700.")
    expect(floor.locator("header.verdict")).to_be_in_viewport()
    assert faults_in_layout(floor) == []
    press(floor, "Record the ruling")

    ruled = f"Floor ruling, by TDA 2026 rule 47. {name} must make it 1,700."
    expect(follower.locator(".commentary")).to_contain_text(ruled)
    expect(follower.locator(".pot")).to_have_text("Pot 3,550")
    expect(tablet.locator("#controls")).to_contain_text("1,450 to call")
    expect(floor.locator("#jobs")).to_contain_text("No call or move is waiting.")

    game.do("countdowns", table=1, seconds=0)
    expect(tablet.locator("#countdown")).to_be_visible()
    press(floor, "Time is up")
    expect(follower.locator(".commentary")).to_contain_text("hand is dead")
    expect(tablet.locator("#countdown")).to_be_hidden()


def test_an_untracked_room_from_a_player_s_call_to_the_bubble(house, device, staff):
    server, api = house
    game = Night.create(api, 6, seats_per_table=3, levels=[level(200, 3600)])
    game.do("payouts", mode="percentages", percentages=[50, 25, 15, 10])
    game.do("clock/start")
    entry = game.entry(game.at(1)[0])
    phone, tv, floor = (
        device(server, PHONE),
        device(server, TV),
        staff(game, "floor", "floor", PHONE),
    )
    phone.goto(entry["link"])
    tv.goto(f"/t/{game.slug}/display")

    press(phone, "Call the floor")
    press(floor, "I’m on it")
    expect(phone.locator("#own-floor")).to_contain_text("The floor is on the way")
    go(floor, "Make a ruling")
    go(floor, "Who wins?")
    tap_cards(floor, "Ah 9c 7d 4s 2h")
    for seat, cards in (("Seat 1", "As Qd"), ("Seat 3", "Ac Kd")):
        press(floor, seat)
        tap_cards(floor, cards)
    expect(floor.locator("header.verdict h2")).to_have_text("Seat 3 wins, with a pair of aces.")
    press(floor, "And a penalty")
    press(floor, "Choose a player…")
    press(floor, entry["name"])
    floor.get_by_role("radio", name="Rounds").check()
    floor.locator("[name=amount]").fill("1")
    floor.get_by_label("The offence").fill("Miscalling a hand")
    press(floor, "Give the penalty")
    expect(phone.locator("#own-floor")).to_contain_text("3 hands to go")

    go(floor, "Floor")
    press(floor, "Announce")
    floor.get_by_label("For every display and phone").fill("<b>Pizza</b> is here")
    press(floor, "Announce it")
    for screen in (tv, phone):
        expect(screen.locator(".announcement")).to_have_text("<b>Pizza</b> is here")
    game.bust(game.at(2)[0])
    press(floor, "Go hand-for-hand")
    expect(tv.locator(".flag")).to_have_text("Hand-for-hand")
    for table in (1, 2):
        floor.get_by_role("button", name=f"Table {table} Playing").click()
    expect(floor.locator(".table-grid .done")).to_have_count(2)
    assert faults_in_layout(floor) == []
    press(floor, "Release the next hand")
    expect(toast(floor)).to_contain_text("Hand 2 of hand-for-hand is released. 2:00 came off")
