from playwright.sync_api import expect

from tests.browser import PHONE, press
from tests.engine.test_phh import phh
from tests.support.api import Night
from tests.tournaments.tools.test_hand_tools import ALL_IN


def test_stepping_through_a_pasted_hand(house, staff):
    page = staff(Night.create(house[1]), "floor", "floor", PHONE)
    page.goto("/tools/replay")
    page.get_by_label("Paste a hand").fill(phh(ALL_IN, players=["Ada", "Bram", "Cleo"]))
    press(page, "Replay")
    expect(page.locator("[data-sum=odds]")).to_have_text("40%")
    assert page.locator(".history").evaluate("all => all.scrollHeight === all.clientHeight")
    press(page, "Next")
    expect(page.locator(".commentary")).to_contain_text("Cleo raises to 5,000 and is all-in")
    page.get_by_label("Step").press("End")
    expect(page.locator(".commentary")).to_contain_text("Cleo is knocked out by Ada")
    expect(page.locator(".board [role=img]")).to_have_count(5)
