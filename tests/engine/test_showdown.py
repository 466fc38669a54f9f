"""Showing, pots and busts. Rules are the TDA's, 2026; IA is its Illustration Addendum."""

import pytest

from engine import pots, showdown
from engine.refusal import Refused
from engine.stakes import HOME_GAME, WSOP, HouseRules
from engine.state import Bust, Did, Phase
from tests.engine.felt import BOARD, DEEP, check_around, check_down, play, stacks, then

BEST_FIRST = "AsAh KsKh QsQh 5s5h"
TO_THE_RIVER = "d db 2c7d8h, d db Js"


def paid(hand):
    return [(pot.chips, winners) for pot, winners, _shares in hand.result.payouts]


def on_the_river(players, actions=""):
    hand = check_down(play("50/100", players, "", BEST_FIRST[: 5 * players]), TO_THE_RIVER)
    return then(hand, f"d db 3s, {actions}")


class TestAllIn:
    def test_both_hands_are_shown_before_the_river(self):  # TDA illustration of rule 17, example 1
        hand = check_down(play("50/100", [1000, DEEP], "", "AsAh KsKh"), "d db 2c7d8h")
        hand = then(hand, "d db Js, p1 cbr 900, p2 cc, d db 3s")
        assert [step.did for step in hand.log[-3:]] == [Did.SHOW, Did.SHOW, Did.BOARD]

    def test_nothing_is_shown_while_two_can_still_bet(self):
        # TDA illustration of rule 17, example 2
        hand = play("50/100", [500, 2000, DEEP], "p3 cc, p1 cbr 500", BEST_FIRST[:14])
        hand = then(check_down(hand, "d db 2c7d8h"), "d db Js, p2 cbr 1500")
        assert not hand.shown
        with pytest.raises(Refused, match="until the betting is over"):
            then(hand, "p1 sm -")
        hand = then(hand, "p3 cc")
        assert hand.shown == {1, 2, 3}
        assert paid(then(hand, "d db 3s")) == [(3000, (2,)), (1500, (1,))]

    def test_all_show_after_the_river_and_the_side_pot_is_paid_first(self):
        # TDA illustration of rule 17, example 3
        hand = play("50/100", [700, DEEP, DEEP], "p3 cc, p1 cbr 700", BEST_FIRST[:14])
        hand = then(check_down(hand, "d db 2c7d8h"), "d db Js, p2 cbr 1000, p3 cc, d db 3s, p2 cc")
        assert not hand.shown
        hand = then(hand, "p3 cc")
        assert hand.shown == {1, 2, 3}
        assert paid(hand) == [(2000, (2,)), (2100, (1,))]

    def test_nobody_may_muck(self):  # rule 17
        hand = play("50/100", [500, DEEP], f"p2 cbr 500, p1 cc, {BOARD}")
        with pytest.raises(Refused, match="nobody may muck"):
            then(hand, "p2 sm")

    def test_an_all_in_bet_that_wins_uncalled_is_not_shown(self):
        hand = play("50/100", [500, 500], "p2 cbr 500, p1 f", "AsAh KsKh")
        assert (stacks(hand), hand.shown) == ([400, 600], set())


class TestOrder:
    def test_after_a_checked_river_the_first_seat_shows_first(self):  # TDA rule 18
        hand = check_down(play("50/100", 3), "d db 2c7d8h")
        hand = then(hand, "d db Js, p1 cc, p2 cc, p3 cbr 100, p1 cc, p2 cc, d db 3s")
        assert showdown.still_to_show(check_around(hand)) == (1, 2, 3)

    def test_the_last_river_raiser_shows_first(self):  # TDA rule 18
        hand = on_the_river(4, "p1 cbr 1000, p2 cc, p3 cbr 5000, p4 cc, p1 cc, p2 cc")
        assert showdown.still_to_show(hand) == (3, 4, 1, 2)
        assert showdown.still_to_show(then(hand, "p2 sm -, p4 sm")) == (3, 1)

    def test_if_all_others_muck_the_last_hand_wins_unseen(self):  # rule 18
        hand = then(check_around(on_the_river(3)), "p1 sm, p2 sm")
        assert (paid(hand), hand.shown) == ([(300, (3,))], set())

    def test_a_winner_that_was_mucked_wins_nothing(self):  # rules 13 and 14
        assert paid(then(check_around(on_the_river(3)), "p3 sm -, p1 sm, p2 sm -")) == [(300, (2,))]

    def test_once_shown_the_cards_speak(self):  # rule 13
        with pytest.raises(Refused, match="the cards speak"):
            then(check_around(on_the_river(3)), "p1 sm -, p1 sm")

    def test_both_cards_must_be_shown_even_to_play_the_board(self):  # rule 20
        hand = check_down(play("50/100", 2), "d db AsKsQs, d db Js, d db Ts")
        with pytest.raises(Refused, match="Both of seat 1's cards must be shown"):
            then(hand, "p1 sm 2c??")
        assert paid(then(hand, "p1 sm 2c2d, p2 sm 9s8s")) == [(200, (1, 2))]

    def test_anybody_may_show_once_the_hand_is_over(self):
        assert play("50/100", 2, "p2 f, p2 sm 7c2d, p1 sm AsAh").shown == {1, 2}


class TestPots:
    def test_an_all_in_players_winnings_do_not_vanish(self):  # rule 23; a fault from the field
        hand = play("5/10", [100, 1000, 1000], "p3 cbr 300", BEST_FIRST[:14])
        assert stacks(check_down(hand)) == [300, 1100, 700]

    def test_an_even_pot_splits_evenly(self):  # rule 21; a fault from the field
        hand = play("50/100", [10100] * 3, "p3 cbr 10100", "AsKh AhKd AdKs")
        assert stacks(check_down(hand)) == [10100] * 3

    def test_odd_chips_come_in_the_smallest_denomination(self):  # rule 21; a fault from the field
        rules = HouseRules(smallest_chip=25)
        hand = check_down(play("25/50", 3, "p3 cc, p1 f", "9s9h AhKd AdKs", rules=rules))
        assert then(hand, "p2 sm -, p3 sm -").result.payouts[0][1:] == ((2, 3), (75, 50))

    @pytest.mark.parametrize(
        ("chips", "ways", "shares"),
        [(1000, 3, (400, 300, 300)), (1100, 3, (400, 400, 300)), (1050, 3, (400, 350, 300))],
    )
    def test_odd_chips_go_one_each_from_the_buttons_left(self, chips, ways, shares):  # TDA rule 21
        assert pots.split(chips, ways, smallest_chip=100) == shares

    def test_each_pot_is_divided_by_itself(self):  # rule 23
        hand = play("1/2", [DEEP, DEEP, 5, 8, 8], "p3 cbr 5, p4 cbr 8", "AsKh AhKd 4s4h 5s5h 6s6h")
        hand = check_down(then(hand, "p5 cc, p1 cc, p2 cc"), "d db AcKc9d, d db Js, d db 2s")
        assert [payout.shares for payout in hand.result.payouts] == [(6, 6), (13, 12)]

    def test_folded_chips_fill_each_layer_that_they_reach(self):  # rule 23
        actions = "p3 cbr 500, p4 cc, p1 cc, p2 cbr 1000, p3 f, p4 cc"
        hand = play("50/100", [200, 1000, DEEP, DEEP], actions, BEST_FIRST)
        assert paid(then(hand, BOARD)) == [(1900, (2,)), (800, (1,))]

    def test_an_uncalled_bet_goes_back_before_the_board(self):  # rule 67
        hand = play("50/100", [300, 800, DEEP], "p3 cbr 5000, p1 cc, p2 cc")
        assert (hand.stacks[3], hand.pot) == (DEEP - 800, 1900)


class TestBusts:
    def test_the_knockout_goes_to_the_pot_that_held_the_last_chip(self):  # a fault from the field
        hand = play("50/100", [1000, 10000, 5000], "p3 cbr 5000", BEST_FIRST[:14])
        assert check_down(hand).result.busts == (Bust(3, 5000, by=(2,)),)

    def test_a_split_pot_shares_the_knockout(self):
        hand = play("50/100", [DEEP, DEEP, 500], "p3 cbr 500", "AsKh AhKd QsTh")
        assert check_down(hand).result.busts == (Bust(3, 500, by=(1, 2)),)

    def test_the_shorter_stack_goes_out_first_and_equal_stacks_tie(self):  # WSOP rule 126-b
        hand = play("50/100", [DEEP, 900, 400, 900], "p3 cbr 400, p4 cbr 900", BEST_FIRST)
        busts = check_down(hand).result.busts
        assert [(bust.seat, bust.stack) for bust in busts] == [(3, 400), (2, 900), (4, 900)]

    @pytest.mark.parametrize(
        ("more", "worst_first"),
        [
            ({"in_the_money": True}, [2, 3]),
            ({"in_the_money": True, "rules": WSOP}, [3, 2]),
            ({}, [3, 2]),
        ],
    )
    def test_in_the_money_stacks_count_after_the_ante(self, more, worst_first):  # TDA rule 22
        game = "1000/2000", [DEEP, 10000, 9000], "p3 cbr 9000", BEST_FIRST[:14]
        hand = check_down(play(*game, bb_ante=2000, **more))
        assert [bust.seat for bust in hand.result.busts] == worst_first


class TestRunningItTwice:
    def all_in_on_the_flop(self, rules=HOME_GAME):
        actions = "p3 cc, p1 f, p2 cc, d db 2c7d8h, p2 cbr 98, p3 cc"
        return play("1/2", [100] * 3, actions, "5s5h AsAh KsKh", rules=rules)

    def test_each_board_plays_for_half_and_the_first_has_the_odd_chip(self):
        hand = then(self.all_in_on_the_flop(), "# shuffleup run-it-twice, d db Js, d db 3s")
        assert hand.phase is Phase.DEALING
        hand = then(hand, "d db Kd, d db 4s")
        assert ["".join(board) for board in hand.boards] == ["2c7d8hJs3s", "2c7d8hKd4s"]
        assert paid(hand) == [(101, (2,)), (100, (3,))]
        assert not hand.result.busts

    def test_a_card_cannot_come_on_both_boards(self):
        with pytest.raises(Refused, match="Js appears twice"):
            then(self.all_in_on_the_flop(), "# shuffleup run-it-twice, d db Js, d db 3s, d db Js")

    @pytest.mark.parametrize(
        ("rules", "before", "cause"),
        [
            (WSOP, "", "does not allow"),
            (HOME_GAME, "d db Js", "only from the moment of an all-in"),
            (HOME_GAME, "# shuffleup run-it-twice", "already"),
        ],
    )
    def test_it_is_agreed_once_before_any_more_cards(self, rules, before, cause):
        with pytest.raises(Refused, match=cause):
            then(self.all_in_on_the_flop(rules), f"{before}, # shuffleup run-it-twice")
