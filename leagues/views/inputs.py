"""The fields that several of the league pages' forms use."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from leagues.models import ImportedResult, Season
from tournaments.models import Entry, Player

MOST_OFFERED = 500


class DecimalInput(forms.NumberInput):
    """Shows 2.50 as 2.5."""

    def format_value(self, value: Any) -> str | None:
        return (
            f"{value.normalize():f}" if isinstance(value, Decimal) else super().format_value(value)
        )


def decimal(label: Any, help_text: Any = "", required: bool = False) -> forms.DecimalField:
    return forms.DecimalField(
        label=label,
        help_text=help_text,
        required=required,
        max_digits=12,
        decimal_places=2,
        widget=DecimalInput,
    )


def whole_number(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=1)


def weight() -> forms.DecimalField:
    field = decimal(_("Weight"), _("2 for double points."), required=True)
    field.initial = 1
    return field


def date() -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=_("Date"), required=False, widget=widget)


def id_choice(label: Any, choices: Iterable[Any]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, choices=[("", _("Choose…")), *choices])


def player(season: Season) -> forms.TypedChoiceField:
    """A choice of the season's players, followed by the newest of the other players."""
    entered = Entry.objects.valid().filter(tournament__league_nights__season=season)
    imported = ImportedResult.objects.filter(night__season=season)
    in_season = Q()
    for rows in (entered, imported, season.bonuses.all()):
        in_season |= Q(pk__in=rows.exclude(player=None).values("player"))
    groups = [
        (_("In this season"), Player.objects.filter(in_season)),
        (_("Others"), Player.objects.exclude(in_season).order_by("-id")[:MOST_OFFERED]),
    ]
    return id_choice(
        _("Player"),
        [
            (
                title,
                [
                    (person.pk, person.label)
                    for person in sorted(players, key=lambda person: person.search_key)
                ],
            )
            for title, players in groups
            if players
        ],
    )
