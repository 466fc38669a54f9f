"""What only the floor can do to a hand."""

from engine import betting, dealing, flow, showdown
from engine.refusal import Invalid, Refused
from engine.state import Did, Hand, Payout, Phase, Result, Step, add_chips, without
from engine.translation import gettext as _


def kill(hand: Hand, seat: int) -> Hand:
    """Declare a hand dead.

    Its called bets and blinds stay in the pot, and an uncalled bet goes back (rules 32 and 67).
    """
    hand.check_live(seat)
    if seat in hand.shown and hand.phase is Phase.SHOWDOWN:
        raise Refused(_("A hand that was properly shown cannot be killed."))  # rule 13
    hand = showdown.discard(hand, seat, Did.KILL)
    if not hand.to_act:
        return flow.between_rounds(hand)
    hand = _withdraw_bet(hand, seat)
    to_act = tuple(
        other
        for other in hand.to_act
        if other != seat and (hand.bet(other) < hand.round.price or not hand.has_acted(other))
    )
    return flow.advance(hand._replace(to_act=to_act))


def void(hand: Hand) -> Hand:
    """Give every chip back, even after the pot is pushed, as a fouled deck requires (rule 37-E)."""
    if hand.result and hand.result.void:
        raise Refused(_("The hand is already void."))
    setup = hand.setup
    return hand._replace(
        staked=(0,) * len(hand.staked),
        cover=add_chips(hand.cover, setup.ante_seat or setup.positions.big_blind, hand.dead_money),
        dead_money=0,
        to_act=(),
        log=hand.log_with(Did.VOID),
        result=Result(void=True),
    )


def award(hand: Hand, seats: tuple[int, ...]) -> Hand:
    """Name the winners of a pot. Any board cards still due are dealt as unknown cards."""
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
    current, in_front = hand.round, hand.bet(seat)
    if not in_front <= to < in_front + betting.to_call(hand, seat):
        message = _("What seat {seat} leaves in must be at least {own} and less than a call.")
        raise Refused(message.format(seat=seat, own=in_front))
    fold = Step(Did.FOLD, current.street, seat, to - in_front, to, ruled=to > in_front)
    staked, live = add_chips(hand.staked, seat, to - in_front), without(hand.live, seat)
    return flow.advance(
        hand.with_betting(staked, live, hand.to_act[1:], current, (*hand.log, fold))
    )


def let_stand(hand: Hand, seat: int, to: int) -> Hand:
    in_front, all_in = hand.bet(seat), hand.bet(seat) + hand.behind(seat)
    if not hand.round.price < to <= all_in:
        message = _("The amount must be above {price}, and seat {seat} has only {all_in} to bet.")
        raise Refused(message.format(price=hand.round.price, seat=seat, all_in=all_in))
    new_round, did = betting.raised(hand, seat, to)
    to_act = flow.seats_with_chips(hand.live, hand.cover, hand.staked, hand.live.index(seat))
    bet = Step(did, new_round.street, seat, to - in_front, to, to == all_in, ruled=True)
    staked = add_chips(hand.staked, seat, to - in_front)
    return flow.advance(
        hand.with_betting(staked, hand.live, to_act[1:], new_round, (*hand.log, bet))
    )


def correct(hand: Hand, seat: int, to_seat: int, chips: int) -> Hand:
    """Move winnings from `seat` to `to_seat`, from the pots that both were in, outermost first."""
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
        shares = {
            other: won for other in hand.seats if (won := payout.to(other) + change.get(other, 0))
        }
        payouts.append(Payout(payout.pot, tuple(shares), tuple(shares.values())))
        owed -= moved
    if owed:
        message = _("Seat {seat} won only {chips:,} from pots that seat {other} was in.")
        raise Refused(message.format(seat=seat, chips=chips - owed, other=to_seat))
    step = Step(Did.CORRECT, hand.round.street, seat, chips, winners=(to_seat,))
    return showdown.finish(hand._replace(log=(*hand.log, step)), tuple(payouts))


def _withdraw_bet(hand: Hand, seat: int) -> Hand:
    """Put the betting back to where it was before a raise that nobody has matched."""
    current, before = hand.round, hand.round.before
    if before is None or current.aggressor != seat:
        return hand
    price = max(before.price, *(hand.bet(other) for other in hand.seats if other != seat))
    excess = current.price - price
    if not excess:
        return hand
    if price > before.price:  # somebody has called all-in for less, which now stands as their bet
        caller = next(other for other in hand.seats if other != seat and hand.bet(other) == price)
        before, _did = betting.raised(hand._replace(round=before), caller, price)
    log = hand.log_with(Did.RETURN, seat, excess)
    return hand._replace(staked=add_chips(hand.staked, seat, -excess), round=before, log=log)
