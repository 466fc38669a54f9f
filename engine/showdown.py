"""The end of a hand: who shows, who wins each pot, and who is out."""

from engine import pots
from engine.cards import UNKNOWN
from engine.positions import clockwise
from engine.pots import Pot
from engine.ranking import strength
from engine.refusal import Invalid, Refused
from engine.stakes import Street
from engine.state import Bust, Did, Hand, Payout, Phase, Result, Seats, without
from engine.translation import gettext as _

_GAVE_UP = (Did.FOLD, Did.MUCK, Did.KILL)


def order(hand: Hand) -> Seats:
    """The live seats in the order of showing (rule 18).

    The last to bet or raise on the river is first. With no river bet, it is the button's left.
    """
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
    return hand._replace(shown=hand.shown | {seat}, log=hand.log_with(Did.SHOW, seat))


def discard(hand: Hand, seat: int, did: Did) -> Hand:
    """Muck or kill a hand. This changes who is in each pot, so any awards so far are dropped."""
    return hand._replace(live=without(hand.live, seat), log=hand.log_with(did, seat), awarded=())


def pots_in(hand: Hand) -> list[Pot]:
    """The pots, the main pot first. Call this only between betting rounds."""
    dead = [
        step.seat for step in reversed(hand.log) if step.did in _GAVE_UP and step.seat is not None
    ]
    return pots.cut(hand.staked, hand.live, hand.dead_money, hand.cover, dead)


def pots_to_pay(hand: Hand) -> list[Pot]:
    """The pots in the order they are paid, outermost first, and halved if it is run twice."""
    cut = pots_in(hand)[::-1]
    if len(hand.boards) == 1:
        return cut
    chip = hand.setup.rules.smallest_chip
    return [part for pot in cut for part in (pots.halves(pot, chip) if pot.seats[1:] else [pot])]


def undecided(hand: Hand) -> Pot | None:
    """The outermost pot that neither the cards on view nor an award decides."""
    return next((pot for pot in pots_to_pay(hand) if not _winners(hand, pot)), None)


def award(hand: Hand, seats: Seats) -> Hand:
    """Name the winners of the outermost undecided pot, unless the cards contradict that."""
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
    outer = [
        other for other in pots_to_pay(hand) if other.run == pot.run and other.number > pot.number
    ]
    compared = [(other.seats, _winners(hand, other)) for other in outer]
    readable = _readable(hand, pot)
    for among, best in [*compared, (readable, _best(hand, readable, pot.run))]:
        named = tuple(seat for seat in winners if seat in among)
        if beaten := [seat for seat in named if seat not in best]:
            message = _("Seat {seat} is beaten by seat {best}.")
            raise Refused(message.format(seat=beaten[0], best=best[0]))
        if named and named != best:
            message = _("Seats {seats} have the same hand, so they win or lose together.")
            raise Refused(message.format(seats=", ".join(map(str, best))))
    return hand._replace(awarded=(*hand.awarded, (pot, winners)))


def settle_if_decided(hand: Hand) -> Hand:
    if len(hand.boards[-1]) < 5 or hand.to_act or hand.result:
        return hand
    return settle(hand) if hand.awarded or hand.shown.issuperset(hand.live) else hand


def pay_the_last_hand(hand: Hand) -> Hand:
    """Pay the only live hand, which wins without showing."""
    chips, live = hand.pot, hand.live
    if hand.cover[live[0]] < max(hand.staked):  # the winner is not in every side pot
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
    """End the hand with these payouts, and list the players who bust."""
    busts = []
    cover, staked = hand.cover, hand.staked
    for seat in hand.seats:
        if staked[seat] == cover[seat] and not any(payout.to(seat) for payout in payouts):
            busts.append(_bust(hand, seat, payouts))
            busts.sort(key=lambda bust: bust.stack)
    return hand.with_result(Result(payouts, tuple(busts)))


def best_shown(hand: Hand, pot: Pot) -> Seats:
    """The seats with the best face-up hand in this pot, or () if no hand can be read."""
    return _best(hand, _readable(hand, pot), pot.run)


def _winners(hand: Hand, pot: Pot) -> Seats:
    """The pot's winners, or () if neither the cards on view nor an award decides it."""
    if len(pot.seats) == 1:
        return pot.seats
    for awarded, winners in hand.awarded:
        if awarded == pot:
            return winners
    return _best(hand, pot.seats, pot.run) if _readable(hand, pot) == pot.seats else ()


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
    by = tuple(winner for winner in hand.seats if any(payout.to(winner) for payout in deciding))
    # A player who busts has staked everything except a big blind ante, so `staked` is their stack
    # after that ante (TDA 2026 rule 22).
    after_ante = setup.in_the_money and setup.rules.rank_busts_after_ante
    stack = staked if after_ante else setup.stack_of(seat)
    return Bust(seat, stack, by)
