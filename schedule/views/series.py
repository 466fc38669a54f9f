"""The director's recurring events."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from pydantic import TypeAdapter

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.page_requests import caller_of_form
from common.transactions import reading
from engine.refusal import Invalid
from engine.translation import gettext as _
from schedule import listings, nights, planning
from schedule.listings import Status
from schedule.models import Series
from schedule.rules.plan import WEEKDAYS, Day, Plan
from schedule.views.series_form import SeriesForm
from schedule.words import pattern_in_words
from tournaments.state.lookups import find

MOST_DATES = 366
DAY = TypeAdapter(Day)
DATE_ACTIONS: dict[str, Callable[[Actor, int, date], str]] = {
    "skip": nights.skip,
    "restore": nights.restore,
    "open": nights.open_early,
}
SERIES_ACTIONS = {
    "stop": planning.stop,
    "resume": planning.resume,
    "separate-template": planning.separate_template,
}


@signed_in
def every_series(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    with reading():
        all_series = Series.objects.select_related("template").order_by("stopped", "name", "id")
        rows = [
            (series, pattern_in_words(series.plan.recurrence), _next_date(series))
            for series in all_series
        ]
        return render(request, "schedule/every_series.html", {"rows": rows})


@signed_in
def dates(request: HttpRequest, actor: Actor, series_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    if request.method == "POST":
        with failures.as_toast(request):
            answer = caller_of_form(request, actor).once(
                lambda: {"message": _run_action(request, actor, series_id)}
            )
            messages.success(request, answer["message"])
        return redirect(request.get_full_path())
    with reading():
        series = nights.find(series_id)
        coming = listings.coming(series, timezone.now(), MOST_DATES)
        context = {
            "series": series,
            "pattern": pattern_in_words(series.plan.recurrence),
            "page": Paginator(coming, 12).get_page(request.GET.get("page")),
        }
        with timezone.override(series.template.zone):
            return render(request, "schedule/series.html", context)


@signed_in
def edit(request: HttpRequest, actor: Actor, series_id: int | None = None) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    series = None if series_id is None else nights.find(series_id)
    form = SeriesForm(series.plan if series else _suggested_plan(request), request.POST or None)

    def save() -> dict[str, Any]:
        outcome = (
            planning.change(actor, series.pk, dict(form.body))
            if series
            else planning.start(actor, form.body)
        )
        return {"id": outcome.series.pk, "message": outcome.message}

    if form.is_valid():
        with form.showing_failures():
            answer = caller_of_form(request, actor).once(save)
            messages.success(request, answer["message"])
            return redirect("series", answer["id"])
    context = {"form": form, "series": series}
    return render(request, "schedule/edit.html", context, status=422 if form.errors else 200)


def _next_date(series: Series) -> date | None:
    coming = listings.coming(series, timezone.now(), 60)
    return next(
        (night.date for night in coming if night.status in (Status.OPEN, Status.PLANNED)), None
    )


def _run_action(request: HttpRequest, actor: Actor, series_id: int) -> str:
    """The button that was pressed has the action as its name, and any date as its value."""
    for name in DATE_ACTIONS.keys() & request.POST.keys():
        return DATE_ACTIONS[name](actor, series_id, DAY.validate_python(request.POST[name]))
    for name in SERIES_ACTIONS.keys() & request.POST.keys():
        return SERIES_ACTIONS[name](actor, series_id).message
    raise Invalid(_("Nothing was asked for. Reload the page and try again."))


def _suggested_plan(request: HttpRequest) -> Plan:
    """What a new series' form starts with. `?template=` repeats that tournament weekly."""
    plan = Plan(first_date=timezone.now().astimezone(listings.room_zone()).date())
    if slug := request.GET.get("template"):
        template = find(slug)
        plan.template = template.slug
        if template.starts_at:
            start = template.starts_at.astimezone(template.zone)
            plan.weekdays, plan.start_time = [WEEKDAYS[start.weekday()]], start.time()
            plan.first_date = max(start.date(), plan.first_date or date.min)
    return plan
