"""Routes that players use as well as staff, and that pages call with their cookies."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts import actors
from accounts.actors import SYSTEM
from accounts.callers import Caller
from accounts.http import content_of
from common import transactions
from tournaments.log import runner
from tournaments.log.run import Run
from tournaments.models import Tournament
from tournaments.state import audience, lookups
from tournaments.state.audience import OwnEntry, Viewer
from tournaments.state.live_tables import presence_names

Done = TypeVar("Done")


class Sender:
    """Who is asking, about which tournament."""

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
        caller = Caller.of(self.request, SYSTEM, content_of(self.request))
        return replace(caller, key=caller.key and f"{self.entry.id} {caller.key}")

    def as_the_player(self, work: Callable[[Run], None]) -> None:
        """For what a player does to the tournament itself, and not only to their table."""
        once(self.player, lambda: runner.run_as_system(self.tournament.address, work))


class StaffOrPlayer(HttpBearer):
    def __call__(self, request: HttpRequest) -> Sender | None:
        assert request.resolver_match is not None
        slug = request.resolver_match.kwargs["slug"]
        tournament = lookups.find_to_read(slug=slug)
        viewer = audience.viewer(request, tournament)
        if not (viewer.actor or viewer.entry):
            return None
        if viewer.actor and not viewer.entry:
            viewer.actor.require_scope(tournament.address)
        _kept = request.body  # the check below would use up a body that looks like a form
        if not actors.bearer_token(request) and check_csrf(request):
            raise PermissionDenied(_("The page is out of date. Reload it."))
        presence_names.note(request, tournament, viewer.entry)
        return Sender(request, tournament, viewer)

    def authenticate(self, request: HttpRequest, token: str) -> Sender | None:
        return self(request)


router = Router(tags=["live tables"], auth=StaffOrPlayer())


def sender_of(request: HttpRequest) -> Sender:
    sender: Sender = request.auth  # type: ignore[attr-defined]
    return sender


def once(caller: Caller, work: Callable[[], Done]) -> Done | None:
    """None for a repeated Idempotency-Key. No answer is stored, since it can hold a live card."""
    if not caller.key:
        return work()
    done: list[Done] = []

    def first_time() -> dict[str, Any]:
        done.append(work())
        return {}

    with transactions.refusing_when_busy():
        caller.once(first_time)
    return done[0] if done else None
