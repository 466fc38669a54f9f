"""Rounds and milestones, with a slip and its correction at random steps, end as they truly did.

What is expected is worked out here, with none of the product's code.
"""

from fractions import Fraction
from random import Random

import pytest

from tables import time_and_random
from tests.support import slow_except
from tests.tournaments.busts.test_bounties import finalise

BUY_IN, STACK = 10_000, 10_000
PERCENTAGES = [40, 30, 18, 12]
SEEDS = slow_except(range(12), 0, 1)


@pytest.fixture
def rng(seed):
    with time_and_random.using(time_and_random.Sources(rng=Random(seed))):
        yield Random(seed)


def take_back(game, rng, answer, entry):
    if rng.random() < 0.5:
        game.undo(answer, play_resumed=True)
    else:
        game.do("busts/reinstate", entry_id=entry, overrule=True, reason="A mistake")


def results(game):
    return {entry["id"]: (entry["place"], entry["prize_minor"] or 0) for entry in game.entries}


def play_a_round(game, rng, is_final):
    """Returns the losers in the order that they went out."""
    tables = [rng.sample(game.at(table), size) for table, size in game.sizes.items()]
    for _winner, *losers in tables:
        for loser in losers[:-1]:
            game.bust(loser)
    last_hands = [(table[0], table[-1]) for table in tables if len(table) > 1]
    wronged, lucky = rng.choice(last_hands)
    mistake = game.bust(wronged)
    for _winner, loser in last_hands:
        if loser != lucky:
            game.bust(loser)
    if is_final or rng.random() < 0.5:  # the wrong player is paid, or drawn into the next round
        went_on = game.do("cage/pay", entry_id=lucky) if is_final else game.do("rounds/next")
        game.undo(went_on)
    game.undo(mistake) if is_final else take_back(game, rng, mistake, wronged)
    game.bust(lucky)
    return [loser for _winner, *losers in tables for loser in losers]


@pytest.mark.parametrize("seed", SEEDS)
def test_rounds_with_a_wrong_winner_in_each(night, seed, rng):
    terms = {"format": "heads_up"} if seed % 2 else {"format": "shootout", "seats_per_table": 3}
    game = night(players := rng.randrange(5, 14), **terms)
    game.do("payouts", mode="percentages", percentages=PERCENTAGES, unit_minor=1)
    game.do("registration/close")
    ladder = [players * BUY_IN * percent // 100 for percent in PERCENTAGES]
    true, left = {}, players
    while left > 1:
        is_final = left == sum(game.sizes.values()) and len(game.sizes) == 1
        losers = play_a_round(game, rng, is_final)
        for tied in [[loser] for loser in losers] if is_final else [losers]:
            left -= len(tied)
            share = Fraction(sum(ladder[left : left + len(tied)]), len(tied))
            true |= dict.fromkeys(tied, (left + 1, int(share)))
        if not is_final:
            game.do("rounds/next")
            assert game.state["chips_in_play"] == left * STACK
    (winner,) = results(game).keys() - true.keys()
    true[winner] = (1, players * BUY_IN - sum(prize for _place, prize in true.values()))
    assert results(game) == true
    finalise(game)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_milestone_with_seats_given_to_the_wrong_players(night, seed, rng):
    game = night(12, seat_minor=4 * BUY_IN, target_chips=4 * STACK)
    game.do("registration/close")
    playing, seats, true, chips = rng.sample(game.ids, 12), [], {}, 12 * STACK
    while len(playing) + len(seats) > 3:
        wrong, mistake = playing[0], None
        if len(seats) < 1 and len(playing) > 4 and rng.random() < 0.5:
            mistake = game.do("qualify", entry_id=wrong, chips=4 * STACK)
            if not game.logged("tickets_corrected"):
                game.do("cage/pay", entry_id=wrong)  # after that, their ticket is restored
        if not mistake and len(seats) < 2 and rng.random() < 0.3:
            chips -= (count := 4 * STACK + rng.randrange(5000))
            seats.append(playing.pop())
            game.do("qualify", entry_id=seats[-1], chips=count)
        else:
            true[playing[-1]] = (len(playing) + len(seats), 0)
            game.bust(playing.pop())
        if mistake:
            take_back(game, rng, mistake, wrong)
        assert game.state["chips_in_play"] == chips
    true |= {entry: (place, 4 * BUY_IN) for place, entry in enumerate(seats, 1)}
    assert results(game) == true | dict.fromkeys(playing, (len(seats) + 1, 4 * BUY_IN))
    finalise(game)
