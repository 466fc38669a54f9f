"""The keys under which `live.presence` records that a dealt player and their room are connected."""

from django.http import HttpRequest

from live import presence
from tournaments.models import Tournament
from tournaments.state.audience import OwnEntry


def names_of(tournament: Tournament, entry: OwnEntry | None) -> list[str]:
    """Return the keys to refresh when this player is heard from: the player's and the room's."""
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
