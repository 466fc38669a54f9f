from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from screens.bodies import MOST_TABLES, SHOWS, Orders, Pairing
from tournaments.clock import activity
from tournaments.models import Tournament

MOST_ABANDONED = 30  # any other is given a TV from its own Share page
Choices = dict[str, str]


class OrdersForm(EditForm, BodyForm[Orders]):
    schema = Orders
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

    def body_values(self) -> dict[str, Any]:
        """Only the fields that were sent, since other pages post forms with just a few of them."""
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        return sent | {"show": sent.get("show") or None}


class PairingForm(OrdersForm):
    schema = Pairing
    body: Pairing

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
    """The flights that a TV may be wanted for: all under way, and then all to come."""
    listed = Tournament.objects.filter(archived=False)
    listed = listed.filter(slug=actor.event) if actor.scope else listed
    running, waiting, abandoned = activity.unfinished(listed, timezone.now())
    flights = [*running, *waiting, *abandoned[:MOST_ABANDONED]]
    events = (flight.tournament.in_flight(flight.pk) for flight in flights)
    return {each.address: label_of(each) for each in events if actor.works_at(each.address)}


def label_of(event: Tournament) -> str:
    """With its date, since a series' nights share a name."""
    if event.scheduled_at is None:
        return event.title
    return f"{event.title} · {date_format(event.scheduled_at.astimezone(event.zone), 'D j M')}"
