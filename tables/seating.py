"""Reading a room, and the one function that changes who sits where."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import lru_cache

from django.db.models import F

from common import bulk
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import availability, delays
from tables.models import DealtIn, Occupant, Room, Table
from tables.rules import balance
from tables.rules.room import Reseating, SeatAddress, TableView, check_has_seat, not_open, seats_in

MOVE_FIELDS = ["table", "seat", "moved_from_table", "moved_from_seat", "moved_at"]
TABLE_FIELDS = [
    "size",
    "holds",
    "taken",
    "version",
    "last_deal",
    "button",
    "balanced",
    "redeal_stakes",
    "held",
    "countdown",
]


def open_tables(room: Room) -> list[TableView]:
    fixed: dict[int, int] = defaultdict(int)
    staying = room.occupants.filter(fixed_seat__isnull=False, table__isnull=False)
    for number, seat in staying.values_list("table__number", "seat"):
        fixed[number] |= 1 << (seat or 0)
    rows = room.tables.filter(size__gt=0)
    columns = sorted(
        rows.values_list("number", "size", "taken", "blocked", "hand", "holds__breaks")
    )
    return [
        _view(number, size, taken, blocked, fixed.get(number, 0), hand is not None, breaks or 0)
        for number, size, taken, blocked, hand, breaks in columns
    ]


def lock_tables(room: Room, numbers: Collection[int]) -> dict[int, Table]:
    """Lock these tables and return them by number. Locking in order of id prevents deadlocks."""
    rows = room.tables.filter(number__in=numbers) if len(numbers) < 500 else room.tables.all()
    locked = rows.select_for_update(no_key=True, of=["self"])
    locked = locked.order_by("id") if len(numbers) > 1 else locked
    return {table.number: table for table in locked if table.number in numbers}


def check_between_hands(tables: Iterable[Table], occupants: Collection[int]) -> None:
    """Refuse if any of these occupants was dealt into a hand that is not settled."""
    playing = {table.hand_id: table for table in tables if table.hand_id}
    if not playing:
        return
    dealt_in = DealtIn.objects.filter(hand__in=playing).values_list("hand", "occupant", "seat")
    for hand, occupant, seat in dealt_in.order_by("id"):
        if occupant in occupants:
            table = playing[hand]
            message = _("The player at {seat} is in a hand.")
            if table.room.dealt:
                advice = _("Pause the clock, and try again when the hand is over.")
            else:
                advice = _("Try again when the dealer has finished it.")
            raise Refused(f"{message.format(seat=SeatAddress(table.number, seat))} {advice}")


def blocked_seats(room: Room) -> dict[int, frozenset[int]]:
    """By table number, closed tables included: a broken chair stays broken."""
    rows = room.tables.filter(blocked__gt=0).order_by("number").values_list("number", "blocked")
    return {number: seats_in(bits) for number, bits in rows}


def proposals(
    room: Room, tables: list[TableView] | None = None, policy: balance.Policy | None = None
) -> list[balance.Proposal]:
    """The moves and breaks that are due. Pass a `policy` to allow for late entries and claims."""
    if not room.drawn or room.has_rounds:
        return []
    return balance.proposals(open_tables(room) if tables is None else tables, policy or room.policy)


def set_blocked(room: Room, address: SeatAddress, blocked: bool) -> None:
    table, _is_new = room.tables.get_or_create(number=address.table)
    seats = seats_in(table.blocked)
    if (address.seat in seats) == blocked:
        raise Refused(
            _("That seat is blocked already.") if blocked else _("That seat is not blocked.")
        )
    if blocked:
        size = table.size or availability.size_of(room, table.number)
        _check_free(table, address, size)
        if TableView(table.number, size, blocked=seats).capacity <= 2:
            raise Refused(_("A table needs at least two seats."))
    table.blocked ^= 1 << address.seat
    table.save(update_fields=["blocked"])


def apply(room: Room, reseating: Reseating, now: datetime) -> Reseating:
    """Carry out a reseating, or refuse if the room has changed since it was worked out."""
    if not (reseating.moves or reseating.tables):
        return reseating
    tables = _tables_of(room, reseating)
    sitting = {
        pk: (table, seat)
        for ids in bulk.batches(move.occupant for move in reseating.moves)
        for pk, table, seat in room.occupants.filter(pk__in=ids).values_list("pk", "table", "seat")
    }
    check_between_hands(tables.values(), sitting.keys())

    for move in reseating.moves:
        origin = (tables[move.origin.table].pk, move.origin.seat) if move.origin else (None, None)
        if sitting[move.occupant] != origin:
            raise Refused(_("A player has changed seats in the meantime."))
        if move.origin:
            left = tables[move.origin.table]
            left.taken &= ~(1 << move.origin.seat)
            if left.countdown and (left.countdown["seat"] == move.origin.seat or not left.taken):
                left.countdown = None  # or it would apply to the next player in that seat
    for table in tables.values():
        if not table.taken:  # whoever sits down next starts afresh
            table.last_deal, table.button, table.balanced = None, None, 0
            table.redeal_stakes, table.held = None, False
    for change in reseating.tables:
        table = tables[change.table]
        if table.size != change.before or table.taken >> (change.after + 1):
            raise Refused(
                _("Table {table} has changed in the meantime.").format(table=table.number)
            )
        _resize(table, change.after)
    availability.reserve(room, [tables[number] for number in reseating.opened])
    for move in reseating.moves:
        if move.to:
            table = tables[move.to.table]
            _check_free(table, move.to, table.size)
            table.taken |= 1 << move.to.seat

    if any(table.visible_at(now) > now for table in tables.values()):
        occupants = room.occupants.select_related("table").in_bulk(sitting)
        ends = ((m.occupant, end.table) for m in reseating.moves for end in (m.origin, m.to) if end)
        delays.delay_changes(room, ((occupants[pk], tables[number]) for pk, number in ends), now)
    _save_moves(reseating, tables, now)
    _stop_tracking_leavers(room, reseating, tables)
    for table in tables.values():
        table.version += 1
    bulk.update(Table, list(tables.values()), TABLE_FIELDS)
    if reseating.changes_of_seat:
        room.moved_at = now
        room.save(update_fields=["moved_at"])
    return reseating


def mark_balanced(room: Room, reseating: Reseating) -> None:
    """Note the seats that balancing filled, so that nobody starts in the small blind (12-A)."""
    for seat in (move.to for move in reseating.moves if move.to):
        room.tables.filter(number=seat.table).update(balanced=F("balanced").bitor(1 << seat.seat))


@lru_cache(maxsize=8192)  # from one command to the next, few tables change
def _view(
    number: int, size: int, taken: int, blocked: int, fixed: int, in_hand: bool, breaks: int
) -> TableView:
    return TableView(
        number, size, seats_in(taken), seats_in(blocked), seats_in(fixed), in_hand, breaks
    )


def _resize(table: Table, size: int) -> None:
    if table.hand_id and size:
        raise Refused(_("Table {table} is in a hand.").format(table=table.number))
    if size < table.size:  # the button or a blind may have been on a chair that has gone
        table.last_deal, table.button = None, None
    if not size:
        table.holds = None
    table.size = size


def _tables_of(room: Room, reseating: Reseating) -> dict[int, Table]:
    numbers = {seat.table for seat in reseating.seats}
    tables = lock_tables(room, numbers)
    new = [Table(room=room, number=number) for number in sorted(numbers - tables.keys())]
    return tables | {table.number: table for table in Table.objects.bulk_create(new)}


def _stop_tracking_leavers(room: Room, reseating: Reseating, tables: dict[int, Table]) -> None:
    """Forget the exact stack of anyone who leaves a scored table, unless for another one."""
    leavers = [
        move.occupant
        for move in reseating.moves
        if move.origin
        and tables[move.origin.table].scored
        and not (move.to and tables[move.to.table].scored)
    ]
    if leavers:
        room.occupants.filter(pk__in=leavers).update(chips=None)


def _check_free(table: Table, address: SeatAddress, size: int) -> None:
    if not size:
        raise not_open(address.table)
    check_has_seat(address.table, size, address.seat)
    if address.seat in seats_in(table.blocked):
        raise Refused(_("The chair at {seat} is blocked.").format(seat=address))
    if address.seat in seats_in(table.taken):
        raise Refused(_("The chair at {seat} is taken.").format(seat=address))


def _save_moves(reseating: Reseating, tables: dict[int, Table], now: datetime) -> None:
    moves = [move for move in reseating.moves if move.origin != move.to]
    # Everyone stands up first, or a swap would put two in one seat for a moment.
    leaving = [
        (None, None, move.origin.table, move.origin.seat, None, move.occupant)
        for move in moves
        if move.origin
    ]
    bulk.set_values(Occupant, MOVE_FIELDS, leaving)
    sitting = [
        (
            *(tables[move.to.table].pk, move.to.seat),
            *((move.origin.table, move.origin.seat, now) if move.origin else (None, None, None)),
            move.occupant,
        )
        for move in moves
        if move.to
    ]
    bulk.set_values(Occupant, MOVE_FIELDS, sitting)
