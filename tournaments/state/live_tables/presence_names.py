"""The names under which `live.presence` notes that a dealt player and their room were heard."""

from django.http import HttpRequest

from live import presence
from tournaments.models import Tournament
from tournaments.state.audience import OwnEntry


def names_of(tournament: Tournament, entry: OwnEntry | None) -> list[str]:
    """What hearing from this player shows to be within reach: they, and the room."""
    if not (entry and entry.table and tournament.flight.room.dealt):
        return []
    return [
        player_name(tournament, entry.occupant),
        room_name(tournament, tournament.flight.room_id),
    ]


def note(request: HttpRequest, tournament: Tournament, entry: OwnEntry | None) -> None:
    if names := names_of(tournament, entry):
        presence.note(request, names)


def player_name(tournament: Tournament, occupant_id: int) -> str:
    return f"{tournament.epoch}:player:{occupant_id}"


def room_name(tournament: Tournament, room_id: int) -> str:
    return f"{tournament.epoch}:room:{room_id}"
