"""The routers that several features add routes to, and what those routes share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from ninja import Router
from pydantic import ConfigDict, Field

from accounts.http import Paging, actor_of
from accounts.models import STAFF, Role
from common.field_types import Name
from common.transactions import reading
from tournaments.state.lookups import find
from tournaments.state.snapshots import State
from tournaments.state.standings import Standings

tournament_router = Router(tags=["tournaments"])
house_router = Router(tags=["house"])  # for what outlasts a tournament, such as players
calc_router = Router(tags=["calculators"])


class CommandAnswer(State):
    """The fresh state and what happened. Some commands add fields, such as an entry's `id`."""

    model_config = ConfigDict(extra="allow")

    event_id: int
    message: str
    also: list[str] = Field(description="What followed from it")


@contextmanager
def standings_for(request: HttpRequest, slug: str, *roles: Role) -> Iterator[Standings]:
    """Check the role and read a snapshot. With no roles named, any staff but a dealer may."""
    actor_of(request).require(*(roles or STAFF), scope=slug)
    with reading():
        yield Standings(find(slug))


class Search(Paging):
    q: Name = ""
