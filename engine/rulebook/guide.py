"""The examples in the beginner's guide. They are data so that the engine can check them."""

from dataclasses import dataclass

from engine.cards import Cards, parse
from engine.positions import first_positions, position_names
from engine.ranking import Category
from engine.stakes import Betting


@dataclass(frozen=True, slots=True)
class Ranking:
    name: str
    category: Category
    made: Cards
    kickers: Cards
    meaning: str


def _ranking(name: str, category: Category, hand: str, meaning: str) -> Ranking:
    made, _plus, kickers = hand.partition("+")
    return Ranking(name, category, parse(made), parse(kickers), meaning)


RANKINGS = (
    _ranking(
        "Royal flush",
        Category.STRAIGHT_FLUSH,
        "AsKsQsJsTs",
        "Ace down to ten in one suit: the highest straight flush.",
    ),
    _ranking(
        "Straight flush",
        Category.STRAIGHT_FLUSH,
        "9h8h7h6h5h",
        "Five in a row, in one suit. The higher top card wins.",
    ),
    _ranking(
        "Four of a kind",
        Category.FOUR_OF_A_KIND,
        "QsQhQcQd+7s",
        "All four cards of a rank. The higher four win.",
    ),
    _ranking(
        "Full house",
        Category.FULL_HOUSE,
        "TsThTc4d4s",
        "Three of one rank and two of another. Compare the three first.",
    ),
    _ranking(
        "Flush",
        Category.FLUSH,
        "KdJd8d6d2d",
        "Any five of one suit. Compare them from the top down.",
    ),
    _ranking(
        "Straight",
        Category.STRAIGHT,
        "JcTd9s8h7c",
        "Five in a row, in mixed suits. The higher top card wins.",
    ),
    _ranking(
        "Three of a kind",
        Category.THREE_OF_A_KIND,
        "8s8h8c+Kd3s",
        "Three of one rank. The higher three win.",
    ),
    _ranking(
        "Two pair",
        Category.TWO_PAIR,
        "JhJs5d5c+Ah",
        "Compare the top pair, then the other, then the fifth card.",
    ),
    _ranking("Pair", Category.PAIR, "AcAd+9s6h3c", "Two of one rank. The higher pair wins."),
    _ranking(
        "High card",
        Category.HIGH_CARD,
        "Kh+Jc8s5d2c",
        "None of the above. Compare the cards from the top down.",
    ),
)

# One hand, followed from the deal to the showdown.
HOLE = parse("AhJh")
BOARD = parse("Js8h3c5hKh")


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    earlier: Cards
    dealt: Cards
    happens: str


STREETS = (
    Stage(
        "Before the flop",
        (),
        HOLE,
        (
            "The blinds are posted and everyone gets two hole cards, face down. "
            "Betting starts on the big blind’s left."
        ),
    ),
    Stage(
        "The flop",
        (),
        BOARD[:3],
        (
            "Three cards are dealt face up for all to share. From now on, betting starts "
            "with the first player still in on the button’s left."
        ),
    ),
    Stage("The turn", BOARD[:3], BOARD[3:4], "A fourth shared card, and a third round of bets."),
    Stage("The river", BOARD[:4], BOARD[4:], "The fifth shared card, and the last bets."),
)

POSITIONS = {
    "UTG": "Under the gun: first to act before the flop",
    "UTG+1": "Next after under the gun",
    "MP": "Middle position",
    "LJ": "Lojack: three seats before the button",
    "HJ": "Hijack: two seats before the button",
    "CO": "Cut-off: just before the button",
    "BTN": "Button: last to act from the flop on",
    "SB": "Small blind: first to act from the flop on",
    "BB": "Big blind: last to act before the flop",
}


def table_of(size: int) -> dict[int, str]:
    """Each seat's position at a full table, with the button across from the dealer."""
    seats = range(1, size + 1)
    return position_names(seats, first_positions(seats, button=(size + 1) // 2))


# Each betting structure is shown with the same example: three players have paid the big blind to
# see a flop.
BIG_BLIND = 200
POT = 3 * BIG_BLIND


@dataclass(frozen=True, slots=True)
class Limits:
    betting: Betting
    name: str
    meaning: str
    bet: tuple[int, int | None]  # the least and the most; None for a whole stack
    raise_to: tuple[int, int | None]  # over a bet of one big blind
    working: str


STRUCTURES = (
    Limits(
        Betting.NO_LIMIT,
        "No-limit",
        (
            "Bet anything from one big blind to all you have. "
            "A raise goes up by at least the last full bet or raise."
        ),
        (200, None),
        (400, None),
        "If Ben makes it 700, he has added 500, so the next raise is to 1,200 or more.",
    ),
    Limits(
        Betting.POT_LIMIT,
        "Pot-limit",
        (
            "The least is as in no-limit. The most is the size of the pot, "
            "counted as if you had already called."
        ),
        (200, 600),
        (400, 1200),
        "The 600, Ann’s 200 and Ben’s call make 1,000. He may add that to his 200.",
    ),
    Limits(
        Betting.FIXED_LIMIT,
        "Fixed-limit",
        (
            "Every bet and raise is one set step: a big blind before and on the flop, "
            "and twice that on the turn and river."
        ),
        (200, 200),
        (400, 400),
        "With a cap of four bets, raising stops at 800. On the turn the step is 400.",
    ),
)
