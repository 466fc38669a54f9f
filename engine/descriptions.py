"""Reading a hand aloud, as a dealer does at showdown."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import RANK_OF, Card, Cards, check_known
from engine.ranking import ACE, Category, best_five, category_of, ranks_of, strength
from engine.refusal import Invalid
from engine.translation import gettext as _
from engine.translation import phrase, phrase_noop

_ONE = (
    phrase_noop("two"),
    phrase_noop("three"),
    phrase_noop("four"),
    phrase_noop("five"),
    phrase_noop("six"),
    phrase_noop("seven"),
    phrase_noop("eight"),
    phrase_noop("nine"),
    phrase_noop("ten"),
    phrase_noop("jack"),
    phrase_noop("queen"),
    phrase_noop("king"),
    phrase_noop("ace"),
)
_SEVERAL = (
    phrase_noop("twos"),
    phrase_noop("threes"),
    phrase_noop("fours"),
    phrase_noop("fives"),
    phrase_noop("sixes"),
    phrase_noop("sevens"),
    phrase_noop("eights"),
    phrase_noop("nines"),
    phrase_noop("tens"),
    phrase_noop("jacks"),
    phrase_noop("queens"),
    phrase_noop("kings"),
    phrase_noop("aces"),
)


@dataclass(frozen=True, slots=True)
class BestHand:
    category: Category
    strength: int
    five: Cards
    name: str  # "kings full of fours"
    board_plays: bool

    @property
    def description(self) -> str:
        if self.board_plays:
            return phrase("{hand}; the board plays").format(hand=self.name)
        return self.name


def best_hand(hole: Sequence[Card], board: Sequence[Card]) -> BestHand:
    cards = (*board, *hole)  # the board first, so that a hole card plays only if it helps
    check_known(cards)
    if len(hole) != 2:
        raise Invalid(_("A hand has two hole cards."))
    if not 3 <= len(board) <= 5:
        raise Invalid(_("A hand is read on a board of three to five cards."))
    best, five = strength(cards), best_five(cards)
    return BestHand(category_of(best), best, five, _name(best, hole), set(five) == set(board))


def spoken(card: Card) -> str:
    """The card's name for a screen reader, such as "king of hearts"."""
    suits = {"c": _("clubs"), "d": _("diamonds"), "h": _("hearts"), "s": _("spades")}
    return _("{rank} of {suit}").format(rank=phrase(_ONE[RANK_OF[card]]), suit=suits[card[1]])


def _name(best: int, hole: Sequence[Card]) -> str:
    ranks = ranks_of(best)
    match category_of(best):
        case Category.STRAIGHT_FLUSH if ranks[0] == ACE:
            template = phrase("a royal flush")
        case Category.STRAIGHT_FLUSH:
            template = phrase("a straight flush, {top} high")
        case Category.FOUR_OF_A_KIND:
            template = phrase("four {tops}")
        case Category.FULL_HOUSE:
            template = phrase("{tops} full of {others}")
        case Category.FLUSH:
            template = phrase("a flush, {top} high")
        case Category.STRAIGHT:
            template = phrase("a straight, {top} high")
        case Category.THREE_OF_A_KIND:
            in_the_hole = [RANK_OF[card] for card in hole].count(ranks[0])
            template = (phrase("three {tops}"), phrase("trip {tops}"), phrase("a set of {tops}"))[
                in_the_hole
            ]
        case Category.TWO_PAIR:
            template = phrase("two pair, {tops} and {others}")
        case Category.PAIR:
            template = phrase("a pair of {tops}")
        case Category.HIGH_CARD:
            template = phrase("{top} high")
    return template.format(
        top=phrase(_ONE[ranks[0]]),
        tops=phrase(_SEVERAL[ranks[0]]),
        others=phrase(_SEVERAL[ranks[3]]),
    )
