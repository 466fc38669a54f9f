"""The form for starting or changing a recurring event."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common import dates
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from schedule.models import Night, Series
from schedule.rules.plan import MOST_BETWEEN, MOST_DAYS_AHEAD, WEEKDAYS, YEARS, Plan
from schedule.rules.recurrence import Repeats
from schedule.words import WEEKS
from tournaments.models import Tournament

MOST_TEMPLATES = 200


def _date_field(label: Any, **options: Any) -> forms.DateField:
    limits = {"type": "date", "min": f"{YEARS[0]}-01-01", "max": f"{YEARS[-1]}-12-31"}
    return forms.DateField(label=label, widget=forms.DateInput(limits, "%Y-%m-%d"), **options)


class SeriesForm(EditForm, BodyForm[Plan]):
    schema = Plan
    affects = {"repeats": ["every", "week", "weekdays"]}

    template = forms.ChoiceField(
        label=_("Template"),
        help_text=_("Each night copies its settings, structure and payout plan."),
    )
    name = forms.CharField(
        label=_("Name"), help_text=_("Empty for the template’s."), max_length=100, required=False
    )
    public = forms.NullBooleanField(
        label=_("Who sees it"),
        required=False,
        widget=forms.Select(
            choices=[
                ("", _("As for the template")),
                ("True", _("Everyone: it is on the calendar")),
                ("False", _("Unlisted: only those with a link")),
            ]
        ),
    )
    repeats = forms.ChoiceField(
        label=_("Repeats"),
        choices=[
            (Repeats.WEEKLY.value, _("Weekly")),
            (Repeats.MONTHLY.value, _("Monthly")),
            (Repeats.DAILY.value, _("Daily")),
        ],
    )
    every = forms.IntegerField(label=_("Every"), min_value=1, max_value=MOST_BETWEEN)
    week = forms.TypedChoiceField(
        label=_("Which in the month"),
        choices=lambda: [(week, capfirst(str(word))) for week, word in WEEKS.items()],
        coerce=int,
    )
    weekdays = forms.MultipleChoiceField(
        label=pgettext_lazy("weekdays", "On"),
        choices=lambda: list(zip(WEEKDAYS, dates.weekdays("abbreviated"), strict=True)),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    start_time = forms.TimeField(
        label=_("Starts at"),
        help_text=_("In the template’s time zone."),
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    first_date = _date_field(_("First date"))
    last_date = _date_field(_("Last date"), help_text=_("Empty for no end."), required=False)
    days_ahead = forms.IntegerField(
        label=_("Opens, days ahead"),
        help_text=_("Then it is in the lobby, and takes entries."),
        min_value=0,
        max_value=MOST_DAYS_AHEAD,
    )

    def __init__(self, plan: Plan, data: Any = None) -> None:
        super().__init__(data, initial=dict(plan))
        chosen = Tournament.objects.filter(slug=plan.template)
        # Leave out the nights that series have made, which would soon fill the list.
        nights = Night.objects.exclude(tournament=None).values("tournament")
        nights = nights.exclude(tournament__in=Series.objects.values("template"))
        others = Tournament.objects.for_a_menu().exclude(pk__in=nights).exclude(slug=plan.template)
        self.templates = [*chosen, *others.order_by("-id")[:MOST_TEMPLATES]]
        self.fields["template"].choices = [  # type: ignore[attr-defined]
            (tournament.slug, f"{tournament.name} ({dates.show(tournament.created_at, 'day')})")
            for tournament in self.templates
        ]
