"""Antes, blinds and straddles. Whoever is short posts what they have, and is all-in."""

from gettext import gettext as _
from typing import NamedTuple

from engine.refusal import Invalid
from engine.setup import Setup
from engine.stakes import AnteKind, Street
from engine.state import Did, Player, Round, Step


class Posted(NamedTuple):
    players: tuple[Player, ...]
    round: Round
    log: tuple[Step, ...]
    dead_money: int
    last_to_post: int


def post(setup: Setup, seats: tuple[int, ...]) -> Posted:
    stakes = setup.stakes
    stacks = dict(zip(setup.seats, setup.stacks, strict=True))
    bets, staked = dict.fromkeys(seats, 0), dict.fromkeys(seats, 0)
    log, dead_money = [], 0
    for did, seat, due in _due(setup, seats):
        chips = min(due, stacks[seat])
        if did is Did.STRADDLE and chips < due:
            raise Invalid(_("Seat {seat} has too few chips to straddle.").format(seat=seat))
        stacks[seat] -= chips
        if did is not Did.ANTE:
            bets[seat] = chips
        if did is Did.ANTE and stakes.ante_kind is AnteKind.BIG_BLIND:
            dead_money = chips
        else:
            staked[seat] += chips
        if chips:
            log.append(Step(did, Street.PREFLOP, seat, chips, bets[seat], not stacks[seat]))

    # A short big blind does not lower the price, and a straddle stands in for the big blind.
    last_to_post, price = setup.positions.big_blind, stakes.big_blind
    increment = stakes.bet_size(Street.PREFLOP)
    if setup.straddles:
        last_to_post, price = setup.straddles[-1].seat, setup.straddles[-1].chips
        increment = max(increment, price)
    players = tuple([Player(seat, stacks[seat], bets[seat], staked[seat]) for seat in seats])
    opening = Round(Street.PREFLOP, price, increment, bets=1, full_bet=price)
    return Posted(players, opening, tuple(log), dead_money, last_to_post)


def _due(setup: Setup, seats: tuple[int, ...]) -> list[tuple[Did, int, int]]:
    """Who owes what, in the order it is taken."""
    stakes, positions = setup.stakes, setup.positions
    blinds = [(Did.BIG_BLIND, positions.big_blind, stakes.big_blind)]
    if positions.small_blind is not None:
        blinds.insert(0, (Did.SMALL_BLIND, positions.small_blind, stakes.small_blind))
    blinds += [(Did.STRADDLE, straddle.seat, straddle.chips) for straddle in setup.straddles]
    if not stakes.ante:
        return blinds
    if stakes.ante_kind is AnteKind.EVERY_PLAYER:
        return [(Did.ANTE, seat, stakes.ante) for seat in seats] + blinds
    ante = (Did.ANTE, setup.ante_seat or positions.big_blind, stakes.ante)
    return [ante, *blinds] if setup.rules.ante_first else [*blinds, ante]  # TDA 2026 RP-11
