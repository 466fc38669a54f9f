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
from accounts.views.decorators import View, signed_in
from common import failures
from common.forms.body_form import BodyForm
from common.page_requests import caller_of_form, query_of
from common.transactions import reading
from leagues import changes, looks
from leagues.models import Season
from leagues.permissions import Viewer
from leagues.season import SeasonTable
from live.robots import indexable

Done = tuple[str, str]  # the address to redirect to, and the message to show there


@dataclass
class SeasonVisit:
    """One request for a page of a season."""

    request: HttpRequest
    viewer: Viewer
    season: Season

    @cached_property
    def table(self) -> SeasonTable:
        return SeasonTable(self.season, self.viewer)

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
        assert self.viewer.actor is not None
        return attempt(
            self.request, self.viewer.actor, lambda: work(changes.lock_season(self.season)), form
        )

    def show(self, template: str, **context: Any) -> HttpResponse:
        """Render a template. A change that succeeds redirects, so a POST here was refused."""
        shared = {"season": self.season, "league": self.season.league, "table": self.table}
        context |= shared | {"query": query_of(self.request), "viewer": self.viewer}
        context["look"] = looks.look_for_pages(league_nights__season__league=self.season.league)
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
        answer = changes.run_once(caller_of_form(request, actor), lambda: {"done": work()})
        address, message = answer["done"]
        messages.success(request, message)
        return redirect(address)
    return None


def for_anyone(view: View) -> View:
    """Decorate a read-only page that needs no sign-in. The view is also given a Viewer."""

    @require_safe
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, **route: Any) -> HttpResponse:
        viewer = Viewer(actors.from_session(request))
        with reading():
            return view(request, viewer, **route)

    return page


def public_page(view: View) -> View:
    """The view is given a SeasonVisit. To the public, a private league does not exist."""

    @for_anyone
    @wraps(view)
    def page(request: HttpRequest, viewer: Viewer, season_id: int, **route: Any) -> HttpResponse:
        season = viewer.season(season_id)
        response = view(SeasonVisit(request, viewer, season), **route)
        return indexable(response, season.league.public and season.league.indexable)

    return page


def director_page(view: View) -> View:
    @signed_in
    @wraps(view)
    def page(request: HttpRequest, actor: Actor, season_id: int, **route: Any) -> HttpResponse:
        actor.require(Role.DIRECTOR)
        viewer = Viewer(actor)
        with nullcontext() if request.method == "POST" else reading():
            return view(SeasonVisit(request, viewer, viewer.season(season_id)), **route)

    return page
