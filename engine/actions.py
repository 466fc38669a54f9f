"""Everything that can be done in a hand. A hand is its set-up, its deck and a list of these."""

from dataclasses import dataclass

from engine.cards import Cards

# By a player


@dataclass(frozen=True, slots=True)
class Fold:
    seat: int


@dataclass(frozen=True, slots=True)
class Check:
    seat: int


@dataclass(frozen=True, slots=True)
class Call:
    """Match the bet. With nothing to call, this is a check (TDA 2026 rule 57)."""

    seat: int


@dataclass(frozen=True, slots=True)
class RaiseTo:
    """A bet, a raise or a completion. `to` is the player's total for the street."""

    seat: int
    to: int


@dataclass(frozen=True, slots=True)
class Show:
    """Turn a hand face up, entering its cards if they are not known yet."""

    seat: int
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Muck:
    seat: int


# By the dealer


@dataclass(frozen=True, slots=True)
class DealBoard:
    """Deal the next street.

    The cards come from the hand's deck if it has one. Otherwise they are `cards`, or unknown cards
    if none are given.
    """

    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class EnterHole:
    """Record a player's cards without showing them."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class EnterBoard:
    """Fill in or correct the cards of a real board. `cards` is the whole board so far."""

    cards: Cards
    run: int = 0


@dataclass(frozen=True, slots=True)
class RunItTwice:
    """Everyone in an all-in pot has agreed to deal the rest of the board twice."""


# By the floor


@dataclass(frozen=True, slots=True)
class Kill:
    seat: int


@dataclass(frozen=True, slots=True)
class Void:
    """Call the hand off and give every chip back, blinds and antes too."""


@dataclass(frozen=True, slots=True)
class Award:
    """Name the winners of the outermost pot that the entered cards do not decide."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Forfeit:
    """Fold in turn, leaving an undercall of `to` for the street in the pot (rule 53-B)."""

    seat: int
    to: int


@dataclass(frozen=True, slots=True)
class LetStand:
    """Allow a bet or raise of the wrong size that was noticed too late (rule 54)."""

    seat: int
    to: int


@dataclass(frozen=True, slots=True)
class Correct:
    """Move chips that one seat was awarded to the seat that should have had them (rule 24)."""

    seat: int
    to_seat: int
    chips: int


Decision = Fold | Check | Call | RaiseTo
ByTheFloor = Kill | Void | Award | Forfeit | LetStand | Correct
Action = Decision | Show | Muck | DealBoard | EnterHole | EnterBoard | RunItTwice | ByTheFloor
