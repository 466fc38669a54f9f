"""Setting up a venue's look, and serving its colours and files."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from accounts.views.access import View, signed_in
from common import failures
from common.iframes import may_be_framed
from tournaments.branding import editing, pictures, sounds, uploads
from tournaments.branding.editing import SlideChanges
from tournaments.branding.forms import LookForm, suggested_chips
from tournaments.clock import activity
from tournaments.models import Look, Tournament, Upload
from tournaments.models.looks import LOGO
from tournaments.rules import colours, legend
from tournaments.setup.commands.settings import Settings, change_settings
from tournaments.web.visits import StaffVisit, caller_of_form, staff_page

DAY, YEAR = 24 * 3600, 365 * 24 * 3600
CUES = {
    "level": _("New level"),
    "break": _("Break"),
    "last_minute": _("Last minute"),
    "move": _("Seat move"),
    "announcement": _("Announcement"),
}
MODES = {
    "running": _("Clock"),
    "last-minute": _("Last minute"),
    "break": _("Break"),
    "paused": _("Paused"),
    "hand-for-hand": _("Hand-for-hand"),
}


@dataclass(frozen=True, slots=True)
class Sent:
    caller: Caller
    content: bytes
    asked: dict[str, str]


@signed_in
def looks(request: HttpRequest, actor: Actor) -> HttpResponse:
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
def look(request: HttpRequest, actor: Actor, look_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    found, caller = editing.find(look_id), caller_of_form(request, actor)
    form = LookForm(found.details, None if "delete" in request.POST else request.POST or None)
    try:
        if "delete" in request.POST:
            _once(caller, partial(editing.delete, look_id))
            messages.success(request, _("Deleted “{name}”.").format(name=found.name))
            return redirect("looks")
        if form.is_valid():
            _once(caller, partial(editing.change, look_id, **dict(form.body)))
            messages.success(request, _("Saved. Open displays change by themselves."))
            return redirect(found)
    except failures.EXPECTED as failure:
        messages.error(request, failures.sentence_for(failure))
    running, waiting, _abandoned = activity.unfinished(
        Tournament.objects.filter(archived=False), timezone.now()
    )
    context = {
        "look": found,
        "form": form,
        "named": legend.NAMED,
        "suggested": suggested_chips(),
        "cues": [(cue, label, found.sounds.get(cue, "")) for cue, label in CUES.items()],
        "modes": MODES,
        "tournaments": list(dict.fromkeys(flight.tournament for flight in [*running, *waiting])),
        "picture_mb": uploads.PICTURE_MB,
        "sound_mb": uploads.SOUND_MB,
        "megapixels": pictures.MOST_MEGAPIXELS,
    }
    status = 422 if request.method == "POST" else 200
    return render(request, "tournaments/branding/edit.html", context, status=status)


def at_once(edit: Callable[..., None]) -> View:
    """For what the page sends without leaving itself, so that nothing typed on it is lost."""

    @require_POST
    @signed_in
    @wraps(edit)
    def view(request: HttpRequest, actor: Actor, **route: Any) -> HttpResponse:
        actor.require(Role.DIRECTOR)
        content = uploads.sent_in(request)
        try:
            edit(Sent(Caller.of(request, actor, content), content, request.GET.dict()), **route)
        except failures.EXPECTED as failure:
            said = failures.sentence_for(failure)
            return JsonResponse({"detail": said}, status=failures.status_of(failure))
        return JsonResponse({})

    return view


@at_once
def put(sent: Sent, look_id: int, use: str) -> None:
    """The logo, or a cue's sound."""
    if use != LOGO and use not in CUES:
        raise Http404
    if "remove" in sent.asked:
        _once(sent.caller, partial(editing.remove, look_id, use))
    else:
        file = pictures.logo(sent.content) if use == LOGO else sounds.sound(sent.content)
        _once(sent.caller, partial(editing.put, look_id, use, file))


@at_once
def add_slide(sent: Sent, look_id: int) -> None:
    _once(sent.caller, partial(editing.add_slide, look_id, pictures.slide(sent.content)))


@at_once
def change_slide(sent: Sent, look_id: int, slide_id: int) -> None:
    if "remove" in sent.asked:
        _once(sent.caller, partial(editing.remove_slide, look_id, slide_id))
    else:
        changes = dict(SlideChanges.model_validate(sent.asked))
        _once(sent.caller, partial(editing.change_slide, look_id, slide_id, **changes))


@at_once
def wear(sent: Sent, look_id: int, slug: str) -> None:
    change_settings(
        sent.caller, slug, Settings(look_id=None if "remove" in sent.asked else look_id)
    )


def _once(caller: Caller, edit: Callable[[], None]) -> None:
    def work() -> dict[str, Any]:
        edit()
        return {}

    caller.once(work)


@may_be_framed
@require_safe
@signed_in
def preview(request: HttpRequest, actor: Actor, look_id: int) -> HttpResponse:
    """The display with made-up figures, and whatever the editing page has yet to save."""
    actor.require(Role.DIRECTOR)
    shown = editing.find(look_id)
    if details := LookForm(shown.details, request.GET).previewed():
        for name, value in details.model_dump(exclude={"name"}).items():
            setattr(shown, name, value)
    mode = request.GET.get("mode", "")
    context = {
        "look": shown,
        "mode": mode if mode in MODES else "running",
        "flag": "" if mode == "running" else MODES.get(mode, ""),
        "legend": [legend.Shown(**dict(chip), going=False) for chip in shown.case],
    }
    return render(request, "tournaments/branding/preview.html", context)


@staff_page(Role.FLOOR)
def ticker_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("branding/ticker_sheet")


@require_safe
@cache_control(public=True, max_age=DAY)
def stylesheet(request: HttpRequest, background: str, accent: str) -> HttpResponse:
    """Made from its address alone, so new colours are a new address."""
    palette = asdict(colours.palette(f"#{background}", f"#{accent}"))
    lines = (f"  --look-{name.replace('_', '-')}: {value};\n" for name, value in palette.items())
    return HttpResponse(f":root {{\n{''.join(lines)}}}\n", content_type="text/css")


@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
def upload(request: HttpRequest, digest: str) -> HttpResponse:
    """Addressed by its content, which only a page that shows it gives away."""
    found = Upload.objects.filter(digest=digest).first()
    if found is None:
        raise Http404
    return HttpResponse(bytes(found.content), content_type=found.content_type)


@staff_page(Role.FLOOR)
def announce_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("branding/announce_sheet", lengths=(1, 2, 5, 15, 60))
