"""Sending screens and phones the new state after a command."""

from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.languages import for_every_reader
from live.publish import Frame, publish
from tables import time_and_random
from tournaments.log.run import Run
from tournaments.models import Entry, Stint, Tournament
from tournaments.state import snapshots
from tournaments.state.delayed import Delayed
from tournaments.state.standings import Standings

# A change under one of these touch keys can alter which tournaments the lobby lists.
LOBBY_KEY_PREFIXES = ("setting:", "flight:", "phase")
KEYS_FOR_PHONES = ("entry", "chips", "count", "occupant", "table")
MOST_TABLES_TOLD = 12


class _Whereabouts(NamedTuple):
    entry: int
    number: int
    occupant: int
    seat: list[Any]  # the values of `snapshots.SEAT_COLUMNS`


def publish_state(run: Run) -> dict[str, Any]:
    return publish_flights(run.tournament, run.now, _player_notes(run))


def publish_flights(tournament: Tournament, now: datetime, notes: dict[str, Any]) -> dict[str, Any]:
    """Publish every flight's state after the commit, and return that of `tournament.flight`.

    All flights are published because they share a prize pool and their players.
    """
    standings, here, states = Standings(tournament, now), tournament.flight, {}
    for flight in sorted(tournament.all_flights, key=lambda other: other != here):
        flight_standings = standings.in_flight(flight)
        with for_every_reader():
            states[flight] = snapshots.snapshot(flight_standings)
        # A phone that follows another flight must ask which of its player's entries to show.
        flight_notes = notes if flight == here else {number: {"refetch": True} for number in notes}
        frame = Frame.of(states[flight])
        topic = snapshots.topic(flight_standings.tournament)
        time_and_random.after_commit(partial(publish, topic, frame, flight_notes))
    return states[here]


def publish_lobby() -> None:
    publish(snapshots.LOBBY_TOPIC, snapshots.lobby_frame(), {})


def _player_notes(run: Run) -> dict[str, Any]:
    """Return a note for each affected player's phone, by player number.

    A note has the player's seat, and `refetch` if more than the seat has changed. The others at
    their table get one too, since their pages list it.
    """
    ids: dict[str, set[int]] = {kind: set() for kind in KEYS_FOR_PHONES}
    for key in run.touched:
        kind, _colon, number = key.partition(":")
        if kind in ids:
            ids[kind].add(int(number))
    changed, moved = ids["entry"] | ids["chips"] | ids["count"], ids["occupant"]
    if not (changed or moved or ids["table"]):
        return {}
    tables = {*run.tables, *ids["table"]}
    seated = _seated_at(run, tables)
    others = _others(
        run, changed - {row.entry for row in seated}, moved - {row.occupant for row in seated}
    )
    if more := {row.seat[0] for row in others} - tables - {None}:
        seated += _seated_at(run, more) if len(tables | more) <= MOST_TABLES_TOLD else []
    refetching = {row.number for row in others + seated if row.entry in changed}
    notes = {
        str(row.number): snapshots.note_of(run.room, *row.seat)
        | {"refetch": row.number in refetching}
        for row in others + seated  # a player's current entry is the last of theirs
    }
    delayed = snapshots.delayed_notes(Delayed.at(run.tournament, run.now))
    return notes | delayed if notes.keys() & delayed.keys() else notes


def _seated_at(run: Run, tables: set[int]) -> list[_Whereabouts]:
    """A dealt table has a socket of its own, and a whole room's phones must not all ask at once."""
    if run.room.dealt or not 0 < len(tables) <= MOST_TABLES_TOLD:
        return []
    seated = Stint.objects.filter(
        occupant__table__room=run.room, occupant__table__number__in=tables
    )
    return _whereabouts(
        seated,
        ["entry", "number", "occupant", *(f"occupant__{name}" for name in snapshots.SEAT_COLUMNS)],
    )


def _others(run: Run, entry_ids: set[int], occupant_ids: set[int]) -> list[_Whereabouts]:
    """These entries, and those of these occupants."""
    occupant_ids -= {entry.occupant.pk for pk, entry in run.in_hand.items() if pk in entry_ids}
    if not (entry_ids or occupant_ids):
        return []
    if len(entry_ids) + len(occupant_ids) >= 1000:
        entries = run.tournament.entries.all()
    else:
        # A separate query, because with a subquery and an OR, PostgreSQL reads the whole field.
        sitting = (
            Stint.objects.filter(occupant__in=occupant_ids).values_list("entry", flat=True)
            if occupant_ids
            else ()
        )
        entries = Entry.objects.filter(pk__in=entry_ids.union(sitting))
    seat = (f"stint__occupant__{name}" for name in snapshots.SEAT_COLUMNS)
    rows = _whereabouts(entries.current_last(), ["pk", "number", "stint__occupant", *seat])
    return [row for row in rows if row.entry in entry_ids or row.occupant in occupant_ids]


def _whereabouts(rows: QuerySet[Any], columns: list[str]) -> list[_Whereabouts]:
    return [
        _Whereabouts(entry, number, occupant, seat)
        for entry, number, occupant, *seat in rows.values_list(*columns)
    ]
