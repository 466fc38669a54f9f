"""The draw, and single seats: moves, swaps, fixed and blocked seats."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max

from accounts.models import Role
from common.field_types import Id
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext
from tables import availability, reseatings, seating
from tables.models import Occupant
from tables.rules.room import Guest, Move, Reseating, SeatAddress
from tournaments.log.body import OneEntry, OneSeat, Seat, SeatNumber, TableNumber
from tournaments.log.facts import Fact, SeatingFact, seat_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry
from tournaments.seating.commands.rounds import draw_first_round


class MovingFact(SeatingFact):
    """A fact that can move seated players. Its answer says how many of them need a slip."""

    def answer(self, run: Run) -> dict[str, Any]:
        return {"moved": len(self.seats.changes_of_seat)}


class SeatsDrawn(SeatingFact):
    kind = "seats_drawn"

    def sentence(self, words: Words) -> str:
        tables = len({move.to.table for move in self.seats.moves if move.to})
        message = ngettext(
            "Seats were drawn for {players:,} players at one table.",
            "Seats were drawn for {players:,} players at {tables:,} tables.",
            tables,
        )
        if not tables:
            return _("Seating is open: players draw a seat as they buy in.")
        return message.format(players=len(self.seats.moves), tables=tables)

    def undo(self, run: Run) -> None:
        super().undo(run)
        if run.room.occupants.filter(table__isnull=False).exists():
            raise Refused(_("Players have been seated since the draw. Undo their entries first."))
        run.save_room(drawn=False)


class SeatsRedrawn(MovingFact):
    kind = "seats_redrawn"

    def sentence(self, words: Words) -> str:
        return _("All {players:,} players drew new seats.").format(players=len(self.seats.moves))


class PlayersMoved(MovingFact):
    kind = "players_moved"

    def sentence(self, words: Words) -> str:
        return _("Moved {moves}.").format(moves=self.moves(words))


class SeatFixed(MovingFact):
    kind = "seat_fixed"
    occupant: int
    before: tuple[int | None, int | None]  # table and seat
    after: tuple[int | None, int | None]

    def sentence(self, words: Words) -> str:
        table, seat = self.after
        if seat is None:
            message = _("{name} no longer has a fixed seat.")
        elif table is None:
            message = _("{name} keeps seat {seat}, at any table.")
        else:
            message = _("{name} keeps table {table}, seat {seat}.")
        return message.format(name=words.occupant(self.occupant), table=table, seat=seat)

    def touched(self) -> set[str]:
        return super().touched() | {f"fixed:{self.occupant}"}

    def undo(self, run: Run) -> None:
        super().undo(run)
        _save_fixed_seat(self.occupant, *self.before)


class SeatBlocked(Fact):
    kind = "seat_blocked"
    seat: SeatAddress
    blocked: bool

    def sentence(self, words: Words) -> str:
        message = _("Nobody will be seated at {seat}.") if self.blocked else _("Unblocked {seat}.")
        return message.format(seat=self.seat)

    def touched(self) -> set[str]:
        return seat_keys([self.seat])

    def undo(self, run: Run) -> None:
        seating.set_blocked(run.room, self.seat, not self.blocked)


@command("draw", Role.FLOOR)
def draw_seats(run: Run) -> SeatingFact:
    """Seat everyone at random. Later entrants are then seated as they buy in.

    In a shootout or bracket, this draws round 1.
    """
    run.check_under_way()
    if run.room.has_rounds and not run.room.drawn:
        return draw_first_round(run)
    if run.room.drawn:
        raise Refused(_("Seats have been drawn already. Redraw to shuffle them again."))
    waiting = run.room.occupants.filter(stint__live=True).order_by("stint__entry")
    guests = [occupant.guest for occupant in waiting]
    opened_by_hand = bool(seating.open_tables(run.room))
    if len(guests) < 2 and not (opened_by_hand or _late_seats(run)):
        raise Refused(_("Add at least two players before the draw, or open the tables first."))
    return SeatsDrawn(seats=first_draw(run, guests))


@command("seating/redraw", Role.FLOOR)
def redraw_seats(run: Run) -> SeatsRedrawn:
    """Draw new seats for everyone, at the tables now open."""
    if not run.room.drawn:
        raise Refused(_("Seats have not been drawn yet."))
    if run.room.has_rounds:
        raise Refused(_("To draw a round again, undo its draw in the log."))
    return SeatsRedrawn(seats=_seat_everyone(run, reseatings.redraw(run.room, run.rng)))


class PlayerMove(Seat, OneEntry):
    pass


@command("seating/move", Role.FLOOR)
def move_player(run: Run, body: PlayerMove) -> PlayersMoved:
    """Move a player to an empty seat."""
    entry = _seated_entry(run, body.entry_id)
    return PlayersMoved(seats=_move(run, entry, SeatAddress(body.table, body.seat)))


class Swap(OneEntry):
    with_entry_id: Id


@command("seating/swap", Role.FLOOR)
def swap_players(run: Run, body: Swap) -> PlayersMoved:
    """Exchange two players' seats."""
    one, other = _seated_entry(run, body.entry_id), _seated_entry(run, body.with_entry_id)
    if one == other:
        raise Refused(_("Choose two different players."))
    moves = (
        Move(one.occupant.pk, one.seat, other.seat),
        Move(other.occupant.pk, other.seat, one.seat),
    )
    return PlayersMoved(seats=run.reseat(Reseating(moves)))


class FixedSeat(OneEntry):
    seat: SeatNumber
    table: TableNumber | None = None


@command("seating/fix", Role.FLOOR)
def fix_seat(run: Run, body: FixedSeat) -> SeatFixed:
    """Keep a player in a seat at one table or, with no table, in that seat wherever they sit."""
    entry, room = run.entry_still_in(body.entry_id), run.room
    seats = Reseating()
    if entry.seat:
        wanted = SeatAddress(body.table or entry.seat.table, body.seat)
        seats = seats if wanted == entry.seat else _move(run, entry, wanted)
    elif body.seat > (
        size := availability.size_of(room, body.table)
        if body.table
        else availability.largest_size(room)
    ):
        message = (
            _("Table {table} has only {size} seats.")
            if body.table
            else _("Tables have only {size} seats.")
        )
        raise Refused(message.format(table=body.table, size=size))
    elif body.table:
        _check_not_fixed_for_another(run, entry, SeatAddress(body.table, body.seat))
    return _set_fixed_seat(entry, body.table, body.seat, seats)


@command("seating/release", Role.FLOOR)
def release_seat(run: Run, body: OneEntry) -> SeatFixed:
    """Let a player with a fixed seat be moved like anyone else."""
    entry = run.entry_still_in(body.entry_id)
    if entry.occupant.fixed_seat is None:
        raise Refused(_("{name} has no fixed seat.").format(name=entry.label))
    return _set_fixed_seat(entry, None, None, Reseating())


@command("seating/block", Role.FLOOR)
def block_seat(run: Run, body: OneSeat) -> SeatBlocked:
    """Keep a seat empty. Its table need not be open yet."""
    seat = SeatAddress(body.table, body.seat)
    _check_not_fixed_for_another(run, None, seat)
    seating.set_blocked(run.room, seat, True)
    return SeatBlocked(seat=seat, blocked=True)


@command("seating/unblock", Role.FLOOR)
def unblock_seat(run: Run, body: OneSeat) -> SeatBlocked:
    """Let a blocked seat be used again."""
    seat = SeatAddress(body.table, body.seat)
    seating.set_blocked(run.room, seat, False)
    return SeatBlocked(seat=seat, blocked=False)


def first_draw(run: Run, guests: Sequence[Guest]) -> Reseating:
    seats = _seat_everyone(run, reseatings.first_draw(run.room, guests, run.rng, _late_seats(run)))
    last = run.room.occupants.aggregate(last=Max("pk"))["last"]
    run.save_room(drawn=True, drawn_up_to=last or 0)
    return seats


def _seat_everyone(run: Run, reseating: Reseating) -> Reseating:
    run.progress.expect(len(reseating.moves), steps=3)
    run.progress.step(_("Seating the players"))
    return run.reseat(reseating)


def _late_seats(run: Run) -> int:
    return run.room.late_seats if run.windows.registration and run.room.seats_per_table > 2 else 0


def _seated_entry(run: Run, entry_id: int) -> Entry:
    entry = run.entry_still_in(entry_id)
    if entry.seat is None:
        raise Refused(_("Seats have not been drawn yet."))
    return entry


def _move(run: Run, entry: Entry, to: SeatAddress) -> Reseating:
    if sitter := run.tournament.field.with_seats().seated_at(to).first():
        raise Refused(_("{name} is sitting at {seat}.").format(name=sitter.label, seat=to))
    return run.reseat(Reseating((Move(entry.occupant.pk, entry.seat, to),)))


def _check_not_fixed_for_another(run: Run, entry: Entry | None, seat: SeatAddress) -> None:
    """Before the draw, an empty seat may be another player's fixed seat already."""
    if run.room.drawn:
        return
    if entry and seat.seat in seating.blocked_seats(run.room).get(seat.table, ()):
        raise Refused(_("The chair at {seat} is blocked.").format(seat=seat))
    fixed_there = run.tournament.field.still_in().filter(
        stint__occupant__fixed_table=seat.table, stint__occupant__fixed_seat=seat.seat
    )
    if (other := fixed_there.first()) and other != entry:
        raise Refused(_("{name} has {seat} as a fixed seat.").format(name=other.label, seat=seat))


def _set_fixed_seat(
    entry: Entry, table: int | None, seat: int | None, seats: Reseating
) -> SeatFixed:
    occupant = entry.occupant
    _save_fixed_seat(occupant.pk, table, seat)
    before = (occupant.fixed_table, occupant.fixed_seat)
    return SeatFixed(occupant=occupant.pk, before=before, after=(table, seat), seats=seats)


def _save_fixed_seat(occupant_id: int, table: int | None, seat: int | None) -> None:
    Occupant.objects.filter(pk=occupant_id).update(fixed_table=table, fixed_seat=seat)
