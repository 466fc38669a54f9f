"""The director's pages for looks: the list, the editor and its preview."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.iframes import allow_in_iframe
from common.page_requests import caller_of_form
from tournaments.branding import editing, pictures, uploads
from tournaments.branding.forms import LookForm, suggested_chips
from tournaments.branding.views.background_edits import CUES, run_once
from tournaments.clock import activity
from tournaments.models import Look, Tournament
from tournaments.rules import legend

MODES = {
    "running": _("Clock"),
    "last-minute": _("Last minute"),
    "break": _("Break"),
    "paused": _("Paused"),
    "hand-for-hand": _("Hand-for-hand"),
}

COLOURS = {
    "white": _("White"),
    "red": _("Red"),
    "green": _("Green"),
    "black": _("Black"),
    "purple": _("Purple"),
    "yellow": _("Yellow"),
    "orange": _("Orange"),
    "blue": _("Blue"),
    "pink": _("Pink"),
    "grey": _("Grey"),
    "brown": _("Brown"),
    "light blue": _("Light blue"),
}


@signed_in
def list_looks(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    name, fault, status = request.POST.get("name", ""), "", 200
    if request.method == "POST":
        try:
            caller = caller_of_form(request, actor)
            return redirect("look", caller.once(lambda: {"id": editing.create(name=name).pk})["id"])
        except failures.EXPECTED as failure:
            fault, status = failures.sentence_for(failure), failures.status_of(failure)
    context = {"looks": Look.objects.all(), "name": name, "fault": fault}
    return render(request, "tournaments/branding/list.html", context, status=status)


@signed_in
def edit_look(request: HttpRequest, actor: Actor, look_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    look, caller = editing.find(look_id), caller_of_form(request, actor)
    form = LookForm(look.details, None if "delete" in request.POST else request.POST or None)
    with failures.as_toast(request):
        if "delete" in request.POST:
            run_once(caller, partial(editing.delete, look_id))
            messages.success(request, _("Deleted “{name}”.").format(name=look.name))
            return redirect("looks")
        if form.is_valid():
            run_once(caller, partial(editing.change, look_id, **dict(form.body)))
            messages.success(request, _("Saved. Open displays change by themselves."))
            return redirect(look)
    running, waiting, _abandoned = activity.unfinished(
        Tournament.objects.filter(archived=False), timezone.now()
    )
    context = {
        "look": look,
        "form": form,
        "named": {COLOURS[name]: colour for name, colour in legend.NAMED.items()},
        "suggested": suggested_chips(),
        "cues": [(cue, label, look.sounds.get(cue, "")) for cue, label in CUES.items()],
        "modes": MODES,
        "tournaments": list(dict.fromkeys(flight.tournament for flight in [*running, *waiting])),
        "picture_mb": uploads.PICTURE_MB,
        "sound_mb": uploads.SOUND_MB,
        "megapixels": pictures.MOST_MEGAPIXELS,
    }
    status = 422 if request.method == "POST" else 200
    return render(request, "tournaments/branding/edit.html", context, status=status)


@allow_in_iframe
@require_safe
@signed_in
def preview(request: HttpRequest, actor: Actor, look_id: int) -> HttpResponse:
    """The display with made-up figures, and whatever the editing page has yet to save."""
    actor.require(Role.DIRECTOR)
    look = editing.find(look_id)
    if details := LookForm(look.details, request.GET).previewed():
        for name, value in details.model_dump(exclude={"name"}).items():
            setattr(look, name, value)
    mode = request.GET.get("mode", "")
    context = {
        "look": look,
        "mode": mode if mode in MODES else "running",
        "flag": "" if mode == "running" else MODES.get(mode, ""),
        "legend": [legend.Shown(**dict(chip), going=False) for chip in look.case],
    }
    return render(request, "tournaments/branding/preview.html", context)
