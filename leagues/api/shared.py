"""What the league routes share: the router, finding a season, and making a change once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from accounts.http import actor_of, caller_of
from common.transactions import reading
from leagues import changes
from leagues.models import Season
from leagues.permissions import Viewer
from leagues.season import SeasonTable

SEASON = "/seasons/{int:season_id}"

router = Router(tags=["leagues"])


class Removed(BaseModel):
    removed: bool = True


def viewer_of(request: HttpRequest) -> Viewer:
    return Viewer(actor_of(request))


@contextmanager
def reading_season(request: HttpRequest, season_id: int) -> Iterator[SeasonTable]:
    """Give the season as the caller may see it, inside one consistent read."""
    viewer = viewer_of(request)
    with reading():
        yield SeasonTable(viewer.season(season_id), viewer)


def locked_season(request: HttpRequest, season_id: int) -> Season:
    return changes.lock_season(viewer_of(request).season(season_id))


def save_once(request: HttpRequest, save: Callable[[], BaseModel]) -> dict[str, Any]:
    """Make a director's change, and answer with the schema that `save` returns."""
    return changes.run_once(caller_of(request), lambda: save().model_dump(mode="json"))


def remove_once(request: HttpRequest, remove: Callable[[], object]) -> dict[str, Any]:
    def remove_and_answer() -> Removed:
        remove()
        return Removed()

    return save_once(request, remove_and_answer)
