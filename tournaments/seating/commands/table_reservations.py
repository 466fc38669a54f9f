"""A tournament's choice of floor plan, and keeping its tables reserved while it is in play."""

from common import bulk
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables import availability, reseatings, seating
from tables.models import Room, Table
from tables.rules import layout
from tournaments.log.facts import SeatingFact
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Flight
from tournaments.rules.terms import Terms
from tournaments.state import rooms


class TablesGivenUp(SeatingFact):
    """Play resumed, but another tournament had taken some of the tables in the meantime."""

    kind = "tables_given_up"
    undoable = False

    def sentence(self, words: Words) -> str:
        message = ngettext(
            "Table {tables} is no longer free.",
            "Tables {tables} are no longer free.",
            len(self.seats.closed),
        ).format(tables=layout.as_ranges(self.seats.closed))
        moved = _("Moved {moves}.").format(moves=self.moves(words))
        return sentences(message, self.seats.moves and moved)


def check_choice(terms: Terms, before: Terms | None) -> None:
    """Check that the floor plan exists, and check the list of tables if the user changed it.

    An unchanged list is not checked. A copied or recurring tournament may name tables that the plan
    has since lost, and must still be created.
    """
    if terms.floor_plan_id is None:
        return
    if availability.lock_plan(terms.floor_plan_id) is None:
        raise Invalid(_("There is no such floor plan. It may have been deleted."))
    if not before or _choice(before) != _choice(terms):
        layout.named(terms.use_tables, availability.plan_tables(terms.floor_plan_id))


def check_change(run: Run, old: Terms, new: Terms) -> None:
    if _choice(old) != _choice(new):
        check_choice(new, old)
    playing = (flight.room for flight in run.tournament.all_flights if not rooms.is_over(flight))
    if old.floor_plan_id != new.floor_plan_id and any(map(seating.open_tables, playing)):
        raise Refused(_("The floor plan cannot change while tables are open."))


def update_reservations(run: Run) -> None:
    """Free the tables of flights that are over, and reserve them again if play resumes."""
    if not run.room.floor_plan_id:
        return
    tournament = run.tournament
    playing = [flight for flight in tournament.all_flights if not rooms.is_over(flight)]
    tables = Table.objects.filter(
        room__in=Flight.objects.filter(tournament=tournament).values("room")
    )
    tables.exclude(holds=None).exclude(room__in=[flight.room_id for flight in playing]).update(
        holds=None
    )
    for flight in playing:
        if flight.room.tables.filter(size__gt=0, holds=None).exists():
            _reserve_again(run, flight.room, run.room.floor_plan_id)


def _reserve_again(run: Run, room: Room, plan_id: int) -> None:
    """Reserve the room's open tables. Players at any that is no longer free are moved."""
    numbers = room.tables.filter(size__gt=0, holds=None).values_list("number", flat=True)
    tables = seating.lock_tables(room, set(numbers))
    availability.lock_plan(plan_id)
    free = {
        table.number for table in availability.plan_tables(plan_id)
    } - availability.reservations(plan_id).keys()
    # A command can move players only in its own flight. For any other, a lost table is refused.
    lost = tables.keys() - free if room == run.room else set()
    kept = [table for number, table in tables.items() if number not in lost]
    with rooms.explaining_taken_tables(run.caller.actor):
        availability.reserve(room, kept)
    bulk.update(Table, kept, ["holds"])
    if lost:
        seats = run.reseat(reseatings.relocating(room, lost, run.rng))
        run.record(TablesGivenUp(seats=seats), caused_by=run.events[-1] if run.events else None)


def _choice(terms: Terms) -> tuple[int | None, str]:
    return terms.floor_plan_id, terms.use_tables
