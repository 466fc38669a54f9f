"""Signing up by phone, the cap, and the queue of alternates."""

from django.test import Client
from django.urls import reverse

from tests.support.api import Api


def by_phone(game, phone=None, **form):
    phone = phone or Client()
    assert phone.post(reverse("join", args=[game.slug]), form).status_code == 302
    return phone


def queue(game):
    return [(each["name"], each["position"], each["called"]) for each in game.items("sign-ups")]


def sign_ups(game):
    return [each["id"] for each in game.items("sign-ups")]


def test_a_sign_up_pays_nothing_until_the_desk_confirms_it(night):
    game = night(2, self_registration=True, max_players=3)
    for name in ("Cleo", "Cleo", "Dov"):  # the second is a double tap
        by_phone(game, name=name, secret=name * 6)
    by_phone(game, by_phone(game, name="Esme"), answer="out")
    assert queue(game) == [("Dov", 1, False), ("Cleo", None, False)]
    assert (game.state["free_seats"], game.state["prize_pool_minor"]) == (1, 20_000)

    dov, cleo = sign_ups(game)
    game.by(Api.by_link("floor")).refused("sign-ups/confirm", 403, sign_up_id=dov)
    queued = game.do("sign-ups/confirm", sign_up_id=dov)
    assert (queued["position"], queued["alternates"], queued["prize_pool_minor"]) == (1, 1, 20_000)
    sold = game.do("sign-ups/confirm", sign_up_id=cleo, method="card")
    assert (sold["player_name"], sold["table"], sold["free_seats"]) == ("Cleo", 1, 0)
    assert "no longer waiting" in game.refused("sign-ups/confirm", sign_up_id=cleo)
    game.undo(queued)
    game.undo(sold)
    assert queue(game) == [("Dov", 1, False), ("Cleo", None, False)]


def test_signing_up_by_phone_is_off_unless_the_director_turns_it_on(night):
    game = night()
    refusal = Client().post(reverse("join", args=[game.slug]), {"name": "Ada"})
    assert (refusal.status_code, queue(game)) == (422, [])
    assert "Ask at the desk" in refusal.text


def test_a_bust_calls_the_first_alternate_and_nobody_jumps_the_queue(night):
    game = night(3, max_players=3, max_reentries=1, max_rebuys=1)
    ada = game.ids[0]
    assert "full at 3 players" in game.refused("entries", name="Dov")
    dov, esme, finn = (game.do("alternates", name=name)["id"] for name in ("Dov", "Esme", "Finn"))
    assert "on the list already" in game.refused("alternates", name="DOV")
    assert "Ada Ashby is already in" in game.refused("alternates", name="ada ashby")
    assert "full at 3 players" in game.refused("sign-ups/confirm", sign_up_id=dov)

    game.bust(ada)
    assert queue(game) == [("Dov", 1, True), ("Esme", 2, False), ("Finn", 3, False)]
    taken = "An alternate is waiting for that seat."
    assert game.refused("entries", name="Greta") == taken
    assert game.refused("entries/re-enter", entry_id=ada) == taken
    assert game.refused("sign-ups/confirm", sign_up_id=esme) == taken
    assert game.do("sign-ups/to-the-back", sign_up_id=dov)["position"] == 3
    removed = game.do("sign-ups/remove", sign_up_id=finn)
    seated = game.do("sign-ups/confirm", sign_up_id=esme)
    assert (seated["chips_in_play"], seated["alternates"]) == (40_000, 1)
    assert "their seat has gone" in game.refused("rebuys", entry_id=ada)
    game.undo(removed)
    game.undo(seated)
    assert queue(game) == [("Esme", 1, True), ("Finn", 2, False), ("Dov", 3, False)]


def test_only_those_who_joined_the_queue_in_time_are_seated_after_the_close(night):
    game = night(3, draw=False, max_players=3, self_registration=True)
    game.do("alternates", name="Dov")
    by_phone(game, name="Esme")
    dov, esme = sign_ups(game)
    game.do("registration/close")
    assert game.refused("alternates", name="Finn") == "Registration is closed."
    for action in ("sign-ups/confirm", "sign-ups/to-the-back"):
        assert game.refused(action, sign_up_id=esme) == "Registration is closed."
    game.bust(game.ids[0])
    assert game.do("sign-ups/confirm", sign_up_id=dov)["prize_pool_minor"] == 40_000


def test_a_player_who_is_sold_an_entry_another_way_leaves_the_list(night):
    game = night(3, draw=False, max_players=4, max_reentries=1, self_registration=True)
    ada = game.entries[0]
    game.do("alternates", name="Dov")
    game.bust(ada["id"])
    game.do("alternates", player_id=ada["player_id"])
    by_phone(game, name="Esme", email="esme@example.com")
    game.enter("dov")
    again = game.do("entries/re-enter", entry_id=ada["id"])
    game.enter("Esme", email="another@example.com", overrule=True, reason="A tenth chair")
    assert queue(game) == [("Esme", 1, False)]
    game.undo(again)
    assert queue(game) == [("Ada Ashby", 1, False), ("Esme", 2, False)]


def test_an_alternate_with_a_long_name_and_nickname_goes_by_the_name(night):
    game = night(2, max_players=2)
    player = game.api.post("/players", {"name": "A" * 100, "nickname": "B" * 100})
    game.do("alternates", player_id=player["id"])
    assert game.items("sign-ups")[0]["name"] == "A" * 100
