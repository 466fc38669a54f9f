"""What only the floor can do to a hand."""

from engine import betting, dealing, flow, showdown
from engine.refusal import Invalid, Refused
from engine.state import Did, Hand, Payout, Phase, Result, Step, adding, without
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


def forfeit(hand: Hand, seat: int, to: int) -> Hand:
    now, own = hand.round, hand.bet(seat)
    if not own <= to < own + betting.to_call(hand, seat):
        said = _("What seat {seat} leaves in must be at least {own} and less than a call.")
        raise Refused(said.format(seat=seat, own=own))
    fold = Step(Did.FOLD, now.street, seat, to - own, to, ruled=to > own)
    staked, live = adding(hand.staked, seat, to - own), without(hand.live, seat)
    return flow.go_on(hand.after(staked, live, hand.to_act[1:], now, (*hand.log, fold)))


def let_stand(hand: Hand, seat: int, to: int) -> Hand:
    own, all_in = hand.bet(seat), hand.bet(seat) + hand.behind(seat)
    if not hand.round.price < to <= all_in:
        said = _("The amount must be above {price}, and seat {seat} has only {all_in} to bet.")
        raise Refused(said.format(price=hand.round.price, seat=seat, all_in=all_in))
    now, did = betting.raised(hand, seat, to)
    to_act = flow.with_chips(hand.live, hand.cover, hand.staked, hand.live.index(seat))
    bet = Step(did, now.street, seat, to - own, to, to == all_in, ruled=True)
    staked = adding(hand.staked, seat, to - own)
    return flow.go_on(hand.after(staked, hand.live, to_act[1:], now, (*hand.log, bet)))


def correct(hand: Hand, seat: int, to_seat: int, chips: int) -> Hand:
    """The chips come from the pots that both were in, from the outside in."""
    if hand.hidden.stub is not None:
        raise Refused(_("This hand was dealt from a deck, so its cards decide."))
    if not hand.result:
        raise Refused(_("No pot has been awarded yet."))
    hand.check_dealt_in(seat)
    hand.check_dealt_in(to_seat)
    if seat == to_seat or chips < 1:
        raise Invalid(_("Name two different seats, and the chips to move between them."))
    owed, payouts = chips, []
    for payout in hand.result.payouts:
        moved = min(owed, payout.to(seat)) if hand.staked[to_seat] >= payout.pot.up_to else 0
        change = {seat: -moved, to_seat: moved}
        shares = {s: won for s in hand.seats if (won := payout.to(s) + change.get(s, 0))}
        payouts.append(Payout(payout.pot, tuple(shares), tuple(shares.values())))
        owed -= moved
    if owed:
        said = _("Seat {seat} won only {chips:,} from pots that seat {other} was in.")
        raise Refused(said.format(seat=seat, chips=chips - owed, other=to_seat))
    step = Step(Did.CORRECT, hand.round.street, seat, chips, winners=(to_seat,))
    return showdown.finish(hand._replace(log=(*hand.log, step)), tuple(payouts))
