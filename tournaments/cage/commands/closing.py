"""Closing out the drawers, and finalising the books."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from accounts.models import Role
from common.field_types import Minor, Short
from engine.refusal import Invalid, Refused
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


def _over_or_short(difference: int, words: Words) -> str:
    said = _("{amount} over") if difference > 0 else _("{amount} short")
    return said.format(amount=words.money(abs(difference))) if difference else _("balanced")


class DrawerFact(Fact):
    cashier: str
    differences: dict[Method, int]

    def counts(self, words: Words) -> str:
        each = (
            f"{method.label.lower()} {_over_or_short(by, words)}"
            for method, by in self.differences.items()
        )
        return ", ".join(each)

    def touched(self) -> set[str]:
        return {f"drawer:{self.cashier}"}

    def answer(self, run: Run) -> dict[str, Any]:
        return {"differences_minor": self.differences}


class DrawerCounted(DrawerFact):
    kind = "drawer_counted"
    shared_things = ("drawer:",)

    def sentence(self, words: Words) -> str:
        return _("A drawer was counted: {counts}.").format(counts=self.counts(words))


class DrawerClosed(DrawerFact):
    kind = money.DRAWER_CLOSED
    cash_minor: int  # handed in

    def sentence(self, words: Words) -> str:
        said = _("A drawer was closed: {counts}.")
        said += _(" The house took its {cash} in cash.") if self.cash_minor else ""
        return said.format(counts=self.counts(words), cash=words.money(self.cash_minor))


class Finalised(Fact):
    kind = "finalised"
    difference_minor: int
    unclaimed_minor: int
    cashiers: list[str]
    unpaid_minor: int = 0  # by players
    counts_off: int = 0  # an over and a short can cancel out

    def sentence(self, words: Words) -> str:
        said = _("The books are final, and the till is {till}.")
        said += _(" That is the sum of {off} counts that were off.") if self.counts_off > 1 else ""
        said += _(" {unclaimed} is still owed.") if self.unclaimed_minor else ""
        said += _(" Players still owe {unpaid}.") if self.unpaid_minor else ""
        return said.format(
            off=self.counts_off,
            unpaid=words.money(self.unpaid_minor),
            till=_over_or_short(self.difference_minor, words),
            unclaimed=words.money(self.unclaimed_minor),
        )

    def touched(self) -> set[str]:
        return {f"drawer:{each}" for each in self.cashiers}

    def undo(self, run: Run) -> None:
        run.save_tournament(finalised_at=None)


class OneDrawer(Body):
    cashier: Short = Field(default="", description="As the cage lists it. Empty for yourself")


class Count(OneDrawer):
    counted_minor: dict[Tender, Minor]


@command("cage/count", Role.CASHIER, after_finish=True)
def count_drawer(run: Run, body: Count) -> Event:
    """Count a drawer: your own, or as a director anyone's. It can be counted again."""
    cashier = body.cashier
    own = {each.method: each for each in _drawer(run, cashier).takings}
    cashier = cashier or run.caller.actor.ref
    if not body.counted_minor:
        raise Invalid(_("Give what was counted."))
    counts = []
    for name, amount in body.counted_minor.items():
        method = Method(name)
        takings = own.get(method)
        signed = -amount if takings and takings.paid_out else amount
        counts.append(
            CloseOut(
                cashier=cashier,
                method=method,
                expected_minor=takings.expected_minor if takings else 0,
                counted_minor=signed,
            )
        )
    differences = {Method(each.method): each.counted_minor - each.expected_minor for each in counts}
    return _record(run, DrawerCounted(cashier=cashier, differences=differences), counts)


@command("cage/close", Role.CASHIER, after_finish=True)
def close_drawer(run: Run, body: OneDrawer) -> Event:
    """Hand in a drawer as it was counted, and post any over or short. It starts again empty."""
    drawer = _drawer(run, body.cashier)
    if drawer.is_closed:
        raise Refused(_("That drawer is closed already."))
    if not drawer.can_close:
        raise Refused(_("Count everything in that drawer first."))
    counts = {
        each.method: CloseOut(
            cashier=each.cashier,
            method=each.method,
            expected_minor=each.expected_minor,
            counted_minor=each.counted_minor or 0,
        )
        for each in drawer.counted
    }
    for each in drawer.counted:
        _post(run, each, Posting.OVER_OR_SHORT, each.difference_minor)
        _post(run, each, Posting.FLOAT, -counts[each.method].counted_minor)
    fact = DrawerClosed(
        cashier=body.cashier or run.caller.actor.ref,
        differences={each.method: each.difference_minor for each in drawer.counted},
        cash_minor=drawer.counted_cash_minor,
    )
    run.amount_minor = abs(fact.cash_minor)
    return _record(run, fact, list(counts.values()))


def _drawer(run: Run, cashier: str) -> drawers.Drawer:
    cashier = cashier or run.caller.actor.ref
    if cashier != run.caller.actor.ref:
        run.caller.actor.require(Role.DIRECTOR, scope=run.tournament.address)
    if run.tournament.finalised_at:
        raise Refused(_("The books are final. A director can undo that first."))
    own = [each for each in drawers.of(run.tournament) if each.cashier == cashier]
    if not own:
        raise Refused(_("No money has gone through that drawer."))
    return drawers.Drawer(own)


def _record(run: Run, fact: DrawerFact, counts: list[CloseOut]) -> Event:
    event = run.record(fact)
    for each in counts:
        each.tournament, each.event = run.tournament, event
    CloseOut.objects.bulk_create(counts)
    return event


def _post(run: Run, takings: drawers.Takings, kind: Posting, gain: int) -> None:
    """Between the house and a drawer, which holds that much more afterwards."""
    if not gain:
        return
    source, target = (Account.TILL, Account.HOUSE) if gain > 0 else (Account.HOUSE, Account.TILL)
    row = LedgerRow(kind=kind, source=source, target=target, amount_minor=abs(gain))
    row.method, row.cashier = takings.method, takings.cashier
    run.money.append(row)


@command("cage/finalise", Role.DIRECTOR, after_finish=True)
def finalise(run: Run) -> Finalised:
    """Post the prizes and close the books. Any over or short needs a reason."""
    standings, counted = Standings(run.tournament, run.now), drawers.of(run.tournament)
    if in_the_way := obstacles(standings, counted):
        raise Refused(in_the_way[0])
    off = [(each, by) for each in counted for by in each.to_sign_off]
    if off and not run.caller.reason:
        first, by = off[0]
        difference = _over_or_short(by, Words(run.tournament))
        said = _("{name}’s {method} is {difference}. Give a reason to sign that off.")
        raise Invalid(
            said.format(name=first.name, method=first.method.label.lower(), difference=difference)
        )
    owed, owing = statements.totals(statements.balances(standings))
    run.amount_minor = owed
    run.money += statements.unposted(standings)
    for each in counted:
        _post(run, each, Posting.OVER_OR_SHORT, each.difference_minor)
    run.save_tournament(finalised_at=run.now)
    return Finalised(
        difference_minor=sum(by for _takings, by in off),
        unclaimed_minor=owed,
        unpaid_minor=owing,
        counts_off=len(off),
        cashiers=sorted({each.cashier for each in counted}),
    )


def obstacles(standings: Standings, counted: list[drawers.Takings]) -> list[str]:
    """Why the books cannot be finalised yet."""
    if standings.tournament.finalised_at:
        return [_("The books are final already.")]
    found = [] if standings.has_winner else [_("The tournament has not finished.")]
    if waiting := mystery.to_draw(standings).first():
        found.append(
            _("The mystery bounty for {name} has not been drawn.").format(name=waiting.label)
        )
    uncounted = dict.fromkeys(each.name for each in counted if each.needs_counting)
    return found + [
        _("{name}’s drawer has not been counted since it was last used.").format(name=name)
        for name in uncounted
    ]
