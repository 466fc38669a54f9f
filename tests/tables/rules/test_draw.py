from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.refusal import Refused
from tables.rules.draw import draw
from tables.rules.room import Guest, SeatAddress, TableView


@given(st.integers(2, 10), st.integers(1, 90), st.integers())
def test_a_draw_gives_everyone_a_seat_of_their_own_at_level_tables(size, players, seed):
    tables = [TableView(number + 1, size) for number in range(-(-players // size))]
    seats = [move.to for move in draw([Guest(n) for n in range(players)], tables, Random(seed))]
    counts = Counter(seat.table for seat in seats).values()
    assert len(set(seats)) == players
    assert max(counts) - min(counts) <= 1


def test_every_seat_is_about_as_likely():
    rng, tables, guests = (
        Random(1),
        [TableView(1, 3), TableView(2, 3)],
        [Guest(n) for n in range(5)],
    )
    landed = Counter(draw(guests, tables, rng)[0].to for _ in range(3000))
    assert len(landed) == 6
    assert all(420 < count < 580 for count in landed.values())


@given(st.integers())
def test_fixed_and_blocked_seats_are_honoured(seed):
    tables = [TableView(1, 6, blocked=frozenset({3})), TableView(2, 6)]
    guests = [*map(Guest, range(9)), Guest(9, None, 2, 1), Guest(10, None, None, 3)]
    seats = [move.to for move in draw(guests, tables, Random(seed))]
    assert seats[9:] == [SeatAddress(2, 1), SeatAddress(2, 3)]
    assert SeatAddress(1, 3) not in seats


def test_too_few_seats_is_refused():
    with pytest.raises(Refused, match="2 free seats for 3 players"):
        draw([Guest(n) for n in range(3)], [TableView(1, 2)], Random(0))
