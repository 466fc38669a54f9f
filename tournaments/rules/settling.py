"""Who pays whom, so that every balance comes to nothing."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int


def transfers(balances: Mapping[int, int]) -> list[Transfer]:
    """For balances that add up to nothing. A negative one owes.

    Each pays the creditor whom their debt fits best, and splits it only if it fits nobody. So
    there are fewer transfers than people, and nobody both pays and is paid.
    """
    assert not sum(balances.values())
    owed = sorted((amount, who) for who, amount in balances.items() if amount > 0)
    found = []
    for balance, payer in sorted((amount, who) for who, amount in balances.items() if amount < 0):
        debt = -balance
        while debt:
            credit, payee = owed.pop(min(bisect_left(owed, (debt,)), len(owed) - 1))
            found.append(Transfer(payer, payee, paid := min(debt, credit)))
            debt -= paid
            if credit > paid:
                insort(owed, (credit - paid, payee))
    return found


def still_due(balances: Mapping[int, int], made: Sequence[Transfer]) -> list[Transfer]:
    """What is left of the sheet from which the latest of those `made` were ticked off.

    People pay from the sheet as they first saw it, so a tick must not change anyone else's line.
    `balances` are as they stand now.
    """
    before = Counter(balances)
    for each in made:
        before.update({each.payer: -each.amount, each.payee: each.amount})
    for first, each in enumerate(made):
        sheet, ticked = transfers(before), set(made[first:])
        if len(ticked) == len(made) - first and ticked <= set(sheet):
            return [line for line in sheet if line not in ticked]
        before.update({each.payer: each.amount, each.payee: -each.amount})
    return transfers(balances)
