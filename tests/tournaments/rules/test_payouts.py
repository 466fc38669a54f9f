from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.refusal import Invalid
from tournaments.rules.payouts import Mode, Plan, automatic, check, places_paid, prizes, round_down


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
