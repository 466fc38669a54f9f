"""The director's payouts page, and the prize table that other pages show too."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from babel import numbers
from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from engine.refusal import Invalid
from tournaments import failures
from tournaments.commands.payouts import set_payouts
from tournaments.models import Tournament
from tournaments.rules import money
from tournaments.rules.payouts import Mode
from tournaments.views.pages import StaffVisit, staff_page


@dataclass(frozen=True, slots=True)
class Band:
    """Places that pay the same."""

    first: int
    last: int
    prize_minor: int
    percent: float


def bands(prizes: Sequence[int]) -> list[Band]:
    found: list[Band] = []
    pool = sum(prizes)
    for prize, equal in groupby(prizes):
        first = found[-1].last + 1 if found else 1
        found.append(Band(first, first + len(list(equal)) - 1, prize, 100 * prize / pool))
    return found


class PayoutsForm(forms.Form):
    mode = forms.TypedChoiceField(
        label=_("Pay the pool"),
        coerce=Mode,
        choices=[
            (Mode.AUTOMATIC.value, _("By field size")),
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

    def __init__(self, tournament: Tournament, data: Any) -> None:
        self.currency, self.locale = tournament.currency, tournament.locale
        plan = tournament.payout_plan
        point = numbers.get_decimal_symbol(self.locale)
        shares = [
            self._typed(int(share))
            if plan.mode is Mode.AMOUNTS
            else f"{share:f}".replace(".", point)
            for share in plan.shares
        ]
        unit = self._typed(tournament.payout_unit)
        super().__init__(
            data, initial={"mode": plan.mode.value, "shares": "\n".join(shares), "unit": unit}
        )

    def arguments(self) -> dict[str, Any]:
        """For `set_payouts`. Raises Invalid naming what cannot be read."""
        mode = self.cleaned_data["mode"]
        lines = money.split_list(self.cleaned_data["shares"], self.locale)
        unit = money.read(self.cleaned_data["unit"], self.currency, self.locale)
        if unit == 0:
            raise Invalid(_("Prizes cannot be rounded to zero."))
        arguments = {"mode": mode, "unit_minor": unit}
        if mode is Mode.PERCENTAGES:
            percentages = [money.read_number(line, self.locale) for line in lines]
            arguments["percentages"] = percentages
        elif mode is Mode.AMOUNTS:
            amounts = [money.read(line, self.currency, self.locale) for line in lines]
            arguments["amounts_minor"] = amounts
        return arguments

    def _typed(self, minor: int) -> str:
        return money.for_editing(minor, self.currency, self.locale)


@staff_page(Role.DIRECTOR)
def payouts(visit: StaffVisit) -> HttpResponse:
    tournament, standings = visit.tournament, visit.standings
    form = PayoutsForm(tournament, visit.request.POST or None)
    if form.is_valid():
        try:
            answer = set_payouts(visit.caller, tournament.slug, **form.arguments())
            return visit.done(answer, "payouts")
        except failures.EXPECTED as failure:
            form.add_error(None, failures.sentence_for(failure))
    plan = tournament.payout_plan
    return visit.show(
        "payouts",
        status=422 if form.errors else 200,
        form=form,
        page=visit.page_of(bands(standings.prizes)),
        rescaled=plan.mode is Mode.AMOUNTS and list(plan.shares) != standings.prizes,
    )
