"""The league pages' forms. Each one makes the body that the API takes for the same change."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from common import dates, typed
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from common.forms.fields import MoneyField, set_currency
from leagues import bodies, imports
from leagues.models import ImportedResult, Season
from leagues.rules import formula
from leagues.rules.scoring import SAMPLE_BUY_IN
from leagues.views import inputs
from leagues.views.inputs import MOST_OFFERED
from leagues.wording import TIE_BREAKS
from tournaments.models import Tournament
from tournaments.setup.forms.terms import TermsForm

TIE_BREAK_FIELDS = ("first_tie_break", "second_tie_break", "third_tie_break", "fourth_tie_break")


class LeagueForm(EditForm, BodyForm[bodies.LeagueChange]):
    schema = bodies.LeagueChange
    name = forms.CharField(label=_("League’s name"), max_length=100)
    public = forms.ChoiceField(
        label=_("Who sees the standings"),
        choices=[("True", _("Everyone")), ("False", _("Staff only"))],
    )
    indexable = forms.TypedChoiceField(
        label=TermsForm.base_fields["indexable"].label,
        choices=TermsForm.base_fields["indexable"].widget.choices,
        required=False,
        empty_value="False",
    )
    currency = forms.CharField(label=_("Currency of imported amounts"))
    locale = forms.CharField(label=_("Numbers look like"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("currency", "locale"):
            offered = list(TermsForm.base_fields[name].widget.choices)
            # The API allows values that the short list leaves out, and saving must keep them.
            current = [] if self.initial[name] in dict(offered) else [(self.initial[name],) * 2]
            self.fields[name].widget = forms.Select(choices=current + offered)


class NewLeagueForm(BodyForm[bodies.NewLeague]):
    schema = bodies.NewLeague
    name = LeagueForm.base_fields["name"]
    season = forms.CharField(label=_("First season"), max_length=100, initial=_("Season 1"))
    public = LeagueForm.base_fields["public"]

    def body_values(self) -> dict[str, Any]:
        return super().body_values() | {"season": {"name": self.cleaned_data["season"]}}


class SeasonForm(EditForm, BodyForm[bodies.SeasonChange]):
    schema = bodies.SeasonChange
    name = forms.CharField(label=_("Season’s name"), max_length=100)
    finished = forms.BooleanField(
        label=_("It has finished"),
        help_text=_("Its standings are then called final. Corrections still count."),
        required=False,
    )


class NextSeasonForm(BodyForm[bodies.NextSeason]):
    schema = bodies.NextSeason
    name = forms.CharField(label=_("Next season’s name"), max_length=100)
    finish_last = forms.BooleanField(
        label=_("Mark the last one as finished"), initial=True, required=False
    )


class ScoringForm(EditForm, BodyForm[bodies.SeasonChange]):
    schema = bodies.SeasonChange
    affects = dict.fromkeys(TIE_BREAK_FIELDS, TIE_BREAK_FIELDS)  # they are one order
    formula = forms.CharField(
        label=_("Formula"),
        max_length=formula.LONGEST,
        widget=forms.Textarea(
            {"rows": 4, "spellcheck": "false", "autocapitalize": "off", "class": "formula"}
        ),
    )
    best = inputs.whole_number(_("Results that count"), _("Each player’s best. Empty for all."))
    tied_places = forms.ChoiceField(
        label=_("A tie for a place"),
        choices=[("share", _("Shares the points")), ("best", _("Each gets them all"))],
    )
    night_bonus = inputs.decimal(_("For each night played"))
    knockout_bonus = inputs.decimal(_("For each knockout"))
    win_bonus = inputs.decimal(_("For each win"))
    regular_bonus = inputs.decimal(_("For being a regular"))
    regular_nights = inputs.whole_number(_("Nights that make a regular"))

    def __init__(self, season: Season, data: Any = None) -> None:
        rules = {name: value or None for name, value in season.scoring}
        chosen = dict(zip(TIE_BREAK_FIELDS, season.scoring.tie_breaks, strict=False))
        super().__init__(data, initial=rules | chosen)
        offered = [
            ("", _("Nothing")),
            *((tie_break, capfirst(words)) for tie_break, words in TIE_BREAKS.items()),
        ]
        labels = (_("First"), _("Second"), _("Third"), _("Fourth"))
        for name, label in zip(TIE_BREAK_FIELDS, labels, strict=True):
            self.fields[name] = forms.ChoiceField(label=label, choices=offered, required=False)

    def body_values(self) -> dict[str, Any]:
        values = super().body_values()
        values["tie_breaks"] = [
            tie_break for name in TIE_BREAK_FIELDS if (tie_break := values.pop(name))
        ]
        defaults = {name: self.schema.model_fields[name].default for name in values}
        return defaults | {name: value for name, value in values.items() if value is not None}


class TrialForm(forms.Form):
    """The imaginary night for which the scoring page previews points. It is never saved."""

    prefix = "trial"
    entries = forms.IntegerField(
        label=_("Entries"), initial=60, min_value=1, max_value=100_000, required=False
    )
    buy_in = forms.DecimalField(
        label=_("Buy-in"), initial=SAMPLE_BUY_IN, min_value=0, max_digits=12, required=False
    )
    knockouts = forms.IntegerField(
        label=_("Knockouts"), initial=0, min_value=0, max_value=100_000, required=False
    )

    def value_or_default(self, name: str) -> Any:
        self.is_valid()
        value = self.cleaned_data.get(name) if self.is_bound else None
        return self.fields[name].initial if value is None else value


class AddNightForm(BodyForm[bodies.NewNight]):
    schema = bodies.NewNight
    tournament = forms.CharField(label=_("Tournament"))
    weight = inputs.weight()

    def __init__(self, season: Season, data: Any = None) -> None:
        super().__init__(data, prefix="add")
        others = (
            Tournament.objects.for_a_menu().exclude(league_nights__season=season).order_by("-id")
        )
        self.offered = [
            (tournament.slug, _tournament_label(tournament)) for tournament in others[:MOST_OFFERED]
        ]
        self.fields["tournament"].widget = forms.Select(choices=self.offered)


class JoinSeasonForm(BodyForm[bodies.NewNight]):
    schema = bodies.NewNight

    def __init__(self, tournament: Tournament, seasons: Iterable[Season], data: Any = None) -> None:
        super().__init__(data)
        self.tournament = tournament
        self.fields["season"] = inputs.id_choice(
            _("Season"), [(season.pk, season.title) for season in seasons]
        )
        self.fields["weight"] = inputs.weight()

    def body_values(self) -> dict[str, Any]:
        return {"tournament": self.tournament.slug, "weight": self.cleaned_data["weight"]}


class NextNightForm(BodyForm[bodies.NextNight]):
    schema = bodies.NextNight
    name = forms.CharField(label=_("Name"), max_length=100)
    starts_at = forms.CharField(
        label=_("Starts"), required=False, widget=forms.TextInput({"type": "datetime-local"})
    )
    weight = inputs.weight()

    def __init__(self, name: str, start: datetime | None, zone: ZoneInfo, data: Any) -> None:
        initial = {"name": name, "starts_at": start and f"{start:%Y-%m-%dT%H:%M}"}
        super().__init__(data, prefix="next", initial=initial)
        self.zone = zone

    def body_values(self) -> dict[str, Any]:
        values = super().body_values()
        with self.showing_failures("starts_at"):
            text = values["starts_at"]
            values["starts_at"] = typed.local_time(text, self.zone) if text else None
        return values


class NightForm(EditForm, BodyForm[bodies.NightChange]):
    schema = bodies.NightChange
    weight = inputs.weight()

    def add_imported_fields(self, currency: str, locale: str) -> None:
        """An imported night has no tournament, so its own details are edited here too."""
        self.fields = {
            "name": forms.CharField(label=_("Name"), max_length=100, required=False),
            "date": inputs.date(),
            "entries": inputs.whole_number(
                _("Entries"), _("Empty for as many as the results show.")
            ),
            "buy_in_minor": MoneyField(f"{_('Buy-in')} ({currency})"),
        } | self.fields
        set_currency(self, currency, locale)


class ResultForm(EditForm, BodyForm[bodies.ResultChange]):
    schema = bodies.ResultChange

    def __init__(self, season: Season, result: ImportedResult, data: Any = None) -> None:
        blank_if_zero = {
            name: getattr(result, name) or None for name in ("knockouts", "adjustment")
        }
        super().__init__(data, initial=vars(result) | blank_if_zero)
        self.fields = {
            "player_id": inputs.player(season),
            "place": inputs.whole_number(_("Place")),
            "points": inputs.decimal(_("Points"), _("Empty to go by the formula.")),
            "adjustment": inputs.decimal(_("Adjustment"), _("Points to add, or to take away.")),
            "knockouts": inputs.decimal(_("Knockouts")),
            "paid_minor": MoneyField(f"{_('Paid')} ({result.night.currency})"),
            "won_minor": MoneyField(f"{_('Winnings')} ({result.night.currency})"),
        }
        set_currency(self, result.night.currency, season.league.locale)

    def body_values(self) -> dict[str, Any]:
        values = super().body_values()
        if not values["paid_minor"] and self.initial["paid_minor"] != 0:
            values["paid_minor"] = None  # an empty box says nothing of the cost
        return values | {name: self.cleaned_data[name] or 0 for name in ("knockouts", "adjustment")}


class BonusForm(EditForm, BodyForm[bodies.BonusChange]):
    schema = bodies.BonusChange
    points = inputs.decimal(_("Points"), _("With a minus sign for a penalty."), required=True)
    reason = forms.CharField(
        label=_("Reason"), help_text=_("It is shown with the standings."), max_length=300
    )

    def __init__(self, season: Season, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields = {"player_id": inputs.player(season)} | self.fields


class ImportForm(BodyForm[imports.Options]):
    schema = imports.Options
    figures = forms.ChoiceField(
        label=_("The figures are"),
        choices=[("", _("As headed")), ("places", _("Places")), ("points", _("Points"))],
        required=False,
    )
    dates = forms.ChoiceField(
        label=_("Dates are written"),
        choices=[
            ("", _("As they show")),
            ("day_first", _("Day first")),
            ("month_first", _("Month first")),
        ],
        required=False,
    )
    name = forms.CharField(label=_("Night’s name"), max_length=100, required=False)
    date = inputs.date()


def _tournament_label(tournament: Tournament) -> str:
    day = (tournament.starts_at or tournament.created_at).astimezone(tournament.zone)
    label = f"{tournament.name} · {dates.show(day)}"
    return label if tournament.public else f"{label} · {_('unlisted')}"
