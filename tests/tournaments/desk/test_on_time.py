from datetime import timedelta

from tests.support.api import Api
from tests.support.flights import Festival


def test_the_bonus_is_in_the_ledger_and_on_the_slip_and_goes_with_the_entry(night, director):
    game = night(2, on_time_chips=500)
    sold = game.enter("Cleo")
    assert (sold["bonus_chips"], sold["chips_in_play"]) == (500, 31_500)
    slip = director.get(f"/t/{game.slug}/receipts/{sold['receipt']}").text
    assert ("On-time bonus of 500" in slip, "10,500 starting chips" in slip) == (True, True)
    assert game.undo(sold)["chips_in_play"] == 21_000
    again = game.enter("Cleo")
    assert again["bonus_chips"] == 500
    assert game.do("entries/unregister", entry_id=again["id"])["chips_in_play"] == 21_000


def test_the_grace_runs_by_the_clock_and_the_cashier_has_the_last_word(time, night, director):
    game = night(2, on_time_chips=500, on_time_minutes=5)
    desk = game.by(Api.by_link("cashier"))
    assert desk.enter("Cleo", on_time=False)["bonus_chips"] == 0
    game.do("clock/start")
    time.shift(timedelta(minutes=4))
    game.do("clock/pause")
    time.shift(timedelta(minutes=30))
    assert game.get("on-time") == {"chips": 500, "on_offer": True, "grace_left_ms": 60_000}
    assert desk.enter("Dov")["bonus_chips"] == 500
    game.do("clock/start")
    time.shift(timedelta(minutes=1))
    assert "No longer on offer" in director.get(f"/t/{game.slug}/desk").text
    assert desk.enter("Esme")["bonus_chips"] == 0
    assert "includes 500 bonus chips" in desk.enter("Finn", on_time=True)["message"]


def test_a_re_entry_has_none(night):
    game = night(2, on_time_chips=500, max_reentries=None)
    assert "first entries" in game.refused("entries/re-enter", entry_id=game.ids[0], on_time=True)
    assert game.do("entries/re-enter", entry_id=game.ids[0])["bonus_chips"] == 0
    assert "no on-time bonus" in night().refused("entries", on_time=True)


def test_an_alternate_keeps_it_by_queueing_on_time_and_a_phone_does_not(night, client):
    game = night(3, on_time_chips=500, max_players=3, self_registration=True)
    early = game.do("alternates", name="Dov")["id"]
    client.post(f"/t/{game.slug}/join", {"name": "Esme"})
    game.do("clock/start")
    game.bust(*game.ids[:2])
    assert game.do("sign-ups/confirm", sign_up_id=early)["bonus_chips"] == 500
    by_phone = game.items("sign-ups")[0]["id"]
    assert game.do("sign-ups/confirm", sign_up_id=by_phone)["bonus_chips"] == 0


def test_a_dealt_stack_has_it(night):
    game = night(2, on_time_chips=500, dealt=True)
    assert [entry["chips"] for entry in game.entries] == [10_500, 10_500]


def test_each_starting_flight_goes_by_its_own_clock(night):
    first, second, day_two = Festival.create(night, 3, 0, on_time_chips=500)
    first.do("clock/start")
    out = first.entries[0]
    first.bust(out["id"])
    assert first.enter("Latecomer")["bonus_chips"] == 0
    assert second.enter(out["name"])["bonus_chips"] == 500
    assert day_two.get("on-time")["chips"] == 0
