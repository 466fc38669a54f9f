"""Forced bets and the button. Rule numbers are the TDA's, 2026."""

from random import Random

import pytest

from engine.hand import deal
from engine.positions import (
    Positions,
    clockwise,
    first_positions,
    next_positions,
    position_names,
)
from engine.refusal import Invalid, Refused
from engine.rotation import Game, Rotation, Switch
from engine.setup import Setup
from engine.stakes import Betting, HouseRules, Stakes
from engine.state import Did, Phase
from tests.engine.felt import BOARD, DEEP, check_down, offer, play, stacks, table, then


def posted(hand, seat):
    return [(step.did, step.chips) for step in hand.log if step.seat == seat]


class TestForcedBets:
    def test_a_short_big_blind_does_not_lower_the_price(self):  # WSOP live-action rule 154; a fault
        assert offer(play("500/1000", [DEEP, 600, DEEP])) == (3, 1000, (2000, DEEP))

    def test_the_big_blind_has_an_option(self):  # WSOP live-action rule 156
        assert offer(play("50/100", 3, "p3 cc, p1 cc")) == (2, 0, (200, DEEP))

    def test_the_blind_is_paid_before_the_ante(self):  # TDA RP-11
        hand = play("500/1000", [DEEP, 1100, DEEP], bb_ante=1000)
        assert posted(hand, 2) == [(Did.BIG_BLIND, 1000), (Did.ANTE, 100)]

    @pytest.mark.parametrize(("ante_first", "collects"), [(False, 3500), (True, 2500)])
    def test_which_decides_what_a_short_big_blind_wins(
        self, ante_first, collects
    ):  # RP-11; a fault
        rules = HouseRules(ante_first=ante_first)
        hand = play("500/1000", [DEEP, 1500, DEEP], "", "KsKh AsAh QsQh", bb_ante=1000, rules=rules)
        assert check_down(hand).stacks[2] == collects

    def test_any_stack_can_win_the_whole_big_blind_ante(self):  # TDA RP-11
        hand = play("4000/8000", [DEEP, DEEP, 1000], "", "KsKh QsQh AsAh", bb_ante=8000)
        assert check_down(hand).stacks[3] == 11000

    def test_a_big_blind_all_in_for_the_ante_alone_wins_only_that(self):
        rules = HouseRules(ante_first=True)
        hand = play("500/1000", [DEEP, 700, DEEP], "", "KsKh AsAh QsQh", bb_ante=1000, rules=rules)
        assert stacks(check_down(hand)) == [DEEP + 1000, 700, DEEP - 1000]

    def test_a_player_short_of_the_ante_is_dealt_in(self):  # a fault from the field
        hand = play("10/20", [100, 100, 19], "", "KsKh QsQh AsAh", ante=20)
        assert hand.turn == 1
        assert check_down(hand).stacks[3] == 57

    def test_everybody_antes_before_the_blinds(self):
        hand = play("50/100", [DEEP, 60, DEEP], ante=25)
        assert posted(hand, 2) == [(Did.ANTE, 25), (Did.BIG_BLIND, 35)]

    def test_a_walk_wins_the_small_blind_and_keeps_the_ante(self):
        assert stacks(play("50/100", [1000] * 3, "p3 f, p1 f", bb_ante=100)) == [950, 1050, 1000]

    def test_blinds_that_put_everyone_all_in_leave_only_the_board(self):
        hand = play("50/100", [80, 30], "", "AsAh KsKh")
        assert (hand.phase, hand.shown) == (Phase.DEALING, {1, 2})
        assert stacks(then(hand, BOARD)) == [110, 0]

    def test_a_small_blind_that_covers_the_all_in_big_blind_has_no_decision(self):
        hand = play("500/1000", [DEEP, 300, DEEP], "p3 f")
        assert (hand.turn, hand.stacks[1]) == (None, DEEP - 300)

    def test_heads_up_the_button_is_first_before_the_flop_and_last_after(self):  # rule 36-C
        hand = play("50/100", 2)
        assert (hand.setup.positions.button, offer(hand)[:2]) == (2, (2, 50))
        assert then(hand, "p2 cc, p1 cc, d db ??????").turn == 1

    def test_with_a_dead_button_the_order_is_the_same(self):  # rule 34
        setup = Setup(Stakes(50, 100), (1, 4, 6, 8), (DEEP,) * 4, Positions(3, 4, 6))
        hand = deal(setup)
        assert (hand.seats, hand.to_act) == ((4, 6, 8, 1), (8, 1, 4, 6))

    @pytest.mark.parametrize(
        ("make", "cause"),
        [
            (lambda: table("1/2", [100, 0, 100]), "Seat 2 has no chips"),
            (lambda: table("1/2", 11), "2 to 10 players, not 11"),
            (lambda: table("2/1", 3), "no less than the small blind"),
            (lambda: table("1/2", 3, ante=-1), "cannot be negative"),
            (lambda: table("1/2", 3, positions=Positions(3, 1, 5)), "Seat 5 must be dealt in"),
            (lambda: table("1/2", 3, positions=Positions(3, 1, 1)), "both blinds"),
            (lambda: Setup(Stakes(1, 2), (1, 1), (5, 5), Positions(1, None, 1)), "their own"),
            (lambda: Setup(Stakes(1, 2), (0, 1), (5, 5), Positions(0, 0, 1)), "from 1 to 10"),
            (lambda: HouseRules(smallest_chip=0), "at least 1"),
        ],
    )
    def test_a_set_up_that_cannot_be_played_says_why(self, make, cause):
        with pytest.raises(Invalid, match=cause):
            make()


class TestButton:
    def test_it_moves_on_one_player(self):  # rule 34
        assert next_positions(Positions(9, 2, 5), {2, 5, 7, 9}, 9) == Positions(2, 5, 7)

    def test_nobody_skips_the_big_blind(self):  # rule 34; a fault from the field
        after = next_positions(Positions(1, 2, 3), {1, 2, 4, 5}, 9)
        assert after == Positions(button=2, small_blind=None, big_blind=4)
        assert next_positions(after, {1, 2, 4, 5}, 9) == Positions(3, 4, 5)

    def test_a_dead_button_closes_up_so_that_arrivals_play(self):  # TDA rule 36-B
        after = next_positions(Positions(9, 1, 4), {1, 2, 4, 5, 9}, 9, arrivals={1, 2})
        assert after == Positions(button=3, small_blind=4, big_blind=5, waiting=())

    def test_an_arrival_between_the_button_and_the_small_blind_waits_a_hand(self):  # rule 9-A
        seats = {1, 2, 4, 5, 9}
        after = next_positions(Positions(9, 1, 4), seats, 9, arrivals={2})
        assert after == Positions(1, 4, 5, waiting=(2,))
        assert next_positions(after, seats, 9) == Positions(4, 5, 9)

    def test_a_new_player_may_land_in_either_blind(self):  # rule 11-A
        after = next_positions(Positions(1, 2, 3), {1, 2, 3, 4, 7}, 9, arrivals={3, 4})
        assert after == Positions(2, 3, 4)

    def test_a_balanced_player_in_the_busted_big_blinds_chair_posts_it_alone(self):  # rule 12-A
        seats = {1, 2, 3, 4}
        after = next_positions(Positions(1, 2, 3), seats, 9, arrivals={3}, balanced={3})
        assert after == Positions(2, None, 3)
        assert next_positions(after, seats, 9) == Positions(2, 3, 4)

    @pytest.mark.parametrize(("out", "button", "big_blind"), [(1, 3, 2), (2, 3, 1), (3, 2, 1)])
    def test_going_heads_up_nobody_pays_two_big_blinds(self, out, button, big_blind):
        # TDA rule 36-C; the first case is a fault from the field
        after = next_positions(Positions(1, 2, 3), {1, 2, 3} - {out}, 9)
        assert after == Positions(button, button, big_blind)

    @pytest.mark.parametrize(("seat", "after"), [(7, Positions(1, 5, 7)), (3, Positions(3, 5, 1))])
    def test_a_third_player_ends_heads_up_play_at_once(self, seat, after):  # rule 36-B
        assert next_positions(Positions(1, 1, 5), {1, 5, seat}, 9, arrivals={seat}) == after

    def test_one_player_is_no_game(self):
        with pytest.raises(Refused, match="at least two players"):
            next_positions(Positions(1, 2, 3), {2}, 9)

    @pytest.mark.parametrize("seed", range(40))
    def test_through_any_busts_and_arrivals_the_big_blind_visits_each_player_in_turn(self, seed):
        rng = Random(seed)
        size = rng.randint(3, 10)
        chairs = range(1, size + 1)
        seats = set(rng.sample(chairs, rng.randint(2, size)))
        last = first_positions(seats, rng.choice(sorted(seats)))
        for _ in range(200):
            stay = {seat for seat in seats if seat in last.waiting or rng.random() > 0.15}
            arrivals = {seat for seat in chairs if seat not in stay and rng.random() < 0.2}
            if len(stay | arrivals) < 2:
                continue
            seats = stay | arrivals
            now = next_positions(last, seats, size, arrivals)
            playing = clockwise(seats - set(now.waiting), now.button)
            assert now.big_blind == clockwise(seats, last.big_blind)[0]
            assert set(now.waiting) <= arrivals
            if len(seats) == 2:
                assert playing == [now.big_blind, now.small_blind]
            else:
                blinds = [seat for seat in (now.small_blind, now.big_blind) if seat]
                assert len(playing) >= 3
                assert playing[: len(blinds)] == blinds
            last = now


@pytest.mark.parametrize(
    "names",
    [
        "BB BTN",
        "SB BB BTN",
        "SB BB UTG BTN",
        "SB BB UTG CO BTN",
        "SB BB UTG HJ CO BTN",
        "SB BB UTG LJ HJ CO BTN",
        "SB BB UTG UTG+1 LJ HJ CO BTN",
        "SB BB UTG UTG+1 MP LJ HJ CO BTN",
        "SB BB UTG UTG+1 UTG+2 MP LJ HJ CO BTN",
    ],
)
def test_positions_have_names(names):
    seats = range(1, len(names.split()) + 1)
    assert " ".join(position_names(seats, first_positions(seats, seats[-1])).values()) == names


def test_nobody_is_named_for_a_dead_button_or_small_blind():
    assert position_names([4, 5, 6, 1], Positions(2, None, 4)) == {
        4: "BB",
        5: "UTG",
        6: "HJ",
        1: "CO",
    }


class TestMixedGames:
    GAMES = (Game(Betting.FIXED_LIMIT, blinds_times=2), Game(Betting.NO_LIMIT))

    def games_dealt(self, rotation, players_in_each):
        spell, dealt = None, ""
        for players in players_in_each:
            spell = rotation.next_spell(spell, players)
            dealt += "FN"[spell.game]
        return dealt

    def test_by_hands(self):
        rotation = Rotation(self.GAMES, Switch.HANDS, hands=3)
        assert self.games_dealt(rotation, [9] * 8) == "FFFNNNFF"

    def test_an_orbit_is_counted_when_it_begins(self):
        hands = (4, 4, 3, 3, 3, 2, 2, 2, 2, 2)
        assert self.games_dealt(Rotation(self.GAMES, Switch.ORBIT), hands) == "FFFFNNNFFN"

    def test_each_game_has_its_own_stakes(self):
        limit, no_limit = (game.stakes(Stakes(100, 200, 200)) for game in self.GAMES)
        assert limit == Stakes(200, 400, 200, betting=Betting.FIXED_LIMIT)
        assert no_limit == Stakes(100, 200, 200)
