"""Twelve entries of 10,000 chips buy three seats, each won at 40,000."""

import pytest

from tests.support.api import Api
from tests.tournaments.busts.test_bounties import finalise

TERMS = {"seat_minor": 40_000, "target_chips": 40_000, "max_reentries": 1, "max_rebuys": 1}


@pytest.fixture
def game(night):
    game = night(12, **TERMS)
    game.do("clock/start")
    return game


def results(game):
    return {e["id"]: (e["place"], e["prize_minor"]) for e in game.entries if e["prize_minor"]}


def test_a_seat_is_won_at_once_and_the_last_go_to_survivors(game):
    first, second, third, *rest = game.ids
    game.bust(*rest[:5])
    won = game.do("qualify", entry_id=first, chips=45_000)
    assert (won["place"], won["chips_in_play"], won["players_left"]) == (1, 75_000, 6)
    assert game.do("cage/pay", entry_id=first)["ticket"]
    game.do("registration/close")
    assert game.bust(rest[5])["finishes"][0]["place"] == 7
    state = game.do("qualify", entry_id=second, chips=41_000)
    assert state["milestone"] == {"target_chips": 40_000, "seats_won": 2, "can_be_reached": False}
    game.bust(*rest[6:8])
    assert game.state["bubble"]
    assert "every seat is won" in game.bust(rest[8])["also"][0]
    assert results(game) == {first: (1, 40_000), second: (2, 40_000), third: (3, 40_000)}
    assert sorted(game.places.values()) == list(range(1, 13))
    finalise(game)


def test_those_left_when_the_seats_run_out_share_the_cash(night, client):
    game = night(5, seat_minor=20_000, target_chips=15_000)
    a, b, c, d, e = game.ids
    game.bust(e)
    game.do("qualify", entry_id=d, chips=15_000)
    game.do("qualify", entry_id=c, chips=15_000)
    assert "only 2 seats" in game.refused("qualify", entry_id=a, chips=15_000)
    assert game.do("registration/close")["status"] == "finished"
    assert results(game) == {d: (1, 20_000), c: (2, 20_000), a: (3, 5000), b: (3, 5000)}
    page = client.get(f"/t/{game.slug}/results")
    assert [line.entry.pk for line, _by in page.context["rows"]] == [d, c, a, b, e]
    assert "2 players win a seat" in client.get(f"/t/{game.slug}/display").text
    finalise(game)


def test_a_count_must_reach_the_target_and_be_possible(game, night):
    entry = game.ids[0]
    assert "takes 40,000" in game.refused("qualify", entry_id=entry, chips=39_999)
    assert "120,000 chips are in play" in game.refused("qualify", entry_id=entry, chips=120_000)
    game.by(Api.by_link("cashier")).refused("qualify", 403, entry_id=entry, chips=40_000)
    game.do("qualify", entry_id=entry, chips=40_000)
    game.refused("qualify", entry_id=entry, chips=40_000)
    plain = night(3)
    assert "not a milestone" in plain.refused("qualify", entry_id=plain.ids[0], chips=20_000)
    assert "seat value" in plain.refused("settings", 422, target_chips=20_000)


def test_a_winner_cannot_play_on_or_lose_the_seat_in_passing(game):
    entry, other, *_rest = game.ids
    game.do("qualify", entry_id=entry, chips=40_000)
    for action, more in [
        ("rebuys", {}),
        ("entries/re-enter", {}),
        ("busts/reorder", {"place": 12}),
        ("busts/credit", {"eliminated_by": [other]}),
    ]:
        assert "won a seat" in game.refused(action, entry_id=entry, **more)
    assert "cannot be taken away" in game.refused("settings", target_chips=None)
    assert "only 0 seats" in game.refused("settings", seat_minor=200_000)


@pytest.mark.parametrize("how", ["undo", "reinstate"])
def test_a_seat_given_to_the_wrong_player_is_taken_back_with_its_ticket(game, how):
    wrong, right, *rest = game.ids
    game.do("registration/close")
    won = game.do("qualify", entry_id=wrong, chips=42_000)
    game.do("cage/pay", entry_id=wrong)
    game.bust(rest[0])
    game.undo(won, play_resumed=True) if how == "undo" else game.do(
        "busts/reinstate", entry_id=wrong
    )
    assert (game.state["chips_in_play"], game.places) == (120_000, {rest[0]: 12})
    assert "No longer valid" in game.logged("tickets_corrected")[0]["description"]
    game.do("qualify", entry_id=right, chips=42_000)
    game.bust(rest[1], place=12)
    assert game.places == {right: 1, rest[0]: 11, rest[1]: 12}
