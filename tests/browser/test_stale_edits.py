"""A form left open never reverts what someone else has saved since."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, go, press
from tests.leagues import Season
from tests.support.api import LEVELS, Night, level


@pytest.fixture(scope="module")
def addresses(house):
    _server, api = house
    game = Night.create(api, 2)
    game.do("flights")
    plain = Night.create(api, 2)
    season = Season.create(api)
    season.bring("Place,Name\n1,Wren Tarn\n2,Yves Quill", name="Opener", date="2026-01-08")
    night = season.items("nights")[0]["id"]
    plan = {"template": plain.slug, "repeats": "daily", "days_ahead": 0}
    api.post("/house-rules", {"title": "Phones", "text": "Not at the table."})
    league = f"/seasons/{season.id}"
    return {
        "settings": f"/t/{plain.slug}/settings",
        "payouts": f"/t/{plain.slug}/payouts",
        "flight": f"/t/{game.slug}/flight",
        "league": f"{league}/settings",
        "scoring": f"{league}/scoring",
        "night": f"{league}/nights/{night}/edit",
        "series": f"/series/{api.post('/series', plan)['id']}/edit",
        "look": f"/looks/{api.post('/looks', {'name': 'Red Lion'})['id']}",
        "player": f"/directory/{api.post('/players', {'name': 'Zed Quill'})['id']}",
        "house rule": "/rules/house",
    }


@pytest.fixture(scope="module")
def link(house):
    return house[1].post("/staff/links", {"label": "Director", "role": "director"})["path"]


@pytest.fixture
def tab(house, device, link):
    def open_tab(address):
        page = device(house[0], LAPTOP)
        page.goto(f"{link}?next={address}")
        return page

    return open_tab


def field(page, name):
    page.evaluate("document.querySelectorAll('main details').forEach((each) => (each.open = true))")
    return page.locator(f"main [name={name}]").first


def save(page, name, value):
    box = field(page, name)
    box.select_option(value) if box.evaluate("box => box.matches('select')") else box.fill(value)
    with page.expect_navigation() as navigation:
        box.locator("xpath=ancestor::form").locator("button.primary").first.click()
    return navigation.value.status


@pytest.mark.parametrize(
    ("form", "theirs", "ours"),
    [
        ("settings", ("buy_in_minor", "30", "40"), ("name", "Saturday")),
        ("payouts", ("unit", "5", "10"), ("goods", "1: The trophy")),
        ("flight", ("last_level", "2", "3"), ("name", "Matinee")),
        ("league", ("league-currency", "GBP", "EUR"), ("league-name", "Fridays")),
        ("scoring", ("win_bonus", "5", "6"), ("best", "8")),
        ("night", ("weight", "2", "3"), ("name", "First night")),
        ("series", ("start_time", "18:15", "20:45"), ("name", "Nightly")),
        ("look", ("ticker", "Kitchen open", "Bar open"), ("name", "White Hart")),
        ("player", ("phone", "555 0100", "555 0101"), ("nickname", "Z")),
        ("house rule", ("text", "Outside only.", "Never."), ("title", "Mobiles")),
    ],
)
def test_only_what_was_changed_is_saved_and_a_clash_asks(addresses, tab, form, theirs, ours):
    address, (name, first, second) = addresses[form], theirs
    other = tab(address)
    stale, clashing = other.context.new_page(), other.context.new_page()
    for page in (stale, clashing):
        page.goto(address)
    assert save(other, name, first) == 200
    assert save(stale, *ours) == 200
    assert save(clashing, name, second) == 422
    expect(clashing.get_by_role("alert")).to_contain_text("someone else changed")
    expect(clashing.get_by_role("alert")).to_contain_text(f"(now {first}")
    other.goto(address)
    expect(field(other, name)).to_have_value(first)
    expect(field(other, ours[0])).to_have_value(ours[1])

    expect(field(clashing, name)).to_have_value(second)
    assert save(clashing, name, second) == 200
    other.reload()
    expect(field(other, name)).to_have_value(second)
    expect(field(other, ours[0])).to_have_value(ours[1])


def test_an_amount_is_not_read_in_a_currency_that_its_writer_never_saw(house, tab):
    game = Night.create(house[1])
    page = tab(f"/t/{game.slug}/settings")
    game.do("settings", currency="JPY")
    assert save(page, "fee_minor", "15") == 422
    expect(page.get_by_role("alert")).to_contain_text("“Currency” (now JPY")
    assert game.get("settings")["fee_minor"] == 0


@pytest.fixture(params=["structure", "prices", "floor plan"])
def saved_whole(request, house):
    """Its address, a field, and a way for someone else to put a number in that field."""
    _server, api = house
    game = Night.create(api, prices=[{"name": "Early", "pool_minor": 100}])
    tables = [{"numbers": "1"}]
    plan = api.post("/floor-plans", {"name": request.param, "tables": tables})["id"]
    return {
        "structure": (
            f"/t/{game.slug}/structure",
            "minutes-0",
            lambda value: game.do("structure", levels=[level(100, value * 60), *LEVELS[1:]]),
        ),
        "prices": (
            f"/t/{game.slug}/settings/prices",
            "form-0-chips",
            lambda value: game.do("settings", prices=[{"name": "Early", "chips": value}]),
        ),
        "floor plan": (
            f"/floor-plans/{plan}/edit",
            "numbers",
            lambda value: api.post(f"/floor-plans/{plan}", {"tables": [{"numbers": str(value)}]}),
        ),
    }[request.param]


def test_a_list_changed_by_someone_else_is_loaded_or_replaced_by_choice(saved_whole, tab):
    address, name, change = saved_whole
    page = tab(address)
    for value, catch_up in ((77, page.reload), (78, lambda: go(page, "Load their version"))):
        change(value)
        for _again in range(2):
            assert save(page, name, "55") in (409, 422)
            expect(page.get_by_role("alert")).to_contain_text("Someone else has changed")
        catch_up()
        expect(field(page, name)).to_have_value(str(value))
        expect(page.get_by_role("alert")).to_have_count(0)
    change(79)
    save(page, name, "55")
    press(page, "Replace it with mine")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.goto(address)
    expect(field(page, name)).to_have_value("55")
