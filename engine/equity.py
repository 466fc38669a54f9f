"""Exact all-in equity and outs, for hands that are all known.

There are 1,712,304 boards for two hands before the flop, but suits matter on few of them. So boards
are first counted by their ranks alone (6,175 kinds), and then the ones that give somebody a flush
are counted again properly. At most one suit can make a flush on a board, so none is counted twice.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations
from math import comb

from engine.cards import DECK, SUITS, Card, Cards, check_known
from engine.ranking import TALLY, flush_strength, strength, unsuited_strength
from engine.refusal import Invalid
from engine.translation import gettext as _

Winners = tuple[bool, ...]  # for each hand, whether it wins or ties


@dataclass(frozen=True, slots=True)
class Equity:
    """One hand's prospects over every board that could come."""

    share: Fraction  # of the pot, on average
    wins: int
    ties: int
    boards: int


@dataclass(frozen=True, slots=True)
class Outs:
    """The next cards that would put a hand in the lead, or bring it from behind to a tie."""

    to_lead: Cards
    to_tie: Cards


def equities(
    holes: Sequence[Cards], board: Sequence[Card] = (), dead: Sequence[Card] = ()
) -> list[Equity]:
    """Each hand's equity, in the order of `holes`. `dead` cards are known to be out of the deck."""
    stub = _stub(holes, board, dead)
    to_come = 5 - len(board)
    tallies = [_tally((*hole, *board)) for hole in holes]
    outcomes: Counter[Winners] = Counter()
    by_ranks = {}
    for drawn, ways in _rank_draws(stub, to_come):
        strengths = [unsuited_strength(tally + drawn) for tally in tallies]
        by_ranks[drawn] = strengths, _winners(strengths)
        outcomes[by_ranks[drawn][1]] += ways
    for suit in SUITS:
        for drawn, ways, flushes in _flush_draws(suit, holes, board, stub):
            strengths, winners = by_ranks[drawn]
            outcomes[winners] -= ways
            outcomes[_winners(list(map(max, strengths, flushes)))] += ways
    return [_equity(outcomes, index) for index in range(len(holes))]


def outs(holes: Sequence[Cards], board: Sequence[Card], dead: Sequence[Card] = ()) -> list[Outs]:
    """Each hand's outs on the flop or the turn.

    There are none on other streets, and none for a hand that leads alone.
    """
    stub = _stub(holes, board, dead)
    if len(board) not in (3, 4):
        return [Outs((), ()) for _hole in holes]
    leading = _winners([strength((*hole, *board)) for hole in holes])
    after = {card: _winners([strength((*hole, *board, card)) for hole in holes]) for card in stub}
    outs_by_hand = []
    for index, in_front in enumerate(leading):
        good = [card for card in reversed(stub) if after[card][index]]
        to_lead = [] if in_front and sum(leading) == 1 else [c for c in good if sum(after[c]) == 1]
        to_tie = [] if in_front else [card for card in good if sum(after[card]) > 1]
        outs_by_hand.append(Outs(tuple(to_lead), tuple(to_tie)))
    return outs_by_hand


def _stub(holes: Sequence[Cards], board: Sequence[Card], dead: Sequence[Card]) -> list[Card]:
    """Check the cards that were given, and return those that can still be dealt."""
    if not 2 <= len(holes) <= 10:
        raise Invalid(_("Give from 2 to 10 hands."))
    if any(len(hole) != 2 for hole in holes):
        raise Invalid(_("A hand has two hole cards."))
    if len(board) not in (0, 3, 4, 5):
        raise Invalid(_("A board has three, four or five cards, or none."))
    seen = [*chain(*holes), *board, *dead]
    check_known(seen)
    if len(DECK) - len(seen) < 5 - len(board):
        raise Invalid(_("Too few cards are left to finish the board."))
    return [card for card in DECK if card not in seen]


def _rank_draws(stub: Sequence[Card], size: int) -> list[tuple[int, int]]:
    """Each tally of ranks that `size` cards could make, with the number of ways to draw it."""
    draws = [(0, 1, size)]
    for rank, left in Counter(TALLY[card] for card in stub).items():
        draws = [
            (tally + rank * taken, ways * comb(left, taken), wanted - taken)
            for tally, ways, wanted in draws
            for taken in range(min(left, wanted) + 1)
        ]
    return [(tally, ways) for tally, ways, wanted in draws if not wanted]


def _flush_draws(
    suit: str, holes: Sequence[Cards], board: Sequence[Card], stub: Sequence[Card]
) -> Iterator[tuple[int, int, list[int]]]:
    """The draws that give somebody a flush in this suit.

    Each comes as its tally of ranks, the number of ways to draw it, and the strength of every
    hand's flush, which is 0 for a hand without one.
    """
    to_come = 5 - len(board)
    tallies = [_tally([card for card in (*hole, *board) if card[1] == suit]) for hole in holes]
    needed = max(0, 5 - max(tally.bit_count() for tally in tallies))
    suited = [TALLY[card] for card in stub if card[1] == suit]
    for size in range(needed, to_come + 1):
        others = _rank_draws([card for card in stub if card[1] != suit], to_come - size)
        for drawn in map(sum, combinations(suited, size)):
            flushes = [
                flush_strength(tally + drawn) if tally.bit_count() + size >= 5 else 0
                for tally in tallies
            ]
            for rest, ways in others:
                yield drawn + rest, ways, flushes


def _tally(cards: Sequence[Card]) -> int:
    return sum(TALLY[card] for card in cards)


def _winners(strengths: list[int]) -> Winners:
    best = max(strengths)
    return tuple([hand_strength == best for hand_strength in strengths])


def _equity(outcomes: Counter[Winners], index: int) -> Equity:
    boards = outcomes.total()
    won = [(sum(winners), ways) for winners, ways in outcomes.items() if winners[index]]
    return Equity(
        share=sum((Fraction(ways, sharers * boards) for sharers, ways in won), Fraction()),
        wins=sum(ways for sharers, ways in won if sharers == 1),
        ties=sum(ways for sharers, ways in won if sharers > 1),
        boards=boards,
    )
