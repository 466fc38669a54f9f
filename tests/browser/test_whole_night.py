"""From the set-up link to a winner, through the screens, on a plain-http host name."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TV, go, press, shown, toast
from tests.support import NAMES, SHARED_DATA
from tests.support.api import Night

TYPED = "100/200 ante 200 20 min\n200/400 ante 400 20 min\nBreak 10 min\n300/600 ante 600 20 min"


def made_up():
    return (
        "\n".join(f"{n}. {name}" for n, name in enumerate(NAMES[:21], 1)),
        TYPED,
        21,
        3,
        "200 / 400",
    )


def main_event():
    if not SHARED_DATA.exists():
        pytest.skip("The reference data is not here.")
    roster = (SHARED_DATA / "players" / "pasted-from-chat.txt").read_text(encoding="utf-8")
    sheet = (SHARED_DATA / "structures" / "wsop-2023-main-event.txt").read_text(encoding="utf-8")
    return roster, sheet, 60, 47, "200 / 300"


@pytest.mark.parametrize("inputs", [pytest.param(made_up, marks=pytest.mark.smoke), main_event])
def test_a_whole_tournament(new_laptop, device, inputs):
    laptop = new_laptop
    roster, structure, players, levels, second_level = inputs()
    server = laptop.serve()
    console = device(server, LAPTOP)
    set_up(console, server)
    paste(console, roster, players, structure, levels)
    game = Night(laptop.api(server), "friday-night")  # only to look; the screens do the work

    press(console, "Draw seats")
    expect(toast(console)).to_contain_text(f"Seats were drawn for {players} players")
    hero = game.entries[0]
    display, phone = device(server, TV), device(server, PHONE)
    display.goto("/t/friday-night/display")
    phone.goto(hero["link"])
    expect(phone.locator("#where")).to_have_text(f"Table {hero['table']}, seat {hero['seat']}")

    press(console, "Start the clock")
    press(console, "Set…")
    console.get_by_label("Time left in this level").fill("0:02")
    press(console, "Set time")
    for screen in (display, phone):
        expect(shown(screen, "level")).to_have_text("Level 2")
        expect(shown(screen, "blinds")).to_have_text(second_level)
    expect(console.locator("#latest")).to_contain_text("Level 2 started")

    re_enter(console, hero["name"])
    expect(shown(display, "players")).to_have_text(f"{players} / {players + 1}")
    press(console, "Close now")
    expect(shown(display, "registration")).to_have_text("Registration is closed")

    floor = device(server, PHONE)
    floor.goto(staff_link(console))
    made = play_down(console, floor, game, hero["name"])
    assert made >= {"balance", "break", "final_table", "undo"}

    expect(display.locator(".winner")).to_have_text(hero["name"])
    expect(phone.locator("#own")).to_contain_text("You won!")
    go(console, "See the results")
    expect(console.locator("tbody tr").first).to_contain_text(hero["name"])
    assert sum(entry["prize_minor"] or 0 for entry in game.entries) == (players + 1) * 10_000
    laptop.verify()


def set_up(page, server):
    page.goto(server.printed("Set up"))
    assert page.evaluate("isSecureContext") is False
    page.get_by_label("Your name").fill("Host")
    page.get_by_label("Choose a password").fill("felt and chips")
    press(page, "Create account")
    page.get_by_role("link", name="Casino event").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Deepstack")
    page.get_by_label("Name", exact=True).fill("Friday Night")
    press(page, "Create tournament")


def paste(page, roster, players, structure, levels):
    go(page, "Paste a list")
    page.get_by_label("Paste it here").fill(roster)
    expect(page.locator("#preview")).to_contain_text(f"{players} players to enter")
    press(page, "Enter these players")
    expect(toast(page)).to_contain_text(f"{players} players entered")
    go(page, "Structure")
    go(page, "Import")
    page.get_by_label("Minutes a level").fill("120")
    page.get_by_label("Paste it here").fill(structure)
    expect(page.locator("#preview")).to_contain_text(f"{levels} levels")
    press(page, "Use this structure")
    expect(toast(page)).to_contain_text(f"It has {levels} levels")


def re_enter(page, name):
    go(page, "Registration")
    page.get_by_label("Who is next?").fill(name)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Bust and re-enter").click()
    expect(toast(page)).to_contain_text(f"{name} re-entered for $115")
    expect(page.locator("#slip")).to_contain_text(name)
    go(page, "Console")


def staff_link(page):
    go(page, "Screens")
    page.get_by_label("Who is it for?").fill("Floor")
    press(page, "Make link")
    link = page.locator("details code").inner_text()
    go(page, "Console")
    return link


def bust(page, name):
    page.get_by_label("Bust a player").fill(name)
    page.keyboard.press("Enter")
    expect(toast(page)).to_contain_text(f"{name} is out")


def play_down(console, floor, game, winner):
    """Always busts from the shortest table, so that moves come due. Returns what was done."""
    made = set()
    while rivals := [e for e in game.entries if e["place"] is None and e["name"] != winner]:
        before, sizes = game.seats, game.sizes
        bust(console, min(rivals, key=lambda entry: sizes[entry["table"]])["name"])
        while (due := game.proposal)["kind"] != "none":
            apply(floor, due)
            made.add(due["kind"])
        if "break" in made and "undo" not in made:
            console.locator("#latest li", has_text="is out").first.get_by_role("button").click()
            expect(console.locator("#sheet")).to_contain_text("Has a hand been dealt")
            press(console, "Undo it all")
            expect(toast(console)).to_contain_text("Undone")
            assert game.seats == before
            made.add("undo")
    return made


def apply(floor, due):
    job = floor.locator(f"#job-{due['id']}")
    if due["kind"] == "balance":
        job.locator("[name=from_big_blind][value='3']").tap()
        job.locator("[name=to_big_blind][value='5']").tap()
    with floor.expect_response("**/do/seating/apply") as answer:
        job.locator(".primary").tap()
    assert answer.value.ok
    expect(job).to_have_count(0)
