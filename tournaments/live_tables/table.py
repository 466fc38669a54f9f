"""A live table that knows its tournament, and who its occupants are."""

from datetime import datetime
from typing import TYPE_CHECKING, Self

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from tables import world
from tables.models import Occupant, Table
from tables.play import LiveTable
from tournaments import database
from tournaments.database import Missing
from tournaments.models import Entry, Tournament

if TYPE_CHECKING:
    from tournaments.live_tables.states import TableState

MOST_REMEMBERED = 200
_last_written: dict[int, "TournamentTable"] = {}  # by the table's id, the oldest first


class TournamentTable(LiveTable):
    def __init__(self, tournament: Tournament, table: Table, now: datetime) -> None:
        self.tournament = tournament
        self.published: TableState | None = None
        table.room = tournament.flight.room
        super().__init__(table, now)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """By seat, in order."""
        seated = Entry.objects.filter(stint__occupant__table=self.table)
        found = seated.select_related("player", "stint__occupant")
        return dict(sorted((entry.occupant.seat or 0, entry) for entry in found))

    @cached_property
    def occupants(self) -> dict[int, Occupant]:
        return {seat: entry.occupant for seat, entry in self.entries.items()}

    def carry_on_from(self, last: Self) -> None:
        super().carry_on_from(last)
        self.entries = last.entries

    @property
    def names(self) -> dict[int, str]:
        return {seat: entry.label for seat, entry in self.entries.items()}

    @property
    def busted(self) -> list[int]:
        """The seats that the finished hand leaves with no chips, the worst place first."""
        if not (self.hand and self.hand.result):
            return []
        chips = self.chips_after()
        return [bust.seat for bust in self.hand.result.busts if not chips[bust.seat]]


def find(tournament: Tournament, number: int, among: QuerySet[Table] | None = None) -> Table:
    tables = Table.objects.all() if among is None else among
    try:
        table = tables.get(room=tournament.flight.room_id, number=number)
    except Table.DoesNotExist:
        raise Missing(_("This tournament has no table {table}.").format(table=number)) from None
    table.room = tournament.flight.room
    return table


def read(tournament: Tournament, number: int) -> TournamentTable:
    """Call it inside `database.reading`."""
    return TournamentTable(tournament, find(tournament, number), world.now())


def lock(tournament: Tournament, number: int) -> TournamentTable:
    """Hold the table until the transaction ends."""
    database.limit_lock_waits()
    # With no join: after a wait, PostgreSQL would give the joined rows as they were before it.
    table = find(tournament, number, Table.objects.select_for_update(no_key=True))
    live, last = TournamentTable(tournament, table, world.now()), _last_written.pop(table.pk, None)
    if last and last.tournament is tournament and last.table.version == table.version:
        live.carry_on_from(last)
    return live


def remember(live: TournamentTable) -> None:
    """Once it is committed. The next action here need not read it all again, if nothing else has
    changed the table or the tournament. Nothing depends on this: the versions are the database's.
    """
    if live.room.dealt:
        _last_written[live.table.pk] = live
    for stale in list(_last_written)[:-MOST_REMEMBERED]:
        _last_written.pop(stale, None)
