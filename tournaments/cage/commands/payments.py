"""Paying players what they are owed, taking what they owe, and moving a drawer's float."""

from typing import Any

from pydantic import Field

from accounts.models import Role
from common.field_types import Minor
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import in_a_sentence
from tournaments.cage.commands import withholding
from tournaments.log import till
from tournaments.log.body import Body, OneEntry, SomeMinor
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.till import Line, Tender
from tournaments.log.words import Words
from tournaments.models import Account, Method, Posting, Ticket
from tournaments.state import statements
from tournaments.state.lookups import find_entry
from tournaments.state.standings import Standings
from tournaments.state.statements import Statement
from tournaments.state.totals import balances, cash_taken


class PaymentFact(Fact):
    entry: int
    amount_minor: int
    method: Method

    def format_sentence(self, template: str, words: Words) -> str:
        name, amount = words.entry(self.entry), words.money(self.amount_minor)
        return template.format(name=name, amount=amount, method=in_a_sentence(self.method.label))

    def answer(self, run: Run) -> dict[str, Any]:
        return {"receipt": run.tournament.last_receipt, "amount_minor": self.amount_minor}


class PlayerPaid(PaymentFact):
    kind = "player_paid"
    may_change_results = False
    ticket: int | None = None

    def sentence(self, words: Words) -> str:
        if self.ticket:
            template = (
                _("{name} was given a ticket, and {amount} ({method}).")
                if self.amount_minor
                else _("{name} was given a ticket.")
            )
        else:
            template = (
                _("{name} was paid {amount} ({method}).")
                if self.amount_minor
                else _("{name} was handed their prize.")
            )
        return self.format_sentence(template, words)

    def undo(self, run: Run) -> None:
        for ticket in Ticket.objects.select_for_update().filter(pk=self.ticket or 0):
            if entry := ticket.spent:
                message = _("That ticket has paid for an entry to {event}. Unregister it first.")
                raise Refused(message.format(event=entry.tournament.name))
            ticket.delete()

    def answer(self, run: Run) -> dict[str, Any]:
        code = Ticket.objects.filter(pk=self.ticket or 0).values_list("code", flat=True).first()
        return super().answer(run) | {"ticket": code}


class PaymentTaken(PaymentFact):
    kind = "payment_taken"
    may_change_results = False

    def sentence(self, words: Words) -> str:
        return self.format_sentence(_("{name} paid {amount} ({method})."), words)


class FloatMoved(Fact):
    kind = "float_moved"
    may_change_results = False
    amount_minor: int  # negative if it was taken out

    def sentence(self, words: Words) -> str:
        message = (
            _("The house put {amount} into a drawer.")
            if self.amount_minor > 0
            else _("The house took {amount} out of a drawer.")
        )
        return message.format(amount=words.money(abs(self.amount_minor)))


class Payment(OneEntry):
    method: Tender = "cash"
    amount_minor: Minor | None = Field(default=None, description="Null for all of it")


class Payout(Payment):
    as_cash: bool = Field(default=False, description="Pay a satellite's seat in money")


@command("cage/pay", Role.CASHIER, after_finish=True)
def pay_player(run: Run, body: Payout) -> PlayerPaid:
    """Pay a player what they are owed, or part of it.

    A seat won in a satellite is paid as a ticket, unless `as_cash` is set.

    `expected_minor` is the player's balance, even if only part is paid. The answer adds the
    `receipt` number, the `amount_minor`, and the code of any `ticket`.
    """
    due = _statement(run, body.entry_id)
    ticket_value = 0 if body.as_cash else due.ticket_minor
    if due.balance_minor <= 0 and not due.goods:
        raise Refused(_("{name} is owed nothing.").format(name=due.entry.label))
    withholding.require_a_check(run.tournament, due)
    owed = max(0, due.balance_minor - ticket_value)
    amount = _amount_up_to(run, owed, body.amount_minor, _("{name} is owed only {amount}."), due)
    if not (amount or ticket_value or due.goods):
        raise Invalid(_("Give an amount above zero."))
    ticket = None
    if ticket_value:
        ticket = Ticket.objects.create(
            won_by=due.entry, value_minor=ticket_value, target=run.tournament.target
        )
        till.move(run, due.entry, Posting.PAYMENT, Account.PLAYER, Account.TICKETS, ticket_value)
    till.move(run, due.entry, Posting.PAYMENT, Account.PLAYER, Account.TILL, amount, body.method)
    till.give_receipt(run, due.entry, _receipt_lines(run, due), body.method, -amount, -ticket_value)
    return PlayerPaid(
        entry=due.entry.pk,
        amount_minor=amount,
        method=Method(body.method),
        ticket=ticket.pk if ticket else None,
    )


@command("cage/take", Role.CASHIER, after_finish=True)
def take_payment(run: Run, body: Payment) -> PaymentTaken:
    """Take what a player owes, for an entry not yet paid or a prize that was overpaid.

    `expected_minor` is the player's balance, even if only part is taken. The answer adds the
    `receipt` number and the `amount_minor`.
    """
    due = _statement(run, body.entry_id)
    if due.balance_minor >= 0:
        raise Refused(_("{name} owes nothing.").format(name=due.entry.label))
    amount = _amount_up_to(
        run, -due.balance_minor, body.amount_minor, _("{name} owes only {amount}."), due
    )
    if not amount:
        raise Invalid(_("Give an amount above zero."))
    till.move(run, due.entry, Posting.PAYMENT, Account.TILL, Account.PLAYER, amount, body.method)
    till.give_receipt(
        run, due.entry, [Line(kind=Posting.PAYMENT, amount_minor=amount)], body.method, amount
    )
    return PaymentTaken(entry=due.entry.pk, amount_minor=amount, method=Method(body.method))


class Float(Body):
    amount_minor: SomeMinor
    out: bool = False


@command("cage/float", Role.CASHIER, after_finish=True)
def move_float(run: Run, body: Float) -> FloatMoved:
    """Record the house's cash going into your drawer, or with `out`, coming out of it."""
    drawer = run.tournament.ledger.filter(cashier=run.caller.actor.ref, method=Method.CASH)
    if body.out and body.amount_minor > (cash := max(0, cash_taken(balances(drawer)))):
        message = _("Your drawer should hold only {amount} in cash.")
        raise Refused(message.format(amount=run.tournament.money(cash)))
    source, target = (Account.HOUSE, Account.TILL) if body.out else (Account.TILL, Account.HOUSE)
    till.move(run, None, Posting.FLOAT, source, target, body.amount_minor, Method.CASH)
    return FloatMoved(amount_minor=-body.amount_minor if body.out else body.amount_minor)


def _statement(run: Run, entry_id: int) -> Statement:
    """The player's account. Its balance is the amount that the cashier's form must have shown."""
    entry = find_entry(run.tournament, entry_id)  # a no-show's void entry can be owed money
    due = statements.statement_of(Standings(run.tournament, run.now), entry)
    run.amount_minor = abs(due.balance_minor)
    return due


def _amount_up_to(run: Run, most: int, asked: int | None, refusal: str, due: Statement) -> int:
    """The amount asked for, or `most` if none was. A larger amount is refused with `refusal`."""
    if asked is not None and asked > most:
        raise Refused(refusal.format(name=due.entry.label, amount=run.tournament.money(most)))
    return most if asked is None else asked


def _receipt_lines(run: Run, due: Statement) -> list[Line]:
    """Receipt lines that show how the balance is made up."""
    parts = {Posting.PRIZE: due.prize_minor, Posting.BOUNTY: due.bounties_minor}
    parts[Posting.WITHHOLDING] = -due.withheld_minor
    parts[Posting.PAYMENT] = due.balance_minor - sum(parts.values())
    goods = [Line(kind="goods", name=name) for name in due.goods]
    lines = [Line(kind=kind, amount_minor=amount) for kind, amount in parts.items() if amount]
    if check := withholding.checks(run.tournament).get(due.number):
        lines.append(Line(kind="identity", percent=f"{check.percent.normalize():f}"))
    return lines + goods
