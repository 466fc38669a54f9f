"""Counting and closing the drawers, and finalising the books."""

from typing import Any

from pydantic import Field

from accounts.models import Role
from common.field_types import Minor, ShortText
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import in_a_sentence, sentences
from tournaments.cage import drawers
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.till import Tender
from tournaments.log.words import Words
from tournaments.models import Account, CloseOut, Event, LedgerRow, Method, Posting, money
from tournaments.state import mystery, statements
from tournaments.state.standings import Standings


class DrawerFact(Fact):
    cashier: str
    differences: dict[Method, int]

    def describe_counts(self, words: Words) -> str:
        parts = (
            f"{in_a_sentence(method.label)} {_over_or_short(difference, words)}"
            for method, difference in self.differences.items()
        )
        return ", ".join(parts)

    def touched(self) -> set[str]:
        return {f"drawer:{self.cashier}"}

    def answer(self, run: Run) -> dict[str, Any]:
        return {"differences_minor": self.differences}


class DrawerCounted(DrawerFact):
    kind = "drawer_counted"
    may_change_results = False
    shared_key_prefixes = ("drawer:",)

    def sentence(self, words: Words) -> str:
        return _("A drawer was counted: {counts}.").format(counts=self.describe_counts(words))


class DrawerClosed(DrawerFact):
    kind = money.DRAWER_CLOSED
    may_change_results = False
    cash_minor: int  # handed in to the house

    def sentence(self, words: Words) -> str:
        message = _("A drawer was closed: {counts}.")
        message = sentences(message, self.cash_minor and _("The house took its {cash} in cash."))
        return message.format(counts=self.describe_counts(words), cash=words.money(self.cash_minor))


class Finalised(Fact):
    kind = "finalised"
    difference_minor: int
    unclaimed_minor: int  # still owed to players
    cashiers: list[str]
    unpaid_minor: int = 0  # still owed by players
    counts_off: int = 0  # how many counts were over or short, since their sum can be zero

    def sentence(self, words: Words) -> str:
        message = _("The books are final, and the till is {till}.")
        message = sentences(
            message, self.counts_off > 1 and _("That is the sum of {off} counts that were off.")
        )
        message = sentences(message, self.unclaimed_minor and _("{unclaimed} is still owed."))
        message = sentences(message, self.unpaid_minor and _("Players still owe {unpaid}."))
        return message.format(
            off=self.counts_off,
            unpaid=words.money(self.unpaid_minor),
            till=_over_or_short(self.difference_minor, words),
            unclaimed=words.money(self.unclaimed_minor),
        )

    def touched(self) -> set[str]:
        return {f"drawer:{cashier}" for cashier in self.cashiers}

    def undo(self, run: Run) -> None:
        run.save_tournament(finalised_at=None)


class OneDrawer(Body):
    cashier: ShortText = Field(default="", description="As the cage lists it. Empty for yourself")


class DrawerCount(OneDrawer):
    counted_minor: dict[Tender, Minor]


@command("cage/count", Role.CASHIER, after_finish=True)
def count_drawer(run: Run, body: DrawerCount) -> Event:
    """Count a drawer: your own, or as a director anyone's. It can be counted again.

    `counted_minor` is by method. Where more went out than came in, other than in cash, count the
    excess. A drawer whose total has changed must be counted again. The answer adds
    `differences_minor`.
    """
    cashier = body.cashier or run.caller.actor.ref
    by_method = {takings.method: takings for takings in _drawer(run, cashier).takings}
    if not body.counted_minor:
        raise Invalid(_("Give what was counted."))
    counts = []
    for name, amount in body.counted_minor.items():
        method = Method(name)
        takings = by_method.get(method)
        signed = -amount if takings and takings.paid_out else amount
        counts.append(
            CloseOut(
                cashier=cashier,
                method=method,
                expected_minor=takings.expected_minor if takings else 0,
                counted_minor=signed,
            )
        )
    differences = {
        Method(count.method): count.counted_minor - count.expected_minor for count in counts
    }
    return _record_with_counts(run, DrawerCounted(cashier=cashier, differences=differences), counts)


@command("cage/close", Role.CASHIER, after_finish=True)
def close_drawer(run: Run, body: OneDrawer) -> Event:
    """Hand in a drawer as it was counted, and post any over or short. It starts again empty.

    It must have been counted. What it holds goes to the house, so that it expects nothing. Only a
    director may name another `cashier`.

    `expected_minor` is the cash counted. The answer adds `differences_minor`.
    """
    cashier = body.cashier or run.caller.actor.ref
    drawer = _drawer(run, cashier)
    if drawer.is_closed:
        raise Refused(_("That drawer is closed already."))
    if not drawer.can_close:
        raise Refused(_("Count everything in that drawer first."))
    counts = {
        takings.method: CloseOut(
            cashier=takings.cashier,
            method=takings.method,
            expected_minor=takings.expected_minor,
            counted_minor=takings.counted_minor or 0,
        )
        for takings in drawer.counted
    }
    for takings in drawer.counted:
        _post_to_drawer(run, takings, Posting.OVER_OR_SHORT, takings.difference_minor)
        _post_to_drawer(run, takings, Posting.FLOAT, -counts[takings.method].counted_minor)
    fact = DrawerClosed(
        cashier=cashier,
        differences={takings.method: takings.difference_minor for takings in drawer.counted},
        cash_minor=drawer.counted_cash_minor,
    )
    run.amount_minor = abs(fact.cash_minor)
    return _record_with_counts(run, fact, list(counts.values()))


@command("cage/finalise", Role.DIRECTOR, after_finish=True)
def finalise(run: Run) -> Finalised:
    """Post the prizes and close the books.

    It needs a `reason` if a drawer is over or short, or was when it was closed. Unclaimed prizes
    stay owed, and `expected_minor` is their total. Until this is undone, only payments and the
    float can move money.
    """
    standings, all_takings = Standings(run.tournament, run.now), drawers.all_takings(run.tournament)
    if reasons := obstacles(standings, all_takings):
        raise Refused(reasons[0])
    off = [(takings, amount) for takings in all_takings for amount in takings.to_sign_off]
    if off and not run.caller.reason:
        first, amount = off[0]
        difference = _over_or_short(amount, Words(run.tournament))
        message = _("{name}’s {method} is {difference}. Give a reason to sign that off.")
        raise Invalid(
            message.format(
                name=first.name, method=in_a_sentence(first.method.label), difference=difference
            )
        )
    owed, owing = statements.totals(statements.balances(standings))
    run.amount_minor = owed
    run.money += statements.unposted(standings)
    for takings in all_takings:
        _post_to_drawer(run, takings, Posting.OVER_OR_SHORT, takings.difference_minor)
    run.save_tournament(finalised_at=run.now)
    return Finalised(
        difference_minor=sum(amount for _takings, amount in off),
        unclaimed_minor=owed,
        unpaid_minor=owing,
        counts_off=len(off),
        cashiers=sorted({takings.cashier for takings in all_takings}),
    )


def obstacles(standings: Standings, all_takings: list[drawers.Takings]) -> list[str]:
    """Why the books cannot be finalised yet."""
    if standings.tournament.finalised_at:
        return [_("The books are final already.")]
    reasons = [] if standings.has_winner else [_("The tournament has not finished.")]
    if undrawn := mystery.to_draw(standings).first():
        reasons.append(
            _("The mystery bounty for {name} has not been drawn.").format(name=undrawn.label)
        )
    uncounted = dict.fromkeys(takings.name for takings in all_takings if takings.needs_counting)
    return reasons + [
        _("{name}’s drawer has not been counted since it was last used.").format(name=name)
        for name in uncounted
    ]


def _drawer(run: Run, cashier: str) -> drawers.Drawer:
    """A cashier's drawer, if the caller may count or close it now."""
    if cashier != run.caller.actor.ref:
        run.caller.actor.require(Role.DIRECTOR, scope=run.tournament.address)
    if run.tournament.finalised_at:
        raise Refused(_("The books are final. A director can undo that first."))
    takings = [t for t in drawers.all_takings(run.tournament) if t.cashier == cashier]
    if not takings:
        raise Refused(_("No money has gone through that drawer."))
    return drawers.Drawer(takings)


def _record_with_counts(run: Run, fact: DrawerFact, counts: list[CloseOut]) -> Event:
    event = run.record(fact)
    for count in counts:
        count.tournament, count.event = run.tournament, event
    CloseOut.objects.bulk_create(counts)
    return event


def _post_to_drawer(run: Run, takings: drawers.Takings, kind: Posting, gain: int) -> None:
    """Move money from the house into a drawer, or back to the house if `gain` is negative."""
    if not gain:
        return
    source, target = (Account.TILL, Account.HOUSE) if gain > 0 else (Account.HOUSE, Account.TILL)
    row = LedgerRow(kind=kind, source=source, target=target, amount_minor=abs(gain))
    row.method, row.cashier = takings.method, takings.cashier
    run.money.append(row)


def _over_or_short(difference: int, words: Words) -> str:
    message = _("{amount} over") if difference > 0 else _("{amount} short")
    return message.format(amount=words.money(abs(difference))) if difference else _("balanced")
