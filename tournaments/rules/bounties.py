"""Who has won which bounty, worked out from the busts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from engine import pots
from tournaments.rules import payouts


class Kind(StrEnum):
    FIXED = "fixed"
    PROGRESSIVE = "progressive"
    MYSTERY = "mystery"


class Share(NamedTuple):
    paid: int
    onto_head: int


def shares(bounty: int, winners: int, paid_percent: int = 100, unit: int = 1) -> list[Share]:
    """Odd units go to the first. What is paid is in whole units, and the rest stays on a head."""
    found = []
    for share in pots.split(bounty, winners, unit):
        paid = share if paid_percent == 100 else share * paid_percent // (100 * unit) * unit
        found.append(Share(paid, share - paid))
    return found


def envelopes(count: int, pool: int, unit: int) -> list[int]:
    """A few large amounts and many small ones, as a ladder that pays everyone has."""
    amounts = payouts.automatic(count, pool, 0, unit, Decimal(100))
    return amounts + [0] * (count - len(amounts))


class Winner(NamedTuple):
    named: int
    entries: Sequence[int]  # that player's in the flight, the oldest first; none if unregistered


class Knockout(NamedTuple):
    entry: int
    bounty: int  # bought with the stack that was lost, or for a mystery, drawn for it
    winners: Sequence[Winner] = ()
    rebought: bool = False
    heir: int | None = None
    paid_percent: int = 100
    unit: int = 1


@dataclass
class Outcome:
    """By entry id."""

    won: Counter[int] = field(default_factory=Counter)
    heads: Counter[int] = field(default_factory=Counter)  # the change from what each bought
    # Each knockout that names a player who was not in at the time, and the entry that it names.
    impossible: list[tuple[Knockout, int]] = field(default_factory=list)


def work_out(hands: Iterable[Sequence[Knockout]]) -> Outcome:
    """From each hand's knockouts, in the order that they happened."""
    outcome, out = Outcome(), set()
    grown: Counter[int] = Counter()  # what each head has gained during its present stack
    for hand in hands:
        out |= {each.entry for each in hand if not each.rebought}
        for each in hand:
            bounty = each.bounty + grown.pop(each.entry, 0)
            if not (each.winners or each.heir or each.rebought):
                continue  # it stays on their head until somebody is named
            outcome.heads[each.entry] -= bounty
            if each.heir:
                outcome.heads[each.heir] += bounty
                grown[each.heir] += bounty
            elif each.winners:
                _share_out(each, bounty, out, outcome, grown)
    return outcome


def _share_out(
    knockout: Knockout, bounty: int, out: set[int], outcome: Outcome, grown: Counter[int]
) -> None:
    split = shares(bounty, len(knockout.winners), knockout.paid_percent, knockout.unit)
    for (named, entries), share in zip(knockout.winners, split, strict=True):
        if winner := next((entry for entry in entries if entry not in out), None):
            outcome.won[winner] += share.paid
            outcome.heads[winner] += share.onto_head
            grown[winner] += share.onto_head
        else:
            outcome.impossible.append((knockout, named))
            outcome.won.update({entry: sum(share) for entry in entries[-1:]})


class Stage(NamedTuple):
    """Those who went out together in the mystery stage, and how many envelopes they are due."""

    entries: Sequence[int]
    envelopes: int


def in_the_stage(ties: Iterable[Sequence[int]], envelopes: int) -> list[Stage]:
    """From tied groups, the best first, and the envelopes that are not for players still in.

    A tie across the start of the stage has fewer envelopes than players, and shares them.
    """
    found = []
    for tied in ties:
        if envelopes <= 0:
            break
        found.append(Stage(tied, min(len(tied), envelopes)))
        envelopes -= len(tied)
    return found


def drawn_for(stages: Iterable[Stage], opened: Mapping[int, int], unit: int) -> dict[int, int]:
    """What each knockout is worth so far, from the amount opened for each entry."""
    worth: dict[int, int] = {}
    for entries, due in stages:
        own = {entry: opened[entry] for entry in entries if entry in opened}
        if due < len(entries):
            pooled = sum(list(own.values())[:due])
            own = dict(zip(entries, pots.split(pooled, len(entries), unit), strict=True))
        worth |= own
    return worth
