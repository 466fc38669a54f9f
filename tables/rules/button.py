"""Who moves and to which seat, from where the blinds are (TDA 2026 rule 12-A).

`big_blind` is the seat that posted it in the hand being played or just finished, even if that
player has since busted.
"""

from collections.abc import Iterable

from tables.rules.room import TableView


def next_big_blinds(table: TableView, big_blind: int, count: int) -> list[int]:
    """The seats due to post the next big blinds, passing over players who must stay put."""
    return _clockwise(table.movable, big_blind + 1, table.size)[:count]


def worst_seats(table: TableView, big_blind: int, count: int) -> list[int]:
    """The empty seats that the big blind reaches first.

    If the last big blind has busted, the newcomer takes that chair and posts a lone big blind.
    Seats between the button and the small blind come last, so they are used only if nothing
    else is free.
    """
    return _clockwise(table.free, big_blind, table.size)[:count]


def _clockwise(seats: Iterable[int], start: int, size: int) -> list[int]:
    return sorted(seats, key=lambda seat: (seat - start) % size)
