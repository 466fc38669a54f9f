"""Which five cards play, and which hand is better.

A hand's strength is one integer, and the larger wins: its category and then the ranks of its five
cards in order of importance, four bits each.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache

from engine.cards import DECK, RANK_OF, SUITS, Card, Cards


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


ACE = 12
# From ace-high down to the wheel, where rank -1 is the ace.
_STRAIGHTS = [tuple(rank % 13 for rank in range(top, top - 5, -1)) for top in range(ACE, 2, -1)]
_STRAIGHT_MASKS = [(sum(1 << rank for rank in ranks), ranks) for ranks in _STRAIGHTS]

# A tally counts cards by rank, one octal digit to a rank, so tallies can be added together.
TALLY = {card: 8 ** RANK_OF[card] for card in DECK}
# Five tallies of 39 bits in one integer: the lowest counts every card, and the others count one
# suit each.
_TALLIES = {card: TALLY[card] * (1 + (1 << 39 * (1 + SUITS.index(card[1])))) for card in DECK}
_ONE_TALLY = (1 << 39) - 1


def strength(cards: Iterable[Card]) -> int:
    """The strength of the best five among five to seven known, distinct cards."""
    tallies = sum(map(_TALLIES.__getitem__, cards))
    for shift in (39, 78, 117, 156):
        suited = tallies >> shift & _ONE_TALLY
        if suited.bit_count() >= 5:
            return flush_strength(suited)  # seven cards cannot also hold a full house or quads
    return unsuited_strength(tallies & _ONE_TALLY)


@cache
def flush_strength(tally: int) -> int:
    """The strength of a tally of five or more cards of one suit."""
    ranks = [rank for rank in range(ACE, -1, -1) if tally >> 3 * rank & 7]
    if straight := _straight_in(ranks):
        return _pack(Category.STRAIGHT_FLUSH, straight)
    return _pack(Category.FLUSH, ranks[:5])


@cache
def unsuited_strength(tally: int) -> int:
    """The strength of a tally of cards that make no flush."""
    count = [tally >> 3 * rank & 7 for rank in range(ACE + 1)]
    ranks = [rank for rank in range(ACE, -1, -1) if count[rank]]
    first, second, *_ = sorted(ranks, key=count.__getitem__, reverse=True)
    if count[first] == 4:
        category, made = Category.FOUR_OF_A_KIND, [first] * 4
    elif count[first] == 3 and count[second] > 1:
        category, made = Category.FULL_HOUSE, [first] * 3 + [second] * 2
    elif straight := _straight_in(ranks):
        category, made = Category.STRAIGHT, list(straight)
    elif count[first] == 3:
        category, made = Category.THREE_OF_A_KIND, [first] * 3
    elif count[second] == 2:
        category, made = Category.TWO_PAIR, [first] * 2 + [second] * 2
    elif count[first] == 2:
        category, made = Category.PAIR, [first] * 2
    else:
        category, made = Category.HIGH_CARD, []
    kickers = [rank for rank in ranks if rank not in made]
    return _pack(category, (made + kickers)[:5])


def category_of(strength: int) -> Category:
    return Category(strength >> 20)


def ranks_of(strength: int) -> list[int]:
    return [strength >> shift & 15 for shift in (16, 12, 8, 4, 0)]


def best_five(cards: Sequence[Card]) -> Cards:
    """The five cards that play, in the order a dealer reads them.

    Where either of two cards would do, the earlier in `cards` is taken.
    """
    best = strength(cards)
    spare = list(cards)
    if category_of(best) in (Category.FLUSH, Category.STRAIGHT_FLUSH):
        suit = max(SUITS, key=[card[1] for card in cards].count)
        spare = [card for card in cards if card[1] == suit]
    five = []
    for rank in ranks_of(best):
        five.append(next(card for card in spare if RANK_OF[card] == rank))
        spare.remove(five[-1])
    return tuple(five)


def _straight_in(ranks: Iterable[int]) -> tuple[int, ...] | None:
    present = sum(1 << rank for rank in ranks)
    for mask, straight in _STRAIGHT_MASKS:
        if present & mask == mask:
            return straight
    return None


def _pack(category: Category, ranks: Iterable[int]) -> int:
    packed = int(category)
    for rank in ranks:
        packed = packed << 4 | rank
    return packed
