"""Telling screens and phones what a command has changed."""

from functools import partial
from typing import Any

from live.publish import Frame, publish
from tables import time_and_random
from tournaments.log.run import Run
from tournaments.models import Stint
from tournaments.state import snapshots, standings
from tournaments.state.delayed import Delayed

LISTED_BY = ("setting:", "flight:", "phase")  # the lobby


def publish_state(run: Run) -> dict[str, Any]:
    """To every flight, since they share a pool and their players. Gives this flight's state."""
    now, notes, states = standings.Standings(run.tournament, run.now), _notes(run), {}
    for flight in sorted(run.tournament.all_flights, key=lambda each: each != run.flight):
        seen = now.in_flight(flight)
        states[flight] = snapshots.snapshot(seen)
        # A phone that follows another flight must ask which of its player's entries to show.
        own = notes if flight == run.flight else {n: {"refetch": True} for n in notes}
        frame = Frame.of(states[flight])
        time_and_random.after_commit(partial(publish, snapshots.topic(seen.tournament), frame, own))
    return states[run.flight]


def tell_the_lobby() -> None:
    publish(snapshots.LOBBY_TOPIC, snapshots.lobby_frame(), {})


def _notes(run: Run) -> dict[str, Any]:
    """For each player's phone, by player number: the new seat, and whether more has changed."""
    ids: dict[str, set[int]] = {kind: set() for kind in ("entry", "chips", "count", "occupant")}
    for thing in run.touched:
        kind, _colon, number = thing.partition(":")
        if kind in ids:
            ids[kind].add(int(number))
    changed, moved = ids["entry"] | ids["chips"] | ids["count"], ids["occupant"]
    if not (changed or moved):
        return {}
    entries = run.tournament.entries.current_last()
    if len(changed) + len(moved) < 1000:
        # Asked apart: with a subquery and an OR, PostgreSQL reads the whole field.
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
