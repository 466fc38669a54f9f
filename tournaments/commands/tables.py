"""Opening and breaking tables by hand, and the order in which they break."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Role
from engine.refusal import Refused
from tables import plans, seating
from tournaments.commands.facts import Fact, SeatingFact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words


class TableOpened(SeatingFact):
    kind = "table_opened"
    was_holding: bool

    def undo(self, run: Run) -> None:
        super().undo(run)
        run.save_room(holding_tables=self.was_holding and run.room.holding_tables)

    def sentence(self, words: Words) -> str:
        return self.tables_opened().strip()


class TableBroken(SeatingFact):
    kind = "table_broken"
    redraw: bool = False

    def sentence(self, words: Words) -> str:
        table, players = self.seats.closed[0], len(self.seats.moves)
        if self.redraw:
            said = _("Table {table} broke, and all {players} players drew new seats.")
        elif players:
            said = ngettext(
                "Table {table} broke: one player moves.",
                "Table {table} broke: {players} players move.",
                players,
            )
        else:
            said = _("Table {table} closed.")
        return said.format(table=table, players=players)


class BreakOrderSet(Fact):
    kind = "break_order_set"
    before: list[int]
    after: list[int]

    def sentence(self, words: Words) -> str:
        if not self.after:
            return _("Tables break from the highest number down.")
        return _("Tables break in the order {order}.").format(order=words.join(self.after, str))

    def touched(self) -> set[str]:
        return {"break_order"}

    def undo(self, run: Run) -> None:
        run.save_room(break_order=self.before)


@command(Role.FLOOR)
def open_table(run: Run, table: int | None = None) -> TableOpened:
    """Open an empty table: the one named, or the lowest number not in use."""
    seats = run.reseat(plans.opening(run.room, table))
    fact = TableOpened(seats=seats, was_holding=run.room.holding_tables)
    run.save_room(holding_tables=True)  # or the advice would be to break it again at once
    return fact


@command(Role.FLOOR)
def break_table(run: Run, table: int) -> TableBroken:
    """Break a table out of turn. Its players draw seats at the shortest tables."""
    return TableBroken(seats=run.reseat(plans.breaking(run.room, table, run.rng)))


@command(Role.FLOOR)
def set_break_order(run: Run, tables: Sequence[int] = (), shuffle: bool = False) -> BreakOrderSet:
    """Set which table breaks first, second and so on, or draw that order at random."""
    order = list(tables)
    if len(set(order)) < len(order):
        raise Refused(_("A table is listed twice."))
    if shuffle:
        order = [table.number for table in seating.open_tables(run.room)]
        run.rng.shuffle(order)
    before = run.room.break_order
    run.save_room(break_order=order)
    return BreakOrderSet(before=before, after=order)
