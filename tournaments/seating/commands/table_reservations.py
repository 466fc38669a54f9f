"""An event's choice of floor plan, and its hold on those tables for as long as it is played."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common import bulk
from engine.refusal import Invalid, Refused
from tables import available, plans, seating
from tables.models import Room, Table
from tables.rules import layout
from tournaments.log.facts import SeatingFact
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Flight
from tournaments.rules.terms import Terms
from tournaments.state import rooms


class TablesGivenUp(SeatingFact):
    """Play resumed, but its tables had gone to another event."""

    kind = "tables_given_up"
    undoable = False

    def sentence(self, words: Words) -> str:
        said = ngettext(
            "Table {tables} is no longer free.",
            "Tables {tables} are no longer free.",
            len(self.seats.closed),
        ).format(tables=layout.as_ranges(self.seats.closed))
        moved = _(" Moved {moves}.").format(moves=self.moves(words))
        return said + moved if self.seats.moves else said


def check_choice(terms: Terms, before: Terms | None) -> None:
    """An inherited choice is let be, so that an edited plan stops no recurring night."""
    if terms.floor_plan_id is None:
        return
    if available.lock(terms.floor_plan_id) is None:
        raise Invalid(_("There is no such floor plan. It may have been deleted."))
    if not before or _choice(before) != _choice(terms):
        layout.named(terms.use_tables, available.spots(terms.floor_plan_id))


def check_change(run: Run, old: Terms, new: Terms) -> None:
    if _choice(old) != _choice(new):
        check_choice(new, old)
    playing = (each.room for each in run.tournament.all_flights if not rooms.is_over(each))
    if old.floor_plan_id != new.floor_plan_id and any(map(seating.open_tables, playing)):
        raise Refused(_("The floor plan cannot change while tables are open."))


def update_reservations(run: Run) -> None:
    """Free the tables of whatever is over, and take them back if it is in play again."""
    if not run.room.floor_plan_id:
        return
    event = run.tournament
    playing = [each for each in event.all_flights if not rooms.is_over(each)]
    own = Table.objects.filter(room__in=Flight.objects.filter(tournament=event).values("room"))
    own.exclude(holds=None).exclude(room__in=[each.room_id for each in playing]).update(holds=None)
    for flight in playing:
        if flight.room.tables.filter(size__gt=0, holds=None).exists():
            _take_back(run, flight.room, run.room.floor_plan_id)


def _take_back(run: Run, room: Room, plan_id: int) -> None:
    numbers = room.tables.filter(size__gt=0, holds=None).values_list("number", flat=True)
    tables = seating.lock_tables(room, set(numbers))
    available.lock(plan_id)
    free = {spot.number for spot in available.spots(plan_id)} - available.holders(plan_id).keys()
    lost = tables.keys() - free if room == run.room else set()  # a command seats one flight only
    kept = [table for number, table in tables.items() if number not in lost]
    with rooms.naming_the_holder(run.caller.actor):
        available.take(room, kept)
    bulk.update(Table, kept, ["holds"])
    if lost:
        seats = run.reseat(plans.relocating(room, lost, run.rng))
        run.record(TablesGivenUp(seats=seats), caused_by=run.events[-1] if run.events else None)


def _choice(terms: Terms) -> tuple[int | None, str]:
    return terms.floor_plan_id, terms.use_tables
