"""Working out who should sit where.

These functions read a room and ask the pure rules. They change no seat: each returns a Reseating,
which `seating.apply` carries out.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext
from tables import availability, records, seating
from tables.models import Occupant, Room
from tables.rules import button, draw, rounds
from tables.rules.balance import Kind, Policy, Proposal, without_surplus_tables
from tables.rules.layout import MOST_IN_A_PLAN
from tables.rules.room import (
    Guest,
    Move,
    Reseating,
    SeatAddress,
    TableChange,
    TableView,
    check_has_seat,
    not_open,
)


def first_draw(room: Room, guests: Sequence[Guest], rng: Random, spare: int = 0) -> Reseating:
    """Open enough tables and seat everyone, leaving `spare` seats empty if there is room."""
    tables = seating.open_tables(room)
    dealers_tables = {guest.fixed_table for guest in guests if guest.fixed_table}
    new = _tables_to_open(room, tables, len(guests), dealers_tables, spare)
    return Reseating(tuple(draw.draw(guests, tables + new, rng)), _opening(new))


def round_draw(
    room: Room, guests: Sequence[Guest], rng: Random
) -> tuple[Reseating, list[list[int]]]:
    """Seat a round of a shootout or bracket. Also returns the occupants of each match.

    Heads-up, `guests` meet in the order given. Otherwise they are drawn, at the fewest tables that
    hold them, or in the first round at every table that the floor has opened.
    """
    tables = [table.emptied() for table in seating.open_tables(room)]
    if room.seats_per_table == 2:
        matches = rounds.pair_off(guests)
        pairs = [match for match in matches if len(match) == 2]
        used = (tables + _tables_to_open(room, tables, 2 * len(pairs)))[: len(pairs)]
        moves = [
            move
            for pair, table in zip(pairs, used, strict=True)
            for move in draw.draw(pair, [table], rng)
        ]
        byes = [match[0] for match in matches if len(match) == 1]
        moves += [Move(bye.occupant, bye.origin, None) for bye in byes if bye.origin]
        groups = [[guest.occupant for guest in match] for match in matches]
    else:
        used = _tables_for_a_shootout(room, tables, len(guests))
        moves = draw.draw(guests, used, rng)
        by_table: dict[int, list[int]] = {table.number: [] for table in used}
        for move in moves:
            by_table[move.to.table if move.to else 0].append(move.occupant)
        groups = list(by_table.values())
    before = {table.number: table.size for table in tables}
    after = {table.number: table.size for table in used}
    changes = (
        TableChange(number, before.get(number, 0), after.get(number, 0))
        for number in sorted(before | after)
        if before.get(number) != after.get(number)
    )
    return Reseating(tuple(moves), tuple(changes)), groups


def _tables_for_a_shootout(room: Room, tables: list[TableView], players: int) -> list[TableView]:
    if not room.drawn and len(tables) > 1:
        return (tables + _tables_to_open(room, tables, players))[: players // 2]
    for table in tables[:1] or _tables_to_open(room, [], 1):
        last = replace(table, size=room.policy.final_size(table))
        if players <= last.capacity:
            return [table if players <= table.capacity else last]
    used: list[TableView] = []
    for table in tables + _tables_to_open(room, tables, players):
        if players > 0:
            used.append(table)
            players -= table.capacity
    return used


def arrivals(room: Room, guests: Sequence[Guest], rng: Random) -> Reseating:
    """Seats for late entrants. If a table has to open, seated players are drawn into it."""
    if not (room.drawn and guests):
        return Reseating()
    old = seating.open_tables(room)
    new = _tables_to_open(room, old, len(guests))
    if not new:
        return Reseating(_draw_among_the_seated(room, guests, old, rng))
    vacated = draw.seed_new_tables(old, new, len(guests), rng)
    seeded = draw.draw(_guests_in(room, vacated), new, rng)
    return Reseating(
        (*seeded, *draw.draw(guests, _tables_after(old + new, seeded), rng)), _opening(new)
    )


def old_seats(room: Room, occupants: Sequence[Occupant]) -> Reseating:
    """Return players to the seats that they last left, where those are still free."""
    if not occupants:
        return Reseating()
    free = {table.number: table.free for table in seating.open_tables(room)}
    returning = {
        seat: occupant
        for occupant in occupants
        if (seat := occupant.moved_from) and seat.seat in free.get(seat.table, ())
    }
    return Reseating(tuple(Move(occupant.pk, None, seat) for seat, occupant in returning.items()))


def departures(occupants: Iterable[Occupant]) -> Reseating:
    return Reseating(
        tuple(
            Move(occupant.pk, occupant.address, None) for occupant in occupants if occupant.address
        )
    )


def clearing(room: Room) -> Reseating:
    """Everyone stands up, and every table closes."""
    leaving = (Move(guest.occupant, guest.origin, None) for guest in _guests_at(room))
    return Reseating(tuple(leaving), _closing(seating.open_tables(room)))


def opening(room: Room, number: int | None) -> Reseating:
    """Open the table with this number, or else the next one that is free."""
    in_use = {table.number for table in seating.open_tables(room)}
    if room.seats_per_table == 2 and in_use and not room.has_rounds:
        raise Refused(_("A heads-up match has one table."))
    if number in in_use:
        raise Refused(_("Table {table} is open already.").format(table=number))
    if number:
        return Reseating(tables=(TableChange(number, 0, availability.size_of(room, number)),))
    if table := next(availability.free_tables(room, in_use), None):
        return Reseating(tables=_opening([table]))
    raise Refused(_("None of this event’s tables in {plan} is free.").format(plan=room.floor_plan))


def resizing(room: Room, number: int, size: int, rng: Random) -> Reseating:
    """Resize a table. A player who loses their chair draws another there, or else elsewhere."""
    tables = seating.open_tables(room)
    old = _open_table(tables, number)
    gone = sorted(seat for seat in old.taken if seat > size)
    if old.fixed.intersection(gone):
        raise Refused(_("That would take away a fixed seat. Release it first."))
    guests = _guests_in(room, [SeatAddress(number, seat) for seat in gone])
    rng.shuffle(guests)
    smaller = replace(old.without(gone), size=size)
    staying, leaving = guests[: len(smaller.free)], guests[len(smaller.free) :]
    shifts = draw.draw(staying, [smaller], rng)
    others = [table for table in tables if table is not old]
    new = _tables_to_open(
        room, [*others, replace(smaller, taken=frozenset(smaller.usable))], len(leaving)
    )
    moves = (*shifts, *draw.draw(leaving, others + new, rng))
    return Reseating(moves, (TableChange(number, old.size, size), *_opening(new)))


def relocating(room: Room, numbers: Collection[int], rng: Random) -> Reseating:
    """Close these tables. Their players draw seats at the other tables, or at newly opened ones."""
    tables = seating.open_tables(room)
    guests = _guests_at(room, *numbers)
    lost = [table for table in tables if table.number in numbers]
    others = [table for table in tables if table.number not in numbers]
    new = _tables_to_open(room, [*others, *(TableView(n, 0) for n in numbers)], len(guests))
    return Reseating(tuple(draw.draw(guests, others + new, rng)), _closing(lost) + _opening(new))


def breaking(room: Room, number: int, rng: Random, policy: Policy | None = None) -> Reseating:
    """Close a table, and draw seats for its players at the tables that are open."""
    tables = seating.open_tables(room)
    broken = _open_table(tables, number)
    # Nobody is sent to a table that is about to break too, if the rest have room.
    due = seating.proposals(room, tables, policy)
    breaking_next = {
        proposal.table for proposal in due if proposal.kind is Kind.BREAK and not proposal.put_off
    }
    others = [table for table in tables if table is not broken]
    staying = [table for table in others if table.number not in breaking_next]
    if sum(len(table.free) for table in staying) < broken.players:
        staying = others
    if (free := sum(len(table.free) for table in staying)) < broken.players:
        message = ngettext(
            "Table {table} cannot break: there is one free seat for {players} players.",
            "Table {table} cannot break: there are {free} free seats for {players} players.",
            free,
        )
        raise Refused(message.format(table=number, free=free, players=broken.players))
    moves = _draw_among_the_seated(room, _guests_at(room, number), staying, rng)
    return Reseating(moves, _closing([broken]))


def redraw(room: Room, rng: Random, closing: int | None = None) -> Reseating:
    """Draw new seats for everyone. The table numbered `closing` closes."""
    tables = seating.open_tables(room)
    staying = [table.emptied() for table in tables if table.number != closing]
    moves = draw.draw(_guests_at(room), staying, rng)
    return Reseating(tuple(moves), _closing(t for t in tables if t.number == closing))


def final_table(room: Room, number: int, rng: Random) -> Reseating:
    """Draw everyone a seat at this table, adding chairs if needed, and close the rest."""
    tables = seating.open_tables(room)
    last = _open_table(tables, number)
    guests = _guests_at(room)
    changes = _closing(table for table in tables if table is not last)
    if last.capacity < len(guests):
        size = room.policy.final_size(last)
        changes += (TableChange(number, last.size, size),)
        last = replace(last, size=size)
    return Reseating(tuple(draw.draw(guests, [last.emptied()], rng)), changes)


def balancing(
    room: Room, move: Proposal, from_big_blind: int | None, to_big_blind: int | None, rng: Random
) -> Reseating:
    """Move players to a short table.

    Where a table's big blind is given, rule 12 picks the player or the seat. Elsewhere it is
    random.
    """
    tables = seating.open_tables(room)
    giver, taker = _open_table(tables, move.table), _open_table(tables, move.to)
    for table, big_blind in ((giver, from_big_blind), (taker, to_big_blind)):
        check_has_seat(table.number, table.size, big_blind or 0)
    if from_big_blind:
        leaving = button.next_big_blinds(giver, from_big_blind, move.players)
    else:
        leaving = rng.sample(giver.movable, move.players)
    if to_big_blind:
        seats = button.worst_seats(taker, to_big_blind, move.players)
    else:
        seats = rng.sample(taker.free, move.players)
    movers = _guests_in(room, [SeatAddress(giver.number, seat) for seat in leaving])
    return Reseating(
        tuple(
            Move(mover.occupant, mover.origin, SeatAddress(taker.number, seat))
            for mover, seat in zip(movers, seats, strict=True)
        )
    )


def big_blind_at(room: Room, number: int | None) -> int | None:
    """The big blind's seat in the table's latest hand, or None if its hands are not tracked."""
    last = room.tables.filter(number=number or 0).values_list("last_deal", flat=True).first()
    return records.LAST_DEAL.validate_python(last).positions.big_blind if last else None


def _draw_among_the_seated(
    room: Room, guests: Sequence[Guest], tables: Sequence[TableView], rng: Random
) -> tuple[Move, ...]:
    """A player who needs a certain seat gets it, even if its occupant must move over (rule 10)."""
    moves = draw.draw(guests, tables, rng)
    shifts: dict[SeatAddress, Move] = {}
    for index, (guest, move) in enumerate(zip(guests, moves, strict=True)):
        if not (guest.fixed_seat and move.to):
            continue
        needed = SeatAddress(move.to.table, guest.fixed_seat)
        if needed.seat in _open_table(tables, needed.table).movable_now and needed not in shifts:
            shifts[needed] = Move(_guests_in(room, [needed])[0].occupant, needed, move.to)
            moves[index] = replace(move, to=needed)
    return (*shifts.values(), *moves)


def _tables_to_open(
    room: Room,
    tables: Sequence[TableView],
    arriving: int,
    required: Collection[int] = (),
    spare: int = 0,
) -> list[TableView]:
    """The required tables that are free, then the next in the opening order until everyone fits."""
    in_use = {table.number for table in tables}
    wanted = set(required) - in_use
    short = arriving + spare - sum(table.capacity - table.players for table in tables)
    if short <= 0 and not wanted:
        return []
    new = []
    if wanted:
        reach = max(wanted) + MOST_IN_A_PLAN  # in a plan, any number can come last
        new = [
            t for t in islice(availability.free_tables(room, in_use), reach) if t.number in wanted
        ]
        short -= sum(table.capacity for table in new)
    free = availability.free_tables(room, in_use | wanted)
    while short > 0 and (table := next(free, None)):
        new.append(table)
        short -= table.capacity
    if short > spare:
        message = ngettext(
            "There is no seat for one player at this event’s free tables in {plan}.",
            "There is no seat for {count:,} players at this event’s free tables in {plan}.",
            short - spare,
        )
        advice = _("Give it more tables, or wait for one to come free.")
        raise Refused(f"{message.format(plan=room.floor_plan, count=short - spare)} {advice}")
    if tables or required:
        return new
    return without_surplus_tables(new, arriving + spare, room.break_order)


def _open_table(tables: Sequence[TableView], number: int | None) -> TableView:
    for table in tables:
        if table.number == number:
            return table
    raise not_open(number)


def _opening(tables: Iterable[TableView]) -> tuple[TableChange, ...]:
    return tuple(TableChange(table.number, 0, table.size) for table in tables)


def _closing(tables: Iterable[TableView]) -> tuple[TableChange, ...]:
    return tuple(TableChange(table.number, table.size, 0) for table in tables)


def _tables_after(tables: Sequence[TableView], moves: Iterable[Move]) -> list[TableView]:
    by_number = {table.number: table for table in tables}
    for move in moves:
        if move.origin:
            by_number[move.origin.table] = by_number[move.origin.table].without([move.origin.seat])
        if move.to:
            by_number[move.to.table] = by_number[move.to.table].with_taken([move.to.seat])
    return list(by_number.values())


def _guests_at(room: Room, *numbers: int) -> list[Guest]:
    """Everyone at these tables, or at any if none is named."""
    seated = room.occupants.filter(table__isnull=False).select_related("table").order_by("id")
    return [
        occupant.guest
        for occupant in (seated.filter(table__number__in=numbers) if numbers else seated)
    ]


def _guests_in(room: Room, seats: Sequence[SeatAddress]) -> list[Guest]:
    if not seats:
        return []
    by_seat = {guest.origin: guest for guest in _guests_at(room, *{seat.table for seat in seats})}
    return [by_seat[seat] for seat in seats]
