"""Only somebody in the room can be a player, and each name is on one phone."""

import pytest
from django.test import Client

from live.templatetags import sharing
from tests.screens.conftest import Television
from tests.support.api import Api, Night
from tests.support.room_code import in_the_room, room_code
from tests.support.tables import Phone


@pytest.fixture
def game(unchecked_night):
    return unchecked_night(4, room_code=True, max_reentries=1)


@pytest.fixture
def code_on(monkeypatch):
    """The address in the QR code of a browser's display, which is drawn as a picture."""
    make, drawn = sharing.segno.make, []
    monkeypatch.setattr(
        sharing.segno, "make", lambda to, **how: drawn.append(to) or make(to, **how)
    )

    def read(browser, game):
        drawn.clear()
        assert browser.get(f"/t/{game.slug}/display").status_code == 200
        return "/" + drawn[0].split("/", 3)[3] if drawn else None

    return read


def pick(browser, game, entry_id):
    return browser.post(f"/t/{game.slug}/who", {"entry_id": entry_id}, follow=True)


def follows(browser, game):
    return browser.get(f"/t/{game.slug}/me").status_code == 200


@pytest.mark.parametrize("preset", ["home", "pub", "practice"])
def test_a_stranger_becomes_no_player_under_any_preset(api, preset):
    game = Night.create(api, 3, preset=preset, buy_in_minor=0)
    game.do("head-count/entries", count=1)
    stranger = Client(headers={"Cookie": "shuffleup_device=a-device-of-their-own"})
    for choice in ({"entry_id": game.ids[0]}, {"name": "Mallory"}):
        refused = stranger.post(f"/t/{game.slug}/who", choice)
        assert (refused.status_code, "Scan the code in the room" in refused.text) == (403, True)
    assert not follows(stranger, game)
    assert "Mallory" not in [each["name"] for each in game.entries]
    assert all("/who" not in stranger.get(page).text for page in ("/", f"/t/{game.slug}/"))


def test_the_display_shows_the_rooms_code_to_staff_and_paired_tvs_alone(game, browser_of, code_on):
    tv = Television().paired(game.api, game)
    assert code_on(tv.browser, game) == code_on(browser_of("floor"), game) == room_code(game)
    player = Client()
    player.get(game.entries[0]["link"])
    for other in (Client(), player, in_the_room(game), browser_of("director", "another-night")):
        assert code_on(other, game) == f"/t/{game.slug}/"
    game.api.post(f"/tvs/{tv.id}/forget")
    assert code_on(tv.browser, game) == f"/t/{game.slug}/"


def test_joining_is_one_scan_and_one_tap(game):
    phone = Client()
    assert "Ada Ashby" in phone.get(room_code(game), follow=True).text
    assert "<h1>Ada Ashby</h1>" in pick(phone, game, game.ids[0]).text
    assert "<h1>Ada Ashby</h1>" in pick(phone, game, game.ids[0]).text  # a second tap


def test_a_replaced_code_lets_nobody_pick_and_takes_no_name_away(game):
    old, seated, dawdler = room_code(game), in_the_room(game), in_the_room(game)
    pick(seated, game, game.ids[0])
    game.by(Api.by_link("floor")).do("links/new-room-code")
    assert Client().get(old).status_code == 404
    assert pick(dawdler, game, game.ids[1]).status_code == 403
    assert follows(seated, game)
    assert pick(in_the_room(game, dawdler), game, game.ids[1]).status_code == 200


def test_a_name_stays_on_its_phone_through_a_re_entry_until_staff_free_it(game):
    first, second, ada = in_the_room(game), in_the_room(game), game.ids[0]
    assert "No phone has Ada" in game.refused("entries/free-name", entry_id=ada)
    pick(first, game, ada)
    game.do("clock/start")
    game.bust(ada)
    again = game.do("entries/re-enter", entry_id=ada)["id"]
    for entry_id in (ada, again):
        assert "Another phone has Ada Ashby" in pick(second, game, entry_id).text
    assert "On another phone" in second.get(f"/t/{game.slug}/who").text
    assert (
        "Another phone has" in game.api.get(f"{game.path}/entries/{again}/room-pass", 409)["detail"]
    )
    assert (follows(first, game), follows(second, game)) == (True, False)

    game.do("entries/free-name", entry_id=again)
    assert "no longer follows a player" in first.get(f"/t/{game.slug}/me", follow=True).text
    pick(second, game, again)
    assert (follows(first, game), follows(second, game)) == (False, True)


def test_a_phone_has_one_name_at_a_time(game):
    phone, kept = in_the_room(game), Client()
    pick(phone, game, game.ids[0])
    kept.cookies.load({name: each.value for name, each in phone.cookies.items()})
    pick(phone, game, game.ids[1])
    assert not follows(kept, game)
    assert pick(in_the_room(game), game, game.ids[0]).status_code == 200


def test_a_typed_name_is_that_phones_until_the_host_undoes_it(game):
    counted = game.do("head-count/entries", count=1)["id"]
    phone, other = in_the_room(game), in_the_room(game)
    assert "has no name yet" in pick(other, game, counted).text
    phone.post(f"/t/{game.slug}/who", {"name": "Zed", "entry_id": counted})
    assert "Another phone has Zed" in pick(other, game, counted).text
    named = next(each for each in game.items("events") if each["kind"] == "players_named")
    game.do(f"events/{named['id']}/undo")
    assert not follows(phone, game)
    other.post(f"/t/{game.slug}/who", {"name": "Yves", "entry_id": counted})
    assert (game.entry(counted)["name"], follows(other, game)) == ("Yves", True)


def test_freeing_a_name_frees_its_dealt_seat(unchecked_night):
    game = unchecked_night(3, room_code=True, dealt=True)
    lost, found = in_the_room(game), in_the_room(game)
    pick(lost, game, game.ids[0])
    claim = f"/api/v1{game.path}/seat/claim"
    assert lost.post(claim).status_code == 200
    game.do("entries/free-name", entry_id=game.ids[0])
    pick(found, game, game.ids[0])
    assert (lost.post(claim).status_code, found.post(claim).status_code) == (401, 200)
    assert Phone(game, game.entries[0]).state["claim"] != "yours"  # their own link still works


def test_a_pass_that_staff_handed_out_ends_when_the_name_is_freed(unchecked_night):
    game = unchecked_night(3, room_code=True, dealt=True)
    secret = game.get(f"entries/{game.ids[0]}/room-pass")["secret"]
    kiosk = Phone(game, game.entries[0] | {"link": secret}).claim()
    game.do("entries/free-name", entry_id=kiosk.id)
    kiosk.post("claim", 401)


def test_one_phone_plays_one_dealt_seat(unchecked_night):
    game = unchecked_night(3, room_code=True, dealt=True)
    phone, (ada, bram, cleo) = in_the_room(game), game.ids
    for entry_id in (ada, bram):  # the first by a slip
        pick(phone, game, entry_id)
        assert phone.post(f"/api/v1{game.path}/seat/claim").status_code == 200
    assert pick(in_the_room(game), game, ada).status_code == 200
    game.do("clock/start")
    assert "This phone is playing as" in pick(phone, game, cleo).text
    assert pick(phone, game, bram).status_code == 200


def test_a_replaced_unlisted_link_shuts_out_its_holders_and_is_shown_to_none(game, code_on):
    game.do("settings", public=False, self_registration=True)
    old, follower, player, waiting = (
        game.get("links")["unlisted_path"],
        Client(),
        Client(),
        Client(),
    )
    follower.get(old)
    player.get(game.entries[0]["link"])
    alternate = game.do("alternates", name="Wren Tarn")
    waiting.get(alternate["link"])
    assert code_on(follower, game) == old
    game.by(Api.by_link("floor")).refused("links/new-unlisted", 403)
    game.do("links/new-unlisted")

    def may_follow(browser):
        return browser.get(f"/t/{game.slug}/").status_code == 200

    assert (Client().get(old).status_code, may_follow(follower)) == (404, False)
    assert (code_on(player, game), code_on(waiting, game)) == (None, None)
    game.do("sign-ups/remove", sign_up_id=alternate["id"])
    assert not may_follow(waiting)
    follower.get(game.get("links")["unlisted_path"])
    assert may_follow(follower)
