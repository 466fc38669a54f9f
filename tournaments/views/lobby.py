from django.core.paginator import Paginator
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import actors, setup
from tournaments.database import reading
from tournaments.models import Tournament
from tournaments.snapshots import snapshot
from tournaments.standings import Standings

MOST_OPEN = 24


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    actor = actors.from_session(request)
    archive = bool(actor) and "archived" in request.GET
    listed = Tournament.objects.filter(archived=archive)
    if actor is None or actor.scope:
        own = Q(slug=actor.scope if actor else "")
        listed = listed.filter(own if archive else own | Q(public=True))
    with reading():
        unfinished = listed.filter(finished_at=None)
        started = unfinished.filter(flights__clock_started=True).order_by("-id")
        waiting = unfinished.filter(flights__clock_started=False)
        soonest = waiting.order_by(F("starts_at").asc(nulls_first=True), "-id")
        finished = listed.exclude(finished_at=None).order_by("-finished_at")
        page = Paginator(finished, 9).get_page(request.GET.get("page"))
        sections = [
            (_("Running"), [_card(each, actor) for each in started[:MOST_OPEN]]),
            (_("Starting"), [_card(each, actor) for each in soonest[:MOST_OPEN]]),
            (_("Finished"), [_card(each, actor) for each in page]),
        ]
        context = {
            "sections": sections,
            "empty": not any(cards for _title, cards in sections),
            "page": page,
            "archive": archive,
            "needs_setup": setup.is_needed(),
        }
        return render(request, "tournaments/lobby.html", context)


def _card(tournament: Tournament, actor: actors.Actor | None) -> dict[str, object]:
    when, standings = tournament.finished_at or tournament.starts_at, Standings(tournament)
    return {
        "when": date_format(when.astimezone(tournament.zone), "D j M, H:i") if when else "",
        "tournament": tournament,
        "state": snapshot(standings),
        "winner": standings.winner if tournament.finished_at else None,
        "staffed": bool(actor and actor.works_at(tournament.slug)),
    }
