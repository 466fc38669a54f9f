"""900 players: two cashiers' keyboards, three floor phones, a dealer's tablet and a TV."""

import re

from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TABLET, TV, faults_in_layout, go, press, shown, toast
from tests.browser.rooms import link_for, opened, takes
from tests.browser.test_desk import scan
from tests.browser.test_live_tables import tap_cards
from tests.support import NAMES
from tests.support.api import Night

ROWS = [("101-160", "9", "Red"), ("201-240", "9", "Blue"), ("301-306", "10", "Stage")]
MEMBERS = {"00123": "Ada Ashby", "00124": "Bram Ashby", "00125": "Cleo Ashby", "666": "Zed Quill"}


def test_a_casino_event_from_the_floor_plan_to_the_winner(house, device, staff):
    server, api = house
    for number, name in MEMBERS.items():
        member = api.post("/players", {"name": name, "member_number": number})
    api.post(f"/players/{member['id']}/bar", {"reason": "Marked the cards"})
    side_event = Night.create(api, name="Side event")
    console = staff(side_event, "console")
    game = set_up(console, api)

    def station(label, role, size, **more):
        return opened(device(server, size), link_for(api, label, role, game, **more))

    sell(station("Window 1", "cashier", LAPTOP), station("Window 2", "cashier", LAPTOP), game)
    share_the_room(side_event, game, api)
    game.do("clock/start")
    hold_breaks(console, game)
    console.close()

    floor = [station(f"Floor {n}", "floor", PHONE) for n in (1, 2, 3)]
    move(*floor, game)
    score_a_hand(station("Dealer", "dealer", TABLET, table=105), game)
    bust_from_a_phone(station("Director", "director", PHONE), game)

    tv = opened(device(server, TV), f"/t/{game.slug}/display")
    playing = game.ids
    game.bust(*playing[9:])
    press(floor[0], "Draw the final table")
    expect(tv.locator("#moves li")).to_have_count(9)
    game.bust(*playing[1:9])
    expect(tv.locator(".winner")).to_have_text(game.entry(playing[0])["name"])
    assert sum(each["prize_minor"] or 0 for each in game.entries) == 900 * 10_000


def set_up(page, api):
    page.goto("/floor-plans")
    go(page, "New floor plan")
    page.get_by_label("Name").fill("Ballroom")
    for n, (numbers, seats, section) in enumerate(ROWS, 1):
        row = page.get_by_role("group", name=f"Row {n}")
        row.get_by_label("Numbers").fill(numbers)
        row.get_by_label("Seats").select_option(seats)
        row.get_by_label("Section").fill(section)
    page.get_by_label("Breaking order").fill("Stage, Blue")
    press(page, "Save floor plan")
    page.goto("/new?preset=casino")
    page.locator("#tables summary").click()
    page.locator("[name=floor_plan_id]").select_option(index=1)
    page.get_by_label("Seats reserved for late entries").fill("18")
    page.locator("[name=hold_breaks]").select_option(index=1)
    press(page, "Create tournament")
    expect(page.locator("#checklist")).to_be_visible()
    game = Night(api, "deepstack")
    paid_ahead = [f"{name} {letter}" for name in NAMES for letter in "ABCDEFGHI"][:897]
    api.post(f"{game.path}/entries/import", "\n".join(["name", *paid_ahead]).encode())
    return game


def sell(one, two, game):
    scan(one, ";00123?")
    expect(one.locator("#slip")).to_contain_text("Ada Ashby")
    with takes(two, keys=4):
        two.keyboard.type("124\n")
        expect(two.locator("#slip")).to_contain_text("Bram Ashby")
    with takes(one, keys=1):
        one.locator("#who").fill("Cleo Ashby")
        one.keyboard.press("Enter")
        expect(one.locator("#slip")).to_contain_text("Cleo Ashby")
    sold = game.entries[-1]
    for words in (f"Table {sold['table']}, seat {sold['seat']}", "Paid $115"):
        expect(one.locator("#slip")).to_contain_text(words)
    scan(two, "666")
    expect(two.locator(".picked")).to_contain_text("Do not sell. Ask the house for the reason.")
    two.keyboard.press("Enter")
    assert faults_in_layout(two) == []
    assert (game.state["entries"], len(game.sizes)) == (900, 102)
    for desk in (one, two):
        desk.close()


def share_the_room(side_event, game, api):
    side_event.do("settings", floor_plan_id=api.get("/floor-plans")["items"][0]["id"])
    assert "Deepstack" in side_event.refused("tables/open", table=101)
    side_event.do("tables/open")
    assert [each["number"] for each in side_event.items("tables")] == [303]


def hold_breaks(console, game):
    expect(console.locator("#breaks-held")).to_be_visible()
    assert game.proposal["kind"] == "none"
    press(console, "Close now")
    for table in (302, 301):  # in their order, since only the first is shown in full
        job = console.locator(".job", has_text=f"Break table {table}")
        job.get_by_role("button", name="Break the table").click()
        expect(job).to_have_count(0)
    assert game.sizes.keys() == {*range(101, 161), *range(201, 241)}


def move(red, also_red, blue, game):
    for phone, section in ((red, "Red"), (also_red, "Red"), (blue, "Blue")):
        phone.get_by_role("link", name=section).tap()
    game.bust(*game.at(101)[:2])
    due = game.proposal
    red.context.add_init_script("window.print = () => (document.title = 'Printed')")
    expect(red.get_by_role("button", name="Make the move")).to_be_in_viewport(ratio=1)
    with takes(red, taps=3):
        red.locator("[name=from_big_blind]").first.tap()
        expect(also_red.get_by_text("Floor 1 has it.")).to_be_visible()
        red.locator("[name=to_big_blind]").first.tap()
        press(red, "Make the move")
        expect(toast(red)).to_contain_text("to table 101, seat")
    with red.context.expect_page() as slips:
        red.get_by_role("link", name="Slips", exact=True).tap()
    expect(slips.value).to_have_title("Printed")
    expect(slips.value.locator(".slip")).to_contain_text(f"Moving from table {due['table']}")
    slips.value.close()
    also_red.close()
    blue.close()


def score_a_hand(tablet, game):
    panel = tablet.locator("#controls")
    press(tablet, "Score every hand")
    tablet.locator("[name=button][value='9']").check()
    for count in tablet.locator("#sheet .count").all():
        count.fill("20k")
    press(tablet, "Start scoring")
    press(tablet, "Deal hand 1")
    for seat, label in [*((n, "Fold") for n in range(3, 9)), (9, "Call 100"), (1, "Check")]:
        expect(panel).to_contain_text(f"Seat {seat}")
        with takes(tablet, taps=1):
            press(tablet, label)
    expect(panel).to_contain_text("Seat 2")
    press(tablet, "Check")
    expect(panel.locator(".readout")).to_contain_text("flop")
    with takes(tablet, taps=6):
        tap_cards(tablet, "7c 8d Jh")
        expect(tablet.locator(".middle")).to_contain_text(re.compile("7.*8.*J"))
    for seat in (1, 2):
        expect(panel).to_contain_text(f"Seat {seat}")
        press(tablet, "Fold")
    press(tablet, "Finish the hand")
    press(tablet, "Stop scoring")
    tablet.close()


def bust_from_a_phone(phone, game):
    with takes(phone, taps=3):
        phone.locator("#table-102").tap()
        phone.get_by_role("button", name="Bust", exact=True).first.tap()
        press(phone, "Record the bust")
        expect(shown(phone, "players")).to_have_text("897 / 900")
    phone.close()
