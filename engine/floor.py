"""What only the floor can do to a hand."""

from engine import betting, dealing, flow, showdown
from engine.refusal import Refused
from engine.state import Did, Hand, Phase, Result, Step, adding
from engine.words import gettext as _


def kill(hand: Hand, seat: int) -> Hand:
    """Called bets and blinds stay in the pot, and an uncalled bet goes back (rules 32 and 67)."""
    hand.check_live(seat)
    if seat in hand.shown and hand.phase is Phase.SHOWDOWN:
        raise Refused(_("A hand that was properly shown cannot be killed."))  # rule 13
    hand = showdown.take_out(hand, seat, Did.KILL)
    if not hand.to_act:
        return flow.between_rounds(hand)
    hand = _withdraw_bet(hand, seat)
    to_act = tuple(
        each
        for each in hand.to_act
        if each != seat and (hand.bet(each) < hand.round.price or not hand.has_acted(each))
    )
    return flow.go_on(hand._replace(to_act=to_act))


def _withdraw_bet(hand: Hand, seat: int) -> Hand:
    """Put the betting back to where it was before a raise that nobody has matched."""
    now, before = hand.round, hand.round.before
    if before is None or now.aggressor != seat:
        return hand
    price = max(before.price, *(hand.bet(other) for other in hand.seats if other != seat))
    excess = now.price - price
    if not excess:
        return hand
    if price > before.price:  # somebody has called all-in for less, which now stands as their bet
        caller = next(each for each in hand.seats if each != seat and hand.bet(each) == price)
        before, _did = betting.raised(hand._replace(round=before), caller, price)
    log = hand.logging(Did.RETURN, seat, excess)
    return hand._replace(staked=adding(hand.staked, seat, -excess), round=before, log=log)


def void(hand: Hand) -> Hand:
    """Also after the pot is pushed, as a fouled deck requires (rule 37-E)."""
    if hand.result and hand.result.void:
        raise Refused(_("The hand is already void."))
    setup = hand.setup
    return hand._replace(
        staked=(0,) * len(hand.staked),
        cover=adding(hand.cover, setup.ante_seat or setup.positions.big_blind, hand.dead_money),
        dead_money=0,
        to_act=(),
        log=hand.logging(Did.VOID),
        result=Result(void=True),
    )


def award(hand: Hand, seats: tuple[int, ...]) -> Hand:
    """Any board cards still due are taken as dealt and not entered."""
    if hand.hidden.stub is not None:
        raise Refused(_("This hand was dealt from a deck, so its cards decide."))
    if not flow.is_betting_over(hand):
        raise Refused(_("A pot cannot be awarded until the betting is over."))
    while due := dealing.street_due(hand):
        hand = dealing.deal_street(hand, *due)
    hand = showdown.award(hand, seats)
    step = Step(Did.AWARD, hand.round.street, winners=hand.awarded[-1][1])
    return showdown.settle(hand._replace(log=(*hand.log, step)))
