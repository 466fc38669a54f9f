"""The router for what players use as well as staff. It accepts a page's cookies or a token."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Router
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts import actors, languages
from accounts.actors import SYSTEM
from accounts.callers import Caller
from accounts.http import content_of
from common import transactions
from engine.translation import gettext as _
from tournaments.log import runner
from tournaments.log.run import Run
from tournaments.models import Tournament
from tournaments.state import audience, lookups
from tournaments.state.audience import OwnEntry, Viewer
from tournaments.state.live_tables import presence_names

Result = TypeVar("Result")


class Sender:
    """Whoever sent a request to one of these routes: staff, a player, or both at once.

    A route asks for `staff` or `entry`, and the sender is refused if they are not that.
    """

    def __init__(self, request: HttpRequest, tournament: Tournament, viewer: Viewer) -> None:
        self.request, self.tournament, self.viewer = request, tournament, viewer

    @property
    def staff(self) -> Caller:
        if self.viewer.actor is None:
            raise PermissionDenied(_("That needs the table’s dealer, or the floor."))
        return Caller.of(self.request, self.viewer.actor, content_of(self.request))

    @property
    def entry(self) -> OwnEntry:
        if self.viewer.entry is None:
            raise PermissionDenied(_("That needs a player’s own link."))
        return self.viewer.entry

    @property
    def player(self) -> Caller:
        """A Caller for a player, whose idempotency keys are kept apart from other players'."""
        caller = Caller.of(self.request, SYSTEM, content_of(self.request))
        return replace(caller, key=caller.key and f"{self.entry.id} {caller.key}")

    def as_the_player(self, work: Callable[[Run], None]) -> None:
        """Run a player's change under the tournament's lock, and not only their table's."""
        run_once(self.player, lambda: runner.run_as_system(self.tournament.address, work))


class StaffOrPlayer(HttpBearer):
    """Authenticates by token or by cookie. A cookie also needs the page's CSRF token."""

    def __call__(self, request: HttpRequest) -> Sender | None:
        assert request.resolver_match is not None
        slug = request.resolver_match.kwargs["slug"]
        tournament = lookups.find_cached(slug=slug)
        viewer = audience.viewer(request, tournament)
        if not (viewer.actor or viewer.entry):
            return None
        if viewer.actor and not viewer.entry:
            languages.for_staff(request)
            viewer.actor.require_scope(tournament.address)
        _body = request.body  # read it now, or the CSRF check would consume a form-encoded body
        if not actors.bearer_token(request) and check_csrf(request):
            raise PermissionDenied(_("The page is out of date. Reload it."))
        presence_names.note(request, tournament, viewer.entry)
        return Sender(request, tournament, viewer)

    def authenticate(self, request: HttpRequest, token: str) -> Sender | None:
        return self(request)


player_router = Router(tags=["live tables"], auth=StaffOrPlayer())


def sender_of(request: HttpRequest) -> Sender:
    sender: Sender = request.auth  # type: ignore[attr-defined]
    return sender


def run_once(caller: Caller, work: Callable[[], Result]) -> Result | None:
    """Do the work, or return None if this Idempotency-Key has been seen.

    Unlike `Caller.once` this stores no answer, because an answer here can include hole cards.
    """
    if not caller.key:
        return work()
    with transactions.refusing_when_busy():
        return caller.unless_repeated(work)
