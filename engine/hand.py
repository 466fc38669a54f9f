"""Playing a hand: `deal` starts one, and `act` gives the next state or raises `Refused`."""

from collections.abc import Mapping
from typing import NoReturn, assert_never

from engine import betting, dealing, floor, flow, forced_bets, showdown
from engine.actions import (
    Action,
    Award,
    Call,
    Check,
    Correct,
    DealBoard,
    Decision,
    EnterBoard,
    EnterHole,
    Fold,
    Forfeit,
    Kill,
    LetStand,
    Muck,
    RaiseTo,
    RunItTwice,
    Show,
    Void,
)
from engine.cards import UNKNOWN, Cards
from engine.positions import clockwise
from engine.refusal import Invalid, Refused
from engine.setup import Setup
from engine.state import BySeat, Did, Hand, Phase, Round, Step, add_chips, step, without
from engine.translation import gettext as _

_DECISIONS = (Fold, Call, RaiseTo, Check)
_FOLD, _CHECK, _CALL = Did.FOLD, Did.CHECK, Did.CALL  # an enum's members are slow to look up
_NO_HOLES: Mapping[int, Cards] = {}


def deal(setup: Setup, deck: Cards | None = None, holes: Mapping[int, Cards] = _NO_HOLES) -> Hand:
    """Post the forced bets and deal. Without a deck, cards are unknown until they are entered,
    except for any `holes` given by seat.
    """
    seats = tuple(clockwise(setup.seats, setup.positions.button))
    if deck is not None and holes:
        raise Invalid(_("Give a deck or the hole cards, not both."))
    hidden = (
        dealing.off_the_deck(seats, deck) if deck is not None else dealing.from_holes(seats, holes)
    )
    return flow.advance(forced_bets.post(setup, seats, hidden))


def act(hand: Hand, action: Action) -> Hand:
    if isinstance(action, _DECISIONS):
        return _decide(hand, action)
    if hand.result and not isinstance(action, Show | EnterHole | Void | Correct):
        raise Refused(_("The hand is over."))
    match action:
        case DealBoard():
            return _deal_board(hand, action.cards)
        case Show():
            return _show(hand, action.seat, action.cards)
        case Muck():
            return _muck(hand, action.seat)
        case EnterHole():
            return showdown.settle_if_decided(dealing.enter_hole(hand, action.seat, action.cards))
        case EnterBoard():
            return showdown.settle_if_decided(dealing.enter_board(hand, action.cards, action.run))
        case RunItTwice():
            return _run_it_twice(hand)
        case Kill():
            return floor.kill(hand, action.seat)
        case Void():
            return floor.void(hand)
        case Award():
            return floor.award(hand, action.seats)
        case Forfeit() | LetStand() if action.seat != hand.turn:
            _refuse_out_of_turn(hand, action.seat)
        case Forfeit():
            return floor.forfeit(hand, action.seat, action.to)
        case LetStand():
            return floor.let_stand(hand, action.seat, action.to)
        case Correct():
            return floor.correct(hand, action.seat, action.to_seat, action.chips)
    assert_never(action)


def can_run_it_twice(hand: Hand) -> bool:
    return (
        hand.setup.rules.run_it_twice
        and hand.phase is Phase.DEALING
        and flow.is_betting_over(hand)
        and dealing.street_due(hand) == (0, hand.round.street + 1)
        and len(hand.boards) == 1
    )


def _decide(hand: Hand, action: Decision) -> Hand:
    seat = action.seat
    staked, live, to_act, current, log = hand[:5]
    if not to_act or seat != to_act[0]:
        _refuse_out_of_turn(hand, seat)
    if isinstance(action, Fold):  # even with no bet to face (TDA 2026 rule 60)
        live, logged = without(live, seat), step(_FOLD, current.street, seat)
    elif isinstance(action, RaiseTo):
        betting.check_raise_to(hand, seat, action.to)
        current, did = betting.raised(hand, seat, action.to)
        to_act = flow.seats_with_chips(live, hand.cover, staked, live.index(seat))
        staked, logged = _put_in(hand, seat, current.base + action.to - staked[seat], did)
    elif not (chips := betting.to_call(hand, seat)):
        logged = step(_CHECK, current.street, seat)
    elif isinstance(action, Call):
        staked, logged = _put_in(hand, seat, chips, _CALL)
    else:
        message = _("Seat {seat} cannot check: it is {chips} to call.")
        raise Refused(message.format(seat=seat, chips=chips))
    hand = hand.with_betting(staked, live, to_act[1:], current, log + (logged,))
    return hand if len(to_act) > 2 else flow.advance(hand)


def _put_in(hand: Hand, seat: int, chips: int, did: Did) -> tuple[BySeat, Step]:
    staked, current = add_chips(hand.staked, seat, chips), hand.round
    all_in = staked[seat] == hand.cover[seat]
    return staked, Step(did, current.street, seat, chips, staked[seat] - current.base, all_in)


def _refuse_out_of_turn(hand: Hand, seat: int) -> NoReturn:
    if hand.result:
        raise Refused(_("The hand is over."))
    hand.check_live(seat)
    if not hand.behind(seat):
        message = _("Seat {seat} is all-in and has nothing more to decide.")
    elif hand.to_act:
        message = _("It is seat {turn}'s turn, not seat {seat}'s.")
    elif flow.is_betting_over(hand):
        message = _("The betting is over.")
    else:
        message = _("The betting round is over, and the next card is due.")
    raise Refused(message.format(seat=seat, turn=hand.turn))


def _deal_board(hand: Hand, cards: Cards) -> Hand:
    due = dealing.street_due(hand)
    if due is None:
        raise Refused(_("The board is complete."))
    if hand.to_act:
        raise Refused(_("No card is due: seat {seat} is still to act.").format(seat=hand.turn))
    run, street = due
    hand = dealing.deal_street(hand, run, street, cards)
    to_act = flow.seats_with_chips(hand.live, hand.cover, hand.staked)
    if len(to_act) < 2:
        return showdown.settle_if_decided(hand)
    opening = Round(street, hand.staked[to_act[0]], 0, hand.setup.stakes.bet_size(street))
    return hand.with_betting(hand.staked, hand.live, to_act, opening, hand.log)


def _show(hand: Hand, seat: int, cards: Cards) -> Hand:
    """Show a hand, in or out of order. Once the hand is over, a player who folded may show too."""
    if not hand.result:
        hand.check_live(seat)
    if not flow.is_betting_over(hand):
        raise Refused(_("No hand is shown until the betting is over."))
    if cards:
        hand = dealing.enter_hole(hand, seat, cards)
    if UNKNOWN in hand.hole(seat):
        raise Refused(_("Both of seat {seat}'s cards must be shown.").format(seat=seat))  # rule 14
    return showdown.settle_if_decided(showdown.show(hand, seat))


def _muck(hand: Hand, seat: int) -> Hand:
    hand.check_live(seat)
    if not flow.is_betting_over(hand):
        raise Refused(_("The showdown has not begun. To give up a hand before it, fold."))
    if flow.is_anyone_all_in(hand):
        raise Refused(_("With a player all-in, every hand is shown and nobody may muck."))
    if seat in hand.shown:
        raise Refused(_("Seat {seat} has shown, and the cards speak.").format(seat=seat))
    return flow.between_rounds(showdown.discard(hand, seat, Did.MUCK))


def _run_it_twice(hand: Hand) -> Hand:
    if not hand.setup.rules.run_it_twice:
        raise Refused(_("This game does not allow running it twice."))
    if len(hand.boards) > 1:
        raise Refused(_("The board is already being run twice."))
    if not can_run_it_twice(hand):
        raise Refused(_("It is run twice only from the moment of an all-in, with cards to come."))
    return hand._replace(boards=hand.boards * 2, log=hand.log_with(Did.RUN_IT_TWICE))
