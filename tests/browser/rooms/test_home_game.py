"""A host who plays, types no names and has no printer: a laptop, a TV and two phones."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TV, faults_in_layout, go, press, shown, toast
from tests.browser.rooms import counting, opened, paired, takes
from tests.browser.test_tvs_and_keys import is_kept_awake
from tests.support.api import Night


def test_a_home_game_from_the_first_run_to_settling_up(new_laptop, device):
    server = new_laptop.serve()
    console = opened(device(server, LAPTOP), server.printed("Set up"))
    first_run(console)
    tv = counting(device(server, TV))
    picture = paired(tv, console)
    host, guest = hosts_phone(console, device(server, PHONE)), device(server, PHONE)
    code = scanned_from(picture, console)
    with takes(console, taps=1):
        press(console, "Start the clock")
    console.close()  # the host has sat down to play

    with takes(tv):
        join_in(opened(guest, code), "Bram Birch")
        count_heads(host)
        expect(shown(picture, "players")).to_have_text("5 / 6")
        report_and_confirm(guest, host)
        play_to_the_finish(host)
        expect(picture.locator(".winner")).to_have_text("Ada Ashby")
    assert is_kept_awake(tv)
    settle_up(host)

    game = Night(new_laptop.api(server), "home-game")
    assert (game.state["entries"], game.state["rebuys"]) == (6, 2)
    assert sum(entry["prize_minor"] or 0 for entry in game.entries) == 8 * 2000
    assert [each["name"] for each in game.entries if each["place"] == 2] == ["Cleo Corvo"]
    new_laptop.verify()


def first_run(console):
    with takes(console, taps=1, keys=3):
        console.get_by_label("Your name").fill("Ada Ashby")
        console.keyboard.press("Tab")
        console.get_by_label("Choose a password").fill("felt and chips")
        console.keyboard.press("Enter")
        expect(console.get_by_label("Name", exact=True)).to_have_value("Home game")
        press(console, "Create tournament")
        console.get_by_label("How many players").fill("5")
        console.keyboard.press("Enter")
        expect(shown(console, "players")).to_have_text("5")


def hosts_phone(console, phone):
    press(console, "Use my phone")
    scanned = urlsplit(console.locator("#sheet code").inner_text())
    console.keyboard.press("Escape")
    opened(phone, scanned.path)
    go(phone, "My seat")
    say_who(phone, "Ada Ashby")
    return phone


def scanned_from(picture, console):
    """Share has the TV's code with its address in writing."""
    with console.context.new_page() as share:
        share.goto("/t/home-game/share")
        squares = share.locator("#room-code .qr path").last.get_attribute("d")
        expect(picture.locator("#prizes .qr path").last).to_have_attribute("d", squares)
        return urlsplit(share.locator("#room-code code").inner_text()).path


def join_in(phone, name):
    assert faults_in_layout(phone) == []
    with takes(phone, taps=1):
        say_who(phone, name)


def say_who(phone, name):
    phone.get_by_label("Your name").fill(name)
    press(phone, "That’s me")
    expect(phone.locator("#own h1")).to_have_text(name)


def count_heads(host):
    for button in ("entry", "rebuy", "out"):
        expect(host.locator(f"#tally-{button}")).to_be_in_viewport(ratio=1)
    with takes(host, taps=1):
        host.locator("#tally-entry").tap()
        expect(host.locator("#tally-entry")).to_contain_text("6 so far")
    with takes(host, taps=2):
        host.locator("#tally-rebuy").tap()
        press(host, "Someone with no name")
        expect(host.locator("#tally-rebuy")).to_contain_text("1 so far")
    one_out(host, 5)
    with takes(host, taps=1):
        press(host, "Pause")
        expect(toast(host)).to_contain_text("paused")
    press(host, "Resume")
    assert faults_in_layout(host) == []


def one_out(host, left):
    with takes(host, taps=2):
        host.locator("#tally-out").tap()
        press(host, "Someone with no name")
        expect(shown(host, "players")).to_have_text(f"{left} / 6")


def report_and_confirm(guest, host):
    at_rest = host.locator("#tally-out").bounding_box()  # a report must not move it
    press(guest, "Rebuy for $20")
    expect(guest.get_by_text("Waiting for the host")).to_be_visible()
    expect(host.locator("#hosting .job")).to_be_visible()
    assert host.locator("#tally-out").bounding_box() == at_rest
    press(host, "Confirm the $20 rebuy")
    expect(guest.get_by_text("Waiting for the host")).to_be_hidden()
    with takes(guest, taps=1):
        press(guest, "I’m out")
    with takes(host, taps=1):
        press(host, "Confirm the bust")
    expect(guest.locator("#own")).to_contain_text("You finished 5th")


def play_to_the_finish(host):
    for left in (3, 2, 1):
        one_out(host, left)
    press(host, "Close registration and finish")
    expect(host.locator("#own")).to_contain_text("You won!")
    expect(host.get_by_role("timer")).to_be_hidden()


def settle_up(host):
    go(host, "Settle up")
    go(host, "Add names")
    host.locator("li", has_text="2nd").locator(".given-name").fill("Cleo Corvo")
    press(host, "Save names")
    expect(toast(host)).to_contain_text("is Cleo Corvo")
    host.go_back()
    lines = host.locator(".transfers li")
    expect(lines).to_contain_text(["The kitty pays Ada Ashby", "The kitty pays Cleo Corvo"])
    assert faults_in_layout(host) == []
    for paid in (1, 2):
        host.get_by_role("button", name="Mark paid").first.tap()
        expect(host.locator(".transfers .paid")).to_have_count(paid)
    expect(host.get_by_text("Everyone is square.")).to_be_visible()
