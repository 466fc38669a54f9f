"""A hand at one moment.

The values that every action rebuilds are named tuples, which Python makes several times faster than
frozen dataclasses. Only `Hidden` holds a hole card or the deck.
"""

from dataclasses import dataclass
from enum import StrEnum
from gettext import gettext as _
from typing import NamedTuple

from engine.cards import Cards
from engine.pots import Pot
from engine.refusal import Refused
from engine.setup import Setup
from engine.stakes import Street


class Phase(StrEnum):
    """What the hand is waiting for."""

    BETTING = "betting"
    DEALING = "dealing"
    SHOWDOWN = "showdown"
    OVER = "over"


class Did(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    STRADDLE = "straddle"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    COMPLETE = "complete"
    RETURN = "return"  # of an uncalled bet
    BOARD = "board"
    RUN_IT_TWICE = "run_it_twice"
    SHOW = "show"
    MUCK = "muck"
    KILL = "kill"
    VOID = "void"
    AWARD = "award"


class Step(NamedTuple):
    """One line of a hand's log. It names no card, so anybody may read it."""

    did: Did
    street: Street
    seat: int | None = None
    chips: int = 0  # put in or given back
    to: int = 0  # the player's total for the street
    all_in: bool = False
    run: int = 0
    winners: tuple[int, ...] = ()  # of an award


class Player(NamedTuple):
    seat: int
    stack: int  # behind
    bet: int = 0  # on this street
    staked: int = 0  # in the whole hand, this street included, less any ante for the table
    acted_at: int | None = None  # the price after their last action on this street
    live: bool = True
    shown: bool = False


class Round(NamedTuple):
    """The betting on one street."""

    street: Street
    price: int  # the total to match
    increment: int  # the largest full bet or raise, which the next must equal
    bets: int = 0  # those that count towards the fixed-limit cap
    full_bet: int = 0  # the price after the last of those
    aggressor: int | None = None
    before: "Round | None" = None  # as it stood before the aggressor's bet


@dataclass(frozen=True, slots=True, repr=False)
class Hidden:
    """Kept out of `repr`, so that no log or traceback shows a card."""

    holes: tuple[Cards, ...]  # in the order of the players
    stub: Cards | None = None  # the rest of the deck, if the hand was dealt from one


class Payout(NamedTuple):
    pot: Pot
    winners: tuple[int, ...]
    shares: tuple[int, ...]


class Bust(NamedTuple):
    seat: int
    stack: int  # as it counts for ranking; equal stacks tie
    by: tuple[int, ...]  # who won the pot that held the last chip


class Result(NamedTuple):
    payouts: tuple[Payout, ...] = ()  # in the order paid, from the outside in
    busts: tuple[Bust, ...] = ()  # the worst place first
    void: bool = False


class Hand(NamedTuple):
    setup: Setup
    seats: tuple[int, ...]  # clockwise from the button's left
    players: tuple[Player, ...]  # in the same order
    hidden: Hidden
    round: Round
    log: tuple[Step, ...]
    dead_money: int = 0  # the ante for the table
    phase: Phase = Phase.BETTING
    turn: int | None = None  # the seat that must fold, check, call or raise
    boards: tuple[Cards, ...] = ((),)  # two when it is run twice
    awarded: tuple[tuple[Pot, tuple[int, ...]], ...] = ()  # winners named by hand
    result: Result | None = None

    @property
    def stacks(self) -> dict[int, int]:
        """Chips behind by seat, which once the hand is over are the finishing stacks."""
        return {player.seat: player.stack for player in self.players}

    @property
    def live(self) -> list[Player]:
        return [player for player in self.players if player.live]

    @property
    def pot(self) -> int:
        """Every chip in the middle or in front of a player."""
        if self.result:
            return 0
        return self.dead_money + sum([player.staked for player in self.players])

    def place_of(self, seat: int) -> int:
        """The index of this seat in `players`."""
        try:
            return self.seats.index(seat)
        except ValueError:
            raise Refused(_("Seat {seat} is not in this hand.").format(seat=seat)) from None

    def player(self, seat: int) -> Player:
        return self.players[self.place_of(seat)]

    def hole(self, seat: int) -> Cards:
        return self.hidden.holes[self.place_of(seat)]

    def players_with(self, changed: Player) -> tuple[Player, ...]:
        players = list(self.players)
        players[self.seats.index(changed.seat)] = changed
        return tuple(players)
