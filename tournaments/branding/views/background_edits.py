"""The edits that a look's page sends by script: its files, slides and tournaments."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from accounts.views.decorators import View, signed_in
from common import failures
from tournaments.branding import editing, pictures, sounds, uploads
from tournaments.branding.editing import SlideChanges
from tournaments.models.looks import LOGO
from tournaments.setup.commands.settings import Settings, change_settings

CUES = {
    "level": _("New level"),
    "break": _("Break"),
    "last_minute": _("Last minute"),
    "move": _("Seat move"),
    "announcement": _("Announcement"),
}


@dataclass(frozen=True, slots=True)
class Edit:
    """One request from the editing page's script."""

    caller: Caller
    content: bytes
    query: dict[str, str]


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
