"""Ledger rows and receipts for sales, refunds and undos.

These functions append to `run.money`, `run.chips` and `run.receipts`. The rows are written when the
command's fact is recorded.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from engine.refusal import Invalid, Refused
from engine.translation import all_of
from engine.translation import gettext as _
from tournaments.log.run import Run
from tournaments.models import (
    Account,
    ChipRow,
    Entry,
    Event,
    LedgerRow,
    Method,
    Posting,
    Receipt,
    Sale,
    money,
)
from tournaments.rules import bounties
from tournaments.rules.prices import Price, Sold
from tournaments.state import totals

Tender = Literal["cash", "card", "transfer", "other"]
Payment = Literal[Tender, "later"]
# The accounts that a price is split between.
CHARGES = (Account.POOL, Account.BOUNTIES, Account.HEAD, Account.FEES, Account.STAFF)


class Line(BaseModel):
    """One line of a receipt."""

    kind: str
    name: str = ""
    amount_minor: int = 0
    chips: int = 0
    percent: str = ""  # withheld, on the line that says that identity was checked


def price_for(run: Run, sale: Sold, name: str = "") -> Price:
    """Return the usual price of this kind of sale, or the option with this name."""
    price = run.tournament.price_of(sale, name)
    if price is None:
        names = ", ".join(option.name for option in run.tournament.options if option.sale == sale)
        message = (
            _("There is no such price. There are: {names}.")
            if names
            else _("There is no such price.")
        )
        raise Invalid(message.format(names=names))
    if price.before_start and (run.flight.clock_started or run.flight.day > 1):
        run.refuse_unless_overruled(
            _("“{name}” is sold only before the start.").format(name=price.name)
        )
    return price


def paid_by(run: Run, method: Payment | None) -> Payment:
    """Return the given method of payment, or the tournament's default."""
    return method or ("later" if run.tournament.on_tab else "cash")


def paid_in_words(amount: str, method: Payment) -> str:
    return {
        "cash": _("{amount} in cash"),
        "card": _("{amount} by card"),
        "transfer": _("{amount} by transfer"),
        "other": _("{amount} by other means"),
        "later": _("{amount} not yet paid"),
    }[method].format(amount=amount)


def refund_in_words(amounts: Mapping[Method, int], money: Callable[[int], str]) -> str:
    """Say how each part is refunded, so that nobody hands over cash for a payment by card."""
    templates = {
        Method.CASH: _("{amount} in cash"),
        Method.CARD: _("{amount} to their card"),
        Method.TRANSFER: _("{amount} by transfer"),
        Method.OTHER: _("{amount} by the means that they paid with"),
    }
    parts = (templates[method].format(amount=money(amount)) for method, amount in amounts.items())
    return all_of(parts)


def move(
    run: Run,
    entry: Entry | None,
    kind: Sale | Posting | Sold,
    source: Account,
    target: Account,
    amount: int,
    method: str = "",
    about: Entry | None = None,
) -> None:
    """Add a ledger row, unless the amount is 0. With a `method`, it uses the caller's drawer."""
    if amount:
        row = LedgerRow(
            entry=entry, about=about, kind=kind, source=source, target=target, amount_minor=amount
        )
        row.method, row.cashier = method, run.caller.actor.ref if method else ""
        run.money.append(row)


def sell(
    run: Run, entry: Entry | None, prices: Sequence[Price], method: Payment, by_ticket: int = 0
) -> None:
    """Charge these prices, take the payment, issue the chips and give a receipt.

    `by_ticket` is the value of a satellite ticket. Any of it beyond the price is owed to the
    player.
    """
    mystery = run.tournament.bounty_kind == bounties.Kind.MYSTERY
    due = max(0, sum(price.total for price in prices) - by_ticket)
    taken = 0 if method == "later" else due
    move(run, entry, prices[0].sale, Account.TICKETS, Account.PLAYER, by_ticket)
    move(run, entry, prices[0].sale, Account.TILL, Account.PLAYER, taken, method)
    for price in prices:
        parts = {
            Account.POOL: price.pool_minor,
            Account.BOUNTIES if mystery else Account.HEAD: price.bounty_minor,
            Account.FEES: price.fee_minor,
            Account.STAFF: price.staff_minor,
        }
        for account, amount in parts.items():
            move(run, entry, price.sale, Account.PLAYER, account, amount)
        run.chips.append(ChipRow(entry=entry, kind=price.sale, amount=price.chips or 0))
    lines = [
        Line(kind=price.sale, name=price.name, amount_minor=price.total, chips=price.chips or 0)
        for price in prices
    ]
    give_receipt(run, entry, lines, "" if method == "later" else method, taken, by_ticket)


def cancel_charges(run: Run, entry: Entry) -> int:
    """Credit the entry with all its charges and take back its chips. Return the refund due."""
    sales = _sale_balances(entry)
    for account in CHARGES:
        move(run, entry, Sale.REFUND, account, Account.PLAYER, sales[account])
    run.chips.append(ChipRow(entry=entry, kind=Sale.REFUND, amount=-chips_sold(entry)))
    move(run, entry, Sale.REFUND, Account.PLAYER, Account.TICKETS, -sales[Account.TICKETS])
    return due_back(entry)


def due_back(entry: Entry) -> int:
    """Return the refund for withdrawing this entry: what it paid, less what the player owes."""
    sales = _sale_balances(entry)
    credit = sum(sales[account] for account in CHARGES) + sales[Account.TICKETS]
    player_balances = totals.balances(entry.tournament.ledger.filter(entry__number=entry.number))
    return max(0, credit + min(0, player_balances[Account.PLAYER]))


def refund(run: Run, entry: Entry) -> dict[Method, int]:
    """Refund the entry by the methods that it paid with, and give a receipt for each method."""
    refunds, ticket = (
        split_refund(entry, cancel_charges(run, entry)),
        _sale_balances(entry)[Account.TICKETS],
    )
    for method, amount in refunds.items():
        move(run, entry, Sale.REFUND, Account.PLAYER, Account.TILL, amount, method)
        line = Line(kind=Sale.REFUND, amount_minor=amount - ticket)
        give_receipt(run, entry, [line], method, -amount, ticket)
        ticket = 0
    return refunds


def split_refund(entry: Entry, refund: int) -> dict[Method, int]:
    """Split a refund by method. Each returns at most what it took, and the rest is cash."""
    moved = entry.ledger.exclude(method="").values_list("method", *totals.MOVED)
    till_balances, shares = totals.gains([Account.TILL], moved), {}
    for method in (Method.CARD, Method.TRANSFER, Method.OTHER, Method.CASH):
        if (share := refund if method is Method.CASH else min(refund, -till_balances[method])) > 0:
            refund, shares[method] = refund - share, share
    return shares


def chips_sold(entry: Entry) -> int:
    return totals.chips_by_entry(entry.chip_ledger.filter(kind__in=Sale.values))[entry.pk]


def give_receipt(
    run: Run,
    entry: Entry | None,
    lines: Sequence[Line],
    method: str,
    taken: int,
    by_ticket: int = 0,
) -> None:
    run.receipts.append(
        Receipt(
            entry=entry,
            lines=[line.model_dump() for line in lines],
            method=method,
            taken_minor=taken,
            ticket_minor=by_ticket,
        )
    )


def mirror(run: Run, event: Event, their_drawer: bool = False) -> None:
    """Reverse an event's money and chip rows, for an undo.

    A player's payment goes back through the caller's drawer, or with `their_drawer`, through the
    drawer that first handled it.
    """
    copied_fields = ("entry_id", "about_id", "kind", "amount_minor", "method", "cashier")
    for row in event.ledger.order_by("id"):
        reversal = LedgerRow(source=row.target, target=row.source, reverses=row)
        for name in copied_fields:
            setattr(reversal, name, getattr(row, name))
        if row.is_player_payment and their_drawer:
            _check_not_closed_since(run, row)
        elif row.is_player_payment:
            reversal.cashier = run.caller.actor.ref
        run.money.append(reversal)
    run.chips += [
        ChipRow(entry_id=row.entry_id, kind=row.kind, amount=-row.amount, reverses=row)
        for row in event.chip_ledger.order_by("id")
    ]


def _sale_balances(entry: Entry) -> Counter[str]:
    return totals.balances(entry.ledger.filter(kind__in=Sale.values))


def _check_not_closed_since(run: Run, row: LedgerRow) -> None:
    closings = run.tournament.close_outs.filter(
        event__kind=money.DRAWER_CLOSED, event__undone_by=None
    )
    if closings.filter(cashier=row.cashier, event__gt=row.event_id).exists():
        raise Refused(_("That drawer has been closed since, so the money goes through yours."))
