"""Where cards come from: a deck, or somebody entering what was really dealt."""

from dataclasses import replace
from gettext import gettext as _
from itertools import chain

from engine.cards import DECK, FACE_DOWN, UNKNOWN, Cards, check_distinct, check_known
from engine.refusal import Invalid, Refused
from engine.stakes import BOARD_SIZE, Street
from engine.state import Did, Hand, Hidden, Step


def hole_cards(players: int, deck: Cards | None) -> Hidden:
    """One card at a time from the button's left."""
    if deck is None:
        return Hidden((FACE_DOWN,) * players)
    check_known(deck)
    if len(deck) != len(DECK):
        raise Invalid(_("A deck has 52 cards, not {count}.").format(count=len(deck)))
    holes = zip(deck[:players], deck[players : 2 * players], strict=True)
    return Hidden(tuple(holes), stub=deck[2 * players :])


def street_due(hand: Hand) -> tuple[int, Street] | None:
    """The run and the street to deal next. The first board is finished before the second."""
    for run, board in enumerate(hand.boards):
        if len(board) < 5:
            return run, Street(BOARD_SIZE.index(len(board)) + 1)
    return None


def deal_street(hand: Hand, run: int, street: Street, cards: Cards = ()) -> Hand:
    hidden, count = hand.hidden, 3 if street is Street.FLOP else 1
    if hidden.stub is not None:
        if cards:
            raise Refused(_("This hand's cards come from its deck."))
        _burn, cards = hidden.stub[0], hidden.stub[1 : 1 + count]
        hidden = Hidden(hidden.holes, hidden.stub[1 + count :])
    elif not cards:
        cards = (UNKNOWN,) * count
    elif len(cards) != count:
        flop = street is Street.FLOP
        raise Invalid(_("The flop is three cards.") if flop else _("Only one card is due."))
    else:
        _check_new(hand, cards)
    boards = list(hand.boards)
    boards[run] += cards
    log = (*hand.log, Step(Did.BOARD, street, run=run))
    return hand._replace(hidden=hidden, boards=tuple(boards), log=log)


def enter_hole(hand: Hand, seat: int, cards: Cards) -> Hand:
    place = hand.place_of(seat)
    if len(cards) != 2:
        raise Invalid(_("A hand has two hole cards."))
    holes = list(hand.hidden.holes)
    if holes[place] != FACE_DOWN:
        check_distinct(cards)
        known = [card for card in holes[place] if card != UNKNOWN]
        cards = tuple(card for card in cards if card not in (*known, UNKNOWN))
        if len(known) + len(cards) > 2:
            # Without naming either hand: a refusal goes to whoever asked.
            raise Refused(_("Those are not the cards that seat {seat} holds.").format(seat=seat))
        if not cards:
            return hand
        holes[place] = (*known, *cards)
    else:
        holes[place] = cards
    _check_new(hand, cards)
    return hand._replace(hidden=replace(hand.hidden, holes=tuple(holes)))


def enter_board(hand: Hand, cards: Cards, run: int) -> Hand:
    if not 0 <= run < len(hand.boards):
        raise Refused(_("This hand has no such board."))
    board = hand.boards[run]
    if len(cards) != len(board):
        raise Invalid(_("The board has {count} cards so far.").format(count=len(board)))
    new = {place: card for place, card in enumerate(cards) if card not in (board[place], UNKNOWN)}
    if any(board[place] != UNKNOWN for place in new):
        raise Refused(_("A card that is already on the board cannot be changed."))
    _check_new(hand, tuple(new.values()))
    shared = _shared_by_both_runs(hand)
    boards = tuple(
        tuple(
            new.get(place, card) if number == run or place < shared else card
            for place, card in enumerate(each)
        )
        for number, each in enumerate(hand.boards)
    )
    return hand._replace(boards=boards)


def _shared_by_both_runs(hand: Hand) -> int:
    streets = [step.street for step in hand.log if step.did is Did.RUN_IT_TWICE]
    return BOARD_SIZE[streets[0]] if streets else 0


def _check_new(hand: Hand, cards: Cards) -> None:
    check_distinct((*set(chain(*hand.hidden.holes, *hand.boards)).intersection(cards), *cards))
