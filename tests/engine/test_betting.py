"""Legal amounts and reopening. Rules are the TDA's, 2026; IA is its Illustration Addendum."""

import pytest

from engine.actions import Check
from engine.hand import act
from engine.positions import Positions
from engine.refusal import Refused
from engine.setup import Straddle
from engine.stakes import HOME_GAME, WSOP, HouseRules
from engine.state import Did, Phase
from tests.engine.felt import (
    DEEP,
    check_around,
    least_raise,
    offer,
    on_the_flop,
    play,
    stacks,
    then,
)


class TestRaiseSize:
    def test_a_raise_is_named_by_its_total(self):  # TDA rule 45-B
        hand = on_the_flop("100/200", 3, "p1 cbr 2000, p2 cbr 8000")
        assert offer(hand) == (3, 8000, (14000, DEEP))

    def test_the_last_full_raise_sets_the_next(self):  # TDA illustration of rule 45, example 1
        hand = on_the_flop("100/200", 4, "p1 cbr 600, p2 cbr 1600, p3 cbr 3600")
        assert least_raise(hand) == 5600

    def test_a_short_all_in_lifts_the_price_and_not_the_increment(self):
        # TDA illustration of rule 45, example 2
        assert least_raise(play("50/100", [DEEP, DEEP, 150, DEEP], "p3 cbr 150")) == 250

    def test_after_a_bet_of_300_and_a_raise_to_1000(self):  # TDA illustration of rule 45, example 3
        turn = then(check_around(on_the_flop("100/200", 3)), "d db ??")
        assert least_raise(then(turn, "p1 cbr 300, p2 cbr 1000")) == 1700

    def test_three_raises_before_the_flop(self):  # TDA illustration of rule 45, example 4-A
        assert least_raise(play("25/50", 6, "p3 cbr 125, p4 cbr 200, p5 cbr 500")) == 800

    def test_calls_change_nothing(self):  # TDA illustration of rule 45, example 4-B
        assert least_raise(play("25/50", 6, "p3 cbr 500, p4 cc, p5 cc")) == 950

    def test_a_short_all_in_over_a_bet(self):  # WSOP live-action rule 176
        hand = on_the_flop("25/50", [DEEP, 140, DEEP], "p1 cbr 100, p2 cbr 140")
        assert least_raise(hand) == 240

    @pytest.mark.parametrize(("bet", "least"), [(5, 10), (8, 16)])
    def test_a_raise_at_least_doubles_an_opening_bet(self, bet, least):  # rule 45-A
        assert least_raise(on_the_flop("1/2", 2, f"p1 cbr {bet}")) == least

    def test_minimum_raises_count_no_chip_twice(self):  # rule 45-A; a fault from the field
        hand, totals = play("10/25", 3), []
        for _ in range(3):
            totals.append(least_raise(hand))
            hand = then(hand, f"p{hand.turn} cbr {totals[-1]}")
        assert totals == [50, 75, 100]

    @pytest.mark.parametrize(
        ("bet", "least"),
        # TDA rules 45-A, 47 and 63: what a raise is made up to
        [(1000, 2000), (1400, 2800), (325, 650)],
    )
    def test_less_than_a_full_raise_is_refused(self, bet, least):  # rule 45-A
        hand = on_the_flop("25/50", 3, f"p1 cbr {bet}")
        with pytest.raises(Refused, match=f"^The minimum raise is to {least}.$"):
            then(hand, f"p2 cbr {least - 1}")

    def test_an_underraise_is_never_taken(self):  # TDA rule 54-A
        with pytest.raises(Refused, match="minimum raise is to 1200"):
            on_the_flop("100/200", 5, "p1 cbr 600, p2 cbr 1000")

    def test_a_call_is_of_the_whole_bet(self):  # TDA rule 53-A
        assert on_the_flop("1000/2000", 4, "p1 cbr 2000, p2 cbr 8000, p3 cc").bet(3) == 8000

    def test_the_least_bet_is_one_big_blind_unless_all_in(self):  # WSOP section VIII
        hand = on_the_flop("50/100", [DEEP, 60, DEEP])
        with pytest.raises(Refused, match="The minimum bet is 100"):
            then(hand, "p1 cbr 99")
        assert offer(then(hand, "p1 cc")) == (2, 0, (60, 60))

    def test_no_limit_has_no_cap(self):  # rule 50
        hand = play("1/2", 2)
        for _ in range(30):
            hand = then(hand, f"p{hand.turn} cbr {least_raise(hand)}")
        assert least_raise(hand) == 64

    def test_a_raise_that_nobody_can_call_comes_back(self):
        hand = play("50/100", [500, 5000], "p2 cc, p1 cbr 500, p2 cbr 5000")
        assert stacks(hand) == [0, 4500]
        assert hand.phase is Phase.DEALING


class TestReopening:
    def two_short_all_ins(self, more=""):
        actions = f"p1 cbr 100, p2 cbr 125, p3 cc, p4 cbr 200, p5 cc, {more}"
        return on_the_flop("50/100", [DEEP, 125, DEEP, 200, DEEP], actions)

    def test_short_all_ins_add_up_to_a_full_raise(self):  # TDA illustration of rule 49, example 1
        assert offer(self.two_short_all_ins()) == (1, 100, (300, DEEP))

    def test_but_each_player_counts_from_their_own_last_action(self):
        # TDA illustration of rule 49, example 1-A
        assert offer(self.two_short_all_ins("p1 cc")) == (3, 75, None)

    def test_a_total_of_225_would_have_reopened_it(self):
        # TDA illustration of rule 49, example 1-A
        actions = "p1 cbr 100, p2 cbr 125, p3 cc, p4 cbr 225, p5 cc, p1 cc"
        hand = on_the_flop("50/100", [DEEP, 125, DEEP, 225, DEEP], actions)
        assert offer(hand) == (3, 100, (325, DEEP))

    def test_a_full_raise_reopens_it_for_everyone(self):  # TDA illustration of rule 49, example 1-B
        assert offer(self.two_short_all_ins("p1 cbr 300")) == (3, 175, (400, DEEP))

    def test_the_increment_is_not_the_sum_of_the_all_ins(self):
        # TDA illustration of rule 49, example 2
        actions = "p1 cbr 300, p2 cbr 500, p3 cbr 650, p4 cbr 800, p5 cc"
        hand = on_the_flop("50/100", [DEEP, 500, 650, 800, DEEP, DEEP], actions)
        assert offer(hand) == (6, 800, (1100, DEEP))

    def limp_and_short_all_in(self, more=""):
        actions = f"p3 cc, p4 f, p5 cbr 7500, p1 f, {more}"
        return play("2000/4000", [DEEP, DEEP, DEEP, DEEP, 7500], actions)

    def test_the_big_blind_has_not_acted_by_posting(self):
        # TDA illustration of rule 49, example 3-A
        assert offer(self.limp_and_short_all_in()) == (2, 3500, (11500, DEEP))

    def test_but_the_limper_has(self):  # TDA illustration of rule 49, example 3-A
        assert offer(self.limp_and_short_all_in("p2 cc")) == (3, 3500, None)

    def test_until_the_big_blind_raises(self):  # TDA illustration of rule 49, example 3-B
        assert offer(self.limp_and_short_all_in("p2 cbr 11500")) == (3, 7500, (15500, DEEP))

    def test_two_all_ins_reopen_it_for_the_raiser_and_the_caller(self):  # WSOP rule 96-a
        actions = "p1 cbr 500, p2 cbr 1000, p3 cc, p4 cbr 1300, p5 cbr 1700, p1 cc"
        hand = on_the_flop("50/100", [DEEP, DEEP, DEEP, 1300, 1700], actions)
        assert offer(hand) == (2, 700, (2200, DEEP))
        assert offer(then(hand, "p2 cc")) == (3, 700, (2200, DEEP))

    def test_it_is_open_to_the_bettor_and_not_the_raiser(self):  # WSOP live-action rule 177
        hand = on_the_flop("25/50", [DEEP, DEEP, 299], "p1 cbr 100, p2 cbr 200, p3 cbr 299")
        assert offer(hand) == (1, 199, (399, DEEP))
        assert offer(then(hand, "p1 cc")) == (2, 99, None)

    def test_a_short_all_in_does_not_reopen_betting(self):  # rule 49-A; a fault from the field
        hand = play("1/2", [19, 200, 16, 200], "p3 cbr 16, p4 cc, p1 cbr 19, p2 cc")
        assert offer(hand) == (4, 3, None)
        words = "A short all-in does not reopen the betting. Seat 4 may call 3 or fold."
        with pytest.raises(Refused, match=words):
            then(hand, "p4 cbr 100")

    def test_a_checker_cannot_raise_an_all_in_below_a_bet(self):  # WSOP live-action rule 175
        hand = on_the_flop("50/100", [DEEP, 40, DEEP], "p1 cc, p2 cbr 40")
        assert offer(hand) == (3, 40, (140, DEEP))
        assert offer(then(hand, "p3 cc")) == (1, 40, None)

    def test_a_checker_can_raise_a_full_bet(self):  # rule 49-A
        assert least_raise(on_the_flop("50/100", 2, "p1 cc, p2 cbr 100")) == 200


class TestFixedLimit:
    def test_bets_double_on_the_turn(self):
        hand, sizes = play("FL 10/15", 2), []
        for street in ("d db ??????", "d db ??", "d db ??", ""):
            sizes.append(offer(hand)[2])
            hand = then(check_around(hand), street)
        assert sizes == [(30, 30), (15, 15), (30, 30), (30, 30)]

    def test_no_other_size_is_taken(self):  # WSOP live-action rule 141
        turn = then(check_around(on_the_flop("FL 2/4", 2)), "d db ??, p1 cbr 8")
        with pytest.raises(Refused, match="The raise must be to 16"):
            then(turn, "p2 cbr 25")

    def test_half_a_bet_or_more_counts_as_a_bet(self):  # WSOP live-action rule 133
        assert offer(on_the_flop("FL 10/20", [15, DEEP, DEEP], "p1 cbr 15")) == (2, 15, (35, 35))

    def test_less_than_half_may_be_completed(self):  # TDA rule 49-B
        hand = on_the_flop("FL 200/400", [100, DEEP, DEEP], "p1 cbr 100")
        assert offer(hand) == (2, 100, (400, 400))
        hand = then(hand, "p2 cbr 400")
        assert hand.log[-1].did is Did.COMPLETE
        assert offer(hand) == (3, 400, (800, 800))

    def test_the_next_raise_goes_on_top_of_the_all_in(self):  # TDA rule 49-B
        assert least_raise(on_the_flop("FL 200/400", [300, DEEP, DEEP], "p1 cbr 300")) == 700

    def test_half_a_raise_uses_up_one_of_the_cap(self):  # TDA rules 49-B and 50
        hand = play("FL 5/10", [DEEP, DEEP, 15, DEEP, DEEP], "p3 cbr 15, p4 cbr 25, p5 cbr 35")
        assert offer(hand) == (1, 30, None)

    def test_less_than_half_does_not(self):  # TDA rule 49-B
        hand = play("FL 5/10", [DEEP, DEEP, 13, DEEP, DEEP], "p3 cbr 13")
        assert offer(hand) == (4, 13, (20, 20))
        assert offer(then(hand, "p4 cbr 20, p5 cbr 30")) == (1, 25, (40, 40))

    @pytest.mark.parametrize(("all_in", "raise_to"), [(29, None), (30, (50, 50))])
    def test_exactly_half_reopens_the_betting(self, all_in, raise_to):  # rule 49-B
        hand = on_the_flop("FL 10/20", [DEEP, all_in, DEEP], f"p1 cbr 20, p2 cbr {all_in}, p3 cc")
        assert offer(hand) == (1, all_in - 20, raise_to)

    def test_small_all_ins_add_up(self):  # WSOP live-action rule 133
        actions = "p1 cbr 20, p2 cbr 26, p3 cc, p4 cbr 32"
        hand = on_the_flop("FL 10/20", [DEEP, 26, DEEP, 32], actions)
        assert offer(hand) == (1, 12, (52, 52))
        assert offer(then(hand, "p1 cc")) == (3, 6, None)

    @pytest.mark.parametrize(
        ("more", "last"),
        [({}, 80), ({"rules": WSOP}, 100), ({"rules": HouseRules(bet_cap=1)}, 20)],
    )
    def test_the_cap_holds_in_a_two_player_pot(self, more, last):  # rule 50; WSOP rule 100-b
        hand = play("FL 10/20", 2, **more)
        while offer(hand)[2]:
            hand = then(hand, f"p{hand.turn} cbr {least_raise(hand)}")
        assert hand.round.price == last
        with pytest.raises(Refused, match="The betting is capped"):
            then(hand, f"p{hand.turn} cbr {last + 20}")

    def test_the_cap_lifts_for_the_last_two_in_the_event(self):  # rule 50
        hand = play("FL 10/20", 2, "p2 cbr 40, p1 cbr 60, p2 cbr 80, p1 cbr 100", last_two=True)
        assert offer(hand) == (2, 20, (120, 120))


class TestPotLimit:
    def test_a_bet_and_a_raise_of_the_pot(self):
        hand = on_the_flop("PL 25/50", 2)
        assert offer(hand) == (1, 0, (50, 100))
        assert offer(then(hand, "p1 cbr 100")) == (2, 100, (200, 400))

    def test_a_raise_equals_the_pot_after_calling(self):  # WSOP live-action preamble
        assert offer(on_the_flop("PL 25/50", 2, "p1 cbr 50"))[2] == (100, 250)

    def test_a_dead_small_blind_counts_in_full(self):  # TDA rule 56-B, example 1
        hand = play("PL 100/200", 4, positions=Positions(4, None, 1))
        assert offer(hand) == (2, 200, (400, 700))

    def test_a_short_big_blind_counts_in_full(self):  # TDA rule 56-B, example 2
        assert offer(play("PL 100/200", [DEEP, 100, DEEP, DEEP])) == (3, 200, (400, 700))

    @pytest.mark.parametrize("big_blind_has", [DEEP, 100])
    def test_and_so_it_does_for_a_re_raise(self, big_blind_has):  # TDA rule 56-B
        hand = play("PL 100/200", [DEEP, big_blind_has, DEEP, DEEP], "p3 cbr 700")
        assert offer(hand)[2] == (1200, 2400)

    def test_the_small_blind_counts_what_it_has_posted(self):  # TDA rule 56-B
        assert offer(play("PL 100/200", 3, "p3 f")) == (1, 100, (400, 600))

    def test_from_the_flop_it_is_the_real_pot(self):  # TDA rule 56-C
        hand = play("PL 100/200", 3, "p2 cc, p3 cc, p1 cc", positions=Positions(3, None, 1))
        hand = then(hand, "d db ??????")
        with pytest.raises(Refused, match="limits the bet to a maximum of 600"):
            then(hand, "p1 cbr 1000")

    def test_the_pot_is_counted_and_never_quoted(self):  # TDA rule 54-B
        hand = play("PL 500/1000", 3, "p3 cbr 3500, p1 cc, p2 cc, d db ??????")
        assert offer(hand)[2] == (1000, 10500)

    @pytest.mark.parametrize("antes", [{"bb_ante": 150}, {"ante": 50}])
    def test_antes_count_from_the_flop_unless_the_house_says_before(self, antes):
        hand = play("PL 100/200", 3, **antes)
        assert offer(hand)[2] == (400, 700)
        assert offer(then(check_around(hand), "d db ??????"))[2] == (200, 750)
        counted = play("PL 100/200", 3, rules=HouseRules(antes_in_pot_limit=True), **antes)
        assert offer(counted)[2] == (400, 850)


class TestStraddles:
    def test_a_straddle_sets_the_price_and_acts_last(self):
        hand = play("1/2", 5, rules=HOME_GAME, straddles=(Straddle(3, 4),))
        assert offer(hand) == (4, 4, (8, DEEP))
        hand = then(hand, "p4 cc, p5 f, p1 cc, p2 cc")
        assert offer(hand) == (3, 0, (8, DEEP))
        assert offer(then(hand, "p3 cc, d db ??????")) == (1, 0, (2, DEEP - 4))

    def test_after_a_button_straddle_the_small_blind_is_first(self):
        straddles = (Straddle(3, 4), Straddle(5, 8))
        assert offer(play("1/2", 5, rules=HOME_GAME, straddles=straddles))[:2] == (1, 7)

    @pytest.mark.parametrize(
        ("rules", "straddle", "cause"),
        [
            (WSOP, Straddle(3, 4), "does not allow straddles"),
            (HOME_GAME, Straddle(3, 3), "least straddle is 4"),
            (HOME_GAME, Straddle(2, 4), "no other blind"),
            (HOME_GAME, Straddle(3, DEEP + 1), "too few chips"),
        ],
    )
    def test_a_straddle_that_cannot_be_posted(self, rules, straddle, cause):
        with pytest.raises(Refused, match=cause):
            play("1/2", 4, rules=rules, straddles=(straddle,))


class TestTurns:
    @pytest.mark.parametrize(
        ("actions", "reason"),
        [
            ("p1 cc", "It is seat 3's turn, not seat 1's."),
            ("p3 f, p3 cc", "Seat 3 has no live hand."),
            ("p7 f", "Seat 7 is not in this hand."),
            ("p3 cbr 5001", "Seat 3 has only 5000 to bet."),
            ("p3 cbr 5000, p3 f", "Seat 3 is all-in and has nothing more to decide."),
            ("p3 cbr 5000, p1 cbr 5000", "There are too few chips for a raise. Seat 1 may call"),
            ("p3 cbr 4000, p1 cbr 4500", "Seat 1 has too few chips for anything but all-in"),
            ("p3 cc, d db 2c3c4c", "No card is due: seat 1 is still to act."),
            ("p3 cc, p1 cc, p2 cc, p1 cc", "The betting round is over, and the next card is due."),
            ("p3 f, p1 f, p2 cc", "The hand is over."),
        ],
    )
    def test_a_refusal_can_be_read_aloud(self, actions, reason):
        with pytest.raises(Refused, match=f"^{reason}"):
            play("50/100", [5000] * 3, actions)

    def test_nobody_checks_to_a_bet(self):  # rule 57
        with pytest.raises(Refused, match="Seat 3 cannot check: it is 100 to call"):
            act(play("50/100", 3), Check(3))

    def test_a_fold_with_no_bet_pending_stands(self):  # rule 60
        assert on_the_flop("50/100", 3, "p1 f").live == (2, 3)
