"""What the league pages share: access, a consistent read, and answering a form."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import cached_property
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import actors
from accounts.actors import Actor
from accounts.models import Role
from accounts.views.access import View, signed_in
from common import failures
from common.forms.body_form import BodyForm
from common.transactions import reading
from leagues import changes, looks
from leagues.models import Season
from leagues.permissions import Sight
from leagues.season import SeasonTable
from live.robots import indexable
from tournaments.web.visits import caller_of_form, query_of

Done = tuple[str, str]  # the address to redirect to, and the message to show there


@dataclass
class SeasonVisit:
    """One request for a page of a season."""

    request: HttpRequest
    sight: Sight
    season: Season

    @cached_property
    def table(self) -> SeasonTable:
        return SeasonTable(self.season, self.sight)

    def address(self, page: str, *arguments: int) -> str:
        return reverse(page, args=[self.season.pk, *arguments])

    def page_of(self, rows: Any, size: int) -> Page[Any]:
        return Paginator(rows, size).get_page(self.request.GET.get("page"))

    def posted(self, action: str) -> QueryDict | None:
        """The posted data, if the button with this `do` value sent it. A page has several forms."""
        return self.request.POST if self.request.POST.get("do") == action else None

    def attempt(
        self, work: Callable[[Season], Done], form: BodyForm[Any] | None = None
    ) -> HttpResponse | None:
        """Like the function `attempt`, but `work` is given the season, locked."""
        assert self.sight.actor is not None
        return attempt(
            self.request, self.sight.actor, lambda: work(changes.hold(self.season)), form
        )

    def show(self, template: str, **context: Any) -> HttpResponse:
        """Render a template. A change that succeeds redirects, so a POST here was refused."""
        shared = {"season": self.season, "league": self.season.league, "table": self.table}
        context |= shared | {"query": query_of(self.request), "sight": self.sight}
        context["look"] = looks.worn(league_nights__season__league=self.season.league)
        status = (
            422 if self.request.method == "POST" and "preview" not in self.request.POST else 200
        )
        return render(self.request, f"leagues/{template}.html", context, status=status)


def attempt(
    request: HttpRequest, actor: Actor, work: Callable[[], Done], form: BodyForm[Any] | None = None
) -> HttpResponse | None:
    """Do the work once and redirect. Returns None if the form was not sent, or on a refusal."""
    if form and not form.is_valid():
        return None
    with form.showing_failures() if form else failures.as_toast(request):
        answer = changes.once(caller_of_form(request, actor), lambda: {"done": work()})
        address, message = answer["done"]
        messages.success(request, message)
        return redirect(address)
    return None


def for_anyone(view: View) -> View:
    """Decorate a read-only page that needs no sign-in. The view is also given a Sight."""

    @require_safe
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, **route: Any) -> HttpResponse:
        sight = Sight(actors.from_session(request))
        with reading():
            return view(request, sight, **route)

    return page


def public_page(view: View) -> View:
    """The view is given a SeasonVisit. To the public, a private league does not exist."""

    @for_anyone
    @wraps(view)
    def page(request: HttpRequest, sight: Sight, season_id: int, **route: Any) -> HttpResponse:
        season = sight.season(season_id)
        response = view(SeasonVisit(request, sight, season), **route)
        return indexable(response, season.league.public and season.league.indexable)

    return page


def director_page(view: View) -> View:
    @signed_in
    @wraps(view)
    def page(request: HttpRequest, actor: Actor, season_id: int, **route: Any) -> HttpResponse:
        actor.require(Role.DIRECTOR)
        sight = Sight(actor)
        with nullcontext() if request.method == "POST" else reading():
            return view(SeasonVisit(request, sight, sight.season(season_id)), **route)

    return page
