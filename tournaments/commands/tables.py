"""Opening, resizing and breaking tables by hand, and the order in which they break."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Role
from engine.refusal import Refused
from tables import plans, seating, stock
from tables.rules.balance import Kind, Proposal
from tables.rules.room import MOST_SEATS, Reseating, SeatAddress, TableView
from tournaments import rooms
from tournaments.commands import errands
from tournaments.commands.facts import Fact, SeatingFact, seat_things
from tournaments.commands.frame import command
from tournaments.commands.run import Run, save
from tournaments.commands.seats import MovingFact
from tournaments.commands.words import Words


class TableOpened(SeatingFact):
    kind = "table_opened"
    was_holding: bool

    def undo(self, run: Run) -> None:
        super().undo(run)
        run.save_room(holding_tables=self.was_holding and run.room.holding_tables)

    def sentence(self, words: Words) -> str:
        return self.tables_opened().strip()


class TableBroken(MovingFact):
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


class TableResized(MovingFact):
    kind = "table_resized"
    table: int
    size: int
    before: int | None  # as set by hand, if it had been

    def sentence(self, words: Words) -> str:
        said = _("Table {table} has {size} seats.").format(table=self.table, size=self.size)
        if self.seats.opened:
            return said + self.tables_opened()
        moved = _(" Moved {moves}.").format(moves=self.moves(words))
        return said + moved if self.seats.moves else said

    def touched(self) -> set[str]:
        every = (SeatAddress(self.table, seat) for seat in range(1, MOST_SEATS + 1))
        return super().touched() | seat_things(every) | {"setting:table_sizes"}

    def undo(self, run: Run) -> None:
        _keep_size(run, self.table, self.before)
        super().undo(run)


class BreakOrderSet(Fact):
    kind = "break_order_set"
    before: list[int]
    after: list[int]

    def sentence(self, words: Words) -> str:
        if not self.after:
            return _("Tables break in their usual order.")
        return _("Tables break in the order {order}.").format(order=words.join(self.after, str))

    def touched(self) -> set[str]:
        return {"break_order"}

    def undo(self, run: Run) -> None:
        run.save_room(break_order=self.before)


@command(Role.FLOOR)
def open_table(run: Run, table: int | None = None) -> TableOpened:
    """Open an empty table: the one named, or the next that is free."""
    seats = run.reseat(plans.opening(run.room, table))
    fact = TableOpened(seats=seats, was_holding=run.room.holding_tables)
    run.save_room(holding_tables=True)  # or the advice would be to break it again at once
    return fact


@command(Role.FLOOR)
def break_table(run: Run, table: int) -> TableBroken:
    """Break a table out of turn. Its players draw seats at the shortest tables."""
    errands.check_not_anothers(run, Proposal(Kind.BREAK, table, 0))
    policy = rooms.policy(run.flight, run.now)
    return TableBroken(seats=run.reseat(plans.breaking(run.room, table, run.rng, policy)))


@command(Role.FLOOR)
def resize_table(run: Run, table: int, seats: int) -> TableResized:
    """Give one table more or fewer seats, open or not. Whoever loses their chair draws another."""
    room = run.room
    if room.seats_per_table == 2:
        raise Refused(_("A heads-up match has two seats."))
    now_open = next((each for each in seating.open_tables(room) if each.number == table), None)
    if seats == (now_open.size if now_open else stock.size_of(room, table)):
        raise Refused(_("Table {table} has {size} seats already.").format(table=table, size=seats))
    blocked = seating.blocked_seats(room).get(table, frozenset())
    if TableView(table, seats, blocked=blocked).capacity < 2:
        raise Refused(_("A table needs at least two seats."))
    before = room.table_sizes.get(str(table))
    _keep_size(run, table, None if seats == stock.usual_size(room, table) else seats)
    moves = run.reseat(plans.resizing(room, table, seats, run.rng)) if now_open else Reseating()
    return TableResized(table=table, size=seats, before=before, seats=moves)


def _keep_size(run: Run, table: int, size: int | None) -> None:
    """As a term, so that other flights and copies of the event have it too."""
    sizes = run.room.table_sizes | {str(table): size}
    for flight in run.tournament.all_flights:
        save(flight.room, {"table_sizes": {key: each for key, each in sizes.items() if each}})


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
