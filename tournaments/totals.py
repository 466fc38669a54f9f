"""Sums over the two ledgers, and the head count."""

from collections import Counter

from django.db.models import Count, Q, QuerySet, Sum

from tournaments.models import Account, ChipRow, Entry, LedgerRow, Sale, Tournament


def balances(rows: QuerySet[LedgerRow]) -> Counter[str]:
    totals: Counter[str] = Counter()
    flows = rows.values_list("source", "target").annotate(Sum("amount_minor")).order_by()
    for source, target, amount in flows:
        totals[source] -= amount
        totals[target] += amount
    return totals


def heads(rows: QuerySet[LedgerRow]) -> Counter[int]:
    """The bounty on each entry that has one."""
    held: Counter[int] = Counter()
    on_heads = rows.filter(Q(source=Account.HEAD) | Q(target=Account.HEAD))
    for entry, target, amount in (
        on_heads.values_list("entry", "target").annotate(Sum("amount_minor")).order_by()
    ):
        held[entry] += amount if target == Account.HEAD else -amount
    return Counter({entry: amount for entry, amount in held.items() if amount})


def cash_taken(balances: Counter[str]) -> int:
    """The till's balance with the sign turned; LedgerRow says why."""
    return -balances[Account.TILL]


def chips_by_entry(rows: QuerySet[ChipRow]) -> Counter[int]:
    return Counter(dict(rows.values_list("entry").annotate(Sum("amount")).order_by()))


def head_count(tournament: Tournament) -> tuple[int, int]:
    """Entries, and players left."""
    counts = tournament.entries.standing().aggregate(
        entries=Count("id"), left=Count("id", filter=Q(bust_order=None))
    )
    return counts["entries"], counts["left"]


def bought(entry: Entry, kind: Sale) -> int:
    return entry.chip_ledger.filter(kind=kind, reverses=None, reversal=None).count()
