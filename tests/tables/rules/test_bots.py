from random import Random

import pytest

from engine.actions import Call, Check, Fold, RaiseTo
from engine.visibility import seat_view
from tables.rules import bots
from tests.engine.felt import check_around, play, then


def decisions(hand):
    return {type(bots.decide(seat_view(hand, hand.turn), Random(seed))) for seed in range(30)}


@pytest.mark.parametrize(
    ("hole", "before", "does"),
    [
        ("AsAh", "", {RaiseTo}),
        ("7s2h", "", {Fold}),
        ("AsAh", "p3 cbr 5000", {Call}),
        ("Js8h", "p3 cbr 5000", {Fold}),
        ("7s2h", "p3 cc, p1 cc", {Check}),
    ],
)
def test_before_the_flop(hole, before, does):
    seat = play("50/100", [5000] * 3, before).turn
    holes = " ".join(hole if each == seat else "????" for each in (1, 2, 3))
    assert decisions(play("50/100", [5000] * 3, before, holes)) == does


def test_it_makes_no_raise_that_nobody_could_call():
    assert decisions(play("50/100", [5000, 900], "p2 cbr 900", "AsAh ????")) == {Call}


def test_a_short_stack_moves_all_in():
    hand = play("50/100", [5000, 5000, 900], holes="???? ???? AsQs")
    assert bots.decide(seat_view(hand, 3), Random(1)) == RaiseTo(3, 900)


@pytest.mark.parametrize(
    ("hole", "bet", "does"),
    [
        ("KhKd", 200, {RaiseTo, Call}),
        ("As3s", 100, {Call}),
        ("As3s", 4000, {Fold}),
        ("4d3d", 200, {Fold}),
    ],
)
def test_facing_a_bet_on_the_flop(hole, bet, does):
    hand = check_around(play("50/100", [5000] * 2, holes=f"???? {hole}"))
    assert decisions(then(hand, f"d db Ks9s7h, p1 cbr {bet}")) == does
