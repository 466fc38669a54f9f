"""Who may listen to a socket, and what they are sent first."""

from functools import partial

from django.http import Http404, HttpRequest

from live.consumer import Admission
from live.publish import Frame
from tournaments import audience, snapshots
from tournaments.database import find_to_read, reading
from tournaments.live_tables import broadcast
from tournaments.live_tables.table import find
from tournaments.models import Tournament
from tournaments.standings import Standings


def admit(request: HttpRequest, slug: str) -> Admission | None:
    try:
        tournament = find_to_read(slug)
    except Http404:
        return None
    if not audience.may_watch(request, tournament):
        return None
    # Seats are public, so following one player's needs no proof of being them.
    watch = request.GET.get("player")
    return Admission(
        snapshots.topic(tournament), partial(_frame, tournament.pk, tournament.flight.pk), watch
    )


def admit_to_table(request: HttpRequest, slug: str, number: str) -> Admission | None:
    try:
        tournament = find_to_read(slug=slug)
        table = find(tournament, int(number))
    except Http404:
        return None
    if not audience.may_watch(request, tournament):
        return None
    if "staff" not in request.GET or tournament.flight.room.dealt:
        return Admission(broadcast.topic(table), partial(_table_frame, slug, table.number))
    if not audience.viewer(request, tournament).works_at_table(tournament, table.number):
        return None
    return Admission(broadcast.staff_topic(table), partial(_version, slug, table.number))


def admit_to_lobby(request: HttpRequest) -> Admission:
    return Admission(snapshots.LOBBY_TOPIC, lambda known_version: snapshots.lobby_frame())


def _frame(tournament_id: int, flight_id: int, known_version: int) -> Frame | None:
    with reading():
        tournament = Tournament.objects.get(pk=tournament_id)
        if tournament.version == known_version:
            return None
        return Frame.of(snapshots.snapshot(Standings(tournament.in_flight(flight_id))))


def _table_frame(slug: str, number: int, known_version: int) -> Frame | None:
    with reading():
        tournament = find_to_read(slug)
        table = find(tournament, number)
        if table.version == known_version:
            return None
        return Frame.of(broadcast.public_state(tournament, table))


def _version(slug: str, number: int, known_version: int) -> Frame:
    tournament = find_to_read(slug)
    return broadcast.staff_frame(tournament, find(tournament, number))
