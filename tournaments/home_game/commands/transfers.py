"""Recording that one of the transfers worked out by `settle_up.py` has been paid."""

from typing import Annotated

from pydantic import Field

from accounts.models import Role
from common.field_types import Id, Minor
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tournaments.cage.commands import withholding
from tournaments.home_game.settle_up import KITTY, SETTLED_UP, SettleUp
from tournaments.log import till
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Account, Entry, Method, Posting
from tournaments.state import statements
from tournaments.state.lookups import find_entry
from tournaments.state.standings import Standings


class SettledUp(Fact):
    kind = SETTLED_UP
    payer: int | None  # an entry's id, or None for the kitty
    payee: int | None
    amount_minor: int

    def sentence(self, words: Words) -> str:
        return _("{payer} paid {payee} {amount}.").format(
            payer=words.entry(self.payer) if self.payer else _("The kitty"),
            payee=words.entry(self.payee) if self.payee else _("the kitty"),
            amount=words.money(self.amount_minor),
        )


class Transfer(Body):
    payer_id: Id | None = Field(default=None, description="An entry's id. Null for the kitty")
    payee_id: Id | None = Field(default=None, description="An entry's id. Null for the kitty")
    amount_minor: Annotated[Minor, Field(ge=1)]


@command("settle-up", Role.CASHIER, after_finish=True)
def settle_up(run: Run, body: Transfer) -> SettledUp:
    """Record that one player has paid another, or has paid or been paid by the kitty.

    `amount_minor` may be a part of the payment. `expected_minor` is that whole line of
    `GET settle-up`.
    """
    payer, payee = (
        find_entry(run.tournament, pk) if pk else None for pk in (body.payer_id, body.payee_id)
    )
    if not (payer or payee):
        raise Invalid(_("Say who paid, who was paid, or both."))
    plan = SettleUp(Standings(run.tournament, run.now))
    if not plan.is_ready:
        raise Refused(_("Settle up once the tournament has finished and every bounty is drawn."))
    _check_within_balance(run, plan, payer, -body.amount_minor, _("{name} owes only {amount}."))
    _check_within_balance(run, plan, payee, body.amount_minor, _("{name} is owed only {amount}."))
    if payee:
        due = statements.statement_of(Standings(run.tournament, run.now), payee)
        withholding.require_a_check(run.tournament, due)
    between = tuple(entry.number if entry else KITTY for entry in (payer, payee))
    run.amount_minor = sum(line.amount_minor for line in plan.due if line.key == between)
    # Money between two players goes into the till and straight out again, so no drawer changes.
    method = Method.TRANSFER if payer and payee else Method.CASH
    for entry, source, target, taken in (
        (payer, Account.TILL, Account.PLAYER, body.amount_minor),
        (payee, Account.PLAYER, Account.TILL, -body.amount_minor),
    ):
        if entry:
            till.move(run, entry, Posting.PAYMENT, source, target, body.amount_minor, method)
            line = till.Line(kind=Posting.PAYMENT, amount_minor=body.amount_minor)
            till.give_receipt(run, entry, [line], method, taken)
    return SettledUp(
        payer=body.payer_id or None, payee=body.payee_id or None, amount_minor=body.amount_minor
    )


def _check_within_balance(
    run: Run, plan: SettleUp, entry: Entry | None, change: int, refusal: str
) -> None:
    """Refuse if this player, or the kitty, would pay or receive more than their balance."""
    balance = plan.balances[entry.number if entry else KITTY]
    most = max(0, balance if change > 0 else -balance)
    if abs(change) > most:
        name = entry.label if entry else _("The kitty")
        raise Refused(refusal.format(name=name, amount=run.tournament.money(most)))
