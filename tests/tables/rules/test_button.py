"""TDA 2026 rule 12-A."""

from tables.rules.button import next_big_blinds, worst_seats
from tables.rules.room import TableView


def table(*taken, **more):
    return TableView(1, 9, frozenset(taken), **more)


def test_the_next_big_blind_moves():
    assert next_big_blinds(table(1, 2, 3, 6, 9), big_blind=3, count=2) == [6, 9]
    assert next_big_blinds(table(1, 2, 3, 6, 9), big_blind=9, count=1) == [1]


def test_a_fixed_seat_is_passed_over():
    assert next_big_blinds(table(1, 2, 3, fixed=frozenset({2})), big_blind=1, count=1) == [3]


def test_the_worst_seat_is_the_one_the_big_blind_reaches_first():
    assert worst_seats(table(1, 3, 4, 5, 6, 8), big_blind=4, count=3) == [7, 9, 2]


def test_the_chair_of_a_busted_big_blind_is_the_worst():
    assert worst_seats(table(1, 2, 3, 6, 7, 8), big_blind=4, count=1) == [4]


def test_a_seat_between_button_and_small_blind_is_used_last():
    # Next hand: button 2, small blind 4, big blind 5.
    assert worst_seats(table(2, 4, 5, 6, 7, 8, 9), big_blind=4, count=2) == [1, 3]


def test_a_blocked_seat_is_never_the_worst():
    assert worst_seats(table(1, 2, blocked=frozenset({3})), big_blind=2, count=1) == [4]
