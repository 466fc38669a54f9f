"""The chip legend and the ticker that a tournament's screens show."""

from datetime import datetime

from tournaments.models import Tournament
from tournaments.rules import legend


def chips(tournament: Tournament, now: datetime) -> list[legend.Shown]:
    """Return the chip legend. It is empty if the look has no chips, or if the app deals."""
    look, flight = tournament.look, tournament.flight
    if not (look and look.chips) or flight.room.dealt:
        return []
    position = flight.clock_at(now).position
    return legend.legend(look.case, tournament.chip_values, tournament.levels, position)


def ticker(tournament: Tournament) -> list[str]:
    """Return the flight's ticker lines, followed by the look's."""
    look = tournament.look
    return [*tournament.flight.ticker.splitlines(), *(look.lines if look else ())]
