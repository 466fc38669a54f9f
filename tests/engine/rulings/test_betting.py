import pytest

from engine import betting
from engine.refusal import Invalid
from engine.rulings import sizes, spoken, turns
from engine.rulings.spoken import First, Said
from engine.rulings.spot import Spot
from engine.stakes import Betting, Street
from engine.state import Did
from tests.engine.random_hands import random_hand
from tests.engine.rulings import choices, did, preflop, ruled, spot


def acted(at):
    return {"in_front": at, "has_acted": True}


RAISES = {
    "TDA 45 example 1": (spot("100/200", 600, 1600, 3600), ("may_raise", 5600, "45-A")),
    "TDA 45 example 2": (preflop("50/100", 150), ("may_raise", 250, "45-A")),
    "TDA 45 example 4-A": (preflop("25/50", 125, 200, 500), ("may_raise", 800, "45-A")),
    "TDA 45 example 4-B": (preflop("25/50", 50, 500), ("may_raise", 950, "45-A")),
    "TDA 49 example 1": (spot("50/100", 100, 125, 200, **acted(100)), ("may_raise", 300, "49-A")),
    "TDA 49 example 1-A": (
        spot("50/100", 100, 125, 200, **acted(125)),
        ("may_not_raise", 200, "49-A"),
    ),
    "TDA 49 example 2": (spot("50/100", 300, 500, 650, 800), ("may_raise", 1100, "45-A")),
    "TDA 49 example 3-A, the big blind": (
        preflop("2000/4000", 7500, in_front=4000),
        ("may_raise", 11500, "45-A"),
    ),
    "TDA 49 example 3-A, the limper": (
        preflop("2000/4000", 7500, **acted(4000)),
        ("may_not_raise", 7500, "49-A"),
    ),
    "WSOP 96-a": (
        spot("50/100", 500, 1000, 1300, 1700, **acted(1000)),
        ("may_raise", 2200, "49-A"),
    ),
    "WSOP live 133": (spot("FL 10/20", 15), ("may_raise", 35, "49-B")),
    "less than half a limit bet": (spot("FL 200/400", 100), ("may_raise", 400, "49-B")),
    "half a raise uses up the cap": (preflop("FL 5/10", 15, 25, 35), ("may_not_raise", 35, "50")),
    "no bet": (spot("50/100"), ("may_raise", 100, "45-A")),
}


@pytest.mark.parametrize("case", RAISES)
def test_the_least_raise_and_who_may_make_it(case):
    facing, expected = RAISES[case]
    assert ruled(sizes.minimum_raise(facing)) == expected


def test_it_says_what_would_have_reopened_the_betting():  # TDA illustration of rule 49, example 1-A
    assert (
        "225 would have reopened"
        in sizes.minimum_raise(RAISES["TDA 49 example 1-A"][0]).working[-1]
    )


@pytest.mark.parametrize("game", Betting)
def test_a_spot_offers_what_the_hand_itself_does(game):
    compared = 0
    for seed in range(100):
        for hand in random_hand(seed, game):
            if hand.turn:
                facing = Spot.of(hand, hand.turn)
                bounds = facing.raise_to(1).to, facing.raise_to(10**12).to
                assert (None if facing.why_closed else bounds) == betting.options(hand).raise_to
                compared += 1
    assert compared > 500


@pytest.mark.parametrize(
    ("facing", "more", "most"),
    [
        (preflop("PL 100/200", pot=200), {"short_blinds": 100}, 700),  # TDA rule 56-B
        (spot("PL 5/10", 50, pot=150), {}, 250),  # WSOP live-action preamble
        (preflop("PL 100/200", 700, pot=1000), {}, 2400),  # TDA rule 56-B
        (preflop("PL 100/200", pot=300, in_front=100), {}, 600),  # TDA rule 56-B
        (preflop("PL 100/200", pot=500), {"antes": 200}, 700),
        (spot("100/200", pot=900), {"antes": 200}, 900),
    ],
)
def test_the_pot_limit(facing, more, most):
    assert sizes.pot_limit_maximum(facing, **more).outcome.to == most


class TestUndercalls:
    def test_against_a_raise_the_floor_chooses(self):  # TDA illustration of rule 53, example 1
        advice = sizes.undercall(spot("1000/2000", 2000, 8000), [1000, 1000])
        assert choices(advice) == [("call", 8000), ("fold", 2000)]

    def test_the_opening_bet_must_be_called(self):  # TDA illustration of rule 53, example 2
        assert ruled(sizes.undercall(spot("1000/2000", 8000), [1000, 1000])) == (
            "call",
            8000,
            "53-B",
        )
        assert ruled(sizes.undercall(preflop("1000/2000"), [1000]))[:2] == ("call", 2000)

    def test_as_must_any_bet_with_two_in_the_pot(self):
        advice = sizes.undercall(spot("1000/2000", 2000, 8000), [500], heads_up=True)
        assert ruled(advice) == ("call", 8000, "53-B")

    def test_or_after_saying_call(self):  # TDA illustration of rule 53, example 3
        facing = spot("1000/2000", 2000, 8000)
        assert ruled(sizes.undercall(facing, [2000], said_call=True)) == ("call", 8000, "53-A")
        assert ruled(spoken.spoken_bet(facing, Said.CALL)) == ("call", 8000, "53-A")

    def test_one_chip_may_have_been_meant_for_the_earlier_bet(self):
        # TDA illustration of rule 53, example 4
        advice = sizes.undercall(spot("200/400", 400, 1200), [500])
        assert choices(advice) == [("call", 1200), ("fold", 400), ("fold", 500)]
        assert advice.choices[1].words.endswith("100 goes back.")

    def test_a_token_chip_is_for_the_floor_and_may_be_penalised(self):  # TDA rule 43
        advice = sizes.undercall(spot("2000/4000", 50_000), [1000])
        assert choices(advice) == [("call", 50_000), ("fold", 1000)]
        assert (advice.rules[0].number, advice.may_penalise) == ("43", True)

    def test_those_after_the_first_are_for_the_floor(self):
        advice = sizes.undercall(spot("100/200", 800), [100, 100], after_another=True)
        assert choices(advice) == [("call", 800), ("fold", 200), ("fold", 0)]


def test_an_underraise_is_made_up_until_the_next_card():  # TDA rule 54-A
    before = spot("100/200", 600)
    assert ruled(sizes.underbet(before, 1000, street_is_over=False)) == ("go_back", 1200, "54-A")
    assert ruled(sizes.underbet(before, 1000, street_is_over=True)) == ("stands", 1000, "54-A")


@pytest.mark.parametrize(
    ("quoted", "since", "over", "expected"),
    [
        (9500, "fold call", False, ("stands", 9500)),  # TDA illustration of rule 54-B, example 1
        (9500, "fold", False, ("go_back", 10_500)),  # TDA illustration of rule 54-B, example 2
        # TDA illustration of rule 54-B, example 3
        (11_500, "fold call call", False, ("go_back", 10_500)),
        # TDA illustration of rule 54-B, example 3
        (11_500, "fold call call", True, ("stands", 11_500)),
    ],
)
def test_a_miscounted_pot_bet(quoted, since, over, expected):
    assert ruled(sizes.pot_miscount(10_500, quoted, did(since), over)) == (*expected, "54-B")


SPOKEN = {
    "TDA 45-A": (spot("50/100", 1000), Said.NUMBER, 1400, ("call", 1000, "42-C")),
    "TDA 45-B": (spot("50/100", 2000), Said.RAISE, 8000, ("raise", 8000, "45-B")),
    "TDA 42-C": (spot("50/100"), Said.NUMBER, 200, ("bet", 200, "42-C")),
    "TDA 42-C against a bet": (spot("25/50", 125), Said.NUMBER, 200, ("raise", 250, "42-C")),
    "a short raise": (spot("50/100", 2000), Said.RAISE, 2100, ("raise", 4000, "45-B")),
    "raise, with no bet": (spot("50/100"), Said.RAISE, None, ("bet", 100, "57")),
    "call, with no bet": (spot("50/100"), Said.CALL, None, ("check", 0, "57")),
    "check, at a bet": (spot("50/100", 300), Said.CHECK, None, ("may_not_raise", 300, "57")),
    "fold, with no bet": (spot("50/100"), Said.FOLD, None, ("fold", 0, "60")),
    "pot in no-limit": (spot("50/100", 300), Said.POT, None, ("raise", 600, "56-D")),
    "pot": (spot("PL 5/10", 50, pot=150), Said.POT, None, ("raise", 250, "56")),
    "all-in": (spot("50/100", 300), Said.ALL_IN, None, ("all_in", None, "52")),
    "all-in over the pot": (
        spot("PL 5/10", pot=90, all_in=500),
        Said.ALL_IN,
        None,
        ("bet", 90, "52"),
    ),
}


@pytest.mark.parametrize("case", SPOKEN)
def test_what_was_said(case):
    facing, said, amount, expected = SPOKEN[case]
    assert ruled(spoken.spoken_bet(facing, said, amount)) == expected


def test_a_conditional_statement_is_for_the_floor():
    advice = spoken.spoken_bet(spot("50/100"), Said.IF)
    assert (choices(advice), advice.may_penalise) == ([("stands", None), ("may_raise", 100)], True)


@pytest.mark.parametrize(("pot", "bet"), [(4900, 500), (5000, 5000), (300, 500)])  # TDA rule 59
def test_an_unclear_number(pot, bet):
    assert ruled(spoken.unclear_number(spot("200/400", pot=pot), 5)) == ("bet", bet, "59")


def test_words_and_chips_that_disagree():  # TDA illustration of rule 42-A
    def rule(first, clear):
        river = spot("500/1000", street=Street.RIVER)
        return spoken.words_and_chips(river, Said.NUMBER, 42_000, [5000], first, clear)

    unheard = rule(First.WORDS, clear=False)
    assert choices(unheard) == [("bet", 42_000), ("bet", 5000)]
    assert [each.number for each in unheard.rules] == ["42", "1"]
    assert rule(First.WORDS, True).outcome.to == rule(First.TOGETHER, True).outcome.to == 42_000
    assert rule(First.CHIPS, True).outcome.to == rule(First.TOGETHER, False).outcome.to == 5000


def test_words_after_the_chips_need_not_make_sense():
    big_blind = preflop("100/200", 600, in_front=200)
    advice = spoken.words_and_chips(big_blind, Said.NUMBER, 200, [100] * 4, First.CHIPS)
    assert ruled(advice) == ("call", 600, "42")


def test_only_the_first_movement_of_a_string_bet_counts():
    facing = spot("50/100", 200)
    assert ruled(spoken.string_bet(facing, [100, 100])) == ("call", 200, "44")
    assert ruled(spoken.string_bet(facing, [100, 100], said_raise=True))[:2] == ("raise", 400)
    assert ruled(spoken.string_bet(facing, [100, 100], named=900))[:2] == ("raise", 900)


EARLY = {
    "TDA 55-A-1 example 1": (spot("50/100", 300), Did.RAISE, 800, [], ("raise", 800)),
    "TDA 55-A-1 example 1, raised": (
        spot("50/100", 300),
        Did.RAISE,
        800,
        [600],
        ("may_raise", 900),
    ),
    "TDA 55-A-1 example 2": (spot("50/100"), Did.CHECK, None, [], ("check", 0)),
    "TDA 55-A-1 example 2, bet": (spot("50/100"), Did.CHECK, None, [300], ("may_raise", 600)),
    "a fold": (spot("50/100"), Did.FOLD, None, [300], ("fold", 0)),
}


@pytest.mark.parametrize("case", EARLY)
def test_action_out_of_turn(case):
    *facts, expected = EARLY[case]
    advice = turns.out_of_turn(*facts)
    assert (ruled(advice), advice.may_penalise) == ((*expected, "55-A"), True)


def test_an_early_check_heads_up_gives_up_the_raise():  # TDA illustration of rule 55-B
    advice = turns.out_of_turn(spot("100/200"), Did.CHECK, bets_since=[1000], heads_up=True)
    assert ruled(advice) == ("may_not_raise", 1000, "55-B")


@pytest.mark.parametrize("behind", ["call fold", "check call"])  # TDA illustration of rule 55-A-2
def test_a_skipped_player_who_kept_quiet_is_for_the_floor(behind):
    advice = turns.skipped_player(did(behind))
    assert [verdict for verdict, _ in choices(advice)] == [
        "may_not_raise",
        "dead_hand",
        "may_raise",
    ]
    assert "the actions behind them stand" in advice.working[1]
    assert turns.skipped_player(did(behind), had_time=False).outcome.verdict == "go_back"
    assert turns.skipped_player(did("call")).outcome.verdict == "go_back"


def test_substantial_action():  # TDA rule 38
    runs = ["fold fold", "check check", "check fold", "fold call", "check check check"]
    answers = [turns.substantial_action(did(run)).outcome.verdict for run in runs]
    assert answers == ["no", "no", "no", "yes", "yes"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda: spot("50/100", 600, 400), "400 follows 600"),
        (lambda: spot("50/100", 100, in_front=200), "cannot have 200 in front"),
        (lambda: sizes.pot_limit_maximum(spot("50/100")), "size of the pot"),
        (lambda: sizes.undercall(spot("50/100", 100), [100]), "not less than 100"),
        (lambda: sizes.underbet(spot("50/100", 100), 200, False), "less than 200"),
        (lambda: spoken.spoken_bet(spot("50/100"), Said.NUMBER), "number that was said"),
        (
            lambda: spoken.spoken_bet(preflop("100/200", 600, in_front=200), Said.NUMBER, 200),
            "has 200 in front already",
        ),
    ],
)
def test_facts_that_cannot_be_so_are_refused(rule, cause):
    with pytest.raises(Invalid, match=cause):
        rule()


def test_a_short_stack_is_only_ever_all_in():
    assert (
        sizes.undercall(spot("50/100", 400, 1200, all_in=600), [500, 100]).outcome.verdict
        == "all_in"
    )
    assert sizes.pot_limit_maximum(spot("PL 50/100", 200, pot=400, all_in=300)).outcome.to == 300


def test_an_unclear_number_may_be_the_call():
    assert ruled(spoken.unclear_number(spot("50/100", 500, pot=1500), 5))[:2] == ("call", 500)


def test_an_early_check_cannot_stand_against_a_bet():
    advice = turns.out_of_turn(spot("100/200", 400), Did.CHECK, heads_up=True)
    assert ruled(advice) == ("may_not_raise", 400, "55-B")
