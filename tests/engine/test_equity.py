from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from phevaluator import evaluate_cards

from engine.cards import DECK, parse
from engine.equity import Equity, Outs, equities, outs
from engine.refusal import Invalid


def holes(text):
    return [parse(hole) for hole in text.split()]


def by_dealing_every_board(hands, board, dead):
    seen = {*board, *dead, *(card for hand in hands for card in hand)}
    boards = list(combinations([card for card in DECK if card not in seen], 5 - len(board)))
    shares, wins, ties = ([0] * len(hands) for _ in range(3))
    for rest in boards:
        ranks = [evaluate_cards(*hand, *board, *rest) for hand in hands]
        winners = [place for place, rank in enumerate(ranks) if rank == min(ranks)]
        for place in winners:
            shares[place] += Fraction(1, len(winners))
            (wins if len(winners) == 1 else ties)[place] += 1
    figures = zip(shares, wins, ties, strict=True)
    return [Equity(Fraction(s, len(boards)), w, t, len(boards)) for s, w, t in figures]


def test_aces_against_kings_before_the_flop():
    aces, kings = equities(holes("AsAh KdKc"))
    assert (aces.wins, kings.wins, aces.ties) == (1_388_072, 317_694, 6_538)
    assert aces.boards == 1_712_304
    assert aces.share + kings.share == 1


@pytest.mark.parametrize("seed", range(60))
def test_equity_equals_dealing_every_board(seed):
    rng = Random(seed)
    deck = rng.sample(DECK, 52)
    if seed % 2:  # most of the hands in one suit
        deck.sort(key=lambda card: card[1] != "s" and rng.random() < 0.8)
    size, players = rng.choice([0, 0, 3, 3, 4, 5]), rng.randint(2, 10)
    board, rest = deck[:size], deck[size:]
    hands = [tuple(rest[2 * n : 2 * n + 2]) for n in range(players)]
    # Before the flop, most of the deck is dead so that the slow way is quick enough.
    dead = rest[2 * players + 15 :] if not size else rest[50 - size :]
    assert equities(hands, board, dead) == by_dealing_every_board(hands, board, dead)


def test_a_flush_draw_with_an_overcard_has_twelve_outs():
    kings, draw = outs(holes("KsKd Ah5h"), parse("Qh9h2c"))
    assert kings == Outs((), ())
    assert set(draw.to_lead) == set(parse("KhJhTh8h7h6h4h3h2h AsAdAc"))


def test_a_card_that_fills_the_leader_is_no_out():
    _set, draw = outs(holes("QsQd Ah5h"), parse("Qh9h2c3s"))
    assert set(draw.to_lead) == set(parse("KhJhTh8h7h6h 4h4s4d4c"))


def test_outs_to_a_split_pot_are_kept_apart():
    _ahead, behind = outs(holes("AsQd Ad2c"), parse("AhKs9c5d"), dead=parse("9s"))
    assert set(behind.to_lead) == set(parse("2s2h2d"))
    assert set(behind.to_tie) == set(parse("9h9d 5s5h5c"))


@pytest.mark.parametrize(
    ("hands", "board", "cause"),
    [
        ("AsKs", "", "2 to 10 hands"),
        ("AsKs AsQd", "", "As appears twice"),
        ("AsKs ????", "", "must be known"),
        ("AsKs Qd", "", "two hole cards"),
        ("AsKs QdQc", "2c3c", "three, four or five"),
    ],
)
def test_equity_needs_whole_known_hands(hands, board, cause):
    with pytest.raises(Invalid, match=cause):
        equities(holes(hands), parse(board))
