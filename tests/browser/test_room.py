from playwright.sync_api import expect

from tests.browser import PHONE, faults_in_layout, press, toast
from tests.support.api import Night
from tests.tournaments.seating.helpers import plan


def test_three_taps_claim_and_make_a_move_and_a_fourth_prints_its_slip(house, staff):
    _server, api = house
    tables = [{"numbers": "101", "section": "Red"}, {"numbers": "114", "section": "Blue"}]
    game = Night.create(api, 18, floor_plan_id=plan(api, tables))
    game.bust(*game.at(101)[:2])
    phone, console = staff(game, "floor", "floor", PHONE), staff(game, "console")
    phone.context.add_init_script("window.print = () => (document.title = 'Printed')")
    phone.get_by_role("link", name="Red").tap()
    expect(phone.get_by_role("button", name="Make the move")).to_be_in_viewport(ratio=1)

    phone.locator("[name=from_big_blind]").first.tap()
    expect(console.get_by_text("Floor has it.")).to_be_visible()
    expect(phone.get_by_text("You have it.")).to_be_visible()
    assert faults_in_layout(phone) == []
    phone.locator("[name=to_big_blind]").first.tap()
    press(phone, "Make the move")
    expect(toast(phone)).to_contain_text("from table 114, seat 2 to table 101, seat 1")

    with phone.context.expect_page() as opened:
        phone.get_by_role("link", name="Slips", exact=True).tap()
    expect(opened.value).to_have_title("Printed")
    expect(opened.value.locator(".slip")).to_contain_text("Moving from table 114, seat 2 Blue")


def test_many_moves_halts_and_flights_leave_a_move_on_a_phone_s_first_screen(house, staff):
    _server, api = house
    tables = [{"numbers": "201-210", "section": "Red"}, {"numbers": "301-310", "section": "Blue"}]
    game = Night.create(api, 180, floor_plan_id=plan(api, tables, name="Hall"), hold_breaks=True)
    game.do("flights", day=2)
    game.bust(*(entry for table in (201, 202, 203, 204) for entry in game.at(table)[:4]))
    phone = staff(game, "floor", "floor", PHONE)
    expect(phone.get_by_role("button", name="Make the move")).to_be_in_viewport(ratio=1)
    assert phone.locator("#bust").bounding_box()["y"] < 2.5 * PHONE[1]
    assert faults_in_layout(phone) == []

    phone.locator("#job-lines button").last.tap()
    taken = phone.locator(".job", has_text="You have it.")
    expect(taken.get_by_role("button", name="Make the move")).to_be_in_viewport(ratio=1)
    expect(taken.locator("[name=from_big_blind]").first).to_be_focused()
