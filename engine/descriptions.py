"""Reading a hand aloud, as a dealer does at showdown."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import RANK_OF, Card, Cards, check_known
from engine.ranking import ACE, Category, best_five, category_of, ranks_of, strength
from engine.refusal import Invalid
from engine.translation import gettext as _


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
            return _("{hand}; the board plays").format(hand=self.name)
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
    return _("{rank} of {suit}").format(rank=_rank_names()[0][RANK_OF[card]], suit=suits[card[1]])


def _name(best: int, hole: Sequence[Card]) -> str:
    ranks = ranks_of(best)
    singular, plural = _rank_names()
    match category_of(best):
        case Category.STRAIGHT_FLUSH if ranks[0] == ACE:
            template = _("a royal flush")
        case Category.STRAIGHT_FLUSH:
            template = _("a straight flush, {top} high")
        case Category.FOUR_OF_A_KIND:
            template = _("four {tops}")
        case Category.FULL_HOUSE:
            template = _("{tops} full of {others}")
        case Category.FLUSH:
            template = _("a flush, {top} high")
        case Category.STRAIGHT:
            template = _("a straight, {top} high")
        case Category.THREE_OF_A_KIND:
            in_the_hole = [RANK_OF[card] for card in hole].count(ranks[0])
            template = (_("three {tops}"), _("trip {tops}"), _("a set of {tops}"))[in_the_hole]
        case Category.TWO_PAIR:
            template = _("two pair, {tops} and {others}")
        case Category.PAIR:
            template = _("a pair of {tops}")
        case Category.HIGH_CARD:
            template = _("{top} high")
    return template.format(top=singular[ranks[0]], tops=plural[ranks[0]], others=plural[ranks[3]])


def _rank_names() -> tuple[list[str], list[str]]:
    singular = _("two three four five six seven eight nine ten jack queen king ace")
    plural = _("twos threes fours fives sixes sevens eights nines tens jacks queens kings aces")
    return singular.split(), plural.split()
