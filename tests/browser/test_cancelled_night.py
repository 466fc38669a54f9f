from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser import PHONE, TV
from tests.support.api import Night


def test_open_screens_learn_that_their_night_is_off_and_on_again(house, device, staff):
    server, api = house
    day = {"date": str(date.today() + timedelta(2))}  # noqa: DTZ011
    plan = {"template": Night.create(api, name="Deepstack").slug, "repeats": "daily"}
    series = f"/series/{api.post('/series', plan | {'days_ahead': 0})['id']}"
    game = Night(api, api.post(f"{series}/open", day)["slug"])
    desk, phone, tv = staff(game, "desk"), device(server, PHONE), device(server, TV)
    phone.goto(f"/t/{game.slug}/")
    tv.goto(f"/t/{game.slug}/display")
    expect(tv.locator(".flag")).to_have_text("Not started")

    api.post(f"{series}/skip", day)
    assert (game.state["cancelled"], game.state["registration_open"]) == (True, False)
    expect(tv.get_by_role("timer")).to_have_text("Cancelled")
    for page in (desk, phone):
        expect(page.get_by_text("This night is cancelled.")).to_be_visible()

    api.post(f"{series}/restore", day)
    expect(tv.locator(".flag")).to_have_text("Not started")
    for page in (desk, phone):
        expect(page.get_by_text("This night is cancelled.")).to_be_hidden()
