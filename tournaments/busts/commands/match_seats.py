"""Seats for players who come into a round that has been drawn: late, or back after a bust."""

from collections.abc import Sequence

from engine.refusal import Refused
from engine.translation import gettext as _
from tables import reseatings, seating
from tables.models import Occupant
from tables.rules import draw
from tables.rules.room import Move, Reseating, TableView
from tournaments.log.run import Run
from tournaments.models import Entry


def seat_in_round(run: Run, occupants: Sequence[Occupant]) -> Reseating:
    """Return players to their own match, and give a newcomer a place in one that is undecided."""
    if not run.room.drawn:
        return Reseating()
    rows = run.flight.round_seats.filter(round=run.flight.round)
    own = rows.filter(entry__stint__occupant__in=occupants)
    # If a match has moved to another table, only the rows of those who are still seated say so.
    seated = rows.filter(match__in=own.values("match"), entry__stint__occupant__table__isnull=False)
    moved_to = dict(seated.values_list("match", "table"))
    numbers = {
        occupant: moved_to.get(match, table)
        for occupant, match, table in own.values_list("entry__stint__occupant", "match", "table")
    }
    plans = []
    for occupant in occupants:
        if occupant.pk not in numbers:
            plans.append(run.reseat(_for_a_newcomer(run, occupant)))
        elif number := numbers[occupant.pk]:
            plans.append(run.reseat(_back_to_table(run, occupant, number)))
    return Reseating(
        tuple(move for plan in plans for move in plan.moves),
        tuple(change for plan in plans for change in plan.tables),
    )


def _back_to_table(run: Run, occupant: Occupant, number: int) -> Reseating:
    table = next((t for t in seating.open_tables(run.room) if t.number == number), None)
    if table is None:  # it opened for a late entrant who has been undone, so this is a bye again
        return Reseating()
    if (seat := occupant.moved_from) and seat.table == number and seat.seat in table.free:
        return Reseating((Move(occupant.pk, None, seat),))
    if not table.free:
        raise Refused(_("Table {table}, where they played, is full.").format(table=number))
    return Reseating(tuple(draw.draw([occupant.guest], [table], run.rng)))


def _for_a_newcomer(run: Run, occupant: Occupant) -> Reseating:
    if run.flight.round > 1:
        message = _("{name} is not in round {round}. Undo its draw first.")
        name = Entry.objects.get(stint__occupant=occupant).label
        raise Refused(message.format(name=name, round=run.flight.round))
    rows = run.flight.round_seats.filter(entry__void=False)
    begun = set(rows.filter(entry__stint__live=False).values_list("table", flat=True))
    tables = [
        table
        for table in seating.open_tables(run.room)
        if table.free and table.players > (table.number in begun)
    ]
    if tables:
        return Reseating(tuple(draw.draw([occupant.guest], tables, run.rng)))
    waiting = run.room.occupants.filter(table=None, stint__entry__in=rows.values("entry"))
    if byes := list(waiting.filter(stint__live=True).order_by("id")):
        opening = reseatings.opening(run.room, None)
        table = TableView(opening.opened[0], 2)
        pair = [run.rng.choice(byes).guest, occupant.guest]
        return Reseating(tuple(draw.draw(pair, [table], run.rng)), opening.tables)
    raise Refused(_("No table that is still playing has a free seat. Undo the draw to add them."))
