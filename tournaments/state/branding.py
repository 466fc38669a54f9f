"""What a tournament's screens show of its look at one moment."""

from datetime import datetime

from tournaments.models import Tournament
from tournaments.rules import legend


def chips(tournament: Tournament, now: datetime) -> list[legend.Shown]:
    """Nothing, until somebody has said what colour the chips are."""
    look, flight = tournament.look, tournament.flight
    if not (look and look.chips) or flight.room.dealt:
        return []
    position = flight.clock_at(now).position
    return legend.legend(look.case, tournament.chip_values, tournament.levels, position)


def ticker(tournament: Tournament) -> list[str]:
    """Tonight's lines, and then the venue's."""
    look = tournament.look
    return [*tournament.flight.ticker.splitlines(), *(look.lines if look else ())]
