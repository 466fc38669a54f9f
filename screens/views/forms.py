from typing import Any

from django import forms
from django.db.models.functions import Coalesce
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from screens.bodies import MOST_TABLES, SHOWS
from tournaments.models import Flight, Tournament
from tournaments.views.edits import EditForm

MOST_OFFERED = 60
Choices = dict[str, str]


class OrdersForm(EditForm):
    tournament = forms.CharField(label=_("Tournament"), required=False, max_length=100)
    show = forms.ChoiceField(label=_("Shows"), required=False, choices=SHOWS)
    table = forms.IntegerField(
        label=_("Table"),
        required=False,
        min_value=1,
        max_value=MOST_TABLES,
        help_text=_("Empty for the first that is scored or dealt."),
    )
    name = forms.CharField(
        label=_("Name"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": _("Such as “Over the bar”"), "autocomplete": "off"}),
    )

    def __init__(self, *args: Any, tournaments: Choices, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = tournaments or {"": str(_("None is open"))}
        self.fields["tournament"].widget = forms.Select(choices=offered.items())


class PairingForm(OrdersForm):
    code = forms.CharField(
        label=_("Code on the TV"),
        max_length=40,
        widget=forms.TextInput(
            {
                "class": "tv-code",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )


def open_to(actor: Actor) -> Choices:
    """The flights that a TV may be wanted for: those under way, and then the soonest."""
    ahead = Flight.objects.filter(
        void=False, ended_at=None, tournament__finished_at=None, tournament__archived=False
    ).select_related("tournament")
    if actor.scope:
        ahead = ahead.filter(tournament__slug=actor.event)
    started = ahead.filter(clock_started=True).order_by("-tournament", "day", "letter")
    at = Coalesce("starts_at", "tournament__starts_at").asc(nulls_first=True)
    waiting = ahead.filter(clock_started=False).order_by(at, "-tournament", "day", "letter")
    flights = [*started[: MOST_OFFERED // 2], *waiting[: MOST_OFFERED // 2]]
    events = (flight.tournament.in_flight(flight.pk) for flight in flights)
    return {each.address: label_of(each) for each in events if actor.works_at(each.address)}


def label_of(event: Tournament) -> str:
    """With its date, since a series' nights share a name."""
    if event.scheduled_at is None:
        return event.title
    return f"{event.title} · {date_format(event.scheduled_at.astimezone(event.zone), 'D j M')}"
