"""One code for the whole room: picking a name, and reporting to the host."""

import pytest
from django.test import Client

from tests.support.api import Api
from tests.support.room_code import in_the_room
from tests.support.tables import Phone
from tournaments.models import Player


def picked(game, entry_id):
    """A phone with the pass that the room's code gives."""
    secret = game.get(f"entries/{entry_id}/room-pass")["secret"]
    return Phone(game, game.entry(entry_id) | {"link": secret})


def scan(game, **choice):
    browser = in_the_room(game)
    return browser, browser.post(f"/t/{game.slug}/who", choice, follow=True)


@pytest.fixture
def game(unchecked_night, time):
    game = unchecked_night(4, room_code=True, max_rebuys=1)
    game.do("clock/start")
    return game


def test_picking_a_name_opens_that_players_page_and_never_shows_their_link(game):
    entry = game.entries[1]
    browser, page = scan(game, entry_id=entry["id"])
    assert f"Table {entry['table']}, seat {entry['seat']}" in page.text
    assert entry["link"].removeprefix("/p/") not in page.text + str(browser.cookies)
    assert browser.get(f"/t/{game.slug}/who").url == f"/t/{game.slug}/me"
    assert "Who are you?" in browser.get(f"/t/{game.slug}/who?again").text


def test_a_pass_ends_with_the_link_or_the_setting_and_fits_no_other_player(game):
    one, two = (picked(game, pk) for pk in game.ids[:2])
    forged = Phone(game, game.entries[1] | {"link": "2" + one.secret[1:]})
    forged.post("report", 401, what="out")
    game.do("entries/new-link", entry_id=one.id)
    one.post("report", 401, what="out")
    browser = in_the_room(game)
    game.do("settings", room_code=False)
    two.post("report", 401, what="out")
    assert browser.post(f"/t/{game.slug}/who", {"entry_id": two.id}).url == f"/t/{game.slug}/"
    assert browser.get(f"/t/{game.slug}/me").url == f"/t/{game.slug}/"


def test_an_unlisted_room_opens_from_its_displays_code_alone(game):
    game.do("settings", public=False)
    assert Client().post(f"/t/{game.slug}/who", {"entry_id": game.ids[0]}).status_code == 404
    assert "<h1>Ada Ashby</h1>" in scan(game, entry_id=game.ids[0])[1].text


def test_a_picked_name_has_no_say_in_a_deal(game):
    assert (
        "Tell the host"
        in picked(game, game.ids[0]).post("deal", 403, deal_id=1, agrees=True)["detail"]
    )


def test_a_claimed_seat_is_never_given_away(unchecked_night):
    game = unchecked_night(3, room_code=True, dealt=True)
    early, owner = picked(game, game.ids[0]), Phone(game, game.entries[0])
    early.claim()
    owner.claim()  # their own link outranks a picked name
    assert "Another phone has" in scan(game, entry_id=owner.id)[1].text
    owner.post("wishes", sitting_out=True)  # when a link could take the seat over
    assert "Ask the host" in early.post("claim", 409)["detail"]
    assert (early.state["may_claim"], owner.state["claim"]) == (False, "yours")


def test_players_name_themselves_until_the_head_count_is_used_up(night):
    game = night(room_code=True, max_rebuys=None)
    game.do("head-count/entries", count=2)
    game.do("head-count/rebuy")
    assert "<h1>Ada</h1>" in scan(game, name=" Ada ")[1].text
    assert "on the list already" in scan(game, name="ADA")[1].text
    assert "not a name" in scan(game, name="")[1].text
    scan(game, name="Bram")
    assert [entry["name"] for entry in game.entries] == ["Bram", "Ada"]
    refused = scan(game, name="Cleo")[1]
    assert (refused.status_code, Player.objects.count()) == (422, 2)


def test_once_cards_are_in_the_air_a_name_needs_its_seat(game):
    seat = game.do("head-count/entries", count=2)["id"]
    assert "where you are sitting" in scan(game, name="Zed")[1].text
    scan(game, name="Zed", entry_id=seat)
    assert game.entry(seat)["name"] == "Zed"


def test_a_report_changes_nothing_until_the_host_confirms_it(game):
    phone = picked(game, game.ids[0])
    phone.post("report", what="out")
    phone.post("report", what="rebuy")
    assert [(each["name"], each["what"]) for each in game.items("reports")] == [
        (phone.name, "rebuy")
    ]
    assert (game.state["players_left"], game.state["rebuys"]) == (4, 0)
    assert "changed" in game.refused("reports/confirm", entry_id=phone.id, what="out")
    game.by(Api.by_link("floor")).refused("reports/confirm", 403, entry_id=phone.id, what="rebuy")
    assert game.do("reports/confirm", entry_id=phone.id, what="rebuy")["rebuys"] == 1
    assert "all your rebuys" in phone.post("report", 409, what="rebuy")["detail"]


@pytest.mark.parametrize(("what", "action"), [("rebuy", "rebuys"), ("out", "entries/unregister")])
def test_a_report_that_the_host_answered_another_way_goes(game, what, action):
    phone = picked(game, game.ids[0])
    phone.post("report", what=what)
    game.do(action, entry_id=phone.id)
    game.refused("reports/confirm", entry_id=phone.id, what=what)
    assert game.items("reports") == []


def test_places_follow_the_reports_however_late_the_host_looks(game, time):
    first, second, third = (picked(game, pk) for pk in game.ids[:3])
    for phone in (first, second):
        phone.post("report", what="out")
        time.shift(60)
    game.bust(third.id)
    for phone in (second, first):
        game.do("reports/confirm", entry_id=phone.id, what="out")
    assert game.places == {first.id: 4, second.id: 3, third.id: 2}


def test_a_report_can_be_taken_back_or_turned_down_but_not_for_ever(game):
    phone = picked(game, game.ids[0])
    phone.post("report", what="out")
    game.do("reports/dismiss", entry_id=phone.id, what="out")
    for _ in range(7):
        phone.post("report", what="out")
        assert phone.post("report/withdraw")["what"] is None
    assert "too many reports" in phone.post("report", 409, what="out")["detail"]


def test_only_staff_find_the_hosts_buttons_on_their_own_page(game, director):
    link = game.entries[0]["link"]
    buttons = ("do/clock/pause", "sheets/who")
    assert all(each in director.get(link, follow=True).text for each in buttons)
    assert not any(each in Client().get(link, follow=True).text for each in buttons)
