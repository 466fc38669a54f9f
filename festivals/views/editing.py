"""The director's pages: a new festival, its settings and events, and importing its schedule."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from engine.translation import ngettext
from festivals import changes, overview
from festivals.imports import ScheduleChoices, ScheduleImport
from festivals.overview import Overview
from festivals.schedule_file import SCHEDULE
from festivals.views.public import show
from leagues.changes import run_once
from leagues.permissions import Viewer
from leagues.rules.scoring import PRESETS
from leagues.views import inputs
from leagues.views.forms import ScoringForm
from leagues.views.pages import Done, attempt
from tournaments.models import Tournament
from tournaments.web.imports import Importing


class NewFestivalForm(BodyForm[changes.NewFestival]):
    schema = changes.NewFestival
    name = forms.CharField(label=_("Festival’s name"), max_length=100)


class FestivalForm(EditForm, BodyForm[changes.FestivalChange]):
    schema = changes.FestivalChange
    name = NewFestivalForm.base_fields["name"]
    description = forms.CharField(
        label=_("Description"), required=False, max_length=4000, widget=forms.Textarea({"rows": 3})
    )
    formula = ScoringForm.base_fields["formula"]
    best = inputs.whole_number(_("Events that count"), _("Each player’s best. Empty for all."))


@signed_in
def every_festival(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    form = NewFestivalForm(request.POST or None)

    def create() -> Done:
        festival = changes.create(form.body)
        return reverse("festival-settings", args=[festival.slug]), str(_("Now add its events."))

    context = {"form": form, "festivals": overview.visible_to(Viewer(actor))}
    status = 422 if form.is_bound else 200
    return attempt(request, actor, create, form) or render(
        request, "festivals/festivals.html", context, status=status
    )


@signed_in
def settings(request: HttpRequest, actor: Actor, slug: str) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    viewer, action = Viewer(actor), request.POST.get("do")
    festival = overview.find(viewer, slug)
    saved = festival.scoring | {"name": festival.name, "description": festival.description}
    form = FestivalForm(request.POST if action == "save" else None, initial=saved)

    def work() -> Done:
        locked, event = overview.find(viewer, slug, locked=True), request.POST.get("event", "")
        if action == "delete":
            locked.delete()
            return reverse("festivals"), str(_("The festival was deleted. Its events stay."))
        if action == "add":
            message = _("{event} is in the festival.").format(
                event=changes.add_event(locked, event).name
            )
        elif action == "remove":
            message = _("{event} was taken out.").format(
                event=changes.remove_event(locked, event).name
            )
        else:
            changes.change(locked, form.body)
            message = str(_("Saved."))
        return request.path, message

    is_sent = action in ("save", "add", "remove", "delete")
    if is_sent and (done := attempt(request, actor, work, form if form.is_bound else None)):
        return done
    return show(
        request,
        Overview(festival, viewer),
        "settings",
        422 if request.method == "POST" else 200,
        form=form,
        presets=PRESETS.values(),
        events=festival.tournaments.order_by("starts_at", "id"),
        others=Tournament.objects.filter(festival=None).order_by("-id")[: inputs.MOST_OFFERED],
    )


@signed_in
def import_schedule(request: HttpRequest, actor: Actor, slug: str) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    viewer = Viewer(actor)
    festival = overview.find(viewer, slug)
    if request.method != "POST":
        one_day = Tournament.objects.exclude(flights__day=2).order_by("-id")
        return show(
            request,
            Overview(festival, viewer),
            "import",
            base="festivals/base.html",
            templates=one_day[: inputs.MOST_OFFERED],
        )
    importing = Importing(request, SCHEDULE)
    try:
        chosen: dict[str, Any] = {n: request.POST.get(n, "") for n in ("template", "date_order")}
        choices, grid = ScheduleChoices(**chosen), importing.open()
        if importing.is_confirmed:
            return importing.done(_save(importing, actor, ScheduleImport(festival, grid, choices)))
        schedule = ScheduleImport(festival, grid, choices)
        context = {"importing": importing, "drafts": schedule.drafts, "new": len(schedule.new)}
    except failures.EXPECTED as failure:
        return importing.refusal(failure)
    return render(
        request, "festivals/preview.html", context | {"warnings": grid.warnings.as_list()}
    )


def _save(importing: Importing, actor: Actor, schedule: ScheduleImport) -> HttpResponse:
    def save() -> dict[str, Any]:
        overview.find(Viewer(actor), schedule.festival.slug, locked=True)
        return {"created": len(schedule.save(actor))}

    count = run_once(importing.caller(actor), save)["created"]
    message = ngettext("One event was created.", "{count} events were created.", count)
    messages.success(importing.request, message.format(count=count))
    return redirect(schedule.festival)
