from playwright.sync_api import expect

from tests.browser import PHONE, TV, faults_in_layout, go, press, toast
from tests.support.api import Night, level

ADA, BRAM, CLEO, DOV = "Ada Ashby", "Bram Birch", "Cleo Crane", "Dov Dunn"


def done(page, words):
    expect(toast(page)).to_contain_text(words)
    toast(page).locator("[data-dismiss]").click()


def test_a_progressive_bounty_night_with_rebuys_ends_in_a_deal_and_a_balanced_till(
    house, device, staff
):
    server, api = house
    terms = {"buy_in_minor": 6000, "fee_minor": 1000, "bounty_minor": 4000, "max_rebuys": 2}
    game = Night.create(api, bounty_kind="progressive", levels=[level(100, 3600)], **terms)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    desk, director = staff(game, "desk", "cashier"), staff(game, "console")

    for name, method in [(ADA, "Cash"), (BRAM, "Card"), (CLEO, "Cash"), (DOV, "Cash")]:
        expect(desk.get_by_label("Paid by")).to_have_value("cash")
        desk.get_by_label("Paid by").select_option(label=method)
        desk.locator("#who").fill(name)
        desk.keyboard.press("Enter")
        expect(desk.locator(".slip")).to_contain_text(name)
        expect(desk.locator(".slip")).to_contain_text(method)
    press(director, "Draw seats")
    press(director, "Start the clock")

    def knock_out(name, by):
        director.locator("#bust").fill(name)
        director.keyboard.press("Enter")
        director.get_by_role("group", name="Who wins the bounty?").get_by_label(by).check()
        press(director, "Record the bust")
        done(director, name)

    # Each rebuy is $60 for the pool and a new $40 bounty.
    for name, by, method in [(DOV, ADA, "Cash"), (CLEO, BRAM, "Not paid yet")]:
        knock_out(name, by)
        desk.get_by_label("Paid by").select_option(label=method)
        desk.locator("#who").fill(name)
        press(desk, "Rebuy")
        expect(toast(desk)).to_contain_text(f"{name} rebought")
    press(director, "Close now")
    done(director, "closed")
    knock_out(DOV, ADA)

    phone, tv = device(server, PHONE), device(server, TV)
    tv.goto(f"/t/{game.slug}/display")
    expect(tv.locator("footer")).to_contain_text("Next out: $72 · Pay jump: $108 at 2 left")
    phone.goto(next(each["link"] for each in game.entries if each["name"] == ADA))
    expect(phone.locator("#purse")).to_contain_text("Your bounty is $80. You have won $40")

    go(director, "Payouts")
    go(director, "Make a deal")
    for name, chips in [(ADA, "30,000"), (BRAM, "18,000"), (CLEO, "12,000")]:
        director.get_by_label(name).fill(chips)
    press(director, "Save counts")
    done(director, "Chip counts")
    # By hand: 180 * 1/2 + 108 * 19/56 + 72 * 9/56 by ICM, and 72 + 144 * 1/2 by chips.
    expect(director.locator(".quotes tbody tr").first).to_contain_text("$138 $144 $120")
    director.get_by_label("Round to").fill("0.01")
    director.keyboard.press("Tab")
    expect(director.locator(".quotes tbody tr").first).to_contain_text("$138.21 $144 $120")
    assert faults_in_layout(director) == []
    press(director, "Put it to the players")
    expect(phone.locator("#offer h2")).to_have_text("A deal would pay you $138.21")
    assert faults_in_layout(phone) == []
    press(phone, "I agree")
    for waiting in (2, 1):
        expect(director.get_by_role("button", name="Agrees")).to_have_count(waiting)
        director.get_by_role("button", name="Agrees").first.click()
    press(director, "Make the deal")
    expect(tv.locator("#panel")).to_contain_text("3 players made a deal")
    expect(phone.locator("#purse")).to_contain_text("Collect $258.21 at the cage.")

    # Prize and bounties, and for Cleo less the rebuy that she has not paid for.
    go(desk, "Cage")
    for amount, method in [("$258.21", "Cash"), ("$197.90", "Transfer"), ("$43.89", "Cash")]:
        press(desk, f"Pay {amount}")
        desk.locator("#sheet").get_by_label("Paid by").select_option(label=method)
        press(desk, "Mark as paid")
        done(desk, f"was paid {amount}")
    for method, counted in [("Cash", "127.90"), ("Card", "110"), ("Transfer", "197.90")]:
        desk.get_by_label(f"{method} counted").fill(counted)
    press(desk, "Record the count")
    expect(desk.locator("td .tag", has_text="Balanced")).to_have_count(3)
    assert faults_in_layout(desk) == []

    go(director, "Cage")
    press(director, "Finalise the books")
    expect(toast(director)).to_contain_text("The books are final, and the till is balanced.")
    # All that is left is the four fees.
    expect(director.locator("#totals dd")).to_have_text(["$40", "$0", "$0", "$40"])


def test_a_player_rebuys_from_a_dealt_table(house, device):
    server, api = house
    game = Night.create(api, 2, dealt=True, max_rebuys=1, levels=[level(100, 3600)])
    phone = device(server, PHONE)
    phone.goto(game.entries[0]["link"])
    phone.locator("#controls .primary").tap()
    phone.get_by_text("You can rebuy").tap()
    press(phone, "Rebuy")
    expect(phone.locator("#purse")).to_have_text("You owe the cage $100.")
    expect(phone.get_by_text("You can rebuy")).to_be_hidden()
    assert game.state["chips_in_play"] == 30_000
