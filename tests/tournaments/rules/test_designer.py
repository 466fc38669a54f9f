from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.refusal import Invalid
from tournaments.rules import structure
from tournaments.rules.designer.case import make_up
from tournaments.rules.designer.design import design
from tournaments.rules.designer.request import DesignRequest

HOME = [25, 100, 500, 1000, 5000]
CASINO = [100, 500, 1000, 5000, 25_000, 100_000]
CASES = [HOME, CASINO, [1, 5, 25], [10, 20, 50, 100], [100], [5, 25, 100, 500], [10, 25, 100]]
CASES += [[1, 2, 5, 10], [50, 250, 1000], [20, 50, 200], [1, 5, 25, 100, 500, 1000]]


def make_request(**changes):
    usual = {"players": 18, "starting_chips": 10_000, "minutes": 240, "denominations": HOME}
    return DesignRequest(**usual | changes)


def playing(levels):
    return [level for level in levels if not level.is_break]


def row_at(levels, minutes):
    left = minutes * 60
    return next(n for n, level in enumerate(levels) if (left := left - level.seconds) < 0)


@st.composite
def design_requests(draw, cases=CASES):
    case, players = draw(st.sampled_from(cases)), draw(st.integers(6, 2000))
    extras = st.just(0) | st.integers(0, players)
    stack = case[0] * draw(st.sampled_from([100, 150, 200, 300, 400, 500, 1000, 2000]))
    return make_request(
        players=players,
        starting_chips=stack,
        minutes=draw(st.integers(120, 720)),
        denominations=draw(st.permutations([*case, case[-1]])),
        reentries=draw(extras),
        rebuys=draw(extras),
        add_ons=draw(extras),
        add_on_chips=stack * draw(st.integers(1, 2)),
        break_minutes=draw(st.sampled_from([10, 0, 15])),
        dinner_minutes=draw(st.sampled_from([0, 45])),
        ante_from_level=draw(st.none() | st.integers(1, 5)),
        registration_minutes=draw(st.sampled_from([None, "first_break", 60])),
    )


def check_the_rules(wanted, made):
    levels = made.levels
    structure.check(levels)
    assert structure.warnings(levels, made.denominations) == []

    for one, other in pairwise(playing(levels)):
        assert one.big_blind <= other.big_blind <= 2 * one.big_blind
        assert one.small_blind <= other.small_blind <= 2 * one.small_blind
        assert one.ante <= other.ante

    chips = set(wanted.denominations)
    for level in levels:
        assert all(amount % min(chips) == 0 for amount in level.stakes)
        assert set(level.colour_up) < chips
        chips -= set(level.colour_up)

    last = row_at(levels, wanted.minutes)
    assert 14 <= wanted.chips_in_play / levels[last].big_blind / wanted.seats <= 28
    assert len(playing(levels[last + 1 :])) >= 4
    assert wanted.chips_in_play / levels[-1].big_blind / wanted.seats <= 6


def check_the_usual_design(wanted):
    made = design(wanted)
    check_the_rules(wanted, made)
    levels = playing(made.levels)
    assert 40 <= wanted.starting_chips / levels[0].big_blind <= 300
    assert all(len(str(amount).rstrip("0")) <= 2 for level in levels for amount in level.stakes)
    assert len({level.seconds for level in levels}) == 1
    if not any("played twice" in said for said in made.warnings):
        assert all(one.big_blind < other.big_blind for one, other in pairwise(levels))
        leeway = 1.5 * levels[0].seconds + 60 * max(wanted.break_minutes, wanted.dinner_minutes)
        assert abs(made.outlook.seconds - wanted.minutes * 60) <= leeway


@settings(max_examples=120)
@given(design_requests())
def test_any_design_for_6_to_2000_players_and_2_to_12_hours_keeps_the_rules(wanted):
    check_the_usual_design(wanted)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_corners_keep_the_rules_with_any_case(case):
    for players, minutes in product((6, 2000), (120, 720)):
        stack = 200 * case[0]
        check_the_usual_design(
            make_request(players=players, minutes=minutes, starting_chips=stack, denominations=case)
        )


@settings(max_examples=40)
@given(
    design_requests([*CASES, [3, 7], [40, 300]]),
    st.integers(3, 60),
    st.none() | st.integers(20, 300),
)
def test_a_chosen_level_length_keeps_the_rules_or_is_refused_with_one_that_does(
    wanted, minutes, depth
):
    wanted = wanted.model_copy(update={"level_minutes": minutes, "opening_big_blinds": depth})
    try:
        made = design(wanted)
    except Invalid as refusal:
        wanted.level_minutes = int(str(refusal).split("Make the levels ")[1].split()[0])
        made = design(wanted)
    check_the_rules(wanted, made)
    assert {level.seconds for level in playing(made.levels)} == {wanted.level_minutes * 60}


@settings(max_examples=40)
@given(design_requests(), st.lists(st.integers(0, 30), min_size=6, max_size=6))
def test_the_case_is_enough_only_if_it_covers_every_sale_and_colour_up(wanted, per_player):
    counts = {v: n * wanted.players for v, n in zip(wanted.denominations, per_player, strict=False)}
    made = design(wanted.model_copy(update={"counts": counts}))
    packing, gone = made.packing, {chip for level in made.levels for chip in level.colour_up}
    for handout in packing.handouts:
        assert sum(value * count for value, count in handout.chips.items()) == handout.amount
    assert sum(need.value * need.handed_out for need in packing.needs) == wanted.chips_in_play
    at_the_end = sum(need.value * need.needed for need in packing.needs if need.value not in gone)
    assert at_the_end >= wanted.chips_in_play
    assert packing.enough == all(need.needed <= counts[need.value] for need in packing.needs)


def test_a_home_game_reads_like_a_card_room_s_sheet():
    made = design(make_request(players=9, registration_minutes="first_break"))
    rows = [(row.small_blind, row.big_blind) for row in made.levels[:4]]
    assert rows == [(50, 100), (75, 150), (100, 200), (150, 300)]
    assert made.levels[4] == structure.Level(
        600, is_break=True, colour_up=(25,), ends_registration=True
    )
    assert (made.levels[0].seconds, made.outlook.big_blinds, made.warnings) == (1200, 18, [])


def test_the_options_shape_the_levels():
    options = {"level_minutes": 30, "opening_big_blinds": 50, "ante_from_level": 3}
    breaks = {"break_minutes": 15, "break_every_minutes": 60, "dinner_minutes": 60}
    made = design(make_request(minutes=480, registration_minutes=120, **options, **breaks))
    levels = playing(made.levels)
    assert levels[0].big_blind == 200
    assert [level.ante for level in levels[:4]] == [0, 0, levels[2].big_blind, levels[3].big_blind]
    assert [row.seconds // 60 for row in made.levels[:9]] == [30, 30, 15, 30, 30, 15, 30, 30, 60]
    assert [n for n, row in enumerate(made.levels) if row.ends_registration] == [5]


def test_with_no_breaks_chips_are_coloured_up_between_levels():
    levels = design(make_request(break_minutes=0)).levels
    assert playing(levels) == list(levels)
    assert [chip for level in levels for chip in level.colour_up][:2] == [25, 100]


def test_a_satellite_ends_with_twenty_big_blinds_for_each_seat():
    wanted = make_request(players=100, seats=10)
    check_the_rules(wanted, design(wanted))


def test_chips_far_below_the_first_blinds_stay_in_the_case():
    assert design(make_request(denominations=[1, 5, *HOME])).denominations == HOME


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"players": 2000, "minutes": 120}, "only a few hands"),
        ({"players": 2000}, "of your largest chip, the 5,000"),
        ({"denominations": [25]}, "A starting stack takes 400 chips"),
        ({"starting_chips": 500}, "open at only 20 big blinds"),
        ({"starting_chips": 10_010}, "cannot make up exactly 10,010"),
        ({"players": 6, "minutes": 720, "level_minutes": 15}, "played twice"),
        ({"level_minutes": 30}, "nearly double"),
        ({"registration_minutes": 200}, "Close registration sooner"),
        ({"ante_from_level": 40}, "before the ante begins"),
    ],
)
def test_a_request_that_is_met_badly_is_warned_of(changes, warning):
    assert warning in " ".join(design(make_request(**changes)).warnings)


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"players": 2000, "minutes": 120, "level_minutes": 20}, "6 minutes or shorter"),
        ({"players": 100_000, "minutes": 10}, "Allow more time"),
        ({"minutes": 6000, "level_minutes": 1}, "more than 500 levels"),
        ({"starting_chips": 200}, "Give at least 250"),
        ({"starting_chips": 10**12}, "chips in play"),
        ({"counts": {50: 10}}, "count for the 50 chips"),
        ({"seats": 18}, "more players than seats"),
        ({"registration_minutes": 240}, "before the event ends"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_to_change(changes, refusal):
    with pytest.raises(Invalid, match=refusal):
        design(make_request(**changes))


def test_stacks_are_made_up_from_what_the_case_holds():
    assert make_up(10_000, dict.fromkeys(HOME, 99)) == {25: 8, 100: 8, 500: 6, 1000: 6}
    scarce = {25: 4, 100: 4, 500: 1, 1000: 4, 5000: 1}
    assert make_up(10_000, scarce) == scarce
    assert make_up(10_000, scarce | {25: 3}) == {}


def test_a_case_that_makes_the_stacks_can_still_be_short_for_re_entries_or_colour_ups():
    counts = {25: 80, 100: 80, 500: 60, 1000: 60, 5000: 0}  # ten stacks, to the chip
    assert design(make_request(players=8, counts=counts)).packing.enough
    assert design(make_request(players=8, reentries=3, counts=counts)).packing.enough is False
    short = design(make_request(players=10, counts=counts))
    assert short.packing.enough is False
    assert short.warnings[-1].startswith("The case has 60 of the 1,000 chips")
    assert design(make_request(players=10, counts=counts | {5000: 4})).packing.enough
    assert design(make_request(counts={25: 500})).packing.enough is None
