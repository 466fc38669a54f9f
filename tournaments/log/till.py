"""Ledger rows for what the desk sells, takes and hands back, their receipts, and their mirrors."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel

from engine.refusal import Invalid, Refused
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
CHARGES = (Account.POOL, Account.BOUNTIES, Account.HEAD, Account.FEES, Account.STAFF)


class Line(BaseModel):
    """Of a receipt."""

    kind: str
    name: str = ""
    amount_minor: int = 0
    chips: int = 0


def price_for(run: Run, sale: Sold, name: str = "") -> Price:
    """The usual price of this sale, or its option of that name."""
    price = run.tournament.price_of(sale, name)
    if price is None:
        names = ", ".join(each.name for each in run.tournament.options if each.sale == sale)
        said = (
            _("There is no such price. There are: {names}.")
            if names
            else _("There is no such price.")
        )
        raise Invalid(said.format(names=names))
    if price.before_start and (run.flight.clock_started or run.flight.day > 1):
        run.refuse_unless_overruled(
            _("“{name}” is sold only before the start.").format(name=price.name)
        )
    return price


def paid_by(run: Run, method: Payment | None) -> Payment:
    return method or ("later" if run.tournament.on_tab else "cash")


def paid_in_words(method: Payment) -> str:
    return {
        "cash": _("in cash"),
        "card": _("by card"),
        "transfer": _("by transfer"),
        "other": _("by other means"),
        "later": _("not yet paid"),
    }[method]


def refund_in_words(amounts: Mapping[Method, int], money: Callable[[int], str]) -> str:
    """Where it goes, so that nobody hands over cash for a payment by card."""
    ways = {
        Method.CASH: _("{amount} in cash"),
        Method.CARD: _("{amount} to their card"),
        Method.TRANSFER: _("{amount} by transfer"),
        Method.OTHER: _("{amount} by the means that they paid with"),
    }
    said = (ways[method].format(amount=money(amount)) for method, amount in amounts.items())
    return _(" and ").join(said)


def sell(
    run: Run, entry: Entry | None, prices: Sequence[Price], method: Payment, by_ticket: int = 0
) -> None:
    """Whatever a ticket is worth beyond the price stays owed to the player."""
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
        Line(kind=p.sale, name=p.name, amount_minor=p.total, chips=p.chips or 0) for p in prices
    ]
    give_receipt(run, entry, lines, "" if method == "later" else method, taken, by_ticket)


def cancel_charges(run: Run, entry: Entry) -> int:
    """Credit all that this entry was charged, and take back its chips. Gives what is due back."""
    held = _sales(entry)
    for account in CHARGES:
        move(run, entry, Sale.REFUND, account, Account.PLAYER, held[account])
    run.chips.append(ChipRow(entry=entry, kind=Sale.REFUND, amount=-chips_sold(entry)))
    move(run, entry, Sale.REFUND, Account.PLAYER, Account.TICKETS, -held[Account.TICKETS])
    return due_back(entry)


def due_back(entry: Entry) -> int:
    """If it is withdrawn: what it paid, less anything that the player owes."""
    held = _sales(entry)
    credit = sum(held[account] for account in CHARGES) + held[Account.TICKETS]
    own = totals.balances(entry.tournament.ledger.filter(entry__number=entry.number))
    return max(0, credit + min(0, own[Account.PLAYER]))


def refund(run: Run, entry: Entry) -> dict[Method, int]:
    """Hand back what the entry paid, as it was paid, with a receipt for each method."""
    refunds, ticket = by_method(entry, cancel_charges(run, entry)), _sales(entry)[Account.TICKETS]
    for method, back in refunds.items():
        move(run, entry, Sale.REFUND, Account.PLAYER, Account.TILL, back, method)
        line = Line(kind=Sale.REFUND, amount_minor=back - ticket)
        give_receipt(run, entry, [line], method, -back, ticket)
        ticket = 0
    return refunds


def by_method(entry: Entry, refund: int) -> dict[Method, int]:
    """Each method gives back up to what it took for this entry, and the rest is cash."""
    moved = entry.ledger.exclude(method="").values_list("method", *totals.MOVED)
    held, shares = totals.gains([Account.TILL], moved), {}
    for method in (Method.CARD, Method.TRANSFER, Method.OTHER, Method.CASH):
        if (back := refund if method is Method.CASH else min(refund, -held[method])) > 0:
            refund, shares[method] = refund - back, back
    return shares


def chips_sold(entry: Entry) -> int:
    return totals.chips_by_entry(entry.chip_ledger.filter(kind__in=Sale.values))[entry.pk]


def _sales(entry: Entry) -> Counter[str]:
    return totals.balances(entry.ledger.filter(kind__in=Sale.values))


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
    """A player's money goes through the drawer of whoever hands it back, unless `their_drawer`."""
    kept = ("entry_id", "about_id", "kind", "amount_minor", "method", "cashier")
    for row in event.ledger.order_by("id"):
        back = LedgerRow(source=row.target, target=row.source, reverses=row)
        for name in kept:
            setattr(back, name, getattr(row, name))
        if row.is_a_player_s_payment and their_drawer:
            _check_not_closed_since(run, row)
        elif row.is_a_player_s_payment:
            back.cashier = run.caller.actor.ref
        run.money.append(back)
    run.chips += [
        ChipRow(entry_id=row.entry_id, kind=row.kind, amount=-row.amount, reverses=row)
        for row in event.chip_ledger.order_by("id")
    ]


def _check_not_closed_since(run: Run, row: LedgerRow) -> None:
    closings = run.tournament.close_outs.filter(
        event__kind=money.DRAWER_CLOSED, event__undone_by=None
    )
    if closings.filter(cashier=row.cashier, event__gt=row.event_id).exists():
        raise Refused(_("That drawer has been closed since, so the money goes through yours."))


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
    """With a `method`, the money goes through the drawer of whoever gave the command."""
    if amount:
        row = LedgerRow(
            entry=entry, about=about, kind=kind, source=source, target=target, amount_minor=amount
        )
        row.method, row.cashier = method, run.caller.actor.ref if method else ""
        run.money.append(row)
