"""What only the floor can do to a hand."""

from gettext import gettext as _

from engine import dealing, flow, showdown
from engine.refusal import Refused
from engine.state import Did, Hand, Phase, Player, Result, Step


def kill(hand: Hand, seat: int) -> Hand:
    """Called bets and blinds stay in the pot, and an uncalled bet goes back (rules 32 and 67)."""
    player = hand.player(seat)
    if not player.live:
        raise Refused(_("Seat {seat} has no live hand.").format(seat=seat))
    if player.shown and hand.phase is Phase.SHOWDOWN:
        raise Refused(_("A hand that was properly shown cannot be killed."))  # rule 13
    hand = hand._replace(
        players=hand.players_with(player._replace(live=False)),
        log=(*hand.log, Step(Did.KILL, hand.round.street, seat)),
        awarded=(),  # the pots are cut afresh
    )
    if hand.turn is None:
        return flow.carry_on(hand)
    turn = hand.place_of(hand.turn)
    return flow.pass_turn(_withdraw_bet(hand, hand.player(seat)), after=turn - 1)


def _withdraw_bet(hand: Hand, player: Player) -> Hand:
    """Put the betting back to where it was before a raise that nobody has matched."""
    before = hand.round.before
    if before is None or hand.round.aggressor != player.seat:
        return hand
    price = max(before.price, *(other.bet for other in hand.players if other.seat != player.seat))
    excess = player.bet - price
    if not excess:
        return hand
    player = player._replace(stack=player.stack + excess, bet=price, staked=player.staked - excess)
    if price > before.price:  # somebody has called all-in for less, and that much stands
        before = hand.round._replace(price=price, increment=before.increment, before=None)
        before = before._replace(full_bet=min(before.full_bet, price))
    return hand._replace(
        players=hand.players_with(player),
        round=before,
        log=(*hand.log, Step(Did.RETURN, hand.round.street, player.seat, excess)),
    )


def void(hand: Hand) -> Hand:
    """Also after the pot is pushed, as a fouled deck requires (rule 37-E)."""
    if hand.result and hand.result.void:
        raise Refused(_("The hand is already void."))
    players = tuple(
        player._replace(stack=hand.setup.stack_of(player.seat), bet=0, staked=0)
        for player in hand.players
    )
    return hand._replace(
        players=players,
        dead_money=0,
        log=(*hand.log, Step(Did.VOID, hand.round.street)),
        phase=Phase.OVER,
        turn=None,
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
