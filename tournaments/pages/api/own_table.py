"""Routes for a player's own table, and their report of their chips."""

from typing import Any

from django.http import HttpRequest
from pydantic import BaseModel, Field, field_validator

from common import typed
from common.field_types import NO_EXTRA_FIELDS, Chips
from common.transactions import reading
from tournaments.chips import own_counts
from tournaments.pages.own_stack import OwnStack
from tournaments.state import listings
from tournaments.state.lookups import find, find_entry
from tournaments.state.standings import Standings
from tournaments.web.player_routes import player_router, sender_of


class Neighbour(BaseModel):
    entry_id: int
    name: str
    seat: int | None
    chips: int | None = Field(description="As staff last counted them")
    own_count: int | None = Field(description="What the player has reported since")


class OwnTable(BaseModel):
    table: int | None
    players: list[Neighbour] = Field(description="As the public sees them, so under any delay")
    stack: OwnStack | None


class OwnCount(BaseModel):
    model_config = NO_EXTRA_FIELDS

    chips: Chips

    @field_validator("chips", mode="before")
    @classmethod
    def _as_typed(cls, value: Any) -> Any:
        return typed.chips(value) if isinstance(value, str) else value


@player_router.get("/{slug}/seat/table", response=OwnTable)
def get_own_table(request: HttpRequest, slug: str) -> Any:
    """Read who is at the player's table, with their stacks and the player's own.

    Who may: player.
    """
    with reading():
        standings, own = Standings(find(slug)), sender_of(request).entry
        lines = listings.at_table(standings.for_the_public(), own.table) if own.table else []
        players = [
            Neighbour(
                entry_id=line.entry.pk,
                name=line.entry.label,
                seat=line.entry.occupant.seat,
                chips=line.chips,
                own_count=line.own_count,
            )
            for line in lines
        ]
        stack = OwnStack.of(standings, find_entry(standings.tournament, own.id))
        return OwnTable(table=own.table, players=players, stack=stack)


@player_router.post("/{slug}/seat/count", response=OwnTable)
def report_own_count(request: HttpRequest, slug: str, body: OwnCount) -> Any:
    """Report the player's own chips. Pages mark the count as self-reported.

    No deal, bag or audit uses it. It is dropped when staff count or change the stack, and refused
    at a table that is dealt, scored or delayed.

    Who may: player.
    """
    tournament = find(slug)
    entry = find_entry(tournament, sender_of(request).entry.id)
    own_counts.report(Standings(tournament.in_flight(entry.flight_id)), entry, body.chips)
    return get_own_table(request, slug)
