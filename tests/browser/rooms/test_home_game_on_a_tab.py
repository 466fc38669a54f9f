"""A home game that settles at the end, run from the host's phone by head count."""

from playwright.sync_api import expect

from tests.browser import PHONE, faults_in_layout, go, press, shown, toast
from tests.browser.rooms import counting, link_for, opened, takes
from tests.support.api import Night
from tests.support.room_code import room_code

TERMS = {"buy_in_minor": 2000, "max_rebuys": None, "head_count": True, "room_code": True}


def test_everyone_who_buys_back_in_owes_their_own_rebuy(house, device):
    server, api = house
    last_week = Night.create(api, name="Last week")
    for name in ("Bram Birch", "Cleo Corvo", "Dev Dunn"):
        last_week.enter(name)
    game = Night.create(api, on_tab=True, **TERMS)
    game.enter("Ada Ashby")
    game.do("head-count/entries", count=5)
    game.do("clock/start")
    host = counting(device(server, PHONE))
    host.goto(link_for(api, "Host", "director", game))
    host.goto(game.entries[0]["link"])

    for left in (5, 4, 3):
        host.locator("#tally-out").tap()
        press(host, "Someone with no name")
        expect(shown(host, "players")).to_have_text(f"{left} / 6")
    with takes(host, taps=3):
        host.locator("#tally-rebuy").tap()
        host.locator("#sheet").get_by_role("button", name="Player 2").tap()
        press(host, "Bram Birch")
        expect(toast(host)).to_contain_text("Bram Birch rebought")
    host.locator("#tally-rebuy").tap()
    expect(host.get_by_text("Out, and buying back in")).to_be_visible()
    assert faults_in_layout(host) == []
    host.locator("#sheet").get_by_role("button", name="Player 3").tap()
    host.get_by_label("Somebody else").fill("Eli Eze")
    host.keyboard.press("Enter")
    expect(toast(host)).to_contain_text("Eli Eze rebought")

    guest = opened(device(server, PHONE), room_code(game))
    guest.get_by_label("Your name").fill("Cleo Crovo")
    guest.get_by_label("Out at").check()
    assert faults_in_layout(guest) == []
    press(guest, "That’s me")
    go(guest, "Not you? Pick again")
    guest.get_by_label("Your name").fill("Cleo Corvo")
    guest.get_by_label("Correct the name").check()
    press(guest, "That’s me")
    press(guest, "Rebuy for $20")
    press(host, "Turn down")
    expect(guest.get_by_text("The host turned down your rebuy.")).to_be_visible()
    press(guest, "Rebuy for $20")
    press(host, "Confirm the $20 rebuy")
    expect(guest.locator("#purse")).to_contain_text("Your tab is $40")
    expect(guest.locator("#turned-down")).to_be_hidden()

    tabs = {each["name"]: -each["balance_minor"] for each in game.items("cage/accounts")}
    rebought = dict.fromkeys(["Bram Birch", "Eli Eze", "Cleo Corvo"], 4000)
    assert tabs == rebought | dict.fromkeys(["Ada Ashby", "Player 5", "Player 6"], 2000)


def test_a_bounty_s_winner_is_named_as_it_is_won(house, staff):
    game = Night.create(house[1], bounty_minor=500, name="Bounty night", **TERMS)
    game.do("head-count/entries", count=5)
    host = staff(game, "console", size=PHONE)
    for left, winner in ((4, "Fay Frost"), (3, None)):
        host.locator("#tally-out").tap()
        press(host, "Someone with no name")
        if winner:
            host.get_by_label("The winner’s name").fill(winner)
            assert faults_in_layout(host) == []
            host.keyboard.press("Enter")
        else:
            expect(host.get_by_text("Who wins the bounty?")).to_be_visible()
            press(host, "Fay Frost")
        expect(shown(host, "players")).to_have_text(f"{left} / 5")
    assert [(e["name"], e["balance_minor"]) for e in game.items("cage/accounts")] == [
        ("Fay Frost", 1000)
    ]
