from playwright.sync_api import expect

from tests.browser import PHONE, faults_in_layout
from tests.support.api import Night


def test_the_door_finds_somebody_who_missed_last_week(house, staff):
    Night.create(house[1], 3, name="League")
    game = Night.create(house[1], name="League")
    known = game.api.post("/players", {"name": "Siobhán McTeague", "nickname": "Shiv"})["id"]
    door = staff(game, "tick-in", "cashier", PHONE)
    door.get_by_label("Find or add a name").fill("Siobhan McTeague")
    expect(door.locator("#matches .regular")).to_have_count(1)
    expect(door.get_by_role("button", name="and buy in")).to_be_hidden()
    assert faults_in_layout(door) == []
    door.locator("#matches .regular").tap()
    expect(door.locator("#others")).to_contain_text("Siobhán")
    expect(door.locator("#matches")).to_be_hidden()
    assert [entry["player_id"] for entry in game.entries] == [known]
