"""Choosing how the prize pool is paid, and publishing the prizes."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter
from typing import Annotated

from pydantic import BaseModel, Field

from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, Count, Minor
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tournaments.log import played_templates
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models.tournament import HOUSE_TABLE
from tournaments.rules import payouts
from tournaments.rules.payouts import Column, Mode, Plan
from tournaments.rules.prices import Goods
from tournaments.state.standings import Standings

Percent = Annotated[Decimal, Field(ge=0, le=100, decimal_places=8)]


class PayoutsSet(Fact):
    kind = "payouts_set"
    stores_titles = True
    shared_key_prefixes = ("payouts",)
    before: Plan
    after: Plan
    unit_before: int | None
    unit_after: int | None
    refund_before: bool = False
    goods_before: list[Goods] = []
    refund_after: bool = False
    goods_after: list[Goods] = []

    def sentence(self, words: Words) -> str:
        sentences = [self._describe_plan(words)]
        if self.refund_after != self.refund_before:
            sentences.append(
                _("The bubble gets the buy-in back.")
                if self.refund_after
                else _("The bubble gets nothing.")
            )
        if self.goods_after != self.goods_before:
            names = words.join([goods.name for goods in self.goods_after], str) or _("none")
            sentences.append(_("Other prizes: {names}.").format(names=names))
        return " ".join(sentences)

    def _describe_plan(self, words: Words) -> str:
        shares = self.after.shares
        if self.after.mode is Mode.PERCENTAGES:
            return _("Payouts are {shares}.").format(shares=words.join(shares, "{}%".format))
        if self.after.mode is Mode.AMOUNTS:
            amounts = words.join(shares, lambda amount: words.money(int(amount)))
            return _("Payouts are {shares}.").format(shares=amounts)
        if self.after.mode is Mode.TABLE:
            return _("Payouts follow the house table.")
        if self.after.paid_percent:
            return _("{percent}% of the field is paid.").format(percent=self.after.paid_percent)
        return _("Payouts follow the size of the field.")

    def touched(self) -> set[str]:
        return {"payouts"}

    def undo(self, run: Run) -> None:
        _store(run, self.before, self.unit_before, self.refund_before, self.goods_before)


class PayoutsPublished(Fact):
    kind = "payouts_published"
    shared_key_prefixes = ("published",)
    prizes: list[int]

    def sentence(self, words: Words) -> str:
        message = _(
            "The payouts are published: {pool} over {places:,} places, with {first} for first."
        )
        return message.format(
            pool=words.money(sum(self.prizes)),
            places=len(self.prizes),
            first=words.money(self.prizes[0]),
        )

    def touched(self) -> set[str]:
        return {"published"}

    def undo(self, run: Run) -> None:
        run.save_tournament(published_prizes=None)


class TableColumn(BaseModel):
    """The percentages for fields of `least` to `most` entries."""

    model_config = NO_EXTRA_FIELDS

    least: Count
    most: Count | None = None
    shares: list[Percent] = Field(max_length=20_000)


class Payouts(Body):
    mode: Mode
    paid_percent: Annotated[Percent, Field(gt=0)] | None = Field(
        default=None, description="Of the field, when automatic"
    )
    table: list[TableColumn] = Field(default=[], max_length=500)
    bubble_refund: bool | None = Field(default=None, description="The bubble gets the buy-in back")
    goods: list[Goods] | None = Field(default=None, max_length=100)
    percentages: list[Percent] = Field(default=[], max_length=20_000)
    amounts_minor: list[Minor] = Field(default=[], max_length=20_000)
    unit_minor: Annotated[Minor, Field(ge=1)] | None = Field(
        default=None, description="Prizes round to it"
    )


@command("payouts", Role.DIRECTOR, after_finish=True)
def set_payouts(run: Run, body: Payouts) -> PayoutsSet:
    """Pay by the size of the field, by a house table, by percentages, or in amounts.

    - `automatic` takes `paid_percent` of the field, or nothing for the usual share.
    - `percentages` takes `percentages`, which add up to 100.
    - `amounts` takes `amounts_minor`, which add up to the pool.
    - `table` takes a `table`, as `/calc/read-payouts` gives it. Each column has the `least` and
      `most` entries, and their `shares` in percent.

    `unit_minor`, `table`, `bubble_refund` and `goods` stay as they are unless they are given. Once
    the prizes are published, a new plan needs a `reason`.
    """
    played_templates.check_result_may_change(run)
    tournament, old_plan = run.tournament, run.tournament.payout_plan
    shares_by_mode = {
        Mode.PERCENTAGES: body.percentages,
        Mode.AMOUNTS: list(map(Decimal, body.amounts_minor)),
    }
    table = tuple(Column(column.least, column.most, tuple(column.shares)) for column in body.table)
    share_paid = body.paid_percent if body.mode is Mode.AUTOMATIC else None
    shares = tuple(shares_by_mode.get(body.mode, ()))
    plan = Plan(body.mode, shares, share_paid, table or old_plan.table)
    payouts.check(plan)
    if table and body.mode is not Mode.TABLE:  # the table is stored even while it is not in use
        payouts.check(Plan(Mode.TABLE, table=plan.table))
    if body.mode is Mode.AMOUNTS:
        _check_amounts(run, body.amounts_minor)
    if tournament.published_prizes is not None and not run.caller.reason:
        raise Invalid(_("The payouts are published. Give a reason for changing them."))
    goods = tournament.goods if body.goods is None else sorted(body.goods, key=attrgetter("place"))
    fact = PayoutsSet(
        before=old_plan,
        after=plan,
        unit_before=tournament.payout_unit_minor,
        unit_after=body.unit_minor or tournament.payout_unit_minor,
        refund_before=tournament.bubble_refund,
        goods_before=tournament.goods,
        refund_after=tournament.bubble_refund if body.bubble_refund is None else body.bubble_refund,
        goods_after=goods,
    )
    _store(run, plan, fact.unit_after, fact.refund_after, fact.goods_after)
    return fact


@command("payouts/publish", Role.DIRECTOR)
def publish_payouts(run: Run) -> PayoutsPublished:
    """Freeze the prizes.

    After this they change only if the pool or the field does, or if a director gives a new plan
    with a `reason`. Each change is logged as `prizes_changed`.

    `expected_minor` is the prizes' total.
    """
    standings = Standings(run.tournament, run.now)
    prizes = standings.prizes
    if run.tournament.published_prizes is not None:
        raise Refused(_("The payouts are published already."))
    if not prizes:
        raise Refused(_("There is no prize pool yet."))
    if standings.days.more_to_come:
        run.refuse_unless_overruled(_("The prizes can still change until the next day opens."))
    elif standings.is_provisional:
        run.refuse_unless_overruled(_("Registration is open, so the pool may still grow."))
    run.amount_minor = sum(prizes)
    run.save_tournament(published_prizes=prizes)
    return PayoutsPublished(prizes=prizes)


def _check_amounts(run: Run, amounts: Sequence[int]) -> None:
    standings, money = Standings(run.tournament, run.now), run.tournament.money
    over = sum(amounts) - standings.planned_minor
    if over:
        message = (
            _("The prizes add up to {total}, which is {by} more than the pool of {pool}.")
            if over > 0
            else _("The prizes add up to {total}, which is {by} less than the pool of {pool}.")
        )
        total, pool = money(sum(amounts)), money(standings.planned_minor)
        raise Refused(message.format(total=total, by=money(abs(over)), pool=pool))
    if len(amounts) > standings.contenders:
        raise Refused(_("That is more prizes than there are entries."))


def _store(run: Run, plan: Plan, unit: int | None, refund: bool, goods: Sequence[Goods]) -> None:
    run.save_tournament(
        payout_mode=plan.mode.value,
        payout_shares=[str(share) for share in plan.shares],
        payout_paid_percent=str(plan.paid_percent or ""),
        payout_table=HOUSE_TABLE.dump_python(plan.table, mode="json"),
        payout_unit_minor=unit,
        bubble_refund=refund,
        goods=[prize.model_dump() for prize in goods],
    )
