"""What the pages of a tournament share: access, a consistent read, and the common context."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial, wraps
from typing import Any, Self, TypeVar, cast

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject, cached_property
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import STAFF, Role
from accounts.views.decorators import View, signed_in
from common import typed
from common.page_requests import caller_of_form, query_of
from common.transactions import reading
from engine.translation import language
from live.robots import indexable
from tournaments.log.runner import Answer
from tournaments.models import Entry, Tournament, Use
from tournaments.models.entries import EntryQuerySet
from tournaments.state import audience, listings
from tournaments.state.lookups import find
from tournaments.state.snapshots import snapshot
from tournaments.state.standings import Standings
from tournaments.web.drawn_room import DrawnRoom, DrawnTable

MOVES_STAY_LISTED = timedelta(minutes=10)


@dataclass
class Visit:
    """One request for a page of a tournament."""

    request: HttpRequest
    tournament: Tournament

    @cached_property
    def standings(self) -> Standings:
        """The standings as this visitor may see them, which for a delayed table is the past."""
        public = Standings(self.tournament).for_the_public()
        return public.as_seen_by(self.viewer.actor) if public.delayed else public

    @cached_property
    def viewer(self) -> audience.Viewer:
        return audience.viewer(self.request, self.tournament)

    @property
    def query(self) -> str:
        return query_of(self.request)

    def number(self, name: str) -> int | None:
        """A whole number from the address, or None for anything else."""
        return typed.whole_number(self.request.GET.get(name, ""))

    def in_flight(self, flight_id: int) -> Self:
        """For a sheet about something in another flight, whose buttons must act there."""
        there = self.tournament.in_flight(flight_id)
        return self if there is self.tournament else replace(self, tournament=there)

    def has_hands(self) -> bool:
        room = self.tournament.flight.room
        if room.dealt or not self.tournament.uses(Use.WATCHED_TABLES):
            return room.dealt
        return room.tables.filter(Q(scored=True) | Q(hands_dealt__gt=0)).exists()

    def page_of(self, rows: Any, size: int = 50) -> Page[Any]:
        number = self.request.GET.get("page")
        if not (isinstance(rows, QuerySet) and rows.query.select_related):
            return Paginator(rows, size).get_page(number)
        # Page through ids, so that the database need not sort thousands of wide rows. For a search,
        # fetch all the ids, so that it is not run once to count and again to list.
        ids = rows.values_list("pk", flat=True)
        page: Page[Any] = Paginator(list(ids) if self.query else ids, size).get_page(number)
        if page.has_other_pages():
            rows = rows.filter(pk__in=list(page.object_list))
        page.object_list = rows[: page.paginator.count]
        return page

    def page_of_tables(self, tables: Sequence[Any], size: int) -> Page[Any]:
        """The page that has the `table` asked for, or the nearest."""
        wanted = self.number("table")
        if wanted is None or "page" in self.request.GET:
            return self.page_of(tables, size)
        before = sum(table.number < wanted for table in tables)
        return Paginator(tables, size).get_page(before // size + 1)

    def show(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        context = self.context() | context
        return render(self.request, f"tournaments/{template}.html", context, status=status)

    @property
    def fragment_key(self) -> str:
        """What every cached fragment of a page depends on, besides what it shows."""
        tournament = self.tournament
        return " ".join([tournament.address, language(), tournament.locale, tournament.time_zone])

    def context(self) -> dict[str, Any]:
        return {
            "tournament": self.tournament,
            "standings": self.standings,
            "state": SimpleLazyObject(lambda: snapshot(self.standings)),
            "query": self.query,
            "fragment_key": self.fragment_key,
            "has_hands": SimpleLazyObject(self.has_hands),
            "may_pick": partial(audience.may_pick, self.request, self.tournament),
            "own_entry": partial(audience.own_entry, self.request, self.tournament),
        }


@dataclass
class StaffVisit(Visit):
    """A visit by a member of staff, who sees the standings without any delay."""

    actor: Actor
    context_cache: dict[str, Any] = field(default_factory=dict, init=False)  # for `staff_context`

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.tournament)

    @cached_property
    def room(self) -> DrawnRoom:
        return DrawnRoom(self.tournament)

    @property
    def caller(self) -> Caller:
        return caller_of_form(self.request, self.actor)

    @property
    def just_moved(self) -> EntryQuerySet:
        return listings.recently_moved(self.standings, MOVES_STAY_LISTED)

    def entry(self, entry_id: int) -> Entry:
        return get_object_or_404(self.tournament.entries.valid().with_seats(), pk=entry_id)

    def table(self, number: int) -> DrawnTable:
        """An open table with its players, or 404."""
        if table := self.room.table(number, with_names=True):
            return table
        raise Http404

    def context(self) -> dict[str, Any]:
        may = {role.value: self.actor.may(role, scope=self.tournament.address) for role in Role}
        staff = {name: make(self) for name, make in STAFF_CONTEXT.items()}
        staff |= {"actor": self.actor, "may": may, "room": self.room}
        staff["jobs"] = SimpleLazyObject(lambda: self.room.jobs_of(self.actor.ref))
        return super().context() | staff

    def done(self, answer: Answer, page: str) -> HttpResponse:
        """Redirect to a page, whose toast says what happened and offers to undo it."""
        messages.success(self.request, answer["message"], extra_tags=str(answer["event_id"]))
        return redirect(page, self.tournament.address)


STAFF_CONTEXT: dict[str, Callable[[StaffVisit], Any]] = {}
Value = TypeVar("Value")


def staff_context(make: Callable[[StaffVisit], Value]) -> Callable[[StaffVisit], Value]:
    """Give every staff template this function's result, under its name.

    A view that calls the function gets the same object, so their queries are made once.
    """

    @wraps(make)
    def cached(visit: StaffVisit) -> Value:
        if make.__name__ not in visit.context_cache:
            visit.context_cache[make.__name__] = make(visit)
        return cast(Value, visit.context_cache[make.__name__])

    STAFF_CONTEXT[make.__name__] = cached
    return cached


def staff_page(*roles: Role, writes: bool = False) -> Callable[[View], View]:
    """Decorate a page for these roles, or else for all staff but dealers.

    The view is given a StaffVisit. A GET runs in one read-only snapshot, unless it `writes`.
    """

    def decorate(view: View) -> View:
        @signed_in
        @wraps(view)
        def page(request: HttpRequest, actor: Actor, slug: str, **route: Any) -> HttpResponse:
            actor.require(*(roles or STAFF), scope=slug)
            with nullcontext() if writes or request.method == "POST" else reading():
                tournament = find(slug)
                with tournament.as_written_here():
                    return view(StaffVisit(request, tournament, actor), **route)

        return page

    return decorate


def public_page(view: View) -> View:
    """The view is given a Visit. To a stranger, an unlisted tournament does not exist."""

    @require_safe
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, slug: str, **route: Any) -> HttpResponse:
        with reading():
            tournament = find(slug)
            if not audience.may_watch(request, tournament):
                raise Http404
            with tournament.as_written_here():
                response = view(Visit(request, tournament), **route)
        return indexable(response, tournament.public and tournament.indexable)

    return page
