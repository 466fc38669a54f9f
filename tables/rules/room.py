"""A room as the seating rules see it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

from engine.refusal import Refused
from engine.translation import gettext as _

FEWEST_SEATS = 3  # or an odd player could be left alone with nowhere to go
MOST_SEATS = 10
SIZES = range(FEWEST_SEATS, MOST_SEATS + 1)
MOST_TABLES = 50_000


@dataclass(frozen=True, slots=True, order=True)
class SeatAddress:
    table: int
    seat: int

    def __str__(self) -> str:
        return _("table {table}, seat {seat}").format(table=self.table, seat=self.seat)


@dataclass(frozen=True, slots=True)
class TableView:
    number: int
    size: int
    taken: frozenset[int] = frozenset()
    blocked: frozenset[int] = frozenset()
    fixed: frozenset[int] = frozenset()  # taken by players whom balancing leaves alone
    in_hand: bool = False  # as far as the app knows
    breaks: int = 0  # its position in the floor plan's breaking order
    # Worked out once, since balancing reads them many times for every table.
    players: int = field(init=False, compare=False, repr=False)
    capacity: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", len(self.taken))
        object.__setattr__(self, "capacity", len(self.usable) if self.blocked else self.size)

    @property
    def usable(self) -> list[int]:
        return [seat for seat in range(1, self.size + 1) if seat not in self.blocked]

    @property
    def free(self) -> list[int]:
        return [seat for seat in self.usable if seat not in self.taken]

    @property
    def movable(self) -> list[int]:
        return sorted(self.taken - self.fixed)

    @property
    def movable_now(self) -> list[int]:
        return [] if self.in_hand else self.movable

    def with_taken(self, seats: Iterable[int]) -> Self:
        return replace(self, taken=self.taken.union(seats))

    def without(self, seats: Iterable[int]) -> Self:
        return replace(self, taken=self.taken.difference(seats))

    def emptied(self) -> Self:
        return replace(self, taken=frozenset(), fixed=frozenset())


@dataclass(frozen=True, slots=True)
class Guest:
    """A player to be seated.

    A playing dealer has a fixed table and seat. A wheelchair user may have only a fixed seat
    number.
    """

    occupant: int
    origin: SeatAddress | None = None
    fixed_table: int | None = None
    fixed_seat: int | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """A player's change of seat. An arrival has no `origin`, and a departure has no `to`."""

    occupant: int
    origin: SeatAddress | None
    to: SeatAddress | None


@dataclass(frozen=True, slots=True)
class TableChange:
    """A table's number of seats before and after. A closed table has none."""

    table: int
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Reseating:
    """Everything that one command does to a room."""

    moves: tuple[Move, ...] = ()
    tables: tuple[TableChange, ...] = ()

    def reversed(self) -> "Reseating":
        return Reseating(
            tuple(Move(move.occupant, move.to, move.origin) for move in self.moves),
            tuple(TableChange(change.table, change.after, change.before) for change in self.tables),
        )

    @property
    def opened(self) -> list[int]:
        return [change.table for change in self.tables if not change.before]

    @property
    def closed(self) -> list[int]:
        return [change.table for change in self.tables if not change.after]

    @property
    def changes_of_seat(self) -> list[Move]:
        return [move for move in self.moves if move.origin and move.to and move.origin != move.to]

    @property
    def seats(self) -> set[SeatAddress]:
        """Every seat that is left, taken, or at a table that opens or closes."""
        used = {seat for move in self.moves for seat in (move.origin, move.to) if seat}
        seat_numbers = range(1, MOST_SEATS + 1)
        return used | {
            SeatAddress(change.table, seat) for change in self.tables for seat in seat_numbers
        }


@cache
def seats_in(bits: int) -> frozenset[int]:
    """The seats in a set of bits, such as `Table.taken`."""
    return frozenset(seat for seat in range(1, MOST_SEATS + 1) if bits >> seat & 1)


def not_open(table: int | None) -> Refused:
    return Refused(_("Table {table} is not open.").format(table=table))


def check_has_seat(table: int, size: int, seat: int) -> None:
    if seat > size:
        raise Refused(_("Table {table} has only {size} seats.").format(table=table, size=size))
