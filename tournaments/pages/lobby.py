"""The home page, which lists the tournaments that the visitor may see."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from redis import RedisError

from accounts import actors, setup
from common import dates
from common.transactions import reading
from engine.translation import gettext as _
from engine.translation import language
from tournaments.clock import activity
from tournaments.models import Entry, Festival, Flight, Tournament
from tournaments.state.snapshots import snapshot
from tournaments.state.standings import Standings

PAGE_SIZE = 24
CARDS_LAST_SECONDS = 60
# All that it takes to find a card in the cache.
CARD_KEYS = (
    "day",
    "letter",
    *(f"tournament__{name}" for name in ("slug", "epoch", "version", "festival")),
)
FIRST_ABANDONED = 3  # how many are listed before the link to them all


class Section(NamedTuple):
    title: str
    cards: list[str]
    whole_list: str = ""  # the value of `?list=` that shows the rest, if there can be more
    total: int = 0


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    actor = actors.from_session(request)
    now = timezone.now()
    archive = bool(actor) and "archived" in request.GET
    listed = Tournament.objects.filter(archived=archive)
    if actor is None or actor.scope:
        in_scope = Q(slug=actor.tournament_slug if actor else "")
        listed = listed.filter(in_scope if archive else in_scope | Q(public=True))
    with reading():
        running, waiting, abandoned = (
            flights.only(*CARD_KEYS) for flights in activity.unfinished(listed, now)
        )
        finished = listed.filter(finished_at__isnull=False).with_flights().order_by("-finished_at")
        if not archive:
            own = actor.tournament_slug if actor and actor.scope else ""
            flight_ids, finished_ids = _one_for_each_festival(
                [running, waiting, abandoned], finished
            )
            by_itself = (
                Q(tournament__festival=None) | Q(tournament__slug=own) | Q(pk__in=flight_ids)
            )
            running, waiting, abandoned = (
                flights.filter(by_itself) for flights in (running, waiting, abandoned)
            )
            finished = finished.filter(Q(festival=None) | Q(slug=own) | Q(pk__in=finished_ids))
        lists = {"starting": (_("Starting"), waiting), "unfinished": (_("Not finished"), abandoned)}
        page: Page[Any]
        chosen = request.GET.get("list", "")
        if one_list := chosen in lists and lists[chosen][1].exists():
            title, flights = lists[chosen]
            page = Paginator(flights, PAGE_SIZE).get_page(request.GET.get("page"))
            sections = [Section(title, _cards(page, actor, archive))]
        else:
            page = Paginator(finished, 9).get_page(request.GET.get("page"))
            last_days = (
                tournament.in_flight((tournament.today or tournament.flight).pk)
                for tournament in page
            )
            soonest = _cards(_without_later_nights(waiting)[:PAGE_SIZE], actor, archive)
            latest = _cards(abandoned[:FIRST_ABANDONED], actor, archive)
            sections = [
                Section(_("Running"), _cards(running, actor, archive)),
                Section(_("Starting"), soonest, "starting", waiting.count()),
                Section(_("Not finished"), latest, "unfinished", abandoned.count()),
                Section(
                    _("Finished"), [_draw(tournament, actor, archive) for tournament in last_days]
                ),
            ]
        context = {
            "sections": sections,
            "now": now,
            "empty": not any(section.cards for section in sections),
            "page": page,
            "archive": archive,
            "one_list": one_list,
            "needs_setup": setup.is_needed(),
        }
        return render(request, "tournaments/pages/lobby.html", context)


def _one_for_each_festival(
    lists: list[QuerySet[Flight]], finished: QuerySet[Tournament]
) -> tuple[list[int], list[int]]:
    """The ids of the flights and the finished tournaments whose cards stand for whole festivals.

    A festival takes the place of its first item in the first list that has one.
    """
    flight_ids: dict[int | None, int] = {}
    finished_ids: dict[int | None, int] = {}
    if Festival.objects.exists():
        for flights in lists:
            in_one = flights.exclude(tournament__festival=None)
            for festival, pk in in_one.values_list("tournament__festival", "pk"):
                flight_ids.setdefault(festival, pk)
        over = finished.exclude(festival=None).exclude(festival__in=list(flight_ids))
        for festival, pk in over.values_list("festival", "pk"):
            finished_ids.setdefault(festival, pk)
    return list(flight_ids.values()), list(finished_ids.values())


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


def _cards(flights: Iterable[Flight], actor: actors.Actor | None, archive: bool) -> list[str]:
    """Each flight's card. One that was drawn for this version a moment ago is used again."""
    by_key = {
        f"lobby-card:{flight.pk}:{language()}:{_is_staffed(flight.address, actor)}": flight
        for flight in flights
    }
    drawn: dict[str, Any] = {}
    new: dict[str, Any] = {}
    with suppress(RedisError):
        drawn = cache.get_many(by_key)
    cards = []
    for key, flight in by_key.items():
        tournament = flight.tournament
        stamp = tournament.epoch, tournament.version
        if tournament.festival_id or drawn.get(key, [None])[0] != stamp:
            whole = Tournament.objects.get(pk=tournament.pk).in_flight(flight.pk)
            drawn[key] = stamp, _draw(whole, actor, archive)
            new |= {} if tournament.festival_id else {key: drawn[key]}
        cards.append(drawn[key][1])
    with suppress(RedisError):
        cache.set_many(new, CARDS_LAST_SECONDS)
    return cards


def _draw(tournament: Tournament, actor: actors.Actor | None, archive: bool) -> str:
    own = actor.tournament_slug if actor else ""
    if tournament.festival and not archive and tournament.slug != own:
        context: dict[str, Any] = {"tournament": tournament, "festival": tournament.festival}
        template = "tournaments/pages/festival_card.html"
    else:
        context, template = {}, "tournaments/pages/lobby_card.html"
    context |= {"card": card(tournament, actor), "actor": actor}
    return render_to_string(template, context)


def card(tournament: Tournament, actor: actors.Actor | None) -> dict[str, object]:
    when, standings = tournament.finished_at or tournament.scheduled_at, Standings(tournament)
    return {
        "when": dates.with_time(when.astimezone(tournament.zone), "weekday and day")
        if when
        else "",
        "tournament": tournament,
        "standings": standings,
        "bags": partial(standings.days.bags_for, tournament.flight),
        "state": SimpleLazyObject(lambda: snapshot(standings)),
        "winner": standings.for_the_public().winner if tournament.finished_at else None,
        "staffed": _is_staffed(tournament.address, actor),
    }


def _is_staffed(address: str, actor: actors.Actor | None) -> bool:
    return bool(actor and actor.works_at(address))
