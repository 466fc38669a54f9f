import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.refusal import Invalid
from tables.rules.layout import (
    Block,
    PhysicalTable,
    as_ranges,
    blocks_of,
    in_order,
    named,
    tables_in,
)

BALLROOM = tables_in([Block("101-103, 107", 9, "Red"), Block("21 22", 6, "Zone 2")])


def numbers(spots):
    return [spot.number for spot in spots]


def test_ranges_run_either_way_and_a_section_keeps_its_first_spelling():
    spots = tables_in([Block("3 – 1", 9, "Red"), Block("8;", 6, "RED")])
    assert spots == [
        PhysicalTable(3, 9, "Red"),
        PhysicalTable(2, 9, "Red"),
        PhysicalTable(1, 9, "Red"),
        PhysicalTable(8, 6, "Red"),
    ]


@pytest.mark.parametrize(
    ("block", "why"),
    [
        (Block("1-3, 2", 9), "Table 2 is listed twice"),
        (Block("one", 9), "“one” is not a table’s number"),
        (Block("", 9, "Red"), "Give the numbers"),
        (Block("0-4", 9), "from 1 to 50,000"),
        (Block("1-999999999", 9), "from 1 to 50,000"),
        (Block("1-2001", 9), "at most 2,000 tables"),
        (Block("1", 9, "12"), "read as a list of tables"),
    ],
)
def test_what_cannot_be_a_plan_says_why(block, why):
    with pytest.raises(Invalid, match=why):
        tables_in([block])


def test_a_list_names_sections_and_ranges_across_gaps():
    assert numbers(named("zone 2, 110-103", BALLROOM)) == [21, 22, 107, 103]
    assert numbers(in_order("22", BALLROOM)) == [22, 101, 102, 103, 107, 21]
    with pytest.raises(Invalid, match="no section or table “Blue”"):
        named("Red, Blue", BALLROOM)


@given(st.lists(st.integers(1, 12), min_size=1, unique=True))
def test_a_plan_reads_back_as_it_was_saved(order):
    spots = tables_in([Block(as_ranges(order), 9)])
    assert numbers(spots) == order
    assert tables_in(blocks_of(spots)) == spots
