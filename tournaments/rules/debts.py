"""Settling up a home game: who pays whom, so that every balance comes to zero."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int


def transfers(balances: Mapping[int, int]) -> list[Transfer]:
    """The payments that clear these balances, which must add up to zero. A negative balance owes.

    Each debtor pays the creditor with the smallest credit that covers the debt, and splits the debt
    only if no credit does. So there are fewer transfers than people, and nobody both pays and is
    paid.
    """
    assert not sum(balances.values())
    owed = sorted((amount, who) for who, amount in balances.items() if amount > 0)
    payments = []
    for balance, payer in sorted((amount, who) for who, amount in balances.items() if amount < 0):
        debt = -balance
        while debt:
            credit, payee = owed.pop(min(bisect_left(owed, (debt,)), len(owed) - 1))
            payments.append(Transfer(payer, payee, paid := min(debt, credit)))
            debt -= paid
            if credit > paid:
                insort(owed, (credit - paid, payee))
    return payments


def still_due(balances: Mapping[int, int], made: Sequence[Transfer]) -> list[Transfer]:
    """The transfers that remain, given the current `balances` and the transfers already `made`.

    People pay from the list as they first saw it, so ticking one transfer off must not change the
    others. This finds the list that the latest transfers were ticked off, and returns the rest of
    it.
    """
    before = Counter(balances)
    for transfer in made:
        before.update({transfer.payer: -transfer.amount, transfer.payee: transfer.amount})
    for first, transfer in enumerate(made):
        listed, ticked = transfers(before), set(made[first:])
        if len(ticked) == len(made) - first and ticked <= set(listed):
            return [line for line in listed if line not in ticked]
        before.update({transfer.payer: transfer.amount, transfer.payee: -transfer.amount})
    return transfers(balances)
