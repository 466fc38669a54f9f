"""Cutting what was staked into pots, and a pot into shares."""

from collections.abc import Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]  # who can win it, clockwise from the button
    up_to: int  # the stake that it took to be in it
    number: int = 0  # 0 for the main pot, then the side pots in the order they formed
    run: int = 0  # which board decides it


def uncalled(stakes: Sequence[int]) -> int:
    """The part of the largest stake that nobody matched."""
    ordered = sorted(stakes)
    return ordered[-1] - ordered[-2]


def cut(stakes: Sequence[int], live: Sequence[int], dead_money: int = 0) -> list[Pot]:
    """One pot for each different stake among the live seats, the main pot first.

    `stakes` are indexed by seat, folded or not, less anything uncalled. `dead_money` is a big
    blind ante, all of which any stack can win. TDA 2026 rule 23.
    """
    pots: list[Pot] = []
    taken = 0
    layers = sorted(set(map(stakes.__getitem__, live)))
    for layer in layers:
        # The last takes whatever more a killed hand had staked (rule 67).
        reach = sum(stakes if layer == layers[-1] else [min(stake, layer) for stake in stakes])
        if chips := dead_money + reach - taken:
            seats = tuple([seat for seat in live if stakes[seat] >= layer])
            pots.append(Pot(chips, seats, layer, len(pots)))
            taken += chips
    return pots


def split(chips: int, ways: int, smallest_chip: int = 1) -> tuple[int, ...]:
    """Even shares, with the odd chips one each to the first (TDA 2026 rule 21)."""
    if ways == 1:
        return (chips,)
    share = chips // (ways * smallest_chip) * smallest_chip
    odd = chips - share * ways
    return tuple(share + max(0, min(smallest_chip, odd - n * smallest_chip)) for n in range(ways))


def halves(pot: Pot, smallest_chip: int = 1) -> list[Pot]:
    """For running it twice. An odd chip goes with the first board."""
    shares = split(pot.chips, 2, smallest_chip)
    return [pot._replace(chips=chips, run=run) for run, chips in enumerate(shares) if chips]
