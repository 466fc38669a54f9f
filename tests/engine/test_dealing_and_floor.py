"""Decks, cards entered late, and what the floor can do. Rule numbers are the TDA's, 2026."""

import pytest

from engine import history, showdown
from engine.actions import Award, Correct, DealBoard, EnterBoard, Forfeit, Kill, LetStand, Void
from engine.cards import DECK, parse
from engine.hand import act, deal
from engine.phh import files, writing
from engine.phh.replay import replay
from engine.refusal import Refused
from engine.state import Bust, Did, Phase
from engine.visibility import public_view, staff_view
from tests.engine.felt import (
    BOARD,
    DEEP,
    check_around,
    check_down,
    offer,
    on_the_flop,
    play,
    stacks,
    table,
    then,
)
from tests.support import ROOT


class TestDealing:
    def test_cards_go_round_one_at_a_time_and_each_street_has_one_burn(self):  # rule 40
        hand = deal(table("1/2", 3), DECK)
        assert [hand.hole(seat) for seat in (1, 2, 3)] == [DECK[n : n + 4 : 3] for n in range(3)]
        for _ in range(3):
            hand = act(check_around(hand), DealBoard())
        assert hand.boards == ((*DECK[7:10], DECK[11], DECK[13]),)

    def test_heads_up_the_button_gets_the_last_card(self):  # rule 36-C
        assert deal(table("1/2", 2), DECK).hole(2) == (DECK[1], DECK[3])

    @pytest.mark.parametrize(
        ("deck", "cause"),
        [(DECK[1:], "not 51"), ((*DECK[1:], "As"), "As appears twice"), ((*DECK[1:], "Jk"), "Jk")],
    )
    def test_a_fouled_deck_is_not_dealt(self, deck, cause):  # rule 37-E
        with pytest.raises(Refused, match=cause):
            deal(table("1/2", 2), deck)

    def test_nobody_chooses_the_cards_of_a_hand_that_has_a_deck(self):
        hand = check_around(deal(table("1/2", 2), DECK))
        with pytest.raises(Refused, match="come from its deck"):
            then(hand, "d db AsKsQs")
        with pytest.raises(Refused, match=r"^Those are not the cards that seat 1 holds\.$"):
            then(hand, "d dh p1 AsKs")

    @pytest.mark.parametrize(
        ("actions", "cause"),
        [
            ("d db 2c3c", "The flop is three cards"),
            ("d db 2c3cAs", "As appears twice"),
            ("d db 2c3c2c", "2c appears twice"),
            ("d dh p2 AsQd", "As appears twice"),
            ("d dh p2 Qd", "two hole cards"),
        ],
    )
    def test_entered_cards_are_checked(self, actions, cause):
        with pytest.raises(Refused, match=cause):
            then(check_around(play("1/2", 2, "", "AsKs")), actions)

    def test_the_pot_waits_for_the_last_card_to_be_entered(self):
        hand = play("1/2", [50, 50], "p2 cbr 50, p1 cc, d db ??????, d db ??, d db 3s")
        hand = then(hand, "d dh p1 As??, p2 sm KsKh, p1 sm ??Ah")
        assert hand.phase is Phase.SHOWDOWN
        with pytest.raises(Refused, match="Ks appears twice"):
            act(hand, EnterBoard(parse("2c7d8hKs3s")))
        assert act(hand, EnterBoard(parse("3s??????4s"))).boards == (parse("3s??????4s"),)
        assert stacks(act(hand, EnterBoard(parse("2c7d8hJs3s")))) == [100, 0]


class TestKill:
    def test_an_absent_blind_is_lost_and_the_price_stands(self):  # rules 32 and 74-C
        hand = act(play("50/100", 3), Kill(2))
        assert offer(hand)[:2] == (3, 100)
        assert stacks(then(hand, "p3 cc, p1 f")) == [DEEP - 50, DEEP - 100, DEEP + 150]

    @pytest.mark.parametrize(("stack", "won"), [(DEEP, 100), (80, 80), (30, 30)])
    def test_it_is_lost_to_a_small_blind_who_never_has_to_call(self, stack, won):  # rule 74-C
        hand = act(play("50/100", [DEEP, stack]), Kill(1))
        assert stacks(hand) == [DEEP - won, stack + won]

    def test_a_short_stack_wins_no_more_of_two_dead_blinds_than_it_covers(self):
        hand = act(act(play("50/100", [DEEP, DEEP, 10]), Kill(1)), Kill(2))
        assert stacks(hand) == [DEEP - 10, DEEP - 10, 30]

    def test_the_turn_passes_over_a_dead_hand(self):  # TDA illustration of rule 40
        assert act(play("50/100", 6, "p3 f, p4 cc"), Kill(5)).turn == 6

    def test_an_uncalled_raise_goes_back_and_the_betting_with_it(self):  # rule 67
        hand = act(on_the_flop("50/100", 4, "p1 cbr 200, p2 cbr 1000"), Kill(2))
        assert hand.stacks[2] == DEEP - 200
        assert offer(hand) == (3, 200, (400, DEEP))
        assert then(hand, "p3 cc, p4 cc").turn is None

    def test_a_called_bet_stays_in_the_pot(self):  # rule 67
        hand = act(on_the_flop("50/100", 3, "p1 cbr 200, p2 cc"), Kill(1))
        assert (hand.stacks[1], offer(hand)[:2]) == (DEEP - 200, (3, 200))

    def test_as_does_the_part_that_a_short_stack_called(self):  # rule 67
        hand = act(on_the_flop("50/100", [DEEP, 300, DEEP], "p1 cbr 1000, p2 cc"), Kill(1))
        assert (hand.stacks[1], offer(hand)[:2]) == (DEEP - 300, (3, 300))

    def test_an_all_in_player_whose_hand_is_killed_is_out(self):  # rule 67
        hand = act(play("50/100", [500, DEEP], "p2 cbr 500, p1 cc"), Kill(1))
        assert hand.result.busts == (Bust(1, 500, by=(2,)),)

    def test_a_side_pot_stays_with_the_last_hand_that_was_in_it(self):
        hand = play("25/50", [200, 3000, 3000], "p3 cbr 700, p1 cc, p2 cc")
        assert stacks(act(act(hand, Kill(2)), Kill(3))) == [600, 2300, 3300]
        assert stacks(act(act(hand, Kill(3)), Kill(2))) == [600, 3300, 2300]

    def test_an_all_in_for_the_small_blind_wins_only_that_much_of_a_dead_big_blind(self):
        hand = then(act(play("50/100", [DEEP, DEEP, 50]), Kill(2)), "p3 cc")
        assert [(pot.chips, pot.seats) for pot in showdown.pots_in(hand)] == [
            (150, (1, 3)),
            (50, (1,)),
        ]

    def test_a_hand_that_was_properly_shown_cannot_be_killed(self):  # rule 13
        with pytest.raises(Refused, match="properly shown"):
            act(then(check_down(play("50/100", 2)), "p1 sm AsAh"), Kill(1))


class TestWrongAmounts:
    def test_an_undercall_stays_in_the_pot_when_its_player_folds(self):
        # TDA illustration of rule 53, example 1
        hand = act(on_the_flop("1000/2000", 3, "p1 cbr 2000, p2 cbr 8000"), Forfeit(3, 2000))
        assert stacks(then(hand, "p1 f")) == [DEEP - 2000, DEEP + 10_000, DEEP - 2000]

    @pytest.mark.parametrize(
        ("action", "cause"),
        [
            (Forfeit(2, 200), "less than a call"),
            (Forfeit(3, 100), "seat 2's turn"),
            (LetStand(2, 200), "above 200"),
        ],
    )
    def test_neither_can_stand_in_for_a_call_or_jump_the_turn(self, action, cause):
        with pytest.raises(Refused, match=cause):
            act(on_the_flop("50/100", 3, "p1 cbr 200"), action)

    def test_a_short_raise_that_stands_leaves_the_least_raise_alone(self):  # TDA rule 54-A
        hand = act(on_the_flop("100/200", 3, "p1 cbr 600"), LetStand(2, 1000))
        assert offer(hand) == (3, 1000, (1600, DEEP))


class TestCorrect:
    @pytest.fixture
    def misread(self):
        hand = play("50/100", [1000, 3000, DEEP], "p3 cbr 3000, p1 cc, p2 cc")
        return act(act(hand, Award((3,))), Award((3,)))

    def test_the_right_winner_is_paid_and_no_longer_out(self, misread):  # rule 24
        hand = act(misread, Correct(3, 1, 3000))
        assert stacks(hand) == [3000, 0, DEEP + 1000]
        assert [bust.seat for bust in hand.result.busts] == [2]

    def test_nobody_gets_chips_from_a_pot_that_they_were_not_in(self, misread):
        with pytest.raises(Refused, match="won only 3,000 from pots that seat 1 was in"):
            act(misread, Correct(3, 1, 3001))


def test_what_the_floor_allowed_is_told_and_survives_a_file():
    floor = "# shuffleup let-stand p3 150, # shuffleup forfeit p1 100, p2 cc"
    hand = then(check_down(play("50/100", 3, floor)), "# shuffleup award p2")
    hand = act(hand, Correct(2, 3, 200))
    told = history.text(public_view(hand), notes=[(2, "A note")])
    assert "100\n  * A note\n  Seat 3 raises to 150\n  Seat 1 folds, leaving 100 in the pot" in told
    assert "200 of Seat 2’s winnings go to Seat 3" in told
    (record,) = files.records(writing.dumps(writing.fields_of(public_view(hand))).encode())
    assert replay(record).as_json()["stacks"] == [DEEP - 100, DEEP + 50, DEEP + 50]


class TestVoid:
    @pytest.mark.parametrize("antes", [{"ante": 10}, {"bb_ante": 100}])
    @pytest.mark.parametrize(
        "actions", ["", "p3 cbr 300, p1 f", f"p3 cbr 900, p1 cc, p2 cc, {BOARD}"]
    )
    def test_every_chip_goes_back_even_after_the_pot_is_pushed(self, actions, antes):  # rule 37-E
        hand = act(play("50/100", [400, 700, 1000], actions, "AsAh KsKh QsQh", **antes), Void())
        assert (stacks(hand), hand.pot, hand.turn) == ([400, 700, 1000], 0, None)
        assert (hand.result.void, hand.result.busts) == (True, ())


class TestAward:
    def three_pots(self):
        return play("50/100", [200, 500, 900, 900], "p3 cbr 900, p4 cc, p1 cc, p2 cc")

    def test_pots_are_awarded_from_the_outside_in_with_no_card_entered(self):
        hand, offered = self.three_pots(), []
        for winners in [(4, 3), (2,), (1,)]:
            offered.append(staff_view(hand).to_award[:2])
            hand = act(hand, Award(winners))
        assert offered == [(800, (3, 4)), (900, (2, 3, 4)), (800, (1, 2, 3, 4))]
        assert stacks(hand) == [800, 900, 400, 400]
        assert [step.winners for step in hand.log if step.did is Did.AWARD] == [(3, 4), (2,), (1,)]

    def test_the_cards_decide_what_they_can(self):
        hand = then(self.three_pots(), f"{BOARD}, p3 sm KsKh, p4 sm QsQh, p2 sm 5s5h")
        assert staff_view(hand).to_award.number == 0
        assert stacks(act(hand, Award((1,)))) == [800, 0, 1700, 0]

    @pytest.mark.parametrize(
        ("awards", "cause"),
        [
            ([(1,)], "Seat 1 is not in this pot"),
            ([()], "at least one winner"),
            ([(3,), (4,)], "Seat 4 is beaten by seat 3"),
            ([(3, 4), (4,)], "Seats 3, 4 have the same hand"),
        ],
    )
    def test_an_award_that_cannot_be_right_is_refused(self, awards, cause):
        hand = self.three_pots()
        for winners in awards[:-1]:
            hand = act(hand, Award(winners))
        with pytest.raises(Refused, match=cause):
            act(hand, Award(awards[-1]))

    def test_an_award_cannot_go_against_cards_on_the_table(self):  # rule 13
        hand = then(check_down(play("50/100", 3)), "p1 sm KsKh, p2 sm AsAh")
        with pytest.raises(Refused, match="Seat 1 is beaten by seat 2"):
            act(hand, Award((1,)))

    def test_nothing_is_awarded_while_there_is_betting_or_a_deck(self):
        with pytest.raises(Refused, match="until the betting is over"):
            act(check_around(play("50/100", 3)), Award((1,)))
        with pytest.raises(Refused, match="its cards decide"):
            act(deal(table("1/2", [1, 1]), DECK), Award((1,)))


def test_the_manual_s_example_runs(capsys):
    exec((ROOT / "docs" / "engine.md").read_text().split("```")[1].removeprefix("python"), {})
    assert "Seat 1 calls 500" in capsys.readouterr().out
