"""Planning the flights and days."""

from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from common.forms.fields import MoneyField, choice, set_currency
from tournaments.flights.commands.planning import FlightChanges, beside, change_flight, ends_alike
from tournaments.models import Flight, Phase, Tournament
from tournaments.state.snapshots import flight_state
from tournaments.web.visits import StaffVisit, staff_page

SECOND_BAG = [("best", _("The larger one plays")), ("sum", _("They are added together"))]


def _percent(label: Any, help_text: Any) -> forms.DecimalField:
    limits = {"min_value": Decimal("0.01"), "max_value": Decimal("99.99"), "decimal_places": 2}
    return forms.DecimalField(label=label, help_text=help_text, required=False, **limits)  # type: ignore[arg-type]


class FlightForm(EditForm, BodyForm[FlightChanges]):
    schema = FlightChanges
    name = forms.CharField(label=_("Name"), max_length=40, required=False)
    starts_at = forms.DateTimeField(
        label=_("Starts"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    last_level = forms.IntegerField(
        label=_("Ends after level"),
        help_text=_("Empty to follow the structure’s end of day."),
        min_value=1,
        required=False,
    )
    plays_down_to = _percent(_("Or when this % is left"), _("Of its own entries."))
    end_alike = forms.BooleanField(required=False)
    paid_percent = _percent(_("% in the money"), _("Gives it a bubble of its own."))
    min_cash_minor = MoneyField(_("Minimum cash"), "0")
    second_bag = choice(_("If a player has two bags"), SECOND_BAG)
    second_bag_minor = MoneyField(_("Paid for a bag given up"), "0")
    late_entries = forms.BooleanField(label=_("Takes late entries"), required=False)
    repeat_players = forms.BooleanField(
        label=_("Players from other flights may buy in"), required=False
    )

    def __init__(self, data: Any, event: Tournament, flight: Flight) -> None:
        initial = dict(flight.terms)
        for name in ("plays_down_to", "paid_percent"):
            initial[name] = initial[name] and f"{initial[name].normalize():f}"
        super().__init__(data, initial=initial)
        set_currency(self, event.currency, event.locale)
        self.fields["name"].widget.attrs["placeholder"] = flight.label
        others = beside(flight)
        names = ", ".join(each.label for each in others)
        self.fields["end_alike"].label = _("End {flights} in the same way").format(flights=names)
        # Unticked where they have been set apart, so that a change of name does not undo that.
        self.initial["end_alike"] = all(ends_alike(flight, each) for each in others)
        several = len(event.flights_of(1)) > 1
        applies = {
            ("last_level", "plays_down_to"): flight.next_day,
            ("end_alike",): others,
            ("paid_percent", "min_cash_minor"): flight.day == 1
            and (several or flight.paid_percent),
            ("second_bag", "second_bag_minor"): flight.day == 2 and several,
            ("late_entries",): flight.day > 1,
            ("repeat_players",): flight.day > 1 or several,
        }
        for name in (name for names, shown in applies.items() if not shown for name in names):
            del self.fields[name]

    def body_values(self) -> dict[str, Any]:
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        return changes | {"end_alike": self.cleaned_data.get("end_alike", False)}

    @property
    def changes_anything(self) -> bool:
        return bool(self.body.given()) or (self.body.end_alike and not self.initial["end_alike"])


@staff_page(Role.DIRECTOR)
def flights(visit: StaffVisit) -> HttpResponse:
    event = visit.tournament
    if not event.flight.is_first:  # the one address that no change here can take away
        return redirect("flights", event.slug)
    rows = [
        {
            "flight": each,
            "state": flight_state(visit.standings, each),
            "needed": each.day > 1 and (each.next_day or each.is_needed),
        }
        for each in event.all_flights
    ]
    return visit.show(
        "flights/plan",
        rows=rows,
        warnings=_warnings(event),
        next_day=event.all_flights[-1].day + 1,
        merged=any(each.opened_at for each in event.all_flights),
        tab="flights" if event.has_flights else "settings",
    )


def _warnings(event: Tournament) -> list[str]:
    found, starting = [], event.flights_of(1)
    planned = [each for each in starting if each.ends_after or each.plays_down_to]
    for each in starting:
        if planned and each not in planned and each.phase is Phase.OPEN:
            said = _("{flight} has no end, though {other} has. Its clock will run on.")
            found.append(said.format(flight=each.label, other=planned[0].label))
        later = each.next_day
        if later and later.starts_at and each.scheduled_at and later.starts_at <= each.scheduled_at:
            said = _("{flight} must be over before {later}, but is not set to start before it.")
            found.append(said.format(flight=each.label, later=later.label))
    return found


@staff_page(Role.DIRECTOR)
def flight(visit: StaffVisit) -> HttpResponse:
    event = visit.tournament
    form = FlightForm(visit.request.POST or None, event, event.flight)
    if form.is_valid():
        if not form.changes_anything:
            return redirect("flights", event.slug)
        with form.showing_failures():
            return visit.done(change_flight(visit.caller, event.address, form.body), "flights")
    status = 422 if form.is_bound else 200
    return visit.show("flights/terms", status=status, form=form, tab="flights")
