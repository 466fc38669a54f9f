from collections import Counter
from itertools import combinations
from random import Random

import pytest
from phevaluator import evaluate_cards

from engine import cards
from engine.cards import DECK, parse
from engine.descriptions import best_hand, spoken
from engine.ranking import Category, best_five, category_of, strength
from engine.refusal import Invalid


def test_every_five_card_hand_falls_in_the_known_counts():
    strengths = Counter(map(strength, combinations(DECK, 5)))
    counts = Counter()
    for each, count in strengths.items():
        counts[category_of(each)] += count
    assert counts == {
        Category.STRAIGHT_FLUSH: 40,
        Category.FOUR_OF_A_KIND: 624,
        Category.FULL_HOUSE: 3_744,
        Category.FLUSH: 5_108,
        Category.STRAIGHT: 10_200,
        Category.THREE_OF_A_KIND: 54_912,
        Category.TWO_PAIR: 123_552,
        Category.PAIR: 1_098_240,
        Category.HIGH_CARD: 1_302_540,
    }
    assert counts.total() == 2_598_960
    assert len(strengths) == 7_462


def test_seven_card_hands_are_ordered_as_phevaluator_orders_them():
    rng = Random(7)
    # Small decks as well, in which the rare categories are common.
    decks = [DECK, DECK[-20:], DECK[:16] + DECK[-4:], DECK[::2]]
    pairs = set()
    for _ in range(100_000):
        seven = rng.sample(rng.choice(decks), 7)
        pairs.add((strength(seven), evaluate_cards(*seven)))
    theirs = [rank for _ours, rank in sorted(pairs)]
    assert theirs == sorted(set(theirs), reverse=True)
    assert len({ours for ours, _rank in pairs}) == len(pairs)
    assert {category_of(ours) for ours, _rank in pairs} == set(Category)


def test_the_five_that_play_are_as_good_as_any_five():
    rng = Random(5)
    for _ in range(3_000):
        seven = rng.sample(rng.choice([DECK, DECK[-20:], DECK[::2]]), 7)
        five = best_five(seven)
        assert len(set(five) & set(seven)) == 5
        assert strength(five) == strength(seven) == max(map(strength, combinations(seven, 5)))


@pytest.mark.parametrize(
    ("hole", "board", "five", "description"),
    [
        ("AsKs", "QsJsTs9s2d", "AsKsQsJsTs", "a royal flush"),
        ("As2s", "3s4s5s6dKs", "5s4s3s2sAs", "a straight flush, five high"),
        ("9c9d", "9h9sKd2c2d", "9h9s9c9dKd", "four nines"),
        ("KcKd", "Kh4s4d4c2d", "KhKcKd4s4d", "kings full of fours"),
        ("Kc4h", "KhKs4d9c2d", "KhKsKc4d4h", "kings full of fours"),
        ("Ah2h", "9h7h4h3hKd", "Ah9h7h4h3h", "a flush, ace high"),
        ("Ac2d", "3h4s5dKcKd", "5d4s3h2dAc", "a straight, five high"),
        ("Ac6d", "2h3h4s5dKc", "6d5d4s3h2h", "a straight, six high"),
        ("QcKd", "Ah2s3d8c9d", "AhKdQc9d8c", "ace high"),  # nothing wraps
        ("6c6d", "6hKs9d3c2d", "6h6c6dKs9d", "a set of sixes"),
        ("6cAd", "6h6s9d3c2d", "6h6s6cAd9d", "trip sixes"),
        ("KcAd", "6h6s6d3c2d", "6h6s6dAdKc", "three sixes"),
        ("3c3d", "JhJs8d8c2d", "JhJs8d8c3c", "two pair, jacks and eights"),
        ("Tc4d", "ThAs8d", "ThTcAs8d4d", "a pair of tens"),
        ("2c2d", "AhKsQdJcTd", "AhKsQdJcTd", "a straight, ace high; the board plays"),
        ("Ac3d", "AhKsQdJcTd", "AhKsQdJcTd", "a straight, ace high; the board plays"),
    ],
)
def test_a_hand_is_read_as_a_dealer_would(hole, board, five, description):
    best = best_hand(parse(hole), parse(board))
    assert best.description == description
    assert best.five == parse(five)


def test_suits_never_decide_a_pot_and_a_sixth_card_never_plays():
    board = "AhAd9c7s5d"
    assert strength(parse("Ks2c" + board)) == strength(parse("Kc3d" + board))
    assert strength(parse("Ks2c" + board)) > strength(parse("QcJd" + board))


@pytest.mark.parametrize(
    ("hole", "label"), [("KsAs", "AKs"), ("9dTc", "T9o"), ("7h7c", "77"), ("2cAd", "A2o")]
)
def test_a_starting_hand_has_a_short_name(hole, label):
    assert cards.label(parse(hole)) == label


def test_there_are_169_starting_hands():
    assert len(set(map(cards.label, combinations(DECK, 2)))) == 169


@pytest.mark.parametrize("typed", ["AsTd", "as td", "AS, 10D", "A♠ 10♦", "A♠️T♦️", " aS\ttD\n"])
def test_cards_are_read_as_people_type_them(typed):
    assert parse(typed) == ("As", "Td")


@pytest.mark.parametrize(("typed", "named"), [("AsKx", "Kx"), ("1s", "1s"), ("AsK", "K")])
def test_what_is_no_card_is_named(typed, named):
    with pytest.raises(Invalid, match=f"“{named}” is not a card"):
        parse(typed)


@pytest.mark.parametrize(
    ("hole", "board", "cause"),
    [
        ("AsKs", "As2c3d", "As appears twice"),
        ("As??", "2c3d4h", "must be known"),
        ("As", "2c3d4h5h", "two hole cards"),
        ("AsKs", "2c3d", "three to five"),
    ],
)
def test_a_hand_that_cannot_be_read_says_why(hole, board, cause):
    with pytest.raises(Invalid, match=cause):
        best_hand(parse(hole), parse(board))


def test_a_shuffle_is_a_whole_deck_in_the_order_its_randomness_gives():
    assert cards.shuffled(Random(1)) == cards.shuffled(Random(1)) != cards.shuffled(Random(2))
    assert sorted(cards.shuffled(Random(1))) == sorted(DECK)


def test_a_card_is_spoken_in_full():
    assert spoken("Th") == "ten of hearts"
