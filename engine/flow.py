"""What follows by itself once somebody has acted: the next turn, street or showdown."""

from collections.abc import Sequence

from engine import pots, showdown
from engine.state import Did, Hand, Seats, adding, without


def with_chips(live: Seats, cover: Sequence[int], staked: Sequence[int], start: int = 0) -> Seats:
    """Those who are not all-in, once round the table from the one at index `start`."""
    order = live[start:] + live[:start]
    for seat in live:
        if staked[seat] == cover[seat]:
            order = without(order, seat)
    return order


def go_on(hand: Hand) -> Hand:
    """Close the betting round unless somebody has a decision to make."""
    to_act = hand.to_act
    if len(to_act) > 1 or (to_act and _has_an_opponent(hand, to_act[0])):
        return hand
    staked, log = hand.staked, hand.log
    if excess := pots.uncalled(staked):
        seat = staked.index(max(staked))
        if seat not in hand.live:
            return between_rounds(_without_what_nobody_covers(hand._replace(to_act=())))
        staked, log = adding(staked, seat, -excess), hand.logging(Did.RETURN, seat, excess)
    return between_rounds(hand.after(staked, hand.live, (), hand.round, log))


def _without_what_nobody_covers(hand: Hand) -> Hand:
    """A dead blind is lost as far as a live player could have matched it, and no further."""
    reach = max(hand.cover[each] for each in hand.live)
    for seat in hand.seats:
        if (excess := hand.staked[seat] - reach) > 0:
            log = hand.logging(Did.RETURN, seat, excess)
            hand = hand._replace(staked=adding(hand.staked, seat, -excess), log=log)
    return hand


def between_rounds(hand: Hand) -> Hand:
    if len(hand.live) == 1:
        return showdown.pay_the_last_hand(hand)
    if is_anyone_all_in(hand) and is_betting_over(hand):
        # Every hand in every pot is turned up, before any more cards (TDA 2026 rule 17).
        for seat in showdown.order(hand):
            hand = showdown.show(hand, seat)
    return showdown.settle_if_decided(hand)


def is_betting_over(hand: Hand) -> bool:
    """For the whole hand, and not only for this street."""
    if hand.to_act:
        return False
    if hand.result or len(hand.boards[0]) == 5:
        return True
    return len(with_chips(hand.live, hand.cover, hand.staked)) < 2


def is_anyone_all_in(hand: Hand) -> bool:
    return with_chips(hand.live, hand.cover, hand.staked) != hand.live


def _has_an_opponent(hand: Hand, seat: int) -> bool:
    """With nobody left to bet against, a player acts only to answer a larger bet."""
    staked = hand.staked
    for other in hand.live:
        if other != seat and (staked[other] < hand.cover[other] or staked[other] > staked[seat]):
            return True
    return False
