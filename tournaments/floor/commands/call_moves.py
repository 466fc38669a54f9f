"""What becomes of open calls when players change tables, or a table breaks."""

from engine.translation import gettext as _
from tables.rules.room import Reseating
from tournaments.log.facts import KINDS, Fact, SeatingFact, fact_of
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Call, Event

CALLERS_TABLE = "entry__stint__occupant__table__number"


class CallMoved(Fact):
    kind = "call_moved"
    undoable = False
    call: int
    entry: int
    table: int

    def sentence(self, words: Words) -> str:
        message = _("The call for {name} is now at table {table}.")
        return message.format(name=words.entry(self.entry), table=self.table)


class CallLapsed(Fact):
    kind = "call_lapsed"
    undoable = False
    call: int
    table: int

    def sentence(self, words: Words) -> str:
        message = _("Table {table} had called the floor. It has broken, so that call is closed.")
        return message.format(table=self.table)


def follow_seats(run: Run) -> None:
    """Move each open call to its player's new table. Close other calls whose table has broken."""
    reseatings = {
        event: reseating
        for event in run.events
        if (reseating := _reseating_of(event.undoes or event))
    }
    if not reseatings:
        return
    if undone := [event.undoes for event in reseatings if event.undoes]:
        lapsed = run.tournament.events.filter(kind=CallLapsed.kind, caused_by__in=undone)
        run.flight.calls.filter(pk__in=[event.data["call"] for event in lapsed]).update(
            closed_at=None
        )
    broken_by = {
        number: event
        for event, reseating in reseatings.items()
        for number in (reseating.opened if event.undoes else reseating.closed)
    }
    waiting = run.flight.calls.filter(closed_at=None).order_by("id")
    for pk, table, entry, now_at in waiting.values_list("pk", "table", "entry", CALLERS_TABLE):
        call = Call.objects.filter(pk=pk)
        if now_at and now_at != table:
            call.update(table=now_at)
            moved = CallMoved(call=pk, entry=entry, table=now_at)
            run.record(moved, caused_by=next(reversed(reseatings)), by_system=True)
        elif table in broken_by and not run.room.tables.filter(number=table, size__gt=0).exists():
            call.update(closed_at=run.now)
            run.record(CallLapsed(call=pk, table=table), caused_by=broken_by[table], by_system=True)


def _reseating_of(event: Event) -> Reseating | None:
    """None unless seated players moved or tables changed, so most busts cost no query."""
    fact = fact_of(event) if issubclass(KINDS[event.kind], SeatingFact) else None
    if isinstance(fact, SeatingFact) and (fact.seats.changes_of_seat or fact.seats.tables):
        return fact.seats
    return None
