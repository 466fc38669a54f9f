"""The figures in a display's slots. Each is worked out only if a slot holds it."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.db.models.lookups import IsNull

from accounts.models import Role
from tournaments.models import Entry
from tournaments.prizes.views.payouts import bands
from tournaments.rules.display import LAYOUTS, Display
from tournaments.state import listings
from tournaments.web.visits import Visit

MOST_PRIZES, MOST_LEADERS = 6, 5


def display_for(visit: Visit) -> Display:
    """The saved layout, or another that the address asks for.

    Anyone may ask for a layout and its slots, as OBS does beside the room's TVs. Only a director
    may preview a whole unsaved one, since it could show hidden money or put words on the page.
    """
    query, display = visit.request.GET, visit.tournament.terms.display
    if is_preview(visit):
        with suppress(ValueError):
            display = Display.model_validate(json.loads(query["preview"]))
    layout = query.get("layout")
    display = display.in_layout(layout) if layout in LAYOUTS else display
    if "slots" in query:
        with suppress(ValueError):
            return Display.model_validate(dict(display) | {"slots": query["slots"].split(",")})
    return display


def is_preview(visit: Visit) -> bool:
    actor = visit.viewer.actor if "preview" in visit.request.GET else None
    return bool(actor and actor.may(Role.DIRECTOR, scope=visit.tournament.address))


class Slots:
    """Everything here comes from the public's standings, so it keeps a table's delay."""

    def __init__(self, visit: Visit) -> None:
        self.standings, self.tournament = visit.standings, visit.tournament

    @cached_property
    def players_left(self) -> int:
        return int(self._still_in.count())

    @property
    def average_stack(self) -> int:
        return self.standings.chips_in_play // max(1, self.players_left)

    @cached_property
    def prizes(self) -> list[Any]:
        return bands(self.standings.prizes)[:MOST_PRIZES]

    @cached_property
    def chip_leaders(self) -> list[Entry]:
        delayed = self.standings.delayed
        counted = self._still_in.with_seats().filter(IsNull(delayed.columns()["seen_stack"], False))
        return delayed.as_seen(listings.by_standing(self.standings, counted)[:MOST_LEADERS])

    @property
    def _still_in(self) -> Any:
        return self.standings.delayed.still_in(self.tournament.field)
