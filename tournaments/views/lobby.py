from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import actors, setup
from tournaments.database import reading
from tournaments.models import Entry, Flight, Tournament
from tournaments.snapshots import snapshot
from tournaments.standings import Standings

MOST_OPEN = 24


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    actor = actors.from_session(request)
    archive = bool(actor) and "archived" in request.GET
    listed = Tournament.objects.filter(archived=archive)
    if actor is None or actor.scope:
        own = Q(slug=actor.event if actor else "")
        listed = listed.filter(own if archive else own | Q(public=True))
    with reading():
        # A flight that has ended gives way to the day that follows it.
        ahead = Flight.objects.filter(
            tournament__in=listed.filter(finished_at=None), void=False, ended_at=None
        ).select_related("tournament")
        started = ahead.filter(clock_started=True).order_by("-tournament", "day", "letter")
        soonest = _starting(ahead.filter(clock_started=False))
        finished = listed.exclude(finished_at=None).order_by("-finished_at")
        page = Paginator(finished, 9).get_page(request.GET.get("page"))
        sections = [
            (_("Running"), _cards(started, actor)),
            (_("Starting"), _cards(soonest, actor)),
            (
                _("Finished"),
                [_card(each.in_flight((each.today or each.flight).pk), actor) for each in page],
            ),
        ]
        context = {
            "sections": sections,
            "empty": not any(cards for _title, cards in sections),
            "page": page,
            "archive": archive,
            "needs_setup": setup.is_needed(),
        }
        return render(request, "tournaments/lobby.html", context)


def _starting(waiting: QuerySet[Flight]) -> QuerySet[Flight]:
    """Of a recurring event's empty nights, only the next. The calendar has the rest."""
    sooner = waiting.filter(
        tournament__name=OuterRef("tournament__name"),
        tournament__starts_at__gte=timezone.now(),
        tournament__starts_at__lt=OuterRef("tournament__starts_at"),
    )
    entered = Entry.objects.standing().filter(tournament=OuterRef("tournament"))
    at = Coalesce("starts_at", "tournament__starts_at").asc(nulls_first=True)
    shown = waiting.filter(Exists(entered) | ~Exists(sooner))
    return shown.order_by(at, "-tournament", "day", "letter")


def _cards(flights: QuerySet[Flight], actor: actors.Actor | None) -> list[dict[str, object]]:
    return [_card(each.tournament.in_flight(each.pk), actor) for each in flights[:MOST_OPEN]]


def _card(tournament: Tournament, actor: actors.Actor | None) -> dict[str, object]:
    when, standings = tournament.finished_at or tournament.scheduled_at, Standings(tournament)
    return {
        "when": date_format(when.astimezone(tournament.zone), "D j M, H:i") if when else "",
        "tournament": tournament,
        "state": snapshot(standings),
        "bags": standings.days.bags_for(tournament.flight),
        "winner": standings.winner if tournament.finished_at else None,
        "staffed": bool(actor and actor.works_at(tournament.address)),
    }
