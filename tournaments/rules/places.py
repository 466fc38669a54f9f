"""Finishing places, which follow from the order of busts and the number of entries."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from tournaments.rules import hand_for_hand


class LastBust(NamedTuple):
    """An entry's last bust."""

    entry: int
    order: int  # its rank among the busts, earliest first; entries recorded as a tie share one
    synced_hand: int | None = None
    table: int | None = None
    all_tie: bool = False


def finishing_orders(busts: Iterable[LastBust]) -> dict[int, int]:
    """Each entry's bust order, by entry id, after ranking the busts of hand-for-hand play.

    The busts of one such hand share out the orders that they were given. If tables 1 and 2 each
    lose a player on that hand, with orders 7 and 8, both get 8 and so tie.
    """
    orders = {}
    hands: dict[int, dict[int, list[LastBust]]] = defaultdict(lambda: defaultdict(list))
    for bust in sorted(busts, key=lambda bust: (bust.order, bust.entry)):
        if bust.synced_hand is None:
            orders[bust.entry] = bust.order
        else:
            hands[bust.synced_hand][bust.order].append(bust)
    for by_order in hands.values():
        all_tie = any(bust.all_tie for tied in by_order.values() for bust in tied)
        at_tables = [(tied[0].table or 0, [order]) for order, tied in by_order.items()]
        unused_orders = iter(by_order)
        for tier in hand_for_hand.ranked(at_tables, all_tie):
            shared = max(islice(unused_orders, len(tier)))
            orders |= {bust.entry: shared for order in tier for bust in by_order[order]}
    return orders


@dataclass(frozen=True, slots=True)
class Finish:
    place: int
    prize_minor: int | None  # None outside the money
    tied: bool = False


class Finishes(Mapping[int, Finish]):
    """Finishes by entry id. Each is worked out on demand, since a page shows few of thousands.

    `busts` are (bust order, entry id) pairs. Entries that share an order are tied. A tie takes the
    best of its places and splits their prizes; odd cents go to the earliest entry.

    `rounds` are runs of places that tie whoever fills them, and whose prizes are equal already.
    """

    def __init__(
        self,
        busts: Iterable[tuple[int, int]],
        entries: int,
        prizes: Sequence[int],
        rounds: Iterable[range] = (),
    ) -> None:
        self._rounds = list(rounds)
        self._busts, self._entries, self._prizes = sorted(busts), entries, prizes
        self._orders = {entry_id: order for order, entry_id in self._busts}

    def __getitem__(self, entry_id: int) -> Finish:
        order = self._orders[entry_id]
        first, index, after = (
            bisect_left(self._busts, bust)
            for bust in ((order, 0), (order, entry_id), (order + 1, 0))
        )
        best, worst, tied = self._entries - after + 1, self._entries - first, after - first
        share, odd = divmod(sum(self._prizes[best - 1 : worst]), tied)
        prize = share + (index - first < odd) if best <= len(self._prizes) else None
        shared = next((places for places in self._rounds if best in places), range(best, best))
        return Finish(shared.start, prize, tied=max(tied, len(shared)) > 1)

    def __iter__(self) -> Iterator[int]:
        return iter(self._orders)

    def __len__(self) -> int:
        return len(self._orders)

    def finished_within(self, place: int) -> list[int]:
        """The ids of the entries that finished in this place or better, the worst first."""
        place = next((places[-1] for places in self._rounds if place in places), place)
        outside = max(0, self._entries - place)
        if outside >= len(self._busts):
            return []
        first = bisect_left(self._busts, (self._busts[outside][0], 0))
        return [entry_id for _order, entry_id in self._busts[first:]]


def on_the_bubble(players_left: int, paid_places: int) -> bool:
    return paid_places > 0 and players_left == paid_places + 1


def in_the_money(players_left: int, paid_places: int) -> bool:
    return 0 < players_left <= paid_places
