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
from tournaments.flights.commands.planning import (
    FlightChanges,
    change_flight,
    ends_alike,
    other_open_flights,
)
from tournaments.models import Flight, Phase, Tournament
from tournaments.state.snapshots import flight_state
from tournaments.web.visits import StaffVisit, staff_page

SECOND_BAG_CHOICES = [("best", _("The larger one plays")), ("sum", _("They are added together"))]


def _percent_field(label: Any, help_text: Any) -> forms.DecimalField:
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
    level_minutes = forms.IntegerField(
        label=_("Minutes a level"),
        help_text=_("Empty to follow the structure. Give fewer for a turbo flight."),
        min_value=1,
        max_value=24 * 60,
        required=False,
    )
    next_letter = choice(_("Its bags go to"), [])
    last_level = forms.IntegerField(
        label=_("Ends after level"),
        help_text=_("Empty to follow the structure’s end of day."),
        min_value=1,
        required=False,
    )
    plays_down_to = _percent_field(_("Or when this % is left"), _("Of its own entries."))
    end_alike = forms.BooleanField(required=False)
    paid_percent = _percent_field(_("% in the money"), _("Gives it a bubble of its own."))
    min_cash_minor = MoneyField(_("Minimum cash"), "0")
    second_bag = choice(_("If a player has two bags"), SECOND_BAG_CHOICES)
    second_bag_minor = MoneyField(_("Paid for a bag given up"), "0")
    late_entries = forms.BooleanField(label=_("Takes late entries"), required=False)
    repeat_players = forms.BooleanField(
        label=_("Players from other flights may buy in"), required=False
    )

    def __init__(self, data: Any, tournament: Tournament, flight: Flight) -> None:
        initial = dict(flight.terms)
        for name in ("plays_down_to", "paid_percent"):
            initial[name] = initial[name] and f"{initial[name].normalize():f}"
        super().__init__(data, initial=initial)
        set_currency(self, tournament.currency, tournament.locale)
        self.fields["name"].widget.attrs["placeholder"] = flight.label
        others = other_open_flights(flight)
        names = ", ".join(other.label for other in others)
        self.fields["end_alike"].label = _("End {flights} in the same way").format(flights=names)
        # Start unticked if the flights end differently, so that renaming one does not align them.
        self.initial["end_alike"] = all(ends_alike(flight, other) for other in others)
        has_several_starts = len(tournament.flights_of(1)) > 1
        following = tournament.flights_of(flight.day + 1)
        self.fields["next_letter"].choices = [(day.letter, day.label) for day in following]  # type: ignore[attr-defined]
        self.initial["next_letter"] = flight.next_day and flight.next_day.letter
        # Each group of fields is shown only if it applies to this flight.
        applies = {
            ("last_level", "plays_down_to"): flight.next_day,
            ("end_alike",): others,
            ("next_letter",): len(following) > 1,
            ("paid_percent", "min_cash_minor"): flight.day == 1
            and (has_several_starts or flight.paid_percent),
            ("second_bag", "second_bag_minor"): flight.day == 2 and len(flight.feeders) > 1,
            ("late_entries",): flight.day > 1,
            ("repeat_players",): flight.day > 1 or has_several_starts,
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
    tournament = visit.tournament
    # Stay on the first flight's address, since this page can remove any other flight.
    if not tournament.flight.is_first:
        return redirect("flights", tournament.slug)
    rows = [
        {
            "flight": flight,
            "state": flight_state(visit.standings, flight),
            "needed": flight.is_needed
            or (flight.day > 1 and flight.next_day and len(tournament.flights_of(flight.day)) == 1),
            "is_one_of_several": len(tournament.flights_of(flight.day)) > 1,
        }
        for flight in tournament.all_flights
    ]
    return visit.show(
        "flights/plan",
        rows=rows,
        warnings=_warnings(tournament),
        next_day=tournament.all_flights[-1].day + 1,
        starting=tournament.flights_of(1),
        merged=any(flight.opened_at for flight in tournament.all_flights),
        tab="flights" if tournament.has_flights else "settings",
    )


@staff_page(Role.DIRECTOR)
def flight(visit: StaffVisit) -> HttpResponse:
    tournament = visit.tournament
    form = FlightForm(visit.request.POST or None, tournament, tournament.flight)
    if form.is_valid():
        if not form.changes_anything:
            return redirect("flights", tournament.slug)
        with form.showing_failures():
            return visit.done(change_flight(visit.caller, tournament.address, form.body), "flights")
    status = 422 if form.is_bound else 200
    return visit.show("flights/terms", status=status, form=form, tab="flights")


def _warnings(tournament: Tournament) -> list[str]:
    warnings, starting = [], tournament.flights_of(1)
    planned = [flight for flight in starting if flight.ends_after or flight.plays_down_to]
    for flight in starting:
        if planned and flight not in planned and flight.phase is Phase.OPEN:
            message = _("{flight} has no end, though {other} has. Its clock will run on.")
            warnings.append(message.format(flight=flight.label, other=planned[0].label))
        later = flight.next_day
        if (
            later
            and later.starts_at
            and flight.scheduled_at
            and later.starts_at <= flight.scheduled_at
        ):
            message = _("{flight} must be over before {later}, but is not set to start before it.")
            warnings.append(message.format(flight=flight.label, later=later.label))
    return warnings
