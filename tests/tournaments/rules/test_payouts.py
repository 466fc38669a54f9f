from decimal import Decimal
from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.refusal import Invalid
from tournaments.rules.payouts import (
    Column,
    Mode,
    Plan,
    automatic,
    check,
    places_paid,
    prizes,
    round_down,
)


def percentages(*shares):
    return Plan(Mode.PERCENTAGES, tuple(map(Decimal, shares)))


def test_29_percent_of_100_is_29():  # a float made it 28.99
    assert prizes(percentages("71", "29"), 10, 10_000, 1000, 1) == [7100, 2900]


def test_rounding_is_to_the_unit_not_to_decimals():
    assert round_down(1040, 25) == 1025


def test_what_is_under_one_unit_goes_to_first_place():
    assert prizes(percentages("50", "30", "20"), 10, 10_340, 1000, 500) == [5340, 3000, 2000]


def test_places_beyond_the_field_are_shared_among_the_rest():
    assert prizes(percentages("60", "20", "20"), 2, 8000, 4000, 100) == [6000, 2000]


def test_typed_amounts_stand_as_typed_and_follow_a_changed_pool():
    plan = Plan(Mode.AMOUNTS, (Decimal(7550), Decimal(2450)))
    assert prizes(plan, 10, 10_000, 1000, 500) == [7550, 2450]
    assert prizes(plan, 20, 20_000, 1000, 500) == [15_000, 5000]


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (percentages("50", "30"), "add up to 80, not 100"),
        (percentages("40", "60"), "Place 2 would pay more"),
        (percentages("100", "0"), "above zero"),
        (percentages(), "above zero"),
    ],
)
def test_a_bad_plan_names_its_fault(plan, message):
    with pytest.raises(Invalid, match=message):
        check(plan)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [(1, [20]), (4, [80]), (6, [78, 42]), (10, [100, 60, 40])],
)
def test_small_fields_are_paid_as_home_games_usually_are(entries, expected):
    paid = automatic(entries, entries * 2000, 2000, 100)
    assert [prize / 100 for prize in paid] == pytest.approx(expected, abs=3)


def test_a_big_field_pays_fifteen_percent():
    assert len(automatic(10_000, 10**10, 10**6, 100)) == 1500


@given(
    st.integers(1, 3000),
    st.integers(0, 10**6),
    st.integers(0, 10**7),
    st.sampled_from([1, 25, 100, 500, 10_000]),
)
def test_automatic_prizes_add_up_fall_and_cover_the_buy_in(entries, buy_in, added, unit):
    pool = entries * buy_in + added
    paid = automatic(entries, pool, buy_in, unit)
    assert sum(paid) == pool
    assert paid == sorted(paid, reverse=True)
    assert len(paid) <= entries
    assert all(prize >= max(buy_in, 1) for prize in paid)
    assert all(prize % unit == 0 for prize in paid[1:])


@given(
    st.lists(st.integers(1, 999), min_size=1, max_size=30),
    st.integers(1, 10**9),
    st.integers(1, 10**4),
)
def test_typed_shares_add_up_and_fall(shares, pool, unit):
    plan = Plan(Mode.AMOUNTS, tuple(map(Decimal, sorted(shares, reverse=True))))
    paid = prizes(plan, 30, pool, 0, unit)
    assert sum(paid) == pool
    assert paid == sorted(paid, reverse=True)


def test_places_are_added_at_the_field_sizes_that_the_manual_gives():
    assert [n for n in range(2, 42) if places_paid(n) > places_paid(n - 1)] == [
        5,
        9,
        16,
        25,
        34,
        41,
    ]


def bands(paid):
    return [(len(list(run)), prize) for prize, run in groupby(paid)]


FIELDS = st.integers(2, 60) | st.integers(2, 2000) | st.integers(2, 100_000)
PERCENTS = st.none() | st.decimals("0.1", "100", places=1)


@settings(max_examples=500)
@given(
    FIELDS,
    st.sampled_from([0, 100, 2000, 46_700]) | st.integers(0, 10**7),
    st.sampled_from([0, 1, 10, 90, 100, 100, 10**5]),
    st.integers(1, 300) | st.integers(1, 10**7),
    st.sampled_from([1, 25, 100, 500, 2000]) | st.integers(1, 10**5),
    PERCENTS,
)
def test_every_ladder_is_exact_and_its_bands_widen(entries, buy_in, kept, added, unit, percent):
    pool = entries * buy_in * kept // 100 + added
    paid = automatic(entries, pool, buy_in, unit, percent)
    runs = bands(paid)
    assert sum(paid) == pool
    assert all(a[0] <= b[0] and a[1] > b[1] for a, b in pairwise(runs))
    assert len(runs) <= 60
    assert all(prize % unit == 0 for _places, prize in runs[1:])
    assert paid[-1] >= min(max(buy_in, 1), pool)
    affordable = pool // max(unit, -(-buy_in // unit) * unit)
    assert len(paid) == max(1, min(places_paid(entries, percent), affordable))


@settings(max_examples=200)
@given(
    FIELDS,
    st.integers(2000, 10**6),
    st.sampled_from([1, 25, 100]),
    st.none() | st.integers(5, 30).map(Decimal),
    st.booleans(),
)
def test_an_ordinary_event_has_round_prizes_and_a_final_table(entries, fee, unit, percent, free):
    paid = automatic(entries, entries * fee, 0 if free else fee, unit, percent)
    assert len(set(paid[:10])) == len(paid[:10])
    assert all(len(str(prize).rstrip("0")) <= 3 or prize < 500 * unit for prize in set(paid[1:]))
    if len(paid) >= 3:
        assert 1.2 < paid[0] / paid[1] < 2.2


@pytest.mark.parametrize(
    ("entries", "share"), [(45, 0.32), (180, 0.23), (1000, 0.17), (10_000, 0.125), (100_000, 0.08)]
)
@pytest.mark.parametrize("unit", [1, 100, 2000])
def test_rounding_does_not_distort_first_prize(entries, share, unit):
    pool = entries * 2000
    assert automatic(entries, pool, 2000, unit)[0] / pool == pytest.approx(share, rel=0.08)


def test_bands_follow_the_tables():
    sizes = [places for places, _prize in bands(automatic(300, 3_000_000, 10_000, 100))]
    assert sizes == [1] * 9 + [3] * 6 + [9] * 2


@pytest.mark.parametrize(
    ("percent", "places"), [("0.1", 1), ("10", 18), ("12.5", 23), ("100", 180)]
)
def test_the_share_of_the_field_paid_can_be_chosen(percent, places):
    plan = Plan(paid_percent=Decimal(percent))
    check(plan)
    assert len(prizes(plan, 180, 1_800_000, 10_000, 100)) == places


@pytest.mark.parametrize("percent", ["0", "-1", "100.1", "NaN"])
def test_a_share_of_the_field_is_a_percentage(percent):
    with pytest.raises(Invalid, match="above 0% and at most 100%"):
        check(Plan(paid_percent=Decimal(percent)))


def house(*columns):
    table = (Column(a, b, tuple(map(Decimal, shares.split()))) for a, b, shares in columns)
    return Plan(Mode.TABLE, table=tuple(table))


@pytest.mark.parametrize(
    ("entries", "expected"),
    [(2, [900]), (5, [900]), (6, [630, 270]), (10, [300, 300, 300]), (99, [300, 300, 300])],
)
def test_a_house_table_uses_the_nearest_column(entries, expected):
    plan = house((3, 5, "100"), (6, 9, "70 30"), (10, 20, "33.3 33.3 33.3"))
    check(plan)
    assert prizes(plan, entries, 900, 10, 1) == expected


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (house(), "no columns"),
        (house((2, 9, "70 20")), "Column 2-9: The percentages add up to 90, not 100"),
        (house((2, 9, "70.25 29.5")), "add up to 99.75"),
        (house((2, None, "30 70")), r"Column 2\+: Place 2 would pay more"),
        (house((2, 9, "")), "above zero"),
        (house((9, 2, "100")), "from the smaller to the larger"),
        (house((2, 9, "100"), (9, 20, "100")), "2-9 and 9-20 overlap"),
        (house((2, None, "100"), (9, 20, "100")), "overlap"),
        (house((2, 9, "100"), (11, 20, "100")), "gap between the columns 2-9 and 11-20"),
    ],
)
def test_a_bad_house_table_names_its_column(plan, message):
    with pytest.raises(Invalid, match=message):
        check(plan)
