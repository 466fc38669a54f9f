"""Finishing places, which follow from the order of busts and the number of entries."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Finish:
    place: int
    prize_minor: int | None  # None outside the money
    tied: bool = False


class Finishes(Mapping[int, Finish]):
    """By entry id. Each is worked out when asked for, since a page shows few of thousands.

    From (bust order, entry id) pairs. Entries that share an order are tied. A tie takes the best of
    its places and splits their prizes; odd cents go to the earliest entry.
    """

    def __init__(
        self, busts: Iterable[tuple[int, int]], entries: int, prizes: Sequence[int]
    ) -> None:
        self._busts, self._entries, self._prizes = sorted(busts), entries, prizes
        self._orders = {entry_id: order for order, entry_id in self._busts}

    def __getitem__(self, entry_id: int) -> Finish:
        order = self._orders[entry_id]
        first, own, after = (
            bisect_left(self._busts, bust)
            for bust in ((order, 0), (order, entry_id), (order + 1, 0))
        )
        best, worst, tied = self._entries - after + 1, self._entries - first, after - first
        share, odd = divmod(sum(self._prizes[best - 1 : worst]), tied)
        prize = share + (own - first < odd) if best <= len(self._prizes) else None
        return Finish(best, prize, tied=tied > 1)

    def __iter__(self) -> Iterator[int]:
        return iter(self._orders)

    def __len__(self) -> int:
        return len(self._orders)

    def as_far_as(self, place: int) -> list[int]:
        """Those who finished in this place or better, the worst first."""
        outside = max(0, self._entries - place)
        if outside >= len(self._busts):
            return []
        first = bisect_left(self._busts, (self._busts[outside][0], 0))
        return [entry_id for _order, entry_id in self._busts[first:]]


def on_the_bubble(players_left: int, paid_places: int) -> bool:
    return paid_places > 0 and players_left == paid_places + 1


def in_the_money(players_left: int, paid_places: int) -> bool:
    return 0 < players_left <= paid_places
