"""Putting entries into the field, and finding seats for those who are back in it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from common import bulk
from common.bulk import batches
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import reseatings
from tables.models import Occupant
from tables.rules.room import Reseating
from tournaments.busts.commands.match_seats import seat_in_round
from tournaments.log.run import Run
from tournaments.models import Entry, Event, Stint
from tournaments.state import standings, totals

# The Occupant fields that a player keeps when they re-enter or start a new day.
CARRIED_OVER = ("fixed_table", "fixed_seat", "devices", "claimed_at", "sitting_out")


def set_void(run: Run, entry_ids: Sequence[int], void: bool) -> None:
    for batch in batches(entry_ids):
        Entry.objects.filter(pk__in=batch).update(void=void)
    set_live(entry_ids, not void)
    totals.recount(run.tournament)


def set_live(entry_ids: Collection[int], live: bool) -> None:
    for batch in batches(entry_ids):
        latest = Entry.objects.filter(pk__in=batch).values("stint")
        Stint.objects.filter(pk__in=latest).update(live=live)


def new_occupant(run: Run, entry: Entry, earlier: Occupant | None, **values: Any) -> Occupant:
    """Build an unsaved occupant in this room, with the settings of the player's `earlier` one."""
    kept = {name: getattr(earlier, name) for name in CARRIED_OVER} if earlier else {}
    if earlier and earlier.room_id != run.room.pk:
        del kept["fixed_table"]  # a fixed seat carries over, but a table belongs to one room
    return Occupant(room=run.room, **{"sitting_out": not entry.bot} | kept | values)


def begin_stints(
    run: Run, entries: Sequence[Entry], occupants: Sequence[Occupant], stacks: Sequence[int]
) -> None:
    """Save these occupants, and start a stint in this flight for each entry."""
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
    """Seat players who are back in: in the seat that they left if it is free, or else by a draw."""
    if not run.room.drawn or run.flight.ended_at:
        return Reseating()
    occupants = list(
        run.room.occupants.filter(table=None, stint__live=True).order_by("stint__entry")
    )
    if run.room.has_rounds:
        return seat_in_round(run, occupants)
    returned = run.reseat(reseatings.old_seats(run.room, occupants))
    seated = {move.occupant for move in returned.moves}
    guests = [occupant.guest for occupant in occupants if occupant.pk not in seated]
    drawn = run.reseat(reseatings.arrivals(run.room, guests, run.rng))
    # Merge the two plans, so that a player who returned and was then drawn away has one move.
    moves = {move.occupant: move for move in returned.moves}
    for move in drawn.moves:
        moves[move.occupant] = replace(move, origin=None) if move.occupant in seated else move
    return Reseating(tuple(moves.values()), drawn.tables)


def check_free_to_play(run: Run, playing: Entry) -> None:
    """Refuse to let a player in again while their entry `playing` is still in play."""
    if playing.flight_id == run.flight.pk:
        message = (
            _("{name} is still in, at {seat}.") if playing.seat else _("{name} is already in.")
        )
        raise Refused(message.format(name=playing.label, seat=playing.seat))
    if playing.bag is None:
        message = _("{name} is still playing in {flight}.")
        run.refuse_unless_overruled(
            message.format(name=playing.label, flight=run.flight_of(playing).label)
        )


def check_players_left(run: Run, cause: Event) -> None:
    """Refuse if nobody is left, or if a heads-up match has more than two players.

    Entries, reinstatements and undos can all cause either, so this runs after every command.
    """
    field = standings.Standings(run.tournament, run.now).field
    if field.entries and not field.left:
        raise Refused(_("That would leave nobody in the tournament."))
    if run.room.seats_per_table == 2 and field.left > 2 and not run.room.has_rounds:
        message = _("Two seats a table is for one heads-up match, so only two can be in.")
        raise Refused(f"{message} {_('For more, make the format a heads-up bracket.')}")
