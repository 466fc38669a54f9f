from playwright.sync_api import expect

from tests.browser import faults_in_layout, press, toast
from tests.support.api import Night


def test_a_big_import_shows_its_progress_and_any_table_is_two_steps_away(house, staff):
    game = Night.create(house[1], name="Main Event")
    page = staff(game, "players/import")
    roster = "\n".join(["name", *(f"Guest {n}" for n in range(10_000))]).encode()
    page.locator("[name=file]").set_input_files(
        {"name": "made-up.csv", "mimeType": "text/csv", "buffer": roster}
    )
    page.locator("#preview button").click()
    expect(page.locator(".under-way")).to_be_visible()
    expect(toast(page)).to_contain_text("10,000 players entered", timeout=60_000)

    page.goto(f"/t/{game.slug}/seating")
    press(page, "Draw seats")
    page.get_by_label("Go to table").first.fill("300")
    page.keyboard.press("Enter")
    expect(page.locator("#table-300")).to_be_in_viewport()
    expect(page.locator(".under-way")).to_have_count(0)
    assert faults_in_layout(page) == []
