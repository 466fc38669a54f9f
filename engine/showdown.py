"""The end of a hand: who shows, who wins each pot, and who is out."""

from engine import pots
from engine.cards import UNKNOWN
from engine.positions import clockwise
from engine.pots import Pot
from engine.ranking import strength
from engine.refusal import Invalid, Refused
from engine.stakes import Street
from engine.state import Bust, Did, Hand, Payout, Phase, Result, Seats, without
from engine.words import gettext as _

_GAVE_UP = (Did.FOLD, Did.MUCK, Did.KILL)


def order(hand: Hand) -> Seats:
    """The live seats, from the last to bet on the river, or else the button's left (rule 18)."""
    aggressor = hand.round.aggressor
    if hand.round.street is Street.RIVER and aggressor is not None:
        return tuple(clockwise(hand.live, aggressor - 1))
    return hand.live


def still_to_show(hand: Hand) -> Seats:
    if hand.phase is not Phase.SHOWDOWN:
        return ()
    return tuple(seat for seat in order(hand) if seat not in hand.shown)


def show(hand: Hand, seat: int) -> Hand:
    if seat in hand.shown:
        return hand
    return hand._replace(shown=hand.shown | {seat}, log=hand.logging(Did.SHOW, seat))


def take_out(hand: Hand, seat: int, did: Did) -> Hand:
    """Muck or kill a hand. The pots are cut afresh, so any award lapses."""
    return hand._replace(live=without(hand.live, seat), log=hand.logging(did, seat), awarded=())


def pots_in(hand: Hand) -> list[Pot]:
    """Once a betting round has closed. The main pot comes first."""
    dead = [s.seat for s in reversed(hand.log) if s.did in _GAVE_UP and s.seat is not None]
    return pots.cut(hand.staked, hand.live, hand.dead_money, hand.cover, dead)


def pots_to_pay(hand: Hand) -> list[Pot]:
    """From the outside in, and each in two halves if the board is run twice."""
    cut = pots_in(hand)[::-1]
    if len(hand.boards) == 1:
        return cut
    chip = hand.setup.rules.smallest_chip
    return [part for pot in cut for part in (pots.halves(pot, chip) if pot.seats[1:] else [pot])]


def undecided(hand: Hand) -> Pot | None:
    """The outermost pot that neither the cards on view nor an award decides."""
    return next((pot for pot in pots_to_pay(hand) if not _winners(hand, pot)), None)


def award(hand: Hand, seats: Seats) -> Hand:
    pot = undecided(hand)
    if pot is None:
        raise Refused(_("The cards decide every pot."))
    if not seats:
        raise Invalid(_("Name at least one winner."))
    for seat in seats:
        if seat not in pot.seats:
            raise Refused(_("Seat {seat} is not in this pot.").format(seat=seat))
    winners = tuple(seat for seat in pot.seats if seat in seats)
    # Hands that were compared, face up or for an outer pot, must compare the same way here.
    outer = [each for each in pots_to_pay(hand) if each.run == pot.run and each.number > pot.number]
    compared = [(each.seats, _winners(hand, each)) for each in outer]
    readable = _readable(hand, pot)
    for among, best in [*compared, (readable, _best(hand, readable, pot.run))]:
        named = tuple(seat for seat in winners if seat in among)
        if beaten := [seat for seat in named if seat not in best]:
            words = _("Seat {seat} is beaten by seat {best}.")
            raise Refused(words.format(seat=beaten[0], best=best[0]))
        if named and named != best:
            words = _("Seats {seats} have the same hand, so they win or lose together.")
            raise Refused(words.format(seats=", ".join(map(str, best))))
    return hand._replace(awarded=(*hand.awarded, (pot, winners)))


def settle_if_decided(hand: Hand) -> Hand:
    if len(hand.boards[-1]) < 5 or hand.to_act or hand.result:
        return hand
    return settle(hand) if hand.awarded or hand.shown.issuperset(hand.live) else hand


def pay_the_last_hand(hand: Hand) -> Hand:
    """Everyone else has given up, so it wins unseen."""
    chips, live = hand.pot, hand.live
    if hand.cover[live[0]] < max(hand.staked):  # there is a side pot that it is not in
        return settle(hand)
    return finish(hand, (Payout(Pot(chips, live, hand.staked[live[0]]), live, (chips,)),))


def settle(hand: Hand) -> Hand:
    """Pay the pots and end the hand, unless one of them is undecided."""
    payouts = []
    for pot in pots_to_pay(hand):
        winners = _winners(hand, pot)
        if not winners:
            return hand
        shares = pots.split(pot.chips, len(winners), hand.setup.rules.smallest_chip)
        payouts.append(Payout(pot, winners, shares))
    return finish(hand, tuple(payouts))


def finish(hand: Hand, payouts: tuple[Payout, ...]) -> Hand:
    busts = []
    cover, staked = hand.cover, hand.staked
    for seat in hand.seats:
        if staked[seat] == cover[seat] and not any(payout.to(seat) for payout in payouts):
            busts.append(_bust(hand, seat, payouts))
            busts.sort(key=lambda bust: bust.stack)
    return hand.ending(Result(payouts, tuple(busts)))


def _winners(hand: Hand, pot: Pot) -> Seats:
    if len(pot.seats) == 1:
        return pot.seats
    for awarded, winners in hand.awarded:
        if awarded == pot:
            return winners
    return _best(hand, pot.seats, pot.run) if _readable(hand, pot) == pot.seats else ()


def best_shown(hand: Hand, pot: Pot) -> Seats:
    """The best of the hands in this pot that can be read, if any can."""
    return _best(hand, _readable(hand, pot), pot.run)


def _readable(hand: Hand, pot: Pot) -> Seats:
    """The hands in this pot that are face up, with every card entered."""
    board = hand.boards[pot.run]
    if len(board) < 5 or UNKNOWN in board:
        return ()
    holes = hand.hidden.holes
    return tuple([seat for seat in pot.seats if seat in hand.shown and UNKNOWN not in holes[seat]])


def _best(hand: Hand, seats: Seats, run: int) -> Seats:
    strengths = {seat: strength(hand.hole(seat) + hand.boards[run]) for seat in seats}
    best = max(strengths.values(), default=0)
    return tuple([seat for seat in seats if strengths[seat] == best])


def _bust(hand: Hand, seat: int, payouts: tuple[Payout, ...]) -> Bust:
    setup, staked = hand.setup, hand.staked[seat]
    reached = [payout.pot.number for payout in payouts if payout.pot.up_to >= staked]
    last = min(reached, default=payouts[0].pot.number)  # a killed hand may have staked more
    deciding = [payout for payout in payouts if payout.pot.number == last]
    by = tuple(each for each in hand.seats if any(payout.to(each) for payout in deciding))
    # Whoever busts has staked everything but an ante for the table (TDA 2026 rule 22).
    after_ante = setup.in_the_money and setup.rules.rank_busts_after_ante
    stack = staked if after_ante else setup.stack_of(seat)
    return Bust(seat, stack, by)
