"""The end of a hand: who shows, who wins each pot, and who is out."""

from gettext import gettext as _

from engine import pots
from engine.cards import UNKNOWN
from engine.positions import clockwise
from engine.pots import Pot
from engine.ranking import strength
from engine.refusal import Invalid, Refused
from engine.stakes import Street
from engine.state import Bust, Hand, Payout, Phase, Result

Seats = tuple[int, ...]


def order(hand: Hand) -> list[int]:
    """The live seats, from the last to bet on the river, or else the button's left (rule 18)."""
    seats = [player.seat for player in hand.live]
    aggressor = hand.round.aggressor
    if hand.round.street is Street.RIVER and aggressor is not None:
        return clockwise(seats, aggressor - 1)
    return seats


def still_to_show(hand: Hand) -> list[int]:
    if hand.phase is not Phase.SHOWDOWN:
        return []
    return [seat for seat in order(hand) if not hand.player(seat).shown]


def pots_to_pay(hand: Hand) -> list[Pot]:
    """From the outside in, and each in two halves if the board is run twice."""
    stakes = {player.seat: player.staked for player in hand.players}
    cut = pots.cut(stakes, [player.seat for player in hand.live], hand.dead_money)[::-1]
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


def settle(hand: Hand) -> Hand:
    """Pay the pots and end the hand, if every one of them is decided."""
    payouts = []
    won = dict.fromkeys(hand.seats, 0)
    for pot in pots_to_pay(hand):
        winners = _winners(hand, pot)
        if not winners:
            return hand._replace(phase=Phase.SHOWDOWN, turn=None)
        shares = pots.split(pot.chips, len(winners), hand.setup.rules.smallest_chip)
        payouts.append(Payout(pot, winners, tuple(shares)))
        for seat, share in zip(winners, shares, strict=True):
            won[seat] += share
    players = tuple(
        [
            player._replace(stack=player.stack + won[player.seat]) if won[player.seat] else player
            for player in hand.players
        ]
    )
    busts = [_bust(hand, player.seat, payouts) for player in players if not player.stack]
    result = Result(tuple(payouts), tuple(sorted(busts, key=lambda bust: bust.stack)))
    return hand._replace(players=players, phase=Phase.OVER, turn=None, result=result)


def _winners(hand: Hand, pot: Pot) -> Seats:
    if len(pot.seats) == 1:
        return pot.seats  # the last hand wins unseen
    for awarded, winners in hand.awarded:
        if awarded == pot:
            return winners
    return _best(hand, pot.seats, pot.run) if _readable(hand, pot) == pot.seats else ()


def _readable(hand: Hand, pot: Pot) -> Seats:
    """The hands in this pot that are face up, with every card entered."""
    board = hand.boards[pot.run]
    if len(board) < 5 or UNKNOWN in board:
        return ()
    return tuple(
        seat for seat in pot.seats if hand.player(seat).shown and UNKNOWN not in hand.hole(seat)
    )


def _best(hand: Hand, seats: Seats, run: int) -> Seats:
    strengths = {seat: strength(hand.hole(seat) + hand.boards[run]) for seat in seats}
    return tuple(seat for seat in seats if strengths[seat] == max(strengths.values()))


def _bust(hand: Hand, seat: int, payouts: list[Payout]) -> Bust:
    setup, staked = hand.setup, hand.player(seat).staked
    last = min(payout.pot.number for payout in payouts if payout.pot.up_to >= staked)
    by = {winner for payout in payouts if payout.pot.number == last for winner in payout.winners}
    # Whoever busts has staked everything but an ante for the table (TDA 2026 rule 22).
    after_ante = setup.in_the_money and setup.rules.rank_busts_after_ante
    stack = staked if after_ante else setup.stack_of(seat)
    return Bust(seat, stack, tuple(each for each in hand.seats if each in by))
