"""The shape of a shootout or a heads-up bracket, in which each table plays to one winner."""

from collections.abc import Sequence
from typing import TypeVar

Player = TypeVar("Player")


def matches_for(players: int, seats: int, final_seats: int) -> int:
    """How many players go on from a round: one for each table, and one for each bye."""
    if players <= final_seats:
        return 1
    if seats == 2:  # byes bring the field down to a power of two, so no later round has any
        return 1 << (players - 1).bit_length() - 1
    return -(-players // seats)


def fields_after(players: int, seats: int, final_seats: int) -> list[int]:
    """The number of players in each round that follows one of this size."""
    fields = []
    while (players := matches_for(players, seats, final_seats)) > 1:
        fields.append(players)
    return fields


def pair_off(players: Sequence[Player]) -> list[Sequence[Player]]:
    """Heads-up matches, in the order given. A player alone has a bye.

    The byes are spread down the bracket, so that as few as possible meet each other.
    """
    matches = matches_for(len(players), 2, 2)
    starts = [match * len(players) // matches for match in range(matches + 1)]
    return [players[starts[match] : starts[match + 1]] for match in range(matches)]
