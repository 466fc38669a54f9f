from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.rules.balance import Policy
from tables.rules.room import Guest, SeatAddress


class Room(models.Model):
    """A set of tables that balance among themselves."""

    seats_per_table = models.PositiveSmallIntegerField()
    final_table_size = models.PositiveSmallIntegerField(null=True)  # else an ordinary table's
    largest_gap = models.PositiveSmallIntegerField(default=1)
    balancing = models.CharField(max_length=16, default="big_blind")  # or "random"
    redraw_at = models.JSONField(default=list)
    break_order = models.JSONField(default=list)
    put_off = models.JSONField(default=list)  # proposal ids
    # Set by opening a table by hand, and cleared by the next bust. Meanwhile breaks can wait.
    holding_tables = models.BooleanField(default=False)
    drawn = models.BooleanField(default=False)
    moved_at = models.DateTimeField(null=True)

    @property
    def policy(self) -> Policy:
        return Policy(
            final_table_size=self.final_table_size or self.seats_per_table,
            largest_gap=self.largest_gap,
            break_order=tuple(self.break_order),
            redraw_at=tuple(self.redraw_at),
            put_off=frozenset(self.put_off),
            holding_tables=self.holding_tables,
        )


class Table(models.Model):
    class Mode(models.TextChoices):
        UNTRACKED = "untracked"
        SCORED = "scored"
        DEALT = "dealt"

    room = models.ForeignKey(Room, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    size = models.PositiveSmallIntegerField(default=0)  # 0 while closed
    # Sets of seats, bit n for seat n. `taken` repeats the occupants, so that a draw or a proposal
    # reads one row a table.
    blocked = models.PositiveSmallIntegerField(default=0)
    taken = models.PositiveSmallIntegerField(default=0)
    mode = models.CharField(max_length=16, choices=Mode, default=Mode.UNTRACKED)
    version = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_table_per_number")
        ]


class Occupant(models.Model):
    """A stack in a room. It has no seat before the draw or once it is out."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="occupants")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="occupants")
    seat = models.PositiveSmallIntegerField(null=True)
    fixed_table = models.PositiveIntegerField(null=True)
    fixed_seat = models.PositiveSmallIntegerField(null=True)
    stack = models.PositiveBigIntegerField(null=True)
    counted_at = models.DateTimeField(null=True)
    # The seat last left, by a move or by going out. Only a move sets `moved_at`.
    moved_from_table = models.PositiveIntegerField(null=True)
    moved_from_seat = models.PositiveSmallIntegerField(null=True)
    moved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "seat"], name="one_player_per_seat"),
            models.CheckConstraint(
                condition=Q(table=None, seat=None) | Q(table__isnull=False, seat__isnull=False),
                name="a_seat_is_at_a_table",
            ),
        ]
        indexes = [
            models.Index(fields=["room", "moved_at"]),
            models.Index(fields=["room", "fixed_seat"]),
        ]

    @property
    def address(self) -> SeatAddress | None:
        return SeatAddress(self.table.number, self.seat) if self.table and self.seat else None

    @property
    def moved_from(self) -> SeatAddress | None:
        if self.moved_from_table and self.moved_from_seat:
            return SeatAddress(self.moved_from_table, self.moved_from_seat)
        return None

    @property
    def guest(self) -> Guest:
        return Guest(self.pk, self.address, self.fixed_table, self.fixed_seat)


class Hand(models.Model):
    """One hand at a scored or dealt table."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands")
    number = models.PositiveIntegerField()
    setup = models.JSONField()
    deck = models.CharField(max_length=104, blank=True)
    result = models.JSONField(null=True)
    dealt_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_hand_per_number")
        ]
