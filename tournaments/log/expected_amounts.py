"""Refusing a command whose amount of money is no longer the one that its sender was shown."""

from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log.run import Run
from tournaments.models import Account, Sale

SALES = (Sale.BUY_IN, Sale.REBUY, Sale.ADD_ON, Sale.EXTRA)


class AmountChanged(Refused):
    def __init__(self, message: str, amount_minor: int) -> None:
        super().__init__(message)
        self.amount_minor = amount_minor


def price_key(sale: str, name: str) -> str:
    """Return the key of a price in `Caller.expected_prices`."""
    return f"{sale}:{name}"


def check(run: Run, expected_minor: int | None) -> None:
    """Raise `AmountChanged` if the command that has just run came to an unexpected amount.

    A sale's amount is its price. Any other command's is what it moved through the till. A command
    can override both by setting `run.amount_minor`.
    """
    sold = [line for line in run.receipt_lines if line["kind"] in SALES]
    if run.amount_minor is not None:
        amount = run.amount_minor
    elif sold:
        amount = sum(line["amount_minor"] for line in sold)
    else:
        amount = abs(_net_paid_out(run))
    if expected_minor is None and sold and (prices := run.caller.expected_prices):
        expected_minor = sum(
            prices.get(price_key(line["kind"], line["name"]), line["amount_minor"]) for line in sold
        )
    if expected_minor is not None and expected_minor != amount:
        message = _("The amount is now {now}, not {shown}. Nothing was booked.")
        money = run.tournament.money
        raise AmountChanged(message.format(now=money(amount), shown=money(expected_minor)), amount)


def _net_paid_out(run: Run) -> int:
    paid_out = sum(row.amount_minor for row in run.posted if row.target == Account.TILL)
    return paid_out - sum(row.amount_minor for row in run.posted if row.source == Account.TILL)
