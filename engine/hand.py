"""Playing a hand: `deal` starts one, and `act` gives the next state or raises `Refused`."""

from collections.abc import Iterable
from gettext import gettext as _
from typing import assert_never

from engine import betting, dealing, floor, flow, forced_bets, showdown
from engine.actions import (
    Action,
    Award,
    Call,
    Check,
    DealBoard,
    Decision,
    EnterBoard,
    EnterHole,
    Fold,
    Kill,
    Muck,
    RaiseTo,
    RunItTwice,
    Show,
    Void,
)
from engine.cards import UNKNOWN, Cards
from engine.positions import clockwise
from engine.refusal import Refused
from engine.setup import Setup
from engine.state import Did, Hand, Phase, Player, Round, Step


def deal(setup: Setup, deck: Cards | None = None) -> Hand:
    """Post the forced bets and deal. Without a deck, cards are unknown until they are entered."""
    seats = tuple(clockwise(setup.seats, setup.positions.button))
    hidden = dealing.hole_cards(len(seats), deck)
    posted = forced_bets.post(setup, seats)
    hand = Hand(setup, seats, posted.players, hidden, posted.round, posted.log, posted.dead_money)
    return flow.pass_turn(hand, after=seats.index(posted.last_to_post))


def play(setup: Setup, actions: Iterable[Action], deck: Cards | None = None) -> Hand:
    hand = deal(setup, deck)
    for action in actions:
        hand = act(hand, action)
    return hand


def act(hand: Hand, action: Action) -> Hand:
    if hand.result and not isinstance(action, Show | EnterHole | Void):
        raise Refused(_("The hand is over."))
    match action:
        case Fold() | Call() | RaiseTo() | Check():
            return _decide(hand, action)
        case DealBoard():
            return _deal_board(hand, action.cards)
        case EnterHole():
            return _read_again(dealing.enter_hole(hand, action.seat, action.cards))
        case EnterBoard():
            return _read_again(dealing.enter_board(hand, action.cards, action.run))
        case Show():
            return _show(hand, action.seat, action.cards)
        case Muck():
            return _muck(hand, action.seat)
        case RunItTwice():
            return _run_it_twice(hand)
        case Kill():
            return floor.kill(hand, action.seat)
        case Void():
            return floor.void(hand)
        case Award():
            return floor.award(hand, action.seats)
    assert_never(action)


def _decide(hand: Hand, action: Decision) -> Hand:
    if action.seat != hand.turn:
        raise _out_of_turn(hand, action.seat)
    place = hand.seats.index(action.seat)
    player, now, chips = hand.players[place], hand.round, 0
    if isinstance(action, Fold):
        did = Did.FOLD  # even with no bet to face (TDA 2026 rule 60)
    elif isinstance(action, RaiseTo):
        betting.check_raise_to(hand, player, action.to)
        now, did = betting.raised(hand, player.seat, action.to)
        chips = action.to - player.bet
    else:
        chips = betting.to_call(hand, player)
        did = Did.CALL if chips else Did.CHECK
        if chips and isinstance(action, Check):
            words = _("Seat {seat} cannot check: it is {chips} to call.")
            raise Refused(words.format(seat=player.seat, chips=chips))

    seat, stack, bet, staked, *_rest = player
    player = Player(
        seat, stack - chips, bet + chips, staked + chips, now.price, did is not Did.FOLD
    )
    players = (*hand.players[:place], player, *hand.players[place + 1 :])
    log = (*hand.log, Step(did, now.street, seat, chips, player.bet, not player.stack))
    turn = flow.next_to_act(players, now.price, place)
    hand = hand._replace(players=players, round=now, log=log, turn=turn)
    return flow.close_round(hand) if turn is None else hand


def _out_of_turn(hand: Hand, seat: int) -> Refused:
    player = hand.player(seat)
    if not player.live:
        words = _("Seat {seat} has no live hand.")
    elif not player.stack:
        words = _("Seat {seat} is all-in and has nothing more to decide.")
    elif hand.turn is not None:
        words = _("It is seat {turn}'s turn, not seat {seat}'s.")
    elif flow.is_betting_over(hand):
        words = _("The betting is over.")
    else:
        words = _("The betting round is over, and the next card is due.")
    return Refused(words.format(seat=seat, turn=hand.turn))


def _deal_board(hand: Hand, cards: Cards) -> Hand:
    due = dealing.street_due(hand)
    if due is None:
        raise Refused(_("The board is complete."))
    if hand.turn is not None:
        raise Refused(_("No card is due: seat {seat} is still to act.").format(seat=hand.turn))
    run, street = due
    dealt = dealing.deal_street(hand, run, street, cards)
    if flow.is_betting_over(hand):
        return flow.carry_on(dealt)
    opening = Round(street, 0, hand.setup.stakes.bet_size(street))
    turn = flow.next_to_act(dealt.players, 0, after=-1)
    return dealt._replace(round=opening, phase=Phase.BETTING, turn=turn)


def _show(hand: Hand, seat: int, cards: Cards) -> Hand:
    """In any order. Once the hand is over, anybody may show."""
    player = hand.player(seat)
    if not flow.is_betting_over(hand):
        raise Refused(_("No hand is shown until the betting is over."))
    if not player.live and not hand.result:
        raise Refused(_("Seat {seat} has no live hand.").format(seat=seat))
    if cards:
        hand = dealing.enter_hole(hand, seat, cards)
    if UNKNOWN in hand.hole(seat):
        raise Refused(_("Both of seat {seat}'s cards must be shown.").format(seat=seat))  # rule 14
    if not player.shown:
        hand = hand._replace(
            players=hand.players_with(player._replace(shown=True)),
            log=(*hand.log, Step(Did.SHOW, hand.round.street, seat)),
        )
    return _read_again(hand)


def _muck(hand: Hand, seat: int) -> Hand:
    player = hand.player(seat)
    if not player.live:
        raise Refused(_("Seat {seat} has no live hand.").format(seat=seat))
    if not flow.is_betting_over(hand):
        raise Refused(_("The showdown has not begun. To give up a hand before it, fold."))
    if not all(each.stack for each in hand.live):
        raise Refused(_("With a player all-in, every hand is shown and nobody may muck."))
    if player.shown:
        raise Refused(_("Seat {seat} has shown, and the cards speak.").format(seat=seat))
    return showdown.settle(
        hand._replace(
            players=hand.players_with(player._replace(live=False)),
            log=(*hand.log, Step(Did.MUCK, hand.round.street, seat)),
            awarded=(),
        )
    )


def _run_it_twice(hand: Hand) -> Hand:
    if not hand.setup.rules.run_it_twice:
        raise Refused(_("This game does not allow running it twice."))
    if len(hand.boards) > 1:
        raise Refused(_("The board is already being run twice."))
    if not can_run_it_twice(hand):
        raise Refused(_("It is run twice only from the moment of an all-in, with cards to come."))
    log = (*hand.log, Step(Did.RUN_IT_TWICE, hand.round.street))
    return hand._replace(boards=hand.boards * 2, log=log)


def can_run_it_twice(hand: Hand) -> bool:
    return (
        hand.setup.rules.run_it_twice
        and hand.phase is Phase.DEALING
        and flow.is_betting_over(hand)
        and dealing.street_due(hand) == (0, hand.round.street + 1)
        and len(hand.boards) == 1
    )


def _read_again(hand: Hand) -> Hand:
    """A card that has just become known may decide the pots."""
    return showdown.settle(hand) if hand.phase is Phase.SHOWDOWN else hand
