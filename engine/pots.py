"""Cutting what was staked into pots, and a pot into shares."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]  # who can win it, clockwise from the button
    up_to: int  # it holds nobody's chips beyond this stake
    number: int = 0  # 0 for the main pot, then the side pots in the order they formed
    run: int = 0  # which board decides it


def uncalled(stakes: Sequence[int]) -> int:
    """The part of the largest stake that nobody matched."""
    *_, second, largest = sorted(stakes)
    return largest - second


def cut(stakes: Mapping[int, int], live: Sequence[int], dead_money: int = 0) -> list[Pot]:
    """One pot for each different stake among the live seats, the main pot first.

    `stakes` has every seat's, folded or not, less anything uncalled. `dead_money` is a big blind
    ante, all of which any stack can win. TDA 2026 rule 23.
    """
    pots: list[Pot] = []
    taken = 0
    *all_ins, most = sorted({stakes[seat] for seat in live})
    # Only a killed hand can have staked more than any live one. Its chips stay in (rule 67).
    for least, up_to in [*zip(all_ins, all_ins, strict=True), (most, max(stakes.values()))]:
        reach = dead_money + sum([min(stake, up_to) for stake in stakes.values()])
        if reach > taken:
            seats = tuple([seat for seat in live if stakes[seat] >= least])
            pots.append(Pot(reach - taken, seats, up_to, len(pots)))
            taken = reach
    return pots


def split(chips: int, ways: int, smallest_chip: int = 1) -> list[int]:
    """Even shares, with the odd chips one each to the first (TDA 2026 rule 21)."""
    share = chips // (ways * smallest_chip) * smallest_chip
    odd = chips - share * ways
    return [share + max(0, min(smallest_chip, odd - n * smallest_chip)) for n in range(ways)]


def halves(pot: Pot, smallest_chip: int = 1) -> list[Pot]:
    """For running it twice. An odd chip goes with the first board."""
    shares = split(pot.chips, 2, smallest_chip)
    return [pot._replace(chips=chips, run=run) for run, chips in enumerate(shares) if chips]
