"""Rebuys from a player's own phone, at a dealt table."""

from datetime import timedelta

import pytest

from tests.support.api import level
from tests.support.tables import Phone, work
from tests.tournaments.play.test_dealt import is_over, play_until, table_of

TERMS = {"max_rebuys": 2, "double_rebuys": True, "rebuy_minor": 6000, "bounty_minor": 1000}


def account(phone):
    return phone.api.get(f"{phone.game.path}/seat/account")


@pytest.fixture
def knockout(dealt, time):
    """Two players go all in until one is out."""

    def play(closed=False, **terms):
        game, phones = dealt(2, **TERMS | terms)
        if closed:
            game.do("registration/close")
        (seat,) = play_until(game, phones, time, lambda table: len(table["seats"]) == 1)["seats"]
        return game, *sorted(phones, key=lambda phone: phone.id != seat["entry_id"])

    return play


def test_the_table_waits_and_a_rebuy_is_charged_and_dealt_the_next_hand(knockout):
    game, winner, loser = knockout()
    waiting = table_of(game)
    assert "to rebuy" in waiting["notice"]
    assert [account(phone)["rebuys_on_offer"] for phone in (winner, loser)] == [0, 2]
    assert "No rebuy is on offer" in winner.post("rebuy", 409)["detail"]
    Phone(game, game.entry(loser.id)).post("rebuy", 403)
    for _tap in range(2):
        own = loser.post("rebuy", key="once", count=2)
    assert (own["balance_minor"], own["bounty_minor"], own["rebuys_on_offer"]) == (-14_000, 2000, 0)
    assert (account(winner)["balance_minor"], game.state["prize_pool_minor"]) == (1000, 32_000)
    work()
    table = table_of(game)
    assert (table["hand_number"], len(table["hand"]["players"])) == (waiting["hand_number"] + 1, 2)
    assert "rebuy limit of 2" in loser.post("rebuy", 409)["detail"]
    game.api.check(game.slug)


@pytest.mark.parametrize("declines", [True, False])
def test_the_wait_ends_with_a_no_or_after_twenty_seconds_but_the_offer_stays(
    knockout, time, declines
):
    game, _winner, loser = knockout()
    if declines:
        loser.post("rebuy", count=0)
    else:
        time.shift(timedelta(seconds=20))
    work()
    assert "Waiting for players" in table_of(game)["notice"]
    assert loser.post("rebuy")["balance_minor"] == -7000


def test_no_rebuy_is_offered_that_a_disqualification_would_refuse(night):
    game = night(3, dealt=True, max_reentries=1, **TERMS)
    first = game.ids[0]
    game.do("penalties", entry_id=first, kind="disqualification", reason="Abuse")
    again = game.do("entries/re-enter", entry_id=first, overrule=True, reason="A last chance")["id"]
    game.bust(again)
    assert account(Phone(game, game.entry(again)))["rebuys_on_offer"] == 0


def test_the_last_player_out_can_still_rebuy_while_the_table_waits(knockout, time):
    game, _winner, loser = knockout(closed=True, levels=[level(100, ends_rebuys=True), level(200)])
    assert game.state["status"] == "finished"
    time.shift(timedelta(seconds=21))
    loser.post("rebuy", 409)
    time.shift(timedelta(seconds=-2))
    loser.post("rebuy")
    assert (game.state["status"], game.clock[2], game.places) == ("running", True, {})
    game.api.check(game.slug)


def test_a_player_who_has_lost_an_all_in_cannot_rebuy_ahead_of_the_bounty(dealt, time):
    game, phones = dealt(2, **TERMS)
    table = play_until(game, phones, time, is_over)
    (lost,) = (player["seat"] for player in table["hand"]["players"] if not player["stack"])
    loser, winner = sorted(phones, key=lambda phone: phone.state["seat"] != lost)
    assert "all in" in loser.post("rebuy", 409)["detail"]
    play_until(game, phones, time, lambda table: len(table["seats"]) == 1)
    assert account(winner)["bounties_minor"] == 1000


def test_a_mystery_bounty_is_drawn_by_itself_and_no_rebuy_is_offered_without_rebuys(knockout):
    game, winner, loser = knockout(closed=True, max_rebuys=0, bounty_kind="mystery")
    assert (len(game.logged("envelope_drawn")), account(winner)["bounties_minor"]) == (1, 2000)
    assert "rebuy" in loser.post("rebuy", 409)["detail"]
