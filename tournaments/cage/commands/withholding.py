"""Checking the identity of a large winner, and withholding a share of what they win.

Only the check and its percentage are stored. The amount follows from the winnings, so a corrected
place corrects it too.
"""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from django.db.models import Sum
from pydantic import Field

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log import till
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Account, Entry, Event, Posting, Tournament
from tournaments.rules.terms import Percent
from tournaments.state import statements, totals
from tournaments.state.standings import Standings
from tournaments.state.statements import Balance, Statement


class IdentityChecked(Fact):
    kind = "identity_checked"
    may_change_results = False
    shared_key_prefixes = ("identity:",)
    entry: int
    percent: Decimal

    def sentence(self, words: Words) -> str:
        message = (
            _("The identity of {name} was checked, and {percent:f}% is withheld.")
            if self.percent
            else _("The identity of {name} was checked, and nothing is withheld.")
        )
        return message.format(name=words.entry(self.entry), percent=self.percent.normalize())

    def touched(self) -> set[str]:
        return {f"identity:{self.entry}"}

    def amount_for(self, due: Balance, tournament: Tournament) -> int:
        """A satellite's seat is not money, so nothing is taken out of it."""
        seat = tournament.seat_minor
        cash = due.won_minor - (seat if due.prize_minor >= seat else 0)
        return int(cash * self.percent // 100) if _is_over(tournament, due) else 0


class WithholdingPosted(Fact):
    kind = "withholding_posted"
    may_change_results = False
    undoable = False
    withheld: dict[int, int]  # the new total, by entry id

    def sentence(self, words: Words) -> str:
        def worded(entry: int) -> str:
            amount = words.money(self.withheld[entry])
            return _("{amount} from {name}").format(amount=amount, name=words.entry(entry))

        return _("Withheld in all: {amounts}.").format(amounts=words.join([*self.withheld], worded))

    def touched(self) -> set[str]:
        return touch_keys("count", self.withheld)


class IdentityCheck(OneEntry):
    percent: Percent | None = Field(
        default=None, description="To withhold. Null for the tournament's `withholding_percent`"
    )
    from_percent: Percent | None = Field(
        default=None, description="To change an earlier check, the percentage that it has now"
    )


@command("cage/identity", Role.CASHIER, after_finish=True)
def check_identity(run: Run, body: IdentityCheck) -> IdentityChecked:
    """Record that you have seen the identity of a player who won over `id_check_over_minor`.

    They cannot be paid until then. The percentage is withheld from all of their winnings, rounded
    down. No document's number is stored. Once the books are final, only a director can change a
    check's percentage.

    `expected_minor` is their winnings.
    """
    tournament, entry = run.tournament, run.entry(body.entry_id)
    due = statements.statement_of(Standings(tournament, run.now), entry)
    if not _is_over(tournament, due):
        raise Refused(_("{name} has not won enough to need a check.").format(name=entry.label))
    percent = tournament.withholding_percent if body.percent is None else body.percent
    if earlier := checks(tournament).get(entry.number):
        if earlier.percent != body.from_percent or earlier.percent == percent:
            message = _(
                "The identity of {name} has been checked already, with {percent}% withheld."
            )
            raise Refused(
                message.format(name=entry.label, percent=f"{earlier.percent.normalize():f}")
            )
        if tournament.finalised_at:
            run.caller.actor.require(Role.DIRECTOR, scope=tournament.address)
    run.amount_minor = due.won_minor
    return IdentityChecked(entry=entry.pk, percent=percent)


def checks(tournament: Tournament) -> dict[int, IdentityChecked]:
    """The latest check of each player that has not been undone, by player number."""
    logged = tournament.events.filter(kind=IdentityChecked.kind, undone_by=None).order_by("id")
    facts = list(map(IdentityChecked.model_validate, logged.values_list("data", flat=True)))
    entries = tournament.entries.filter(pk__in=[fact.entry for fact in facts])
    numbers = dict(entries.values_list("pk", "number"))
    return {numbers[fact.entry]: fact for fact in facts}


def _is_over(tournament: Tournament, due: Balance) -> bool:
    threshold = tournament.id_check_over_minor
    return threshold is not None and due.won_minor > threshold


def awaits_a_check(tournament: Tournament, due: Balance) -> bool:
    return _is_over(tournament, due) and due.number not in checks(tournament)


def require_a_check(tournament: Tournament, due: Statement) -> None:
    if awaits_a_check(tournament, due):
        message = _("{name} has won over {amount}, so check their identity in the cage first.")
        threshold = tournament.money(tournament.id_check_over_minor or 0)
        raise Refused(message.format(name=due.entry.label, amount=threshold))


def still_to_withhold(standings: Standings) -> Iterator[tuple[Entry, int, int]]:
    """Where the ledger is out of date: a player's entry, what is due, and what is posted."""
    tournament, checked = standings.tournament, checks(standings.tournament)
    rows = tournament.ledger.filter(kind=Posting.WITHHOLDING)
    sums = rows.values_list("entry__number", "source", "target").annotate(Sum("amount_minor"))
    posted: Counter[int] = totals.gains([Account.WITHHELD], sums.order_by())
    if not (numbers := checked.keys() | (+posted).keys()):
        return
    balances = {due.number: due for due in statements.balances(standings) if due.number in numbers}
    for number in sorted(numbers):
        due, check = balances.get(number), checked.get(number)
        amount = check.amount_for(due, tournament) if due and check else 0
        if amount != posted[number]:
            entries = tournament.entries.filter(number=number).current_last()
            yield list(entries)[-1], amount, posted[number]


def update_withholding(run: Run, cause: Event) -> None:
    tournament = run.tournament
    has_rows = any(flow.kind == Posting.WITHHOLDING for flow in totals.flows(tournament))
    if tournament.id_check_over_minor is None and not has_rows:
        return
    withheld = {}
    for entry, due, posted in still_to_withhold(Standings(tournament, run.now)):
        source, target = (Account.PLAYER, Account.WITHHELD)[:: 1 if due > posted else -1]
        till.move(run, entry, Posting.WITHHOLDING, source, target, abs(due - posted))
        withheld[entry.pk] = due
    if withheld:
        run.record(WithholdingPosted(withheld=withheld), cause, by_system=True)
