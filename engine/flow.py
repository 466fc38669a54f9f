"""Moving a hand on after an action: to the next turn, the next street or the showdown."""

from collections.abc import Sequence

from engine import pots, showdown
from engine.state import Did, Hand, Seats, add_chips, without


def seats_with_chips(
    live: Seats, cover: Sequence[int], staked: Sequence[int], start: int = 0
) -> Seats:
    """The live seats that are not all-in, clockwise from `live[start]`."""
    order = live[start:] + live[:start]
    for seat in live:
        if staked[seat] == cover[seat]:
            order = without(order, seat)
    return order


def advance(hand: Hand) -> Hand:
    """Close the betting round unless somebody has a decision to make."""
    to_act = hand.to_act
    if len(to_act) > 1 or (to_act and _has_an_opponent(hand, to_act[0])):
        return hand
    staked, log = hand.staked, hand.log
    if excess := pots.uncalled(staked):
        seat = staked.index(max(staked))
        if seat not in hand.live:
            return between_rounds(_return_uncovered_stakes(hand._replace(to_act=())))
        staked, log = add_chips(staked, seat, -excess), hand.log_with(Did.RETURN, seat, excess)
    return between_rounds(hand.with_betting(staked, hand.live, (), hand.round, log))


def between_rounds(hand: Hand) -> Hand:
    """With no bet pending, pay a lone survivor, turn up all-in hands, and settle if possible."""
    if len(hand.live) == 1:
        return showdown.pay_the_last_hand(hand)
    if is_anyone_all_in(hand) and is_betting_over(hand):
        # Every hand in every pot is turned up, before any more cards (TDA 2026 rule 17).
        for seat in showdown.order(hand):
            hand = showdown.show(hand, seat)
    return showdown.settle_if_decided(hand)


def is_betting_over(hand: Hand) -> bool:
    """Whether betting is over for the whole hand, and not only for this street."""
    if hand.to_act:
        return False
    if hand.result or len(hand.boards[0]) == 5:
        return True
    return len(seats_with_chips(hand.live, hand.cover, hand.staked)) < 2


def is_anyone_all_in(hand: Hand) -> bool:
    return seats_with_chips(hand.live, hand.cover, hand.staked) != hand.live


def _return_uncovered_stakes(hand: Hand) -> Hand:
    """Give back the part of a dead hand's stake that no live player could have matched."""
    most_covered = max(hand.cover[live_seat] for live_seat in hand.live)
    for seat in hand.seats:
        if (excess := hand.staked[seat] - most_covered) > 0:
            log = hand.log_with(Did.RETURN, seat, excess)
            hand = hand._replace(staked=add_chips(hand.staked, seat, -excess), log=log)
    return hand


def _has_an_opponent(hand: Hand, seat: int) -> bool:
    """Whether another player can still bet, or has bet more than this seat.

    If not, the seat has nothing to decide.
    """
    staked = hand.staked
    for other in hand.live:
        if other != seat and (staked[other] < hand.cover[other] or staked[other] > staked[seat]):
            return True
    return False
