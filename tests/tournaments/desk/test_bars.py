from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import StoredAnswer
from tests.support.api import Api
from tests.support.room_code import in_the_room
from tournaments.models import Bar, Player

REASON = "Marked the cards"


@pytest.fixture
def bar(api):
    return lambda player_id, **terms: api.post(
        f"/players/{player_id}/bar", {"reason": REASON, **terms}, key=f"bar-{player_id}"
    )


@pytest.fixture
def zed(member, bar):
    bar(player_id := member("Zed Quill", "00123", email="zed@example.com"))
    return player_id


def test_a_barred_player_is_refused_by_every_way_in_until_it_is_lifted(api, night, zed):
    game = night()
    for action, body in (
        ("entries", {"name": "zed quill"}),
        ("entries", {"player_id": zed}),
        ("entries", {"card": ";123?"}),
        ("entries", {"name": "Zed Quill", "email": "other@example.com"}),
        ("entries", {"name": "Alias", "member_number": "123"}),
        ("alternates", {"player_id": zed}),
        ("alternates", {"name": "Zed Quill"}),
    ):
        assert f"Zed Quill is barred: {REASON}." in game.refused(action, **body), body
    assert Player.objects.count() == 1
    api.post(f"/players/{zed}/bar/lift")
    assert game.enter("Zed Quill")["warnings"] == []
    api.post(f"/players/{zed}/bar/lift", status=409)


def test_one_who_is_barred_in_play_stays_in_but_buys_no_more(night, bar):
    game = night(3, max_reentries=None, max_rebuys=None)
    entry = game.entries[0]
    bar(entry["player_id"])
    assert "barred" in game.refused("entries/re-enter", entry_id=entry["id"])
    game.bust(entry["id"])
    assert "barred" in game.refused("rebuys", entry_id=entry["id"])


def test_a_ticket_does_not_get_them_in(night, bar, look_up):
    main, satellite = night(), night(2, seat_minor=20_000)
    satellite.do("registration/close")
    loser, winner = satellite.entries
    satellite.bust(loser["id"])
    code = satellite.do("cage/pay", entry_id=winner["id"])["ticket"]
    bar(winner["player_id"])
    assert "barred" in main.refused("entries", ticket=code)
    assert "data-primary" not in look_up(main, code, scanned="true").text


def test_only_a_director_overrules_it_and_sees_it_before_any_other_rule(night, zed):
    game = night(2)
    game.do("registration/close")
    assert "barred" in game.refused("entries", player_id=zed)
    sale = {"player_id": zed, "overrule": True, "reason": "The owner agreed"}
    game.by(Api.by_link("cashier")).refused("entries", 403, **sale)
    game.do("entries", **sale)
    assert game.logged("players_entered")[-1]["reason"] == "The owner agreed"


def test_the_desk_warns_and_picks_neither_them_nor_a_new_namesake(night, zed, look_up):
    game = night()
    for typed, more in (("Zed Quill", {}), ("00123", {"scanned": "true"})):
        page = look_up(game, typed, **more).text
        assert ("Do not sell" in page, REASON in page, "picked" in page) == (True, True, False)
    assert "A barred player has this name" in look_up(game, "Zed Quill").text
    assert "barred player" in game.enter("Zed Quill", new_player=True)["warnings"][0]


def test_a_roster_leaves_them_out_and_says_so(api, night, zed, director):
    game = night()
    roster = "name,email\nAda Ashby,\nZed Quill,zed@example.com\nZed Quill,z2@example.com"
    preview = api.post(f"{game.path}/entries/import/preview", roster.encode())["players"]
    assert [each["verdict"] for each in preview] == ["new", "barred", "like_barred"]
    assert "Left out" in director.post(f"/t/{game.slug}/players/import", {"text": roster}).text
    assert "2 were left out" in api.post(f"{game.path}/entries/import", roster.encode())["message"]
    assert [each["name"] for each in game.entries] == ["Ada Ashby"]


def test_a_phone_is_told_nothing_and_the_desk_is(night, zed, director):
    game, phone = night(self_registration=True), Client()
    answer = phone.post(f"/t/{game.slug}/join", {"name": "Zed Quill"}, follow=True)
    assert (answer.status_code, "Zed Quill" in answer.text) == (200, True)
    assert "barred" not in answer.text.lower()
    assert REASON in director.get(f"/t/{game.slug}/desk").text
    for action in ("sign-ups/confirm", "sign-ups/to-the-back"):
        assert REASON in game.refused(action, sign_up_id=game.items("sign-ups")[0]["id"])
    game.do("entries", player_id=zed, overrule=True, reason="Once")
    for page in (
        f"/t/{game.slug}/",
        f"/t/{game.slug}/me",
        f"/players/{zed}",
        f"/api/v1{game.path}",
    ):
        assert REASON not in phone.get(page, follow=True).text


def test_it_lasts_to_the_end_of_its_last_day_where_the_event_is(time, api, night, member, bar):
    game, zed = night(time_zone="America/Los_Angeles"), member("Zed Quill")
    api.post(f"/players/{zed}/bar", {"reason": REASON, "until": "2026-03-05"}, 422)
    bar(zed, until="2026-03-06")
    time.shift(timedelta(hours=11))  # 11 pm there
    assert "until 6 Mar 2026" in game.refused("entries", player_id=zed)
    time.shift(timedelta(hours=1))
    assert game.do("entries", player_id=zed)["entries"] == 1


def test_a_director_of_the_house_bars_lists_and_lifts(api, night, member, director, browser_of):
    zed, _ada = member("Zed Quill"), member("Ada Ashby")
    address, scope = f"/directory/{zed}/bar", night().slug
    for role, only in (("cashier", ""), ("director", scope)):
        other = browser_of(role, only)
        assert other.post(address, {"reason": REASON}).status_code == 403
        assert other.post(f"{address}/lift").status_code == 403
        Api.by_link(role, only).post(f"/players/{zed}/bar", {"reason": REASON}, 403)
    Api.by_link("floor").get("/players/barred", 403)
    assert REASON in director.post(address, {"reason": REASON, "until": "soon"}).text
    assert "Lift the bar" in director.post(address, {"reason": REASON}, follow=True).text
    listed = director.get("/directory?barred").text
    assert ("Zed Quill" in listed, "Ada Ashby" in listed) == (True, False)
    assert [(b["name"], b["reason"]) for b in api.get("/players/barred")["items"]] == [
        ("Zed Quill", REASON)
    ]
    added = director.post("/directory/new", {"name": "zed quill"}, follow=True)
    assert "Check that this is somebody else" in added.text
    director.post(f"{address}/lift")
    assert api.get("/players/barred")["count"] == 0


def test_merging_keeps_a_bar_and_erasing_ends_it(api, night, member, zed):
    kept = member("Zedekiah Quill")
    assert REASON in api.get(f"/players/{kept}/merge?duplicate_id={zed}")["warnings"][0]
    api.post(f"/players/{kept}/merge", {"duplicate_id": zed})
    assert "barred" in night().refused("entries", card="123")
    assert "Erasing ends the bar" in api.get(f"/players/{kept}/erase")["warnings"][0]
    api.post(f"/players/{kept}/erase")
    assert not Bar.objects.exists()
    assert REASON not in str(list(StoredAnswer.objects.values("answer")))
    assert api.get("/players?card=123")["count"] == 0


def test_a_head_count_is_no_way_round_a_bar(night, zed):
    game = night(room_code=True)
    entry = game.do("head-count/entries", count=2)["id"]
    assert REASON in game.refused("entries/names", names={entry: "zed quill"})
    assert REASON in game.refused("entries/names", player_ids={entry: zed})
    phone = in_the_room(game).post(f"/t/{game.slug}/who", {"name": "Zed Quill"}).text
    assert "Ask the host" in phone
    assert REASON not in phone
    assert [each["name"] for each in game.entries] == ["Player 1", "Player 2"]
