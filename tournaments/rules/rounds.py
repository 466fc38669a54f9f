"""Places and prizes by round.

`fields` is the number of players in each round after the first. In a bracket of 16 it is 8, 4
and 2. Whoever loses before the last round ties with the others who lost in theirs.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.translation import phrase


def ties(entries: int, fields: Sequence[int], unbeaten: int = 0) -> Iterator[range]:
    """The places that each round's losers share, below those of the `unbeaten` players."""
    for playing, going_on in pairwise([entries, *fields]):
        if places := range(max(going_on, unbeaten) + 1, playing + 1):
            yield places


def places_to_pay(usual: int, fields: Sequence[int]) -> int:
    """The number of places nearest to `usual` that pays all of a round's losers or none."""
    if not fields or usual <= fields[-1]:
        return usual
    return min(fields, key=lambda field: max(field / usual, usual / field))


def shared_by_round(prizes: Sequence[int], entries: int, fields: Sequence[int]) -> list[int]:
    """Split the prizes of each round's places equally. Any odd cents go to first place."""
    shared = list(prizes)
    for places in ties(entries, fields):
        tied = slice(places.start - 1, places.stop - 1)
        if total := sum(shared[tied]):
            share, odd = divmod(total, len(places))
            shared[tied] = [share] * len(places)
            shared[0] += odd
    return [prize for prize in shared if prize]


def raised_by_round(least: Sequence[int], entries: int, fields: Sequence[int]) -> list[int]:
    """What is guaranteed to one place of a round is guaranteed to all of them."""
    raised = list(least)
    for places in ties(entries, fields):
        tied = slice(places.start - 1, places.stop - 1)
        raised[tied] = raised[tied][:1] * len(places)
    return raised


def name_of(number: int, rounds: int, heads_up: bool) -> str:
    last = (
        [phrase("Final"), phrase("Semi-finals"), phrase("Quarter-finals")]
        if heads_up
        else [phrase("Final table")]
    )
    to_go = rounds - number
    return last[to_go] if to_go < len(last) else phrase("Round {number}").format(number=number)
