"""Who may listen to a socket, and what they are sent first."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest

from common.bulk import batches
from common.transactions import reading
from live.publish import Frame
from live.socket_gate import Admission
from tables import time_and_random
from tournaments.models import Tournament
from tournaments.state import audience, snapshots
from tournaments.state.delayed import Delayed
from tournaments.state.live_tables import broadcast, presence_names
from tournaments.state.live_tables.table import find
from tournaments.state.lookups import find_cached
from tournaments.state.standings import Standings


def admit(request: HttpRequest, slug: str) -> Admission | None:
    try:
        tournament = find_cached(slug)
    except Http404:
        return None
    if not audience.may_watch(request, tournament):
        return None
    ids = tournament.pk, tournament.flight.pk
    recheck = audience.recheck_seconds(request, tournament)
    topic = snapshots.topic(tournament)
    return Admission(topic, partial(_state_frame, *ids), partial(_seat_notes, *ids), recheck)


def admit_to_table(request: HttpRequest, slug: str, number: str) -> Admission | None:
    try:
        tournament = find_cached(slug=slug)
        table = find(tournament, int(number))
    except Http404:
        return None
    if not audience.may_watch(request, tournament):
        return None
    if "staff" not in request.GET or tournament.flight.room.dealt:
        fetch = partial(_table_frame, slug, table.number)
        recheck = audience.recheck_seconds(request, tournament)
        identify = (
            partial(_presence_names_at, slug, table.number)
            if tournament.flight.room.dealt
            else None
        )
        return Admission(broadcast.topic(table), fetch, recheck_seconds=recheck, identify=identify)
    if not audience.viewer(request, tournament).works_at_table(tournament, table.number):
        return None
    return Admission(broadcast.staff_topic(table), partial(_staff_frame, slug, table.number))


def admit_to_lobby(request: HttpRequest) -> Admission:
    return Admission(snapshots.LOBBY_TOPIC, lambda known_version: snapshots.lobby_frame())


def _state_frame(tournament_id: int, flight_id: int, known_version: int) -> Frame | None:
    with reading():
        tournament = Tournament.objects.get(pk=tournament_id)
        if tournament.version == known_version:
            return None
        return Frame.of(snapshots.snapshot(Standings(tournament.in_flight(flight_id))))


def _seat_notes(tournament_id: int, flight_id: int, players: Collection[str]) -> dict[str, Any]:
    """Return the current seat note for each of these players, whose phones have reconnected.

    A phone then shows a move at once, without queueing for a page behind the rest of the room.
    """
    numbers = [int(player) for player in players if re.fullmatch("[0-9]{1,9}", player)]
    with reading():
        tournament = Tournament.objects.get(pk=tournament_id).in_flight(flight_id)
        playing = tournament.entries.still_in().filter(stint__flight=flight_id).with_seats()
        room = tournament.flight.room
        notes = {
            str(entry.number): snapshots.seat_note(entry, room) | {"refetch": False}
            for batch in batches(numbers)
            for entry in playing.filter(number__in=batch)
        }
        return notes | snapshots.delayed_notes(Delayed.at(tournament, time_and_random.now()))


def _table_frame(slug: str, number: int, known_version: int) -> Frame | None:
    with reading():
        tournament = find_cached(slug)
        table = find(tournament, number)
        if table.version == known_version:
            return None
        return Frame.of(broadcast.public_state(tournament, table))


def _presence_names_at(slug: str, number: int, request: HttpRequest) -> list[str]:
    """Return the presence names of the player on this socket, if they sit at this table."""
    tournament = find_cached(slug)
    entry = audience.viewer(request, tournament).entry
    return presence_names.names_of(tournament, entry) if entry and entry.table == number else []


def _staff_frame(slug: str, number: int, known_version: int) -> Frame:
    tournament = find_cached(slug)
    return broadcast.staff_frame(tournament, find(tournament, number))
