"""A player's stack, as far as anybody knows it."""

from typing import Self

from pydantic import BaseModel, Field

from tournaments.models import Entry
from tournaments.state.standings import Standings


class OwnStack(BaseModel):
    chips: int
    big_blinds: int = Field(description="Of the level in play, or during a break, the next")
    self_reported: bool

    @classmethod
    def of(cls, standings: Standings, entry: Entry) -> Self | None:
        """None if the player is out, or nobody has counted their chips since play began."""
        stint, tournament = entry.latest_stint, standings.tournament
        position = tournament.flight.clock_at(standings.now).position
        chips = stint.own_count or entry.occupant.stack
        if not (chips or tournament.flight.clock_started):
            chips = stint.starting_stack
        levels = [*tournament.levels[position:], *reversed(tournament.levels)]
        big_blind = next(level.opening_bet for level in levels if not level.is_break)
        if not (chips and entry.is_in):
            return None
        big_blinds = (2 * chips + big_blind) // (2 * big_blind)
        return cls(chips=chips, big_blinds=big_blinds, self_reported=bool(stint.own_count))
