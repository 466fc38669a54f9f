from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, go, press, toast
from tests.leagues import Game
from tests.support.api import Night


def standings(page):
    """Each row's name and points."""
    return page.locator(".standings :is(.name, .total)")


def test_a_league_goes_through_three_nights_and_a_corrected_result(house, device, staff):
    server, api = house
    first = Game(api, Night.create(api, name="Night 1", league_minor=1000).slug)
    director = staff(first, "leagues", size=LAPTOP)

    go(director, "New league")
    director.get_by_label("League’s name").fill("Thursday League")
    press(director, "Create league")
    tenth = director.locator("#preview tr", has_text="10th")
    expect(tenth.locator("td").last).to_have_text("15")
    director.get_by_label("Formula").fill("10 * (entries")
    expect(director.locator("#preview")).to_contain_text("character 6: this bracket is not closed")
    press(director, "Top ten")
    expect(tenth.locator("td").last).to_have_text("1")
    director.get_by_label("Results that count").fill("2")
    press(director, "Save scoring")
    nights = director.url
    press(director, "Add to the season")
    expect(toast(director)).to_contain_text("It counts towards Thursday League")

    game = first
    for number, order in enumerate(["Ada Bram Cleo", "Bram Cleo Ada", "Cleo Ada Bram"], 1):
        if number > 1:
            director.goto(nights)
            press(director, "Create the next night")
            director.wait_for_url(f"**/t/night-{number}/console")
            game = Game(api, f"night-{number}")
        game.register(order)
        game.finish(order)

    phone = device(server, PHONE)
    phone.goto("/t/night-3/results")
    go(phone, "Thursday League standings")
    expect(standings(phone)).to_have_text(["Ada", "43", "Bram", "43", "Cleo", "43"])
    expect(phone.locator(".rank b")).to_have_text(["=1"] * 3)
    expect(phone.locator("main")).to_contain_text("$30")

    # Cleo was really third on the second night, and Ada second.
    director.goto("/t/night-2/places")
    press(director, "Cleo")
    director.get_by_label("Finishing place").fill("3")
    press(director, "Correct the place")
    expect(toast(director)).to_contain_text("Cleo")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(standings(phone)).to_have_text(["Ada", "43", "Bram", "43", "Cleo", "40"])
    expect(phone.locator(".standings")).to_contain_text("Ahead on better finishes")
    expect(phone.locator(".legend li")).to_have_text(["Ada", "Bram", "Cleo"])

    director.goto(nights.replace("nights", "import"))
    director.get_by_label("Paste it here").fill("Player,Week 0\nCleo,30\nDov,12")
    press(director, "Import these results")
    expect(standings(director).first).to_have_text("Cleo")
