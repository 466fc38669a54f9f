"""Putting entries into the field, and finding seats for those who are back in it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from common import bulk
from common.bulk import batches
from engine.refusal import Refused
from tables import plans
from tables.models import Occupant
from tables.rules.room import Reseating
from tournaments.log.run import Run
from tournaments.models import Entry, Event, Stint
from tournaments.state import standings

OUTLASTS_A_STACK = ("fixed_table", "fixed_seat", "devices", "claimed_at", "sitting_out")


def set_void(entry_ids: Sequence[int], void: bool) -> None:
    for batch in batches(entry_ids):
        Entry.objects.filter(pk__in=batch).update(void=void)
    set_live(entry_ids, not void)


def set_live(entry_ids: Collection[int], live: bool) -> None:
    for batch in batches(entry_ids):
        latest = Entry.objects.filter(pk__in=batch).values("stint")
        Stint.objects.filter(pk__in=latest).update(live=live)


def successor(run: Run, entry: Entry, earlier: Occupant | None, **values: Any) -> Occupant:
    """The player's stack in this room, not yet saved, with what outlasts their earlier one."""
    kept = {name: getattr(earlier, name) for name in OUTLASTS_A_STACK} if earlier else {}
    if earlier and earlier.room_id != run.room.pk:
        del kept["fixed_table"]  # a need for one chair is the player's, but the table was a room's
    return Occupant(room=run.room, **{"sitting_out": not entry.bot} | kept | values)


def begin_stints(
    run: Run, entries: Sequence[Entry], occupants: Sequence[Occupant], stacks: Sequence[int]
) -> None:
    bulk.insert(Occupant, occupants)
    stints = [
        Stint(
            entry=entry,
            flight=run.flight,
            occupant=occupant,
            number=entry.number,
            starting_stack=chips,
        )
        for entry, occupant, chips in zip(entries, occupants, stacks, strict=True)
    ]
    bulk.insert(Stint, stints)
    for entry, stint in zip(entries, stints, strict=True):
        entry.stint = stint
    bulk.update(Entry, list(entries), ["stint"])


def seat_the_unseated(run: Run) -> Reseating:
    """For players who are back in: the seat they left if it is free, or else a drawn one."""
    if not run.room.drawn or run.flight.ended_at:
        return Reseating()
    occupants = list(
        run.room.occupants.filter(table=None, stint__live=True).order_by("stint__entry")
    )
    home = run.reseat(plans.old_seats(run.room, occupants))
    seated = {move.occupant for move in home.moves}
    guests = [each.guest for each in occupants if each.pk not in seated]
    drawn = run.reseat(plans.arrivals(run.room, guests, run.rng))
    # One plan, in which someone who came home and was then drawn away has a single move.
    moves = {move.occupant: move for move in home.moves}
    for move in drawn.moves:
        moves[move.occupant] = replace(move, origin=None) if move.occupant in seated else move
    return Reseating(tuple(moves.values()), drawn.tables)


def check_free_to_play(run: Run, playing: Entry) -> None:
    if playing.flight_id == run.flight.pk:
        said = _("{name} is still in, at {seat}.") if playing.seat else _("{name} is already in.")
        raise Refused(said.format(name=playing.label, seat=playing.seat))
    if playing.bag is None:
        said = _("{name} is still playing in {flight}.")
        run.refuse_unless_overruled(
            said.format(name=playing.label, flight=run.flight_of(playing).label)
        )


def check_size(run: Run, cause: Event) -> None:
    """Limits that entries, reinstatements and undos could each break in their own way."""
    own = standings.Standings(run.tournament, run.now).field
    if own.entries and not own.left:
        raise Refused(_("That would leave nobody in the tournament."))
    if run.room.seats_per_table == 2 and own.left > 2:
        raise Refused(_("Two seats a table is for one heads-up match, so only two can be in."))
