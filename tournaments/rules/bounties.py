"""Sharing a bounty among those who won it."""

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
