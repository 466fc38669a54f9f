"""What the display's editor on Screens needs, and the two requests that it sends besides Save."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.revisions import revision_of
from engine.refusal import Refused
from engine.translation import gettext
from tournaments.branding import backgrounds, editing, uploads
from tournaments.models import Tournament
from tournaments.play.queries import tracked_tables
from tournaments.rules.display import LAYOUTS, LONGEST_TEXT
from tournaments.web.visits import StaffVisit, staff_page

LAYOUT_NAMES = {
    "classic": _("Classic"),
    "minimal": _("Minimal"),
    "full": _("Full"),
    "stream": _("Stream overlay"),
}
PART_NAMES = {"left": _("Left"), "right": _("Right"), "bottom": _("Bottom")}
FIGURE_NAMES = {
    "none": _("Nothing"),
    "players": _("Players left"),
    "average": _("Average stack"),
    "next_break": _("Next break"),
    "time_of_day": _("Time of day"),
    "total_chips": _("Total chips"),
    "entries": _("Entries and rebuys"),
    "buy_in": _("Buy-in terms"),
    "prizes": _("Prizes"),
    "pay_jump": _("Next pay jump"),
    "chip_leaders": _("Chip leaders"),
    "league_leaders": _("League leaders"),
    "text": _("Your own text"),
    "qr_code": _("QR code"),
}


def editor_context(tournament: Tournament) -> dict[str, Any]:
    saved, layouts = tournament.terms.display, []
    for layout, parts in LAYOUTS.items():
        figures = iter(saved.in_layout(layout).figures)
        slots = {PART_NAMES[part]: [next(figures) for _slot in parts[part]] for part in parts}
        layouts.append({"value": layout, "name": LAYOUT_NAMES[layout], "slots": slots})
    return {
        "saved": saved,
        "revision": revision_of(tournament.display),
        "layouts": layouts,
        "figures": FIGURE_NAMES,
        "tables": list(tracked_tables(tournament).values_list("number", flat=True)),
        "longest_text": LONGEST_TEXT,
        "most_mb": uploads.PICTURE_MB,
    }


@require_POST
@signed_in
def add_background(request: HttpRequest, actor: Actor) -> HttpResponse:
    backgrounds.require_a_director(actor)
    try:
        return JsonResponse(backgrounds.store(uploads.file_content(request)))
    except failures.EXPECTED as failure:
        message = failures.sentence_for(failure)
        return JsonResponse({"detail": message}, status=failures.status_of(failure))


@require_POST
@staff_page(Role.DIRECTOR)
def keep_in_look(visit: StaffVisit) -> HttpResponse:
    """Make the tournament's saved layout the one that its look gives to others."""
    visit.actor.require(Role.DIRECTOR)
    tournament = visit.tournament
    with failures.as_toast(visit.request):
        if not tournament.look:
            raise Refused(gettext("This tournament has no branding. Choose one in Settings."))
        editing.change(tournament.look.pk, display=tournament.terms.display)
        message = gettext("New tournaments with the branding “{name}” will have this layout.")
        messages.success(visit.request, message.format(name=tournament.look.name))
    return redirect("share", tournament.address)
