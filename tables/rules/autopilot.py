"""What a dealt hand does next if nobody acts, and how long it waits first."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from engine import betting, showdown
from engine.actions import Action, Check, DealBoard, Fold, Muck, RunItTwice, Show
from engine.hand import can_run_it_twice
from engine.ranking import strength
from engine.state import DECISIONS, Hand, Phase
from engine.visibility import seat_view
from tables.rules import bots

AT_ONCE = timedelta()


@dataclass(frozen=True, slots=True)
class Pace:
    """How long a dealt table pauses, so that people can follow the play."""

    bot: timedelta = timedelta(seconds=1.2)
    card: timedelta = timedelta(seconds=1.8)  # in an all-in run-out
    show_or_muck: timedelta = timedelta(seconds=6)
    after_a_fold: timedelta = timedelta(seconds=3)
    after_a_showdown: timedelta = timedelta(seconds=6)


@dataclass(frozen=True, slots=True)
class SeatedPlayer:
    bot: bool
    away: bool
    runs_it_twice: bool
    thinking_time: timedelta  # a turn, and what is left of the time bank
    checks_or_folds_on: int | None = None  # a street


def awaited(hand: Hand) -> int | None:
    """The seat that must act, or else show or muck."""
    return hand.turn or next(iter(showdown.still_to_show(hand)), None)


def waits_for_a_person(hand: Hand, seated: Mapping[int, SeatedPlayer]) -> bool:
    seat = awaited(hand)
    if seat is None or seated[seat].bot or seated[seat].away:
        return False
    return not (hand.turn and seated[seat].checks_or_folds_on == hand.round.street)


def wait(hand: Hand, seated: Mapping[int, SeatedPlayer], pace: Pace) -> timedelta:
    """How long after the hand's last step the app should take the next one."""
    if hand.result:
        return pace.after_a_showdown if hand.shown else pace.after_a_fold
    seat = awaited(hand)
    if seat is None:
        return pace.card
    if not waits_for_a_person(hand, seated):
        return pace.bot if seated[seat].bot else AT_ONCE
    return seated[seat].thinking_time if hand.turn else pace.show_or_muck


def next_action(hand: Hand, seated: Mapping[int, SeatedPlayer], rng: Random) -> Action:
    """What the app does when that time is up: deal, show or muck, play a bot, or time out."""
    seat = awaited(hand)
    if seat is None:
        agreed = all(seated[player].runs_it_twice for player in hand.live)
        return RunItTwice() if agreed and can_run_it_twice(hand) else DealBoard()
    if hand.phase is Phase.SHOWDOWN:
        return Muck(seat) if _is_beaten(hand, seat) else Show(seat)
    if seated[seat].bot:
        return bots.decide(seat_view(hand, seat), rng)
    # An absent player's hand is dead (TDA 2026 rule 32). If they have acted in it already, it is
    # checked when there is no bet to call.
    begun = any(step.seat == seat and step.did in DECISIONS for step in hand.log)
    dead = seated[seat].away and not begun
    return Fold(seat) if dead or betting.to_call(hand, seat) else Check(seat)


def _is_beaten(hand: Hand, seat: int) -> bool:
    """Whether a shown hand beats this one. Nobody is all-in, so there is one pot and one board."""
    seat_strength = strength(hand.hole(seat) + hand.boards[0])
    return any(strength(hand.hole(shown) + hand.boards[0]) > seat_strength for shown in hand.shown)
