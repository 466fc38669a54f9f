import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.refusal import Invalid
from engine.rulings.chips import silent_chips
from engine.rulings.spot import Spot
from tests.engine.rulings import choices, preflop, ruled, spot

LAST = {"last_chips": True}
CASES = {
    "TDA 45-A": (spot("50/100", 1000), [1000, *[100] * 4], {}, ("call", 1000, "47")),
    "TDA 45 example 3": (spot("100/200", 300), [500, 500], {}, ("raise", 1000, "47")),
    "TDA 47-A example 1": (spot("100/200", 400, 1100), [1000, 500], {}, ("call", 1100, "47")),
    "TDA 47-A example 2": (spot("25/50", 1050), [1000, 1000], LAST, ("call", 1050, "47")),
    "TDA 47 example 1-A": (spot("100/200", 1200), [1000, 1000], {}, ("call", 1200, "47")),
    "TDA 47 example 1-B": (preflop("250/500", 1100), [1000, 500], {}, ("call", 1100, "47")),
    "TDA 47 example 2": (preflop("250/500", 1100), [1000, *[100] * 5], {}, ("raise", 1700, "47")),
    "TDA 47 example 3": (preflop("250/500", 1100), [1000, *[100] * 3], {}, ("call", 1100, "47")),
    "TDA 47 example 4-A": (spot("100/200", 1400), [1000, 500, 500, 500], {}, ("raise", 2800, "47")),
    "TDA 47 example 4-B": (spot("100/200", 1400), [1000, 500, 500], {}, ("call", 1400, "47")),
    "TDA 47, last chips": (
        spot("100/200", 1400),
        [1000, 500, 500, 500],
        LAST,
        ("all_in", 2500, "47"),
    ),
    "TDA 47, last chips for less": (
        spot("100/200", 1400),
        [1000, 500, 500],
        LAST,
        ("all_in", 2000, "47"),
    ),
    "TDA 63": (spot("25/50", 325), [500, 25], {}, ("raise", 650, "47")),
    "WSOP 92": (preflop("200/400", 1200), [1000, 1000], {}, ("call", 1200, "47")),
    "WSOP live 141": (spot("FL 4/8", 8), [25], {}, ("call", 8, "46")),
    "TDA 46, before the flop": (preflop("100/200"), [1000], {}, ("call", 200, "46")),
    "TDA 46, before the flop with raise": (
        preflop("100/200"),
        [1000],
        {"said_raise": True},
        ("raise", 1000, "46"),
    ),
    "TDA 46, an opening bet": (spot("100/200"), [1000], {}, ("bet", 1000, "46")),
    "TDA 46, pot-limit": (spot("PL 100/200", pot=600), [1000], {}, ("bet", 600, "46")),
    "TDA 45-A, half a raise": (spot("50/100", 1000), [1000, *[100] * 5], {}, ("raise", 2000, "47")),
    "a last oversized chip": (spot("50/100", 300), [1000], LAST, ("call", 300, "46")),
    "last chips below the bet": (spot("50/100", 300), [100, 100], LAST, ("all_in", 200, "43")),
    "last chips below the least bet": (spot("50/100"), [25], LAST, ("all_in", 25, "46")),
    "an opening bet that is short": (spot("50/100"), [25, 25], {}, ("bet", 100, "47")),
    "half of an odd raise": (spot("5/10", 25), [25, 5, 5, 1, 1], {}, ("call", 25, "47")),
    "a limit raise": (spot("FL 4/8", 8), [5, 5, 5, 5, 5], {}, ("raise", 16, "47")),
    "a capped street": (spot("FL 4/8", 8, 16, 24, 32), [25, 25, 25], {}, ("call", 32, "47")),
}


@pytest.mark.parametrize("case", CASES)
def test_chips_put_out_in_silence(case):
    facing, chips, more, expected = CASES[case]
    assert ruled(silent_chips(facing, chips, **more)) == expected


def test_the_working_gives_the_threshold_and_the_change():  # TDA illustration of rule 47
    advice = silent_chips(preflop("250/500", 1100), [1000, 100, 100, 100])
    assert advice.working == (
        "Without one 100 chip, 1,200 still covers the 1,100.",
        "A raise takes half the least raise or more, which is 1,400. 1,300 is less.",
        "200 goes back.",
    )
    assert list(map(str, advice.rules)) == ["TDA 2026 rule 47", "TDA 2026 rule 45-A"]


IN_FRONT = {
    "TDA 48 situation 1.1": ([1000], [], ("call", 600)),
    "TDA 48 situation 1.2a": ([500, 500], [], ("call", 600)),
    "TDA 48 situation 1.2b": ([500, 100], [], ("call", 600)),
    "TDA 48 situation 1.3": ([1000, 500], [], ("raise", 1550)),
    "TDA 48 situation 2.1": ([1000], [25, 25], ("call", 600)),
    "TDA 48 situation 2.2": ([500, 500], [25, 25], ("call", 600)),
    "TDA 48 situation 2.2 raising": ([1000, 500], [25, 25], ("raise", 1500)),
    "TDA 48 situation 3": ([1000], [25], ("raise", 1150)),
}


@pytest.mark.parametrize("case", IN_FRONT)
def test_chips_added_to_a_blind(case):
    chips, taken_back, expected = IN_FRONT[case]
    blind = preflop("25/50", 600, in_front=50)
    advice = silent_chips(blind, chips, earlier=[25, 25], taken_back=taken_back)
    assert ruled(advice) == (*expected, "48")


def test_adding_to_a_chip_that_covers_the_call_is_one_bet():
    # TDA illustration of rule 48, situation 4
    advice = silent_chips(preflop("50/100", 700, in_front=100), [100], earlier=[1000])
    assert ruled(advice) == ("raise", 1300, "48")


def test_old_and_new_chips_pushed_together_are_for_the_floor():
    # TDA illustration of rule 48 and WSOP rule 98-e
    blind = preflop("25/50", 600, in_front=50)
    advice = silent_chips(blind, [500, 500], earlier=[25, 25], gathered=True)
    assert choices(advice) == [("raise", 1150), ("call", 600)]
    assert "one bet of 1,050" in advice.working[0]


def test_chips_cannot_raise_a_player_to_whom_the_betting_is_closed():
    closed = spot("50/100", 100, 150, in_front=100, has_acted=True)
    advice = silent_chips(closed, [100, 100, 100])
    assert ruled(advice)[:2] == ("call", 150)
    assert "grown by only 50" in advice.working[-1]


@pytest.mark.parametrize(
    ("chips", "more", "cause"),
    [
        ([], {}, "Give the chips"),
        ([0], {}, "at least 1"),
        ([100], {"taken_back": [25]}, "in front"),
    ],
)
def test_impossible_chips_are_refused(chips, more, cause):
    with pytest.raises(Invalid, match=cause):
        silent_chips(spot("50/100", 100), chips, **more)


@given(
    st.integers(0, 5000),
    st.integers(1, 3000),
    st.lists(st.sampled_from([25, 100, 500, 1000, 5000]), min_size=1, max_size=6),
    st.booleans(),
)
def test_every_reading_is_a_legal_action(to_match, increment, chips, last):
    first = silent_chips(Spot.facing(to_match, increment), chips, last).outcomes[0]
    if first.verdict == "all_in":
        assert (last, first.to) == (True, sum(chips))
    elif first.verdict == "call":
        assert first.to == to_match > 0
    else:
        assert first.to == max(sum(chips), to_match + increment)
        assert not (last and first.to > sum(chips))


def test_chips_in_front_after_the_flop_show_that_the_player_has_acted():  # rule 49-A
    advice = silent_chips(spot("50/100", 1000, 1300), [1000, 1000], earlier=[1000])
    assert ruled(advice)[:2] == ("call", 1300)


def test_whoever_takes_a_chip_back_can_no_longer_fold():
    advice = silent_chips(
        preflop("25/50", 600, in_front=50), [25], earlier=[25, 25], taken_back=[25, 25]
    )
    assert ruled(advice) == ("call", 600, "48-B")
