"""The home page, which lists the tournaments that the visitor may see."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import actors, setup
from common.transactions import reading
from tournaments.clock import activity
from tournaments.models import Entry, Flight, Tournament
from tournaments.state.snapshots import snapshot
from tournaments.state.standings import Standings

PAGE_SIZE = 24
FIRST_ABANDONED = 3  # how many are listed before the link to them all


class Section(NamedTuple):
    title: str
    cards: list[dict[str, object]]
    whole_list: str = ""  # the value of `?list=` that shows the rest, if there can be more
    total: int = 0


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    actor = actors.from_session(request)
    archive = bool(actor) and "archived" in request.GET
    listed = Tournament.objects.filter(archived=archive)
    if actor is None or actor.scope:
        in_scope = Q(slug=actor.tournament_slug if actor else "")
        listed = listed.filter(in_scope if archive else in_scope | Q(public=True))
    with reading():
        running, waiting, abandoned = activity.unfinished(listed, timezone.now())
        lists = {"starting": (_("Starting"), waiting), "unfinished": (_("Not finished"), abandoned)}
        page: Page[Any]
        chosen = request.GET.get("list", "")
        if one_list := chosen in lists and lists[chosen][1].exists():
            title, flights = lists[chosen]
            page = Paginator(flights, PAGE_SIZE).get_page(request.GET.get("page"))
            sections = [Section(title, _cards(page, actor))]
        else:
            finished = listed.exclude(finished_at=None).order_by("-finished_at")
            page = Paginator(finished, 9).get_page(request.GET.get("page"))
            last_days = (
                tournament.in_flight((tournament.today or tournament.flight).pk)
                for tournament in page
            )
            soonest = _cards(_without_later_nights(waiting)[:PAGE_SIZE], actor)
            latest = _cards(abandoned[:FIRST_ABANDONED], actor)
            sections = [
                Section(_("Running"), _cards(running, actor)),
                Section(_("Starting"), soonest, "starting", waiting.count()),
                Section(_("Not finished"), latest, "unfinished", abandoned.count()),
                Section(_("Finished"), [_card(tournament, actor) for tournament in last_days]),
            ]
        context = {
            "sections": sections,
            "empty": not any(section.cards for section in sections),
            "page": page,
            "archive": archive,
            "one_list": one_list,
            "needs_setup": setup.is_needed(),
        }
        return render(request, "tournaments/pages/lobby.html", context)


def _without_later_nights(waiting: QuerySet[Flight]) -> QuerySet[Flight]:
    """Leave out a recurring event's later nights, unless somebody has entered them."""
    sooner = Flight.objects.filter(
        pk__in=waiting.values("pk"),
        tournament__name=OuterRef("tournament__name"),
        tournament__starts_at__gte=timezone.now(),
        tournament__starts_at__lt=OuterRef("tournament__starts_at"),
    )
    entered = Entry.objects.valid().filter(tournament=OuterRef("tournament"))
    return waiting.filter(Exists(entered) | ~Exists(sooner))


def _cards(flights: Iterable[Flight], actor: actors.Actor | None) -> list[dict[str, object]]:
    return [_card(flight.tournament.in_flight(flight.pk), actor) for flight in flights]


def _card(tournament: Tournament, actor: actors.Actor | None) -> dict[str, object]:
    when, standings = tournament.finished_at or tournament.scheduled_at, Standings(tournament)
    return {
        "when": date_format(when.astimezone(tournament.zone), "D j M, H:i") if when else "",
        "tournament": tournament,
        "state": snapshot(standings),
        "bags": standings.days.bags_for(tournament.flight),
        "winner": standings.for_the_public().winner if tournament.finished_at else None,
        "staffed": bool(actor and actor.works_at(tournament.address)),
    }
