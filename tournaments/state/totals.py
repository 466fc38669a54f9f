"""Sums over the two ledgers, and the head count."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, Q, QuerySet, Sum

from tournaments.models import Account, ChipRow, Entry, LedgerRow, Sale, Tournament

# `Tournament.money_moved` and `chips_moved` are running totals, grouped by these columns. Each
# total is a list of the columns' values, followed by the amount.
MONEY_BY = ("kind", "source", "target", "method", "cashier")
CHIPS_BY = ("flight_id", "kind")
MOVED = ("source", "target", "amount_minor")
Sums = list[list[Any]]
Key = TypeVar("Key")


class Flow(NamedTuple):
    kind: str
    source: str
    target: str
    method: str
    cashier: str
    amount_minor: int


def add(tournament: Tournament, money: Iterable[LedgerRow], chips: Iterable[ChipRow]) -> None:
    """Add rows to the running totals, in place so that the per-flight copies see them too."""
    _add(tournament.money_moved, map(attrgetter(*MONEY_BY, "amount_minor"), money))
    _add(tournament.chips_moved, map(attrgetter(*CHIPS_BY, "amount"), chips))


def match_ledgers(tournament: Tournament) -> bool:
    """Whether the running totals equal the sums of the ledgers' rows."""
    money = tournament.ledger.values_list(*MONEY_BY).annotate(Sum("amount_minor"))
    chips = tournament.chip_ledger.values_list(*CHIPS_BY).annotate(Sum("amount"))
    stored = (tournament.money_moved, tournament.chips_moved)
    return stored == tuple(sorted(map(list, rows.order_by())) for rows in (money, chips))


def flows(tournament: Tournament) -> list[Flow]:
    return [Flow(*total) for total in tournament.money_moved]


def account_balances(tournament: Tournament, kinds: Collection[str] | None = None) -> Counter[str]:
    """Return each account's balance from the running totals, for all rows or only these kinds."""
    wanted = (flow for flow in flows(tournament) if kinds is None or flow.kind in kinds)
    return net(map(attrgetter(*MOVED), wanted))


def balances(rows: QuerySet[LedgerRow]) -> Counter[str]:
    """Return each account's balance over these rows."""
    return net(rows.values_list("source", "target").annotate(Sum("amount_minor")).order_by())


def net(moved: Iterable[tuple[str, str, int]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for source, target, amount in moved:
        totals[source] -= amount
        totals[target] += amount
    return totals


def gains(accounts: Collection[str], moved: Iterable[tuple[Key, str, str, int]]) -> Counter[Key]:
    """Sum what entered these accounts less what left them, by key.

    Each item of `moved` is a key, a source, a target and an amount.
    """
    gained: Counter[Key] = Counter()
    for key, source, target, amount in moved:
        gained[key] += amount * ((target in accounts) - (source in accounts))
    return gained


def chips_by_flight(tournament: Tournament) -> Counter[int]:
    issued: Counter[int] = Counter()
    for flight_id, _kind, amount in tournament.chips_moved:
        issued[flight_id] += amount
    return issued


def chips_by_kind(tournament: Tournament) -> dict[str, int]:
    """Return this flight's chips in play, by the kind of row that issued them."""
    here = tournament.flight.pk
    return {kind: amount for flight_id, kind, amount in tournament.chips_moved if flight_id == here}


def kinds_of_chips(tournament: Tournament) -> set[str]:
    return {kind for _flight_id, kind, _amount in tournament.chips_moved}


def heads(rows: QuerySet[LedgerRow]) -> Counter[int]:
    """Return the bounty on each entry that has one, by entry id."""
    on_heads = rows.filter(Q(source=Account.HEAD) | Q(target=Account.HEAD))
    moved = on_heads.values_list("entry", "source", "target").annotate(Sum("amount_minor"))
    bounties: Counter[int] = gains([Account.HEAD], moved.order_by())
    return Counter({entry: amount for entry, amount in bounties.items() if amount})


def cash_taken(balances: Counter[str]) -> int:
    """Return the till's balance with the sign reversed. `LedgerRow` explains why."""
    return -balances[Account.TILL]


def chips_by_entry(rows: QuerySet[ChipRow]) -> Counter[int]:
    return Counter(dict(rows.values_list("entry").annotate(Sum("amount")).order_by()))


def recount(tournament: Tournament) -> None:
    """Bring the head count up to date. The runner saves it with the other running totals."""
    tournament.entry_count, tournament.players_left = head_count(tournament)


def head_count(tournament: Tournament) -> tuple[int, int]:
    """Count the entries, and the players left."""
    counts = tournament.entries.valid().aggregate(
        entries=Count("id"), left=Count("id", filter=Q(bust_order=None))
    )
    return counts["entries"], counts["left"]


def bought(entry: Entry, kind: Sale) -> int:
    """Count the entry's purchases of this kind that have not been undone."""
    return entry.chip_ledger.filter(kind=kind, reverses=None, reversal=None).count()


def _add(sums: Sums, rows: Iterable[Sequence[Any]]) -> None:
    total: Counter[tuple[Any, ...]] = Counter()
    for *key, amount in chain(sums, rows):
        total[tuple(key)] += amount
    sums[:] = sorted([*key, amount] for key, amount in total.items())
