"""Finishing places, which follow from the order of busts and the number of entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True, slots=True)
class Finish:
    place: int
    prize_minor: int | None  # None outside the money
    tied: bool = False


def finishes(
    busts: Iterable[tuple[int, int]], entries: int, prizes: Sequence[int]
) -> dict[int, Finish]:
    """By entry id, from (bust order, entry id) pairs. Entries that share an order are tied.

    A tie takes the best of its places and splits their prizes; odd cents go to the earliest entry.
    """
    found = {}
    worst = entries
    for _order, group in groupby(sorted(busts), key=lambda bust: bust[0]):
        ids = [entry_id for _order, entry_id in group]
        best = worst - len(ids) + 1
        share, odd = divmod(sum(prizes[best - 1 : worst]), len(ids))
        for index, entry_id in enumerate(ids):
            prize = share + (index < odd) if best <= len(prizes) else None
            found[entry_id] = Finish(best, prize, tied=len(ids) > 1)
        worst = best - 1
    return found


def on_the_bubble(players_left: int, paid_places: int) -> bool:
    return paid_places > 0 and players_left == paid_places + 1


def in_the_money(players_left: int, paid_places: int) -> bool:
    return 0 < players_left <= paid_places
