"""Opening, resizing and breaking tables by hand, and the order in which they break."""

import re
from typing import Any

from django.http import QueryDict
from pydantic import Field

from accounts.models import Role
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables import availability, reseatings, seating
from tables.rules.balance import Kind, Proposal
from tables.rules.room import MOST_SEATS, Reseating, SeatAddress, TableView
from tournaments.log.body import Body, OneTable, TableNumber
from tournaments.log.facts import Fact, SeatingFact, seat_keys
from tournaments.log.run import Run, save
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.rules.table_fields import TableSize
from tournaments.seating.commands import move_claims
from tournaments.seating.commands.seats import MovingFact
from tournaments.state import rooms


class TableOpened(SeatingFact):
    kind = "table_opened"
    was_holding: bool

    def undo(self, run: Run) -> None:
        super().undo(run)
        run.save_room(holding_tables=self.was_holding and run.room.holding_tables)

    def sentence(self, words: Words) -> str:
        return self.tables_opened()


class TableBroken(MovingFact):
    kind = "table_broken"
    follows_busts = True
    redraw: bool = False

    def sentence(self, words: Words) -> str:
        table, players = self.seats.closed[0], len(self.seats.moves)
        if self.redraw:
            message = _("Table {table} broke, and all {players} players drew new seats.")
        elif players:
            message = ngettext(
                "Table {table} broke: one player moves.",
                "Table {table} broke: {players} players move.",
                players,
            )
        else:
            message = _("Table {table} closed.")
        return message.format(table=table, players=players)


class TableResized(MovingFact):
    kind = "table_resized"
    table: int
    size: int
    before: int | None  # the size that had been set by hand, if any

    def sentence(self, words: Words) -> str:
        message = _("Table {table} has {size} seats.").format(table=self.table, size=self.size)
        if self.seats.opened:
            return sentences(message, self.tables_opened())
        moved = _("Moved {moves}.").format(moves=self.moves(words))
        return sentences(message, self.seats.moves and moved)

    def touched(self) -> set[str]:
        seats = (SeatAddress(self.table, seat) for seat in range(1, MOST_SEATS + 1))
        return super().touched() | seat_keys(seats) | {"setting:table_sizes"}

    def undo(self, run: Run) -> None:
        _save_size(run, self.table, self.before)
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


class AnyTable(Body):
    table: TableNumber | None = None


@command("tables/open", Role.FLOOR)
def open_table(run: Run, body: AnyTable) -> TableOpened:
    """Open an empty table: the one named, or the next that is free."""
    seats = run.reseat(reseatings.opening(run.room, body.table))
    fact = TableOpened(seats=seats, was_holding=run.room.holding_tables)
    run.save_room(holding_tables=True)  # or the advice would be to break it again at once
    return fact


@command("tables/break", Role.FLOOR)
def break_table(run: Run, body: OneTable) -> TableBroken:
    """Break a table out of turn. Its players draw seats at the shortest tables."""
    move_claims.check_not_claimed_by_another(run, Proposal(Kind.BREAK, body.table, 0))
    policy = rooms.policy(run.flight, run.now)
    return TableBroken(seats=run.reseat(reseatings.breaking(run.room, body.table, run.rng, policy)))


class Resize(OneTable):
    seats: TableSize


@command("tables/resize", Role.FLOOR)
def resize_table(run: Run, body: Resize) -> TableResized:
    """Give one table more or fewer seats, open or not. Whoever loses their chair draws another.

    A table can have 3 to 10 seats.
    """
    room = run.room
    if room.seats_per_table == 2:
        raise Refused(_("A heads-up match has two seats."))
    opened = next(
        (table for table in seating.open_tables(room) if table.number == body.table), None
    )
    if body.seats == (opened.size if opened else availability.size_of(room, body.table)):
        raise Refused(
            _("Table {table} has {size} seats already.").format(table=body.table, size=body.seats)
        )
    blocked = seating.blocked_seats(room).get(body.table, frozenset())
    if TableView(body.table, body.seats, blocked=blocked).capacity < 2:
        raise Refused(_("A table needs at least two seats."))
    before = room.table_sizes.get(str(body.table))
    is_usual = body.seats == availability.usual_size(room, body.table)
    _save_size(run, body.table, None if is_usual else body.seats)
    moves = (
        run.reseat(reseatings.resizing(room, body.table, body.seats, run.rng))
        if opened
        else Reseating()
    )
    return TableResized(table=body.table, size=body.seats, before=before, seats=moves)


class BreakOrder(Body):
    tables: list[TableNumber] = Field(
        default=[], max_length=5000, description="First to break first"
    )
    shuffle: bool = False

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        order = form.get("order", "")
        if re.search(r"[^0-9\s,;]", order):
            raise Invalid(_("List table numbers with commas between them, like 5, 3, 4."))
        return {"tables": re.findall(r"[0-9]+", order)}


@command("tables/break-order", Role.FLOOR)
def set_break_order(run: Run, body: BreakOrder) -> BreakOrderSet:
    """Set which table breaks first, second and so on, or draw that order at random."""
    order = list(body.tables)
    if len(set(order)) < len(order):
        raise Refused(_("A table is listed twice."))
    if body.shuffle:
        order = [table.number for table in seating.open_tables(run.room)]
        run.rng.shuffle(order)
    before = run.room.break_order
    run.save_room(break_order=order)
    return BreakOrderSet(before=before, after=order)


def _save_size(run: Run, table: int, size: int | None) -> None:
    """Save a table's size in every flight. It is a setting, so copies of the tournament get it."""
    sizes = run.room.table_sizes | {str(table): size}
    for flight in run.tournament.all_flights:
        save(flight.room, {"table_sizes": {key: seats for key, seats in sizes.items() if seats}})
