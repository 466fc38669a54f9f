"""Who has won which bounty, worked out from the busts. A player's "head" is the bounty on them."""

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
    """One winner's part of a bounty: what is paid to them, and what is added to their own head."""

    paid: int
    onto_head: int


def shares(bounty: int, winners: int, paid_percent: int = 100, unit: int = 1) -> list[Share]:
    """Divide a bounty among the winners. Odd units go to the first of them.

    A progressive bounty pays `paid_percent` of each share, rounded down to a whole `unit`. The rest
    goes onto the winner's head.
    """
    divided = []
    for share in pots.split(bounty, winners, unit):
        paid = share if paid_percent == 100 else share * paid_percent // (100 * unit) * unit
        divided.append(Share(paid, share - paid))
    return divided


def envelopes(count: int, pool: int, unit: int) -> list[int]:
    """The amounts in the mystery envelopes: a few large and many small, like a ladder of prizes."""
    amounts = payouts.automatic(count, pool, 0, unit, Decimal(100))
    return amounts + [0] * (count - len(amounts))


class Winner(NamedTuple):
    """A player who is credited with a knockout."""

    named: int  # the entry that the bust names
    # That player's entries in the flight, the oldest first. Empty if the entry was unregistered.
    entries: Sequence[int]


class Knockout(NamedTuple):
    entry: int
    # The bounty that was bought with the lost stack, or the amount drawn for a mystery bounty.
    bounty: int
    winners: Sequence[Winner] = ()
    rebought: bool = False
    heir: int | None = None  # the player's entry that plays on, and takes over this bounty
    paid_percent: int = 100
    unit: int = 1


@dataclass
class Outcome:
    """What each entry has won, and how its head has changed. The keys are entry ids."""

    won: Counter[int] = field(default_factory=Counter)
    heads: Counter[int] = field(default_factory=Counter)  # the change from the bounty bought
    # Each knockout that credits a player who was out at the time, with the entry that it names.
    impossible: list[tuple[Knockout, int]] = field(default_factory=list)


def work_out(hands: Iterable[Sequence[Knockout]]) -> Outcome:
    """Work out the bounties from each hand's knockouts, in the order that the hands were played."""
    outcome, out = Outcome(), set()
    grown: Counter[int] = Counter()  # what each head has gained during its present stack
    for hand in hands:
        out |= {knockout.entry for knockout in hand if not knockout.rebought}
        for knockout in hand:
            bounty = knockout.bounty + grown.pop(knockout.entry, 0)
            if not (knockout.winners or knockout.heir or knockout.rebought):
                continue  # the bounty stays on the busted entry until a winner is named
            outcome.heads[knockout.entry] -= bounty
            if knockout.heir:
                outcome.heads[knockout.heir] += bounty
                grown[knockout.heir] += bounty
            elif knockout.winners:
                _share_out(knockout, bounty, out, outcome, grown)
    return outcome


class Stage(NamedTuple):
    """Entries that went out together in the mystery stage, and how many envelopes they are due."""

    entries: Sequence[int]
    envelopes: int


def groups_due_envelopes(ties: Iterable[Sequence[int]], envelopes: int) -> list[Stage]:
    """The groups of busted entries that are due mystery envelopes.

    `ties` are the groups that went out together, the best finish first. `envelopes` is how many
    there are, less those kept for the players still in. A tie across the start of the stage has
    fewer envelopes than players, and shares them.
    """
    groups = []
    for tied in ties:
        if envelopes <= 0:
            break
        groups.append(Stage(tied, min(len(tied), envelopes)))
        envelopes -= len(tied)
    return groups


def knockout_values(
    stages: Iterable[Stage], opened: Mapping[int, int], unit: int
) -> dict[int, int]:
    """What knocking out each entry is worth so far. `opened` is the amount drawn, by entry."""
    worth: dict[int, int] = {}
    for entries, due in stages:
        amounts = {entry: opened[entry] for entry in entries if entry in opened}
        if due < len(entries):
            pooled = sum(list(amounts.values())[:due])
            amounts = dict(zip(entries, pots.split(pooled, len(entries), unit), strict=True))
        worth |= amounts
    return worth


def _share_out(
    knockout: Knockout, bounty: int, out: set[int], outcome: Outcome, grown: Counter[int]
) -> None:
    """Add one bounty to `outcome` and `grown`, crediting each winner's entry that is still in."""
    split = shares(bounty, len(knockout.winners), knockout.paid_percent, knockout.unit)
    for (named, entries), share in zip(knockout.winners, split, strict=True):
        if winner := next((entry for entry in entries if entry not in out), None):
            outcome.won[winner] += share.paid
            outcome.heads[winner] += share.onto_head
            grown[winner] += share.onto_head
        else:
            outcome.impossible.append((knockout, named))
            outcome.won.update({entry: sum(share) for entry in entries[-1:]})
