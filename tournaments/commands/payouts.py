"""Choosing how the pool is paid."""

from collections.abc import Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tournaments.commands.facts import Fact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.rules import payouts
from tournaments.rules.payouts import Mode, Plan
from tournaments.standings import Standings


class PayoutsSet(Fact):
    kind = "payouts_set"
    before: Plan
    after: Plan
    unit_before: int | None
    unit_after: int | None

    def sentence(self, words: Words) -> str:
        shares = self.after.shares
        if self.after.mode is Mode.PERCENTAGES:
            return _("Payouts are {shares}.").format(shares=words.join(shares, "{}%".format))
        if self.after.mode is Mode.AMOUNTS:
            amounts = words.join(shares, lambda amount: words.money(int(amount)))
            return _("Payouts are {shares}.").format(shares=amounts)
        return _("Payouts follow the size of the field.")

    def touched(self) -> set[str]:
        return {"payouts"}

    def undo(self, run: Run) -> None:
        _store(run, self.before, self.unit_before)


@command(Role.DIRECTOR, after_finish=True)
def set_payouts(
    run: Run,
    mode: Mode,
    percentages: Sequence[Decimal] = (),
    amounts_minor: Sequence[int] = (),
    unit_minor: int | None = None,
) -> PayoutsSet:
    """Pay by the size of the field, by percentages, or in amounts that add up to the pool."""
    tournament = run.tournament
    shares = percentages if mode is Mode.PERCENTAGES else map(Decimal, amounts_minor)
    plan = Plan() if mode is Mode.AUTOMATIC else Plan(mode, tuple(shares))
    payouts.check(plan)
    if mode is Mode.AMOUNTS:
        _check_amounts(run, amounts_minor)
    fact = PayoutsSet(
        before=tournament.payout_plan,
        after=plan,
        unit_before=tournament.payout_unit_minor,
        unit_after=unit_minor or tournament.payout_unit_minor,
    )
    _store(run, plan, fact.unit_after)
    return fact


def _check_amounts(run: Run, amounts: Sequence[int]) -> None:
    standings, money = Standings(run.tournament, run.now), run.tournament.money
    over = sum(amounts) - standings.pool_minor
    if over:
        said = (
            _("The prizes add up to {total}, which is {by} more than the pool of {pool}.")
            if over > 0
            else _("The prizes add up to {total}, which is {by} less than the pool of {pool}.")
        )
        total, pool = money(sum(amounts)), money(standings.pool_minor)
        raise Refused(said.format(total=total, by=money(abs(over)), pool=pool))
    if len(amounts) > standings.entries:
        raise Refused(_("That is more prizes than there are entries."))


def _store(run: Run, plan: Plan, unit: int | None) -> None:
    run.save_tournament(
        payout_mode=plan.mode.value,
        payout_shares=[str(share) for share in plan.shares],
        payout_unit_minor=unit,
        final_prizes=None,  # worked out again if the tournament has finished
    )
