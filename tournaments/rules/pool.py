"""The prize pool, a satellite's seats, the bubble's refund and the next pay jump."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self


@dataclass(frozen=True, slots=True)
class Pool:
    collected: int  # from sales
    withheld: int  # for a league
    added: int  # by the house, whatever the field
    overlay: int  # by the house, to reach the guarantee and any guaranteed prizes

    @classmethod
    def of(
        cls,
        collected: int,
        guarantee: int = 0,
        added: int = 0,
        league: int = 0,
        league_percent: int = 0,
    ) -> Self:
        withheld = min(collected, league + collected * league_percent // 100)
        return cls(collected, withheld, added, max(0, guarantee - (collected - withheld + added)))

    @property
    def total(self) -> int:
        return self.collected - self.withheld + self.added + self.overlay


@dataclass(frozen=True, slots=True)
class PayJump:
    players_left: int  # how many players are left when the prize goes up
    prize_minor: int


def seats(entries: int, pool: int, seat: int) -> list[int]:
    """A satellite's prizes: equal seats, and what is left in cash for the next place."""
    count = min(entries, pool // seat)
    rest = pool - count * seat
    if count == entries > 0:  # there is no next place, so they share it
        return [seat + rest // count + (place < rest % count) for place in range(count)]
    return [seat] * count + [rest] * bool(rest and entries)


def with_refund(
    ladder: Callable[[int], list[int]], entries: int, pool: int, refund: int
) -> list[int]:
    """The prizes, with `refund` for the first place outside the money if the pool can afford it.

    `ladder` gives the prizes for a pool of any size.
    """
    rest = ladder(pool - refund) if 0 < refund < pool else []
    return [*rest, refund] if rest and len(rest) < entries and rest[-1] >= refund else ladder(pool)


def topped_up(prizes: Sequence[int], least: Sequence[int]) -> list[int]:
    """The prizes, each raised to what its place is guaranteed."""
    return list(map(max, zip_longest(prizes, least, fillvalue=0)))


def prize_for(place: int, prizes: Sequence[int]) -> int:
    return prizes[place - 1] if 0 < place <= len(prizes) else 0


def next_jump(players_left: int, prizes: Sequence[int]) -> PayJump | None:
    """The next point at which busting pays more than it does now, if there is one."""
    current_prize = prize_for(players_left, prizes)
    better = (
        n for n in range(min(players_left - 1, len(prizes)), 0, -1) if prizes[n - 1] > current_prize
    )
    place = next(better, None)
    return PayJump(place, prizes[place - 1]) if place else None
