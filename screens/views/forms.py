"""The forms that pair a TV and choose what it shows."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common import dates
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from screens.bodies import MOST_TABLES, SHOWS, Pairing, TvSettings
from tournaments.clock import activity
from tournaments.models import Tournament

MOST_ABANDONED = 30  # older ones can still be given a TV from their Share page
Choices = dict[str, str]


class TvForm(EditForm, BodyForm[TvSettings]):
    schema: type[TvSettings] = TvSettings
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


class PairingForm(TvForm):
    schema = Pairing
    body: Pairing

    code = forms.CharField(
        label=_("TV pairing code"),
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


def flight_choices(actor: Actor) -> Choices:
    """The flights that this actor can send a TV to: running, then waiting, then abandoned."""
    listed = Tournament.objects.filter(archived=False)
    listed = listed.filter(slug=actor.tournament_slug) if actor.scope else listed
    running, waiting, abandoned = activity.unfinished(listed, timezone.now())
    flights = [*running, *waiting, *abandoned[:MOST_ABANDONED]]
    tournaments = (flight.tournament.in_flight(flight.pk) for flight in flights)
    return {
        tournament.address: flight_label(tournament)
        for tournament in tournaments
        if actor.works_at(tournament.address)
    }


def flight_label(tournament: Tournament) -> str:
    """The title with its date, since a series' nights all have the same name."""
    if tournament.scheduled_at is None:
        return tournament.title
    start = tournament.scheduled_at.astimezone(tournament.zone)
    return f"{tournament.title} · {dates.show(start, 'weekday and day')}"
