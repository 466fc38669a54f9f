from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.rules.balance import Kind, Policy, halting, in_break_order, proposals, still_due
from tables.rules.room import TableView

NINE = Policy(final_table_size=9)


def room(*players, size=9):
    return [TableView(n, size, frozenset(range(1, p + 1))) for n, p in enumerate(players, 1)]


def due(tables, policy=NINE):
    return [(each.id, each.players) for each in proposals(tables, policy)]


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ((8, 8, 7), []),
        ((8, 8, 6), [("balance-2-3", 1)]),
        ((9, 5), [("balance-1-2", 2)]),
        ((9, 9, 7, 7), [("balance-2-3", 1), ("balance-1-4", 1)]),
        ((7, 6, 6), []),
        ((6, 6, 6), [("break-3", 6)]),
        ((9, 3, 6), [("break-3", 6)]),
        ((4, 4, 5, 5), [("break-4", 5), ("break-3", 5)]),
        ((0, 9, 9), [("break-1", 0)]),
        ((5, 5), []),
        ((5, 4), [("final-table", 9)]),
        ((1, 0), []),
    ],
)
def test_what_is_due(players, expected):
    assert sorted(due(room(*players))) == sorted(expected)


@pytest.mark.parametrize(("size", "final", "each"), [(9, 9, 5), (8, 9, 5), (7, 7, 4), (6, 7, 4)])
def test_a_final_table_can_be_larger_than_the_others(size, final, each):  # TDA RP-9
    policy = Policy(final_table_size=final)
    assert due(room(each, each, size=size), policy) == []
    assert due(room(each, each - 1, size=size), policy) == [("final-table", final)]


def test_a_wider_gap_is_a_house_setting():
    assert due(room(9, 9, 7), replace(NINE, largest_gap=2)) == []


def test_blocked_seats_delay_a_break():
    tables = room(6, 6, 6)
    tables[0] = replace(tables[0], blocked=frozenset({9}))
    assert due(tables) == []


def test_tables_are_balanced_while_a_break_is_put_off():
    policy = replace(NINE, put_off=frozenset({"break-3"}))
    assert due(room(7, 7, 4), policy) == [("balance-2-3", 1), ("balance-1-3", 1), ("break-3", 4)]


def test_a_break_that_leaves_a_listed_number_of_tables_is_a_redraw():
    policy = replace(NINE, redraw_at=(2,))
    assert proposals(room(6, 6, 6), policy)[0].redraw
    assert not proposals(room(7, 7, 7, 6), policy)[0].redraw


def test_unlisted_tables_break_before_the_order_and_fixed_seats_break_last():
    tables = room(5, 5, 5, 5)
    tables[3] = replace(tables[3], fixed=frozenset({1}))
    assert [t.number for t in in_break_order(tables, [])] == [3, 2, 1, 4]
    assert [t.number for t in in_break_order(tables, [1, 3])] == [2, 4, 1, 3]


def test_a_move_survives_a_bust_that_pairs_the_tables_differently():
    assert due(room(9, 9, 9, 8, 7)) == [("balance-3-5", 1)]
    after = room(9, 9, 9, 7, 7)
    assert "balance-3-5" not in dict(due(after))
    assert still_due("balance-3-5", after, NINE).players == 1
    assert still_due("balance-3-5", room(9, 9, 8, 7, 8), NINE) is None


def test_a_table_three_below_the_fullest_must_halt():  # TDA 2026 rule 12-D
    assert [table.number for table in halting(room(5, 8, 6))] == [1]


@given(st.lists(st.integers(1, 9), min_size=2, max_size=12))
def test_balancing_takes_the_fewest_moves(players):
    found = proposals(room(*players), replace(NINE, holding_tables=True))
    after = list(players)
    moves = [each for each in found if each.kind is Kind.BALANCE]
    for move in moves:
        after[move.table - 1] -= move.players
        after[move.to - 1] += move.players
    assert max(after) - min(after) <= 1
    level, extra = divmod(sum(players), len(players))
    targets = [level + 1] * extra + [level] * (len(players) - extra)
    fewest = sum(max(0, p - t) for p, t in zip(sorted(players, reverse=True), targets, strict=True))
    assert sum(move.players for move in moves) == fewest
