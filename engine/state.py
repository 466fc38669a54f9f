"""A hand at one moment.

`Hand` keeps only what each seat has staked, and derives stacks, bets and pots from that. The values
that every action rebuilds are named tuples, which are several times quicker to make than frozen
dataclasses. Hole cards and the deck are kept in `Hidden` and nowhere else.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Cards
from engine.pots import Pot
from engine.refusal import Refused
from engine.setup import Setup
from engine.stakes import Street
from engine.translation import gettext as _

Seats = tuple[int, ...]  # clockwise from the button's left, unless said otherwise
BySeat = tuple[int, ...]  # chips, indexed by seat number


class Phase(StrEnum):
    """What the hand is waiting for."""

    BETTING = "betting"
    DEALING = "dealing"
    SHOWDOWN = "showdown"
    OVER = "over"


class Did(StrEnum):
    """The kind of a `Step` in a hand's log."""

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
    CORRECT = "correct"


DECISIONS = frozenset({Did.FOLD, Did.CHECK, Did.CALL, Did.BET, Did.RAISE, Did.COMPLETE})


class Step(NamedTuple):
    """One line of a hand's log. It names no card, so anybody may read it."""

    did: Did
    street: Street
    seat: int | None = None
    chips: int = 0  # put in or given back
    to: int = 0  # the player's total for the street
    all_in: bool = False
    run: int = 0
    winners: tuple[int, ...] = ()  # of an award, or its correction
    ruled: bool = False  # the floor allowed an amount that the betting rules do not


Log = tuple[Step, ...]

# A cached constructor for steps that recur from hand to hand, which is quicker than `Step`.
step = lru_cache(maxsize=4096)(Step)


class Round(NamedTuple):
    """The betting on one street."""

    street: Street
    base: int  # what each player with chips had staked before this street
    price: int  # the total that a player must match on this street
    increment: int  # the largest full bet or raise, which the next must equal
    bets: int = 0  # how many bets and raises count towards the fixed-limit cap
    full_bet: int = 0  # the price after the last bet or raise that counted
    aggressor: int | None = None
    before: "Round | None" = None  # the round as it was before the aggressor's bet


@dataclass(frozen=True, slots=True, repr=False)
class Hidden:
    """The hole cards and the deck, kept out of `repr` so that no log or traceback shows them."""

    holes: tuple[Cards, ...]  # by seat
    stub: Cards | None = None  # the rest of the deck, if the hand was dealt from one


class Payout(NamedTuple):
    pot: Pot
    winners: tuple[int, ...]
    shares: tuple[int, ...]

    def to(self, seat: int) -> int:
        return self.shares[self.winners.index(seat)] if seat in self.winners else 0


class Bust(NamedTuple):
    seat: int
    stack: int  # as it counts for ranking; equal stacks tie
    by: tuple[int, ...]  # who won the pot that held the last chip


class Result(NamedTuple):
    payouts: tuple[Payout, ...] = ()  # in the order paid, from the outside in
    busts: tuple[Bust, ...] = ()  # the worst place first
    void: bool = False


_new = tuple.__new__


class Hand(NamedTuple):
    staked: BySeat  # put in during the whole hand, not counting a big blind ante
    live: Seats
    to_act: Seats  # the seats still to act on this street, in order
    round: Round
    log: Log
    hidden: Hidden
    boards: tuple[Cards, ...]  # two boards when the hand is run twice
    setup: Setup
    seats: Seats
    cover: BySeat  # the most that each seat can stake: its stack, less a big blind ante
    dead_money: int = 0  # the big blind ante
    shown: frozenset[int] = frozenset()
    awarded: tuple[tuple[Pot, Seats], ...] = ()  # winners named by an `Award`
    result: Result | None = None

    # These make the three most common changes at a third of the cost of `_replace`. They depend on
    # the order of the fields above.

    def with_betting(
        self, staked: BySeat, live: Seats, to_act: Seats, round: Round, log: Log
    ) -> "Hand":
        return _new(Hand, (staked, live, to_act, round, log) + self[5:])

    def with_cards(self, log: Log, hidden: Hidden, boards: tuple[Cards, ...]) -> "Hand":
        return _new(Hand, self[:4] + (log, hidden, boards) + self[7:])

    def with_result(self, result: Result) -> "Hand":
        return _new(Hand, self[:-1] + (result,))

    def log_with(self, did: Did, seat: int | None = None, chips: int = 0) -> Log:
        """The log with one more step."""
        return self.log + (Step(did, self.round.street, seat, chips),)

    @property
    def turn(self) -> int | None:
        """The seat that must fold, check, call or raise."""
        return self.to_act[0] if self.to_act else None

    @property
    def phase(self) -> Phase:
        if self.result:
            return Phase.OVER
        if self.to_act:
            return Phase.BETTING
        return Phase.DEALING if len(self.boards[-1]) < 5 else Phase.SHOWDOWN

    @property
    def pot(self) -> int:
        """Every chip in the middle or in front of a player."""
        return 0 if self.result else self.dead_money + sum(self.staked)

    @property
    def stacks(self) -> dict[int, int]:
        """Chips behind by seat, which once the hand is over are the finishing stacks."""
        cover, staked = self.cover, self.staked
        stacks = {seat: cover[seat] - staked[seat] for seat in self.seats}
        for _pot, winners, shares in self.result.payouts if self.result else ():
            for place, seat in enumerate(winners):
                stacks[seat] += shares[place]
        return stacks

    def behind(self, seat: int) -> int:
        """Chips left to bet with."""
        return self.cover[seat] - self.staked[seat]

    def bet(self, seat: int) -> int:
        """Chips in front of the player, on this street."""
        return max(0, self.staked[seat] - self.round.base) if self.to_act else 0

    def hole(self, seat: int) -> Cards:
        self.check_dealt_in(seat)
        return self.hidden.holes[seat]

    def has_acted(self, seat: int) -> bool:
        """Whether the seat has acted on this street. Posting a blind is not acting."""
        street = self.round.street
        return any(
            logged.seat == seat and logged.street is street and logged.did in DECISIONS
            for logged in self.log
        )

    def check_dealt_in(self, seat: int) -> None:
        if seat not in self.seats:
            raise Refused(_("Seat {seat} is not in this hand.").format(seat=seat))

    def check_live(self, seat: int) -> None:
        if seat not in self.live:
            self.check_dealt_in(seat)
            raise Refused(_("Seat {seat} has no live hand.").format(seat=seat))


def add_chips(chips: BySeat, seat: int, more: int) -> BySeat:
    changed = list(chips)
    changed[seat] += more
    return tuple(changed)


def without(seats: Seats, seat: int) -> Seats:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]
