"""Sixty regulars at unequal tables: a laptop on the bar, a TV, and phones."""

from playwright.sync_api import expect

from tests.browser import PHONE, TV, faults_in_layout, go, press, shown, toast
from tests.browser.rooms import counting, link_for, opened, paired, takes
from tests.browser.test_display import LISTEN
from tests.browser.test_looks import RECORDINGS, file
from tests.support import NAMES, eventually
from tests.support.api import Night
from tests.support.room_code import room_code
from tests.tournaments.branding.samples import picture, wav

BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes;"


def test_a_league_night_from_the_door_to_the_winner(house, device, staff):
    server, api = house
    last_week = Night.create(api, 64, draw=False, name="League night")
    console = counting(staff(last_week, "console"))
    dress_the_room(console)
    game = create(console, api)
    tv = device(server, TV)
    tv.add_init_script(LISTEN + RECORDINGS)
    screen = paired(tv, console)
    tv.keyboard.press("Enter")  # the remote's OK, which lets it sound
    expect(screen.get_by_alt_text("The Crown")).to_be_visible()
    for words in ("Crown Ale", "Pies until ten", "25,000"):
        expect(screen.get_by_text(words, exact=True)).to_be_visible()

    door = opened(device(server, PHONE), link_for(api, "Door", "cashier", game))
    tick_in(door)
    press(console, "Draw seats")
    expect(toast(console)).to_contain_text("Seats were drawn for 60 players")
    assert game.sizes[1] == 6
    assert max(game.sizes.values()) == 8

    run_the_clock_by_keys(console, screen)
    door.get_by_role("button", name=NAMES[63]).tap()
    expect(door.locator("#count")).to_have_text("61 in")
    assert game.state["chips_in_play"] == 60 * 5500 + 5000  # no bonus for the late one
    door.close()

    phone = opened(device(server, PHONE), "/")
    follow_then_be_moved(phone, console, game, screen)
    play_to_the_finish(console, game, screen)


def dress_the_room(page):
    page.goto("/looks")
    page.get_by_label("Name").fill("The Crown")
    press(page, "Create the branding")
    press(page, "Claret")
    page.get_by_role("button", name="Start with").click()
    page.get_by_label("The venue’s lines").fill("Pies until ten")
    page.get_by_label("Add slides").set_input_files(
        [file("menu.jpg", b"%PDF-1.7"), file("ale.png", picture())]
    )
    expect(page.get_by_text("menu.jpg: That is a PDF")).to_be_visible()
    page.get_by_label("Caption of slide 1").fill("Crown Ale")
    page.get_by_label("Choose New level").set_input_files(file("bell.wav", wav(20)))
    expect(page.get_by_text("Your own")).to_be_visible()
    page.get_by_label("Choose a logo").set_input_files(file("logo.png", picture()))
    expect(page.frame_locator("#preview").get_by_alt_text("The Crown")).to_be_visible()
    with page.expect_navigation():
        press(page, "Save the branding")


def create(console, api):
    console.goto("/new?preset=pub")
    press(console, "Create tournament")
    go(console, "Seating")
    size = console.locator("#table-size")
    size.get_by_label("Table").fill("1")
    size.get_by_label("Seats").fill("6")  # the one in the alcove
    console.keyboard.press("Enter")
    expect(size).to_contain_text("table 1 has 6")
    go(console, "Console")
    return Night(api, console.url.split("/")[4])


def tick_in(door):
    go(door, "Check in regulars")
    expect(door.locator("#on-offer")).to_contain_text("500")
    with takes(door, taps=59):
        for row in door.locator("#listed .regular").all():
            if row.inner_text().strip() in NAMES[:59]:
                row.tap()
    door.get_by_label("Find or add a name").fill("Søren New")
    door.get_by_role("button", name="and buy in").tap()
    expect(door.locator("#count")).to_have_text("60 in")
    press(door, "Show everyone")
    assert faults_in_layout(door) == []


def run_the_clock_by_keys(console, screen):
    keys, page = console.keyboard, screen.locator("body")
    keys.press("ArrowRight")  # an elbow
    expect(console.locator("#key-hint")).to_contain_text("type unlock")
    eventually(lambda: page.evaluate("() => window.ready"))
    keys.type("unlock")
    keys.press("p")
    expect(toast(console)).to_contain_text("The clock started")
    eventually(lambda: page.evaluate("() => played") == [15])  # the pub's own sound
    keys.press("ArrowRight")
    expect(shown(screen, "level")).to_have_text("Level 2")
    keys.press("l")


def follow_then_be_moved(phone, console, game, screen):
    mover = game.entry(game.at(1)[0])
    with takes(phone, taps=2):
        phone.locator(f"#event-{game.slug}").get_by_role("link", name="Follow").tap()
        phone.get_by_label("Find a name").tap()
        phone.get_by_label("Find a name").fill(mover["name"])
        expect(phone.locator("#entries tbody tr")).to_have_count(1)
    phone.add_init_script(LISTEN + BUZZES)
    phone.goto(room_code(game))
    phone.get_by_role("button", name=mover["name"]).tap()
    phone.locator("#where").tap()  # any tap lets a page sound
    expect(phone.locator("#unlock")).to_be_hidden()

    for entry in game.entries[:9]:
        if entry["id"] != mover["id"]:
            game.bust(entry["id"])
    with takes(phone):
        game.do("tables/break", table=1)
        expect(phone.get_by_role("dialog")).to_contain_text(f"{mover['name']}, please move")
    assert phone.get_by_role("dialog").bounding_box()["height"] == PHONE[1]
    eventually(lambda: phone.evaluate("notes > 0 && buzzes > 0"))
    expect(screen.locator("#moves")).to_contain_text(mover["name"])
    phone.close()


def play_to_the_finish(console, game, screen):
    game.do("registration/close")
    game.bust(*game.ids[2:])
    if game.proposal["kind"] != "none":
        press(console, "Draw the final table")
    winner, second = (game.entry(pk)["name"] for pk in game.ids)
    with takes(console, taps=0, keys=1):
        console.get_by_label("Bust a player").fill(second)
        console.keyboard.press("Enter")
        expect(screen.locator(".winner")).to_have_text(winner)
