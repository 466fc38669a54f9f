"""Where cards come from: a deck, or somebody entering what was really dealt."""

from collections.abc import Mapping, Sequence

from engine.cards import DECK, FACE_DOWN, UNKNOWN, Card, Cards, check_distinct, check_known
from engine.refusal import Invalid, Refused
from engine.setup import MOST_PLAYERS
from engine.stakes import BOARD_SIZE, Street
from engine.state import Did, Hand, Hidden, step
from engine.translation import gettext as _

_NEXT_STREET = {0: Street.FLOP, 3: Street.TURN, 4: Street.RIVER}  # by the size of the board


def from_holes(
    seats: Sequence[int], holes: Mapping[int, Cards], stub: Cards | None = None
) -> Hidden:
    """The hidden cards of a hand, from hole cards by seat. A seat left out gets unknown cards."""
    by_seat = [FACE_DOWN] * (MOST_PLAYERS + 1)
    dealt: list[Card] = []
    for seat, hole in holes.items():
        if seat not in seats:
            raise Invalid(_("Seat {seat} is not in this hand.").format(seat=seat))
        if len(hole) != 2:
            raise Invalid(_("A hand has two hole cards."))
        by_seat[seat] = hole
        dealt += hole
    check_distinct(dealt)
    return Hidden(tuple(by_seat), stub)


def off_the_deck(seats: Sequence[int], deck: Cards) -> Hidden:
    """Deal the hole cards from a deck, one card at a time, starting at the button's left."""
    players = len(seats)
    check_known(deck)
    if len(deck) != len(DECK):
        raise Invalid(_("A deck has 52 cards, not {count}.").format(count=len(deck)))
    holes = zip(deck[:players], deck[players : 2 * players], strict=True)
    return from_holes(seats, dict(zip(seats, holes, strict=True)), stub=deck[2 * players :])


def street_due(hand: Hand) -> tuple[int, Street] | None:
    """The run and the street to deal next. The first board is finished before the second."""
    for run, board in enumerate(hand.boards):
        if len(board) < 5:
            return run, _NEXT_STREET[len(board)]
    return None


def deal_street(hand: Hand, run: int, street: Street, cards: Cards = ()) -> Hand:
    hidden, count = hand.hidden, 1 if hand.boards[run] else 3
    if hidden.stub is not None:
        if cards:
            raise Refused(_("This hand's cards come from its deck."))
        _burn, cards = hidden.stub[0], hidden.stub[1 : 1 + count]
        hidden = Hidden(hidden.holes, hidden.stub[1 + count :])
    elif not cards:
        cards = (UNKNOWN,) * count
    elif len(cards) != count:
        raise Invalid(_("The flop is three cards.") if count == 3 else _("Only one card is due."))
    else:
        _check_not_dealt(hand, cards)
    boards = list(hand.boards)
    boards[run] += cards
    log = (*hand.log, step(Did.BOARD, street, run=run))
    return hand.with_cards(log, hidden, tuple(boards))


def enter_hole(hand: Hand, seat: int, cards: Cards) -> Hand:
    """Record a seat's hole cards. Unknown cards can be filled in, but known ones cannot change."""
    hand.check_dealt_in(seat)
    if len(cards) != 2:
        raise Invalid(_("A hand has two hole cards."))
    holes = list(hand.hidden.holes)
    if holes[seat] == cards:
        return hand
    if holes[seat] != FACE_DOWN:
        check_distinct(cards)
        known = [card for card in holes[seat] if card != UNKNOWN]
        cards = tuple(card for card in cards if card not in (*known, UNKNOWN))
        if len(known) + len(cards) > 2:
            # The message names no card, since whoever asked may not be allowed to see them.
            raise Refused(_("Those are not the cards that seat {seat} holds.").format(seat=seat))
        if not cards:
            return hand
        holes[seat] = (*known, *cards)
    else:
        holes[seat] = cards
    _check_not_dealt(hand, cards)
    return hand._replace(hidden=Hidden(tuple(holes), hand.hidden.stub))


def enter_board(hand: Hand, cards: Cards, run: int) -> Hand:
    """Fill in or correct one board. A card that both runs share changes on both boards."""
    if hand.hidden.stub is not None:
        raise Refused(_("This hand's cards come from its deck."))
    if not 0 <= run < len(hand.boards):
        raise Refused(_("This hand has no such board."))
    board = hand.boards[run]
    if len(cards) != len(board):
        raise Invalid(_("The board has {count} cards so far.").format(count=len(board)))
    changed = {
        place: card for place, card in enumerate(cards) if card not in (board[place], UNKNOWN)
    }
    kept = tuple(UNKNOWN if place in changed else card for place, card in enumerate(board))
    others = hand.boards[:run] + hand.boards[run + 1 :]
    _check_not_dealt(hand._replace(boards=(kept, *others)), tuple(changed.values()))
    shared = _shared_by_both_runs(hand)
    boards = tuple(
        tuple(
            changed.get(place, card) if number == run or place < shared else card
            for place, card in enumerate(cards_of_run)
        )
        for number, cards_of_run in enumerate(hand.boards)
    )
    return hand._replace(boards=boards)


def _shared_by_both_runs(hand: Hand) -> int:
    """How many board cards had been dealt when the players agreed to run it twice."""
    streets = [step.street for step in hand.log if step.did is Did.RUN_IT_TWICE]
    return BOARD_SIZE[streets[0]] if streets else 0


def _check_not_dealt(hand: Hand, cards: Cards) -> None:
    """Refuse cards that are already in a player's hand or on a board."""
    new = set(cards)
    for seen in hand.hidden.holes + hand.boards:
        if not new.isdisjoint(seen):
            cards += tuple(new.intersection(seen))
    check_distinct(cards)
