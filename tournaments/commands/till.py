"""Ledger rows for what the desk sells and refunds, and their mirrors."""

from django.db.models import Sum

from tournaments import standings
from tournaments.commands.run import Run
from tournaments.models import Account, ChipRow, Entry, Event, LedgerRow, Sale


def sell(run: Run, entry: Entry, kind: Sale, chips: int, to_pool: int, fee: int = 0) -> None:
    _move(run, entry, kind, Account.TILL, Account.PLAYER, to_pool + fee)
    _move(run, entry, kind, Account.PLAYER, Account.POOL, to_pool)
    _move(run, entry, kind, Account.PLAYER, Account.FEES, fee)
    run.chips.append(ChipRow(entry=entry, kind=kind, amount=chips))


def refund(run: Run, entry: Entry) -> int:
    """Give back all that this entry paid, at the prices it paid, and take its chips out of play."""
    held = standings.balances(entry.ledger.all())
    paid = standings.cash_taken(held)
    _move(run, entry, Sale.REFUND, Account.POOL, Account.PLAYER, held[Account.POOL])
    _move(run, entry, Sale.REFUND, Account.FEES, Account.PLAYER, held[Account.FEES])
    _move(run, entry, Sale.REFUND, Account.PLAYER, Account.TILL, paid)
    chips = entry.chip_ledger.filter(kind__in=Sale.values).aggregate(total=Sum("amount"))["total"]
    run.chips.append(ChipRow(entry=entry, kind=Sale.REFUND, amount=-chips))
    return paid


def mirror(run: Run, event: Event) -> None:
    run.money += [
        LedgerRow(
            entry_id=row.entry_id,
            kind=row.kind,
            source=row.target,
            target=row.source,
            amount_minor=row.amount_minor,
            reverses=row,
        )
        for row in event.ledger.order_by("id")
    ]
    run.chips += [
        ChipRow(entry_id=row.entry_id, kind=row.kind, amount=-row.amount, reverses=row)
        for row in event.chip_ledger.order_by("id")
    ]
    if run.chips:  # the pool or the field is changing, so a finished event's prizes must too
        run.save_tournament(final_prizes=None)


def _move(
    run: Run, entry: Entry, kind: Sale, source: Account, target: Account, amount: int
) -> None:
    if amount:
        run.money.append(
            LedgerRow(entry=entry, kind=kind, source=source, target=target, amount_minor=amount)
        )
