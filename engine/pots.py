"""Cutting what was staked into pots, and a pot into shares."""

from collections.abc import Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]  # who can win it, clockwise from the button
    up_to: int  # what a player had to stake to be in this pot
    number: int = 0  # 0 for the main pot, then the side pots in the order they formed
    run: int = 0  # which board decides it


def uncalled(stakes: Sequence[int]) -> int:
    """The part of the largest stake that nobody matched."""
    ordered = sorted(stakes)
    return ordered[-1] - ordered[-2]


def cut(
    stakes: Sequence[int],
    live: Sequence[int],
    dead_money: int = 0,
    cover: Sequence[int] | None = None,
    dead: Sequence[int] = (),
) -> list[Pot]:
    """One pot for each different stake among the live seats, the main pot first.

    `stakes` are indexed by seat, folded or not, less anything uncalled. `dead_money` is a big
    blind ante, all of which any stack can win. TDA 2026 rule 23.

    A killed hand may have staked more than a live one (rule 67). From such a stake a live seat
    wins no more than its own `cover`, which is the most that it could have staked. A pot that no
    live seat covers goes to the seat that was the last to leave it. `dead` lists the seats that
    are out of the hand for this purpose, the most recent first.
    """
    top = max(stakes)
    winnable = {seat: min(cover[seat], top) if cover else stakes[seat] for seat in live}
    layers = [
        (layer, tuple([seat for seat in live if winnable[seat] >= layer]))
        for layer in sorted(set(winnable.values()))
    ]
    for seat in dead:
        if stakes[seat] > layers[-1][0]:
            layers.append((stakes[seat], (seat,)))
    pots: list[Pot] = []
    taken = 0
    for layer, seats in layers:
        is_last = layer == layers[-1][0]
        staked_so_far = sum(stakes if is_last else [min(stake, layer) for stake in stakes])
        if chips := dead_money + staked_so_far - taken:
            pots.append(Pot(chips, seats, layer, len(pots)))
            taken += chips
    return pots


def split(chips: int, ways: int, smallest_chip: int = 1) -> tuple[int, ...]:
    """Even shares, with the odd chips going one each to the first shares (TDA 2026 rule 21)."""
    if ways == 1:
        return (chips,)
    share = chips // (ways * smallest_chip) * smallest_chip
    odd = chips - share * ways
    return tuple(share + max(0, min(smallest_chip, odd - n * smallest_chip)) for n in range(ways))


def halves(pot: Pot, smallest_chip: int = 1) -> list[Pot]:
    """Divide a pot between two boards, for running it twice. The first board gets an odd chip."""
    shares = split(pot.chips, 2, smallest_chip)
    return [pot._replace(chips=chips, run=run) for run, chips in enumerate(shares) if chips]
