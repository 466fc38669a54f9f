"""Editing the named prices."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from common import failures, typed
from common.forms.body_form import BodyForm
from common.forms.edits import check_revision
from common.forms.fields import MoneyField, NumberField, choice, set_currency
from common.revisions import Stale, revision_of
from engine.translation import gettext
from tournaments.models import Tournament
from tournaments.rules.prices import Price
from tournaments.setup.commands.settings import Settings, change_settings
from tournaments.web.visits import StaffVisit, staff_page

FIGURES = ("chips", "pool_minor", "bounty_minor", "fee_minor", "staff_minor")
SALES = [
    ("buy_in", _("An entry")),
    ("extra", _("An extra")),
    ("rebuy", _("A rebuy")),
    ("add_on", _("An add-on")),
]


class PriceForm(BodyForm[Price]):
    schema = Price
    name = forms.CharField(label=_("Name"), max_length=40, required=False)
    sale = choice(_("It is"), SALES)
    chips = NumberField(_("Chips"), _("The usual"))
    pool_minor = MoneyField(_("To the pool"), "0")
    bounty_minor = MoneyField(_("Bounty"), "0")
    fee_minor = MoneyField(_("Fee"), "0")
    staff_minor = MoneyField(_("Dealer fee"), "0")
    before_start = forms.BooleanField(label=_("Only before the start"), required=False)

    def __init__(self, *args: Any, tournament: Tournament, **options: Any) -> None:
        super().__init__(*args, **options)
        set_currency(self, tournament.currency, tournament.locale)

    def clean(self) -> None:
        """A row with no name has no body: it is the spare row, or a price that is being removed."""
        values = self.cleaned_data
        with self.showing_failures("chips"):
            values["chips"] = typed.chips(values["chips"]) if values.get("chips") else None
        if values.get("name"):
            super().clean()
        elif not self.initial and any(values.get(name) for name in FIGURES):
            self.add_error("name", _("Give it a name."))


PriceFormSet = forms.formset_factory(PriceForm, extra=1, max_num=20, validate_max=True)


@staff_page(Role.DIRECTOR)
def prices(visit: StaffVisit) -> HttpResponse:
    tournament, fault = visit.tournament, ""
    rows = PriceFormSet(
        visit.request.POST or None,
        initial=[dict(price) for price in tournament.options],
        form_kwargs={"tournament": tournament},
    )
    saved, stale = [price.model_dump() for price in tournament.options], False
    if rows.is_valid():
        try:
            named = [row.body for row in rows if row.cleaned_data.get("name")]
            new = [price.model_dump() for price in named]
            check_revision(visit.request.POST, saved, new, gettext("the prices"))
            answer = change_settings(visit.caller, tournament.address, Settings(prices=named))
            return visit.done(answer, "prices")
        except failures.EXPECTED as failure:
            fault, stale = failures.sentence_for(failure), isinstance(failure, Stale)
    return visit.show(
        "setup/prices",
        status=422 if rows.is_bound else 200,
        rows=rows,
        fault=fault or " ".join(map(str, rows.non_form_errors())),
        stale=stale,
        revision=revision_of(saved),
        tab="settings",
    )
