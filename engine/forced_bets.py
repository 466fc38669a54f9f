"""Antes, blinds and straddles. Whoever is short posts what they have, and is all-in."""

from engine import flow
from engine.refusal import Invalid
from engine.setup import MOST_PLAYERS, Setup
from engine.stakes import AnteKind, Street
from engine.state import Did, Hand, Hidden, Round, Seats, step
from engine.translation import gettext as _

_NO_BOARD = ((),)


def post(setup: Setup, seats: Seats, hidden: Hidden) -> Hand:
    """Post the forced bets, and return the hand as it stands before the first decision."""
    stakes, street = setup.stakes, Street.PREFLOP
    cover, staked = [0] * (MOST_PLAYERS + 1), [0] * (MOST_PLAYERS + 1)
    for place, seat in enumerate(setup.seats):
        cover[seat] = setup.stacks[place]
    ante_each = stakes.ante if stakes.ante and stakes.ante_kind is AnteKind.EVERY_PLAYER else 0
    log, dead_money = [], 0
    for did, seat, due in _forced_bets_due(setup, seats):
        chips, is_ante = min(due, cover[seat] - staked[seat]), did is Did.ANTE
        if chips < due and did is Did.STRADDLE:
            raise Invalid(_("Seat {seat} has too few chips to straddle.").format(seat=seat))
        if is_ante and not ante_each:
            dead_money = chips
            cover[seat] -= chips
        else:
            staked[seat] += chips
        if chips:
            all_in = staked[seat] == cover[seat]
            log.append(step(did, street, seat, chips, 0 if is_ante else chips, all_in))

    # A short big blind does not lower the price, and a straddle stands in for the big blind.
    last_to_post, price = setup.positions.big_blind, stakes.big_blind
    increment = stakes.bet_size(street)
    if setup.straddles:
        last_to_post, price = setup.straddles[-1].seat, setup.straddles[-1].chips
        increment = max(increment, price)
    opening = Round(street, ante_each, price, increment, 1, price)
    to_act = flow.seats_with_chips(seats, cover, staked, seats.index(last_to_post) + 1)
    betting_fields = tuple(staked), seats, to_act, opening, tuple(log)
    return Hand(*betting_fields, hidden, _NO_BOARD, setup, seats, tuple(cover), dead_money)


def _forced_bets_due(setup: Setup, seats: Seats) -> list[tuple[Did, int, int]]:
    """Each forced bet as its kind, its seat and its amount, in the order they are taken."""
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
