"""The director's payouts page, and the prize table that other pages show too."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple

from babel import numbers
from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from common import failures, money
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from common.forms.fields import NumberField
from engine.refusal import Invalid
from tournaments.models import Tournament
from tournaments.prizes.commands.payouts import Payouts, set_payouts
from tournaments.prizes.files.payout_tables import PAYOUTS, read_payouts
from tournaments.rules.payouts import Column, Mode
from tournaments.rules.prices import Goods
from tournaments.state.standings import Standings
from tournaments.web import charts
from tournaments.web.imports import Importing
from tournaments.web.visits import StaffVisit, Visit, staff_page


@dataclass(frozen=True, slots=True)
class Band:
    """A run of places that pay the same."""

    first: int
    last: int
    prize_minor: int
    percent: float

    @property
    def count(self) -> int:
        return self.last - self.first + 1


def bands(prizes: Sequence[int]) -> list[Band]:
    result: list[Band] = []
    pool = sum(prizes) or 1
    for prize, equal in groupby(prizes):
        first = result[-1].last + 1 if result else 1
        result.append(Band(first, first + len(list(equal)) - 1, prize, 100 * prize / pool))
    return result


class PagePayouts(Payouts):
    """Payouts as the pages send them, without the API's limits on percentages and goods.

    `set_payouts` still checks every share, and says in words what is wrong with one.
    """

    paid_percent: Decimal | None = None
    percentages: list[Decimal] = []
    table: list[Column] = []  # type: ignore[assignment]
    goods: list[Goods] | None = None


class PayoutsForm(EditForm, BodyForm[PagePayouts]):
    schema = PagePayouts
    affects = {"mode": ["shares", "paid_percent"]}

    mode = forms.TypedChoiceField(
        label=_("Pay the pool"),
        coerce=Mode,
        choices=[
            (Mode.AUTOMATIC.value, _("By field size")),
            (Mode.TABLE.value, _("House table")),
            (Mode.PERCENTAGES.value, _("Percentages")),
            (Mode.AMOUNTS.value, _("Amounts")),
        ],
        widget=forms.RadioSelect,
    )
    shares = forms.CharField(
        label=_("One line for each place, first place first"),
        required=False,
        max_length=200_000,
        widget=forms.Textarea({"rows": 8}),
    )
    unit = forms.CharField(
        label=_("Round prizes to"),
        help_text=_("Anything smaller goes to first place."),
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    paid_percent = NumberField(_("Share of the field paid, in %"), _("About 15"))
    bubble_refund = forms.BooleanField(label=_("The bubble gets the buy-in back"), required=False)
    goods = forms.CharField(
        label=_("Prizes that are not money"),
        required=False,
        max_length=12_000,
        widget=forms.Textarea({"rows": 2, "placeholder": _("1: The trophy")}),
    )
    reason = forms.CharField(
        label=_("Reason for changing what was published"), required=False, max_length=300
    )

    def __init__(self, tournament: Tournament, data: Any) -> None:
        self.currency, self.locale = tournament.currency, tournament.locale
        plan = tournament.payout_plan
        point = numbers.get_decimal_symbol(self.locale)
        shares = [
            self._money_text(int(share))
            if plan.mode is Mode.AMOUNTS
            else f"{share:f}".replace(".", point)
            for share in plan.shares
        ]
        initial = {
            "mode": plan.mode.value,
            "shares": "\n".join(shares),
            "unit": self._money_text(tournament.payout_unit),
            "paid_percent": f"{plan.paid_percent:f}".replace(".", point)
            if plan.paid_percent
            else "",
            "bubble_refund": tournament.bubble_refund,
            "goods": "\n".join(f"{item['place']}: {item['name']}" for item in tournament.goods),
        }
        super().__init__(data, initial=initial)

    def body_values(self) -> dict[str, Any]:
        typed, mode = self.cleaned_data, self.cleaned_data["mode"]
        values = {name: typed[name] for name in ("mode", "bubble_refund", "reason")}
        with self.showing_failures("unit"):
            if not (unit := money.read(typed["unit"], self.currency, self.locale)):
                raise Invalid(_("Prizes cannot be rounded to zero."))
            values["unit_minor"] = unit
        with self.showing_failures("goods"):
            values["goods"] = [
                _read_goods(line) for line in typed["goods"].splitlines() if line.strip()
            ]
        with self.showing_failures("paid_percent"):
            if mode is Mode.AUTOMATIC and (percent := typed["paid_percent"].rstrip("% ")):
                values["paid_percent"] = money.read_number(percent, self.locale)
        with self.showing_failures("shares"):
            values |= self._read_shares(mode, typed["shares"])
        return values

    def _read_shares(self, mode: Mode, text: str) -> dict[str, Any]:
        if mode not in (Mode.PERCENTAGES, Mode.AMOUNTS):
            return {}
        shares = money.split_list(text, self.locale)
        if mode is Mode.PERCENTAGES:
            return {"percentages": [money.read_number(share, self.locale) for share in shares]}
        amounts = [money.read(share, self.currency, self.locale) for share in shares]
        return {"amounts_minor": amounts}

    def _money_text(self, minor: int) -> str:
        return money.for_editing(minor, self.currency, self.locale)


class DealLine(NamedTuple):
    label: str
    prize_minor: int


def deal_lines(standings: Standings) -> list[DealLine]:
    """What the deals that were made give each player, and what they leave to play for."""
    if not standings.deals:
        return []
    shares, left = standings.deal_shares, standings.deals[-1].left_minor
    entries = standings.tournament.entries.select_related("player").in_bulk(shares)
    lines = [DealLine(entries[pk].label, amount) for pk, amount in shares.most_common()]
    return lines + [DealLine(str(_("To the winner")), left)] * bool(left)


def prize_table(visit: Visit) -> dict[str, Any]:
    """The context for a page of the prize table."""
    prizes, goods = visit.standings.prizes, visit.tournament.goods
    page = visit.page_of(bands(prizes))
    return {
        "deal_lines": deal_lines(visit.standings),
        "page": page,
        "bands": [
            (band, [item["name"] for item in goods if band.first <= item["place"] <= band.last])
            for band in page
        ],
        "other_goods": [item for item in goods if item["place"] > len(prizes)],
        "chart": charts.prizes(prizes),
    }


@staff_page(Role.DIRECTOR)
def payouts(visit: StaffVisit) -> HttpResponse:
    tournament, standings = visit.tournament, visit.standings
    form = PayoutsForm(tournament, visit.request.POST or None)
    if form.is_valid():
        with form.showing_failures():
            return visit.done(set_payouts(visit.caller, tournament.address, form.body), "payouts")
    plan = tournament.payout_plan
    return visit.show(
        "prizes/payouts",
        status=422 if form.errors else 200,
        form=form,
        **prize_table(visit),
        prizes_minor=sum(standings.prizes),
        house_table=plan.table,
        rescaled=plan.mode is Mode.AMOUNTS and list(plan.shares) != standings.prizes,
    )


@staff_page(Role.DIRECTOR)
def import_payouts(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("prizes/import_payouts", tab="payouts")
    importing = Importing(visit.request, PAYOUTS)
    try:
        table = read_payouts(grid := importing.open())
        if importing.is_confirmed:
            reason = visit.request.POST.get("reason", "")
            body = PagePayouts(mode=Mode.TABLE, table=list(table), reason=reason)
            answer = set_payouts(importing.caller(visit.actor), visit.tournament.address, body)
            return importing.done(visit.done(answer, "payouts"))
    except failures.EXPECTED as failure:
        return importing.refusal(failure)
    return visit.show(
        "prizes/payouts_preview", importing=importing, table=table, warnings=grid.warnings.as_list()
    )


def _read_goods(line: str) -> Goods:
    if match := re.fullmatch(r"\s*([0-9]{1,6})(?:st|nd|rd|th)?\s*[:.)–-]?\s+(\S.*)", line):
        return Goods(place=int(match[1]), name=match[2])
    raise Invalid(
        _("Write “{line}” with its place first, as in “1: The trophy”.").format(line=line.strip())
    )
