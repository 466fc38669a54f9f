from playwright.sync_api import expect

from tests.browser import PHONE, faults_in_layout, go, press, shown, toast
from tests.support.api import Night, level
from tests.support.flights import Festival


def test_a_flight_is_bagged_from_a_phone_and_a_player_s_page_finds_day_two(house, device, staff):
    server, api = house
    levels = [level(100, 3600, end_of_day=True), level(200, 3600)]
    game = Night.create(api, 3, levels=levels)
    director = staff(game, "flights")
    press(director, "Add Day 2")
    expect(director.locator(".flight")).to_have_count(2)
    first, day_two = Festival(game)
    first.do("clock/start")
    floor, player = staff(game, "floor", "floor", PHONE), device(server, PHONE)
    player.goto(first.entries[0]["link"])

    press(floor, "Draw the last hands")
    expect(toast(floor)).to_contain_text("more hands")
    expect(shown(player, "note")).to_have_text(f"Last {first.own['last_hands']} hands")
    go(floor, "Open the bags page")
    press(floor, "Bag")
    for name, chips in (("Ada", "14.5k"), ("Bram", "10,000"), ("Cleo", "5000")):
        floor.get_by_label(name).fill(chips)
    press(floor, "Save bags")
    expect(floor.get_by_text("A shortfall of 500.")).to_be_visible()
    assert faults_in_layout(floor) == []
    press(floor, "Check")
    floor.get_by_label("Cleo").fill("5500")
    press(floor, "Save bags")
    expect(floor.get_by_text("The chips add up.")).to_be_visible()
    press(floor, "End the day")
    expect(toast(floor)).to_contain_text("3 players bagged 30,000 chips")
    expect(player.locator("#own")).to_contain_text("Bagged 14,500")

    director.goto(f"/t/{day_two.slug}/console")
    press(director, "Open Day 2 and draw seats")
    expect(shown(director, "level")).to_have_text("Level 2")
    expect(player.locator("#where")).to_have_text(f"Table 1, seat {day_two.entries[0]['seat']}")
    go(player, "Chip counts and Day 2 seats")
    expect(player.get_by_role("row", name="Ada Ashby")).to_contain_text("14,500")
    assert faults_in_layout(player) == []
