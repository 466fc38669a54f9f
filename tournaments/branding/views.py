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
class Edit:
    """One request from the editing page's script."""

    caller: Caller
    content: bytes
    query: dict[str, str]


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
        "named": legend.NAMED,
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


def background_edit(apply: Callable[..., None]) -> View:
    """Decorate an edit that the page sends by script, so that unsaved typing on it is kept."""

    @require_POST
    @signed_in
    @wraps(apply)
    def view(request: HttpRequest, actor: Actor, **route: Any) -> HttpResponse:
        actor.require(Role.DIRECTOR)
        content = uploads.file_content(request)
        try:
            apply(Edit(Caller.of(request, actor, content), content, request.GET.dict()), **route)
        except failures.EXPECTED as failure:
            message = failures.sentence_for(failure)
            return JsonResponse({"detail": message}, status=failures.status_of(failure))
        return JsonResponse({})

    return view


@background_edit
def set_file(edit: Edit, look_id: int, use: str) -> None:
    """Store or remove the logo, or a cue's sound."""
    if use != LOGO and use not in CUES:
        raise Http404
    if "remove" in edit.query:
        run_once(edit.caller, partial(editing.remove_file, look_id, use))
    else:
        file = pictures.logo(edit.content) if use == LOGO else sounds.sound(edit.content)
        run_once(edit.caller, partial(editing.set_file, look_id, use, file))


@background_edit
def add_slide(edit: Edit, look_id: int) -> None:
    run_once(edit.caller, partial(editing.add_slide, look_id, pictures.slide(edit.content)))


@background_edit
def change_slide(edit: Edit, look_id: int, slide_id: int) -> None:
    if "remove" in edit.query:
        run_once(edit.caller, partial(editing.remove_slide, look_id, slide_id))
    else:
        changes = dict(SlideChanges.model_validate(edit.query))
        run_once(edit.caller, partial(editing.change_slide, look_id, slide_id, **changes))


@background_edit
def use_in_tournament(edit: Edit, look_id: int, slug: str) -> None:
    change_settings(
        edit.caller, slug, Settings(look_id=None if "remove" in edit.query else look_id)
    )


def run_once(caller: Caller, change: Callable[[], None]) -> None:
    """Make a change once for each idempotency key."""

    def work() -> dict[str, Any]:
        change()
        return {}

    caller.once(work)


@may_be_framed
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


@staff_page(Role.FLOOR)
def ticker_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("branding/ticker_sheet")


@require_safe
@cache_control(public=True, max_age=DAY)
def stylesheet(request: HttpRequest, background: str, accent: str) -> HttpResponse:
    """A look's colours as CSS. The address holds them, so new colours are never cached stale."""
    palette = asdict(colours.palette(f"#{background}", f"#{accent}"))
    lines = (f"  --look-{name.replace('_', '-')}: {value};\n" for name, value in palette.items())
    return HttpResponse(f":root {{\n{''.join(lines)}}}\n", content_type="text/css")


@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
def uploaded_file(request: HttpRequest, digest: str) -> HttpResponse:
    """A picture or sound. Its address is its hash, known only from a page that shows it."""
    file = Upload.objects.filter(digest=digest).first()
    if file is None:
        raise Http404
    return HttpResponse(bytes(file.content), content_type=file.content_type)


@staff_page(Role.FLOOR)
def announce_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("branding/announce_sheet", lengths=(1, 2, 5, 15, 60))
