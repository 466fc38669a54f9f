"""Sending screens and phones the new state after a command."""

from functools import partial
from typing import Any

from live.publish import Frame, publish
from tables import time_and_random
from tournaments.log.run import Run
from tournaments.models import Stint
from tournaments.state import snapshots
from tournaments.state.delayed import Delayed
from tournaments.state.standings import Standings

# A change under one of these touch keys can alter which tournaments the lobby lists.
LOBBY_KEY_PREFIXES = ("setting:", "flight:", "phase")


def publish_state(run: Run) -> dict[str, Any]:
    """Publish every flight's state after the commit, and return the state of the run's flight.

    All flights are published because they share a prize pool and their players.
    """
    standings, notes, states = Standings(run.tournament, run.now), _player_notes(run), {}
    for flight in sorted(run.tournament.all_flights, key=lambda other: other != run.flight):
        flight_standings = standings.in_flight(flight)
        states[flight] = snapshots.snapshot(flight_standings)
        # A phone that follows another flight must ask which of its player's entries to show.
        flight_notes = (
            notes if flight == run.flight else {number: {"refetch": True} for number in notes}
        )
        frame = Frame.of(states[flight])
        topic = snapshots.topic(flight_standings.tournament)
        time_and_random.after_commit(partial(publish, topic, frame, flight_notes))
    return states[run.flight]


def publish_lobby() -> None:
    publish(snapshots.LOBBY_TOPIC, snapshots.lobby_frame(), {})


def _player_notes(run: Run) -> dict[str, Any]:
    """Return a note for each affected player's phone, by player number.

    A note has the player's seat, and `refetch` if more than the seat has changed.
    """
    ids: dict[str, set[int]] = {kind: set() for kind in ("entry", "chips", "count", "occupant")}
    for key in run.touched:
        kind, _colon, number = key.partition(":")
        if kind in ids:
            ids[kind].add(int(number))
    changed, moved = ids["entry"] | ids["chips"] | ids["count"], ids["occupant"]
    if not (changed or moved):
        return {}
    entries = run.tournament.entries.current_last()
    if len(changed) + len(moved) < 1000:
        # A separate query, because with a subquery and an OR, PostgreSQL reads the whole field.
        sitting = Stint.objects.filter(occupant__in=moved).values_list("entry", flat=True)
        entries = entries.filter(pk__in=changed.union(sitting))
    rows = entries.values_list("pk", "number", "stint__occupant", *snapshots.SEAT_COLUMNS)
    notes = {
        str(number): snapshots.note_of(run.room, *seat) | {"refetch": pk in changed}
        for pk, number, occupant, *seat in rows
        if pk in changed or occupant in moved
    }
    delayed = snapshots.delayed_notes(Delayed.at(run.tournament, run.now))
    return notes | delayed if notes.keys() & delayed.keys() else notes
