"""The equity and replay pages. They are for staff only, since a player may use no aid (rule 5)."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.actors import Actor
from accounts.models import STAFF
from accounts.views.decorators import signed_in
from common import failures
from common.uploads import file_or_text
from engine.phh import fields
from engine.phh.files import Record
from engine.phh.replay import replay as play
from engine.translation import gettext as _
from engine.visibility import open_view
from tables.replayer import replayer
from tournaments.tools import hand_tools

MOST_FAULTS_LISTED = 20


@signed_in
def equity(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(*STAFF, scope=actor.scope)
    typed = {name: request.GET.get(name, "") for name in ("hands", "board", "dead")}
    context: dict[str, Any] = {"typed": typed}
    if hands := [line for line in typed["hands"].splitlines() if line.strip()]:
        try:
            all_in = hand_tools.AllIn.model_validate(typed | {"hands": hands})
            context["prospects"] = hand_tools.prospects(all_in)
        except failures.EXPECTED as failure:
            context["message"] = failures.sentence_for(failure)
    return render(
        request,
        "tournaments/tools/equity.html",
        context,
        status=422 if "message" in context else 200,
    )


@signed_in
def replay(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Nothing is stored, so the page sends the file again for each hand that is chosen."""
    actor.require(*STAFF, scope=actor.scope)
    if request.method != "POST":
        return render(request, "tournaments/tools/replay.html")
    try:
        data = file_or_text(request, _("Paste a hand or choose a file."))
        context = _replayed(hand_tools.records(data), request.POST.get("hand", ""))
    except failures.EXPECTED as failure:
        context = {"message": failures.sentence_for(failure)}
        return render(
            request, "tournaments/tools/replayed.html", context, status=failures.status_of(failure)
        )
    return render(request, "tournaments/tools/replayed.html", context)


def _replayed(records: Iterable[Record], wanted: str) -> dict[str, Any]:
    faults = []
    for count, record in enumerate(records, 1):
        if count == 1 or str(count) == wanted:
            number, chosen = count, record
        if error := play(record).error:
            faults.append((count, record.name, error))
    played, names = play(chosen), fields.names_of(chosen.fields)
    return {
        "count": count,
        "number": number,
        "fault_count": len(faults),
        "faults": faults[:MOST_FAULTS_LISTED],
        "error": played.error,
        "replayer": replayer(played.states, open_view, names) if played.states else None,
    }
