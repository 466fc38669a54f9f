"""The report page, with its charts."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from babel import numbers
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import dates, money
from common.forms.body_form import BodyForm
from tournaments.models import Festival
from tournaments.reports import downloads, report
from tournaments.reports.report import EventLine, Scope, Total
from tournaments.web import charts

USUAL_SPAN = timedelta(days=30)
MOST_BARS = 60
MOST_LISTED = 100
# A column is left out if it is zero for every event.
COLUMNS = (
    *("entries", "re_entries", "prize_pool_minor", "fees_minor", "staff_minor", "overlay_minor"),
    *("unpaid_minor", "over_or_short_minor"),
)
ALWAYS_SHOWN = ("entries", "players", "prize_pool_minor", "fees_minor", "unpaid_minor")


def _day_field(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget)


class ScopeForm(BodyForm[Scope]):
    schema = Scope
    since = _day_field(pgettext_lazy("a date", "From"))
    until = _day_field(pgettext_lazy("a date", "To"))
    festival = forms.ChoiceField(
        label=_("Festival"),
        required=False,
        choices=lambda: [("", _("Every event")), *Festival.objects.values_list("slug", "name")],
    )


@dataclass
class InOneCurrency:
    """One part of the page. The `money` and `number` filters take it in place of a tournament."""

    total: Total
    lines: list[EventLine]

    @property
    def locale(self) -> str:
        return self.total.locale

    def money(self, minor: int) -> str:
        return money.show(minor, self.total.currency, self.locale)

    def _shown(self, line: EventLine | Total, name: str) -> str:
        value = getattr(line, name)
        return (
            self.money(value)
            if name.endswith("_minor")
            else numbers.format_decimal(value, locale=self.locale)
        )

    @property
    def figures(self) -> list[tuple[Any, str]]:
        return [
            (label, self._shown(self.total, name))
            for name, label in downloads.LABELS.items()
            if getattr(self.total, name) or name in ALWAYS_SHOWN
        ]

    @property
    def _columns(self) -> list[str]:
        return [name for name in COLUMNS if any(getattr(line, name) for line in self.lines)]

    @property
    def headings(self) -> list[Any]:
        return [downloads.LABELS[name] for name in self._columns]

    @property
    def rows(self) -> list[tuple[EventLine, list[str]]]:
        """The latest first."""
        columns, latest = self._columns, self.lines[: -MOST_LISTED - 1 : -1]
        return [(line, [self._shown(line, name) for name in columns]) for line in latest]

    @property
    def bar_charts(self) -> dict[str, charts.Chart | None]:
        """A bar for each event, or with many of them, for each month."""
        by_month = len(self.lines) > MOST_BARS
        ends = [
            dates.show(self.lines[n].date, "month and year" if by_month else "day") for n in (0, -1)
        ]
        drawn = {}
        for name in ("entries", "fees_minor" if self.total.fees_minor else "prize_pool_minor"):
            sums: Counter[object] = Counter()
            for line in self.lines:
                sums[line.date.replace(day=1) if by_month else line.slug] += getattr(line, name)
            title = _("{what}, by month") if by_month else _("{what}, by event")
            drawn[title.format(what=downloads.LABELS[name])] = charts.bars([*sums.values()], *ends)
        return drawn


@require_safe
@signed_in
def summary(request: HttpRequest, actor: Actor, name: str = "") -> HttpResponse:
    actor.require(Role.DIRECTOR)
    form = ScopeForm(request.GET or {"since": timezone.localdate() - USUAL_SPAN})
    parts = []
    if form.is_valid():
        made = report.make(form.body)
        if name:
            return downloads.download(made, name)
        parts = [
            InOneCurrency(total, [line for line in made.events if line.currency == total.currency])
            for total in made.totals
        ]
    context = {"form": form, "parts": parts}
    status = 422 if form.errors else 200
    return render(request, "tournaments/reports/report.html", context, status=status)
