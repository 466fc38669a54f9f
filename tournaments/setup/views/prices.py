"""Editing the named prices."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from common import failures, money, typed
from common.edit_forms import check_revision
from common.form_fields import choice, number
from common.revisions import Stale, revision_of
from engine.refusal import Invalid
from tournaments.models import Tournament
from tournaments.rules.prices import Price
from tournaments.setup.commands.settings import Settings, change_settings
from tournaments.web.visits import StaffVisit, staff_page

PARTS = ("pool_minor", "bounty_minor", "fee_minor", "staff_minor")
SALES = [
    ("buy_in", _("An entry")),
    ("extra", _("An extra")),
    ("rebuy", _("A rebuy")),
    ("add_on", _("An add-on")),
]


class PriceForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=40, required=False)
    sale = choice(_("It is"), SALES)
    chips = number(_("Chips"), _("The usual"))
    pool_minor = number(_("To the pool"), "0")
    bounty_minor = number(_("Bounty"), "0")
    fee_minor = number(_("Fee"), "0")
    staff_minor = number(_("To the staff"), "0")
    before_start = forms.BooleanField(label=_("Only before the start"), required=False)

    def __init__(self, *args: Any, event: Tournament, **options: Any) -> None:
        self.event = event
        super().__init__(*args, **options)

    def clean(self) -> None:
        given = self.cleaned_data
        for name in (*PARTS, "chips"):
            try:
                given[name] = self._read(name, given.get(name, ""))
            except Invalid as fault:
                self.add_error(name, str(fault))
        if (
            not given.get("name")
            and not self.initial
            and any(given.get(name) for name in (*PARTS, "chips"))
        ):
            self.add_error("name", _("Give it a name."))

    def _read(self, name: str, text: str) -> int | None:
        if name == "chips":
            return typed.chips(text) if text else None
        return money.read(text or "0", self.event.currency, self.event.locale)


Prices = forms.formset_factory(PriceForm, extra=1, max_num=20, validate_max=True)


@staff_page(Role.DIRECTOR)
def prices(visit: StaffVisit) -> HttpResponse:
    event, fault = visit.tournament, ""
    rows = Prices(
        visit.request.POST or None,
        initial=[_as_typed(event, p) for p in event.options],
        form_kwargs={"event": event},
    )
    saved, stale = [each.model_dump() for each in event.options], False
    if rows.is_valid():
        try:
            named = [Price(**row.cleaned_data) for row in rows if row.cleaned_data.get("name")]
            new = [each.model_dump() for each in named]
            check_revision(visit.request.POST, saved, new, gettext("the prices"))
            answer = change_settings(visit.caller, event.address, Settings(prices=named))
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


def _as_typed(event: Tournament, price: Price) -> dict[str, Any]:
    amounts = {name: getattr(price, name) for name in PARTS}
    return dict(price) | {
        name: money.for_editing(minor, event.currency, event.locale) if minor else ""
        for name, minor in amounts.items()
    }
