"""Flights. Every tournament has at least one, which holds the clock and the room."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q

from accounts.models import FLIGHT_SEPARATOR
from engine.translation import phrase
from tables.models import Room
from tournaments.rules.clock import Clock, Windows, read, windows
from tournaments.rules.flights import FlightTerms, levels_of_day
from tournaments.rules.hand_for_hand import SyncedHand
from tournaments.rules.structure import Level, level_number

if TYPE_CHECKING:
    from tournaments.models.tournament import Tournament


def address_of(slug: str, day: int, letter: str) -> str:
    """Return what identifies a flight in a URL.

    For the first flight, it is the tournament's slug.
    """
    if day > 1:
        return f"{slug}{FLIGHT_SEPARATOR}day-{day}{letter * (letter != 'a')}"
    return slug if letter == "a" else f"{slug}{FLIGHT_SEPARATOR}1{letter}"


class Phase(StrEnum):
    WAITING = "waiting"  # a later day, until it is opened
    OPEN = "open"
    BAGGING = "bagging"
    ENDED = "ended"


class Flight(models.Model):
    """One day of play, with its own clock and room."""

    tournament: "models.ForeignKey[Tournament]" = models.ForeignKey(
        "Tournament", models.CASCADE, related_name="flights"
    )
    room = models.OneToOneField(Room, models.PROTECT, related_name="+")
    day = models.PositiveSmallIntegerField(default=1)
    letter = models.CharField(max_length=1, default="a")  # tells a day's flights apart
    void = models.BooleanField(default=False)  # removed, but kept for the log
    registration_override = models.BooleanField(null=True)  # null follows the structure

    # `rules.flights.FlightTerms` explains and validates these.
    name = models.CharField(max_length=40, blank=True)
    starts_at = models.DateTimeField(null=True)  # the first flight uses the tournament's instead
    last_level = models.PositiveSmallIntegerField(null=True)
    level_minutes = models.PositiveSmallIntegerField(null=True)
    next_letter = models.CharField(max_length=1, default="a")
    plays_down_to = models.DecimalField(max_digits=4, decimal_places=2, null=True)
    paid_percent = models.DecimalField(max_digits=4, decimal_places=2, null=True)
    min_cash_minor = models.PositiveBigIntegerField(default=0)
    late_entries = models.BooleanField(default=False)
    repeat_players = models.BooleanField(default=True)
    second_bag = models.CharField(max_length=8, default="best")
    second_bag_minor = models.PositiveBigIntegerField(default=0)

    round = models.PositiveSmallIntegerField(default=0)  # of a shootout or bracket; 0 until drawn
    opened_at = models.DateTimeField(null=True)  # when a later day took in the bags
    last_hands = models.PositiveSmallIntegerField(null=True)  # set when play stops for the day
    ended_at = models.DateTimeField(null=True)  # when the bags became final

    # The fields of a `rules.clock.Clock`. The revision rises with each change to them.
    clock_position = models.PositiveIntegerField(default=0)
    clock_remaining_ms = models.PositiveBigIntegerField()
    clock_since = models.DateTimeField(null=True)
    clock_started = models.BooleanField(default=False)
    clock_logged = models.BooleanField(default=False)
    clock_revision = models.PositiveIntegerField(default=0)

    # When and where the sweep last saw the running clock. A long gap since then is an outage.
    seen_at = models.DateTimeField(null=True, db_index=True)
    seen_position = models.PositiveIntegerField(default=0)
    seen_remaining_ms = models.PositiveBigIntegerField(default=0)
    outage = models.JSONField(null=True)  # an `OutageNoticed`, until a director answers it

    hand_for_hand = models.JSONField(null=True)  # a `rules.hand_for_hand.SyncedHand`
    announcement = models.CharField(max_length=200, blank=True)
    announced_until = models.DateTimeField(null=True)
    ticker = models.TextField(blank=True, default="")  # lines shown before the look's own ticker

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "day", "letter"],
                condition=Q(void=False),
                name="one_flight_per_address",
            )
        ]

    @property
    def is_first(self) -> bool:
        return (self.day, self.letter) == (1, "a")

    @property
    def address(self) -> str:
        return address_of(self.tournament.slug, self.day, self.letter)

    @property
    def label(self) -> str:
        lettered = len(self.tournament.flights_of(self.day)) > 1 or self.letter != "a"
        usual = phrase("Day {day}").format(day=f"{self.day}{self.letter.upper() * lettered}")
        return self.name or usual

    @property
    def terms(self) -> FlightTerms:
        stored = {name: getattr(self, name) for name in FlightTerms.model_fields}
        stored["starts_at"] = self.scheduled_at
        return FlightTerms.model_construct(**stored)

    @property
    def scheduled_at(self) -> datetime | None:
        return self.tournament.starts_at if self.is_first else self.starts_at

    @property
    def keeps_printed_seats(self) -> bool:
        """Whether players must keep the seat printed on their slip when a table opens.

        They do until play begins, if seats are given out at purchase.
        """
        return self.seats_at_purchase and not self.clock_started

    @property
    def seats_at_purchase(self) -> bool:
        return self.tournament.seat_at_purchase and self.day == 1 and not self.room.has_rounds

    @property
    def phase(self) -> Phase:
        if self.ended_at:
            return Phase.ENDED
        if self.last_hands is not None:
            return Phase.BAGGING
        return Phase.OPEN if self.day == 1 or self.opened_at else Phase.WAITING

    @property
    def next_day(self) -> "Flight | None":
        """The flight that this one's bags go to."""
        following = self.tournament.flights_of(self.day + 1)
        chosen = [flight for flight in following if flight.letter == self.next_letter]
        return next(iter(chosen or following), None)

    @property
    def feeders(self) -> "list[Flight]":
        """The flights whose bags come to this one."""
        before = self.tournament.flights_of(self.day - 1)
        return [flight for flight in before if flight.next_day == self]

    @property
    def is_for_sale(self) -> bool:
        return self.day == 1 or self.late_entries

    @property
    def is_needed(self) -> bool:
        """Whether this later day cannot be removed, because the day before has to lead to it."""
        if any(other != self for other in self.tournament.flights_of(self.day)):
            return False
        before = self.tournament.flights_of(self.day - 1)
        return len(before) > 1 or any(
            flight.paid_percent or flight.last_hands is not None for flight in before
        )

    @property
    def levels(self) -> tuple[Level, ...]:
        """The tournament's structure, with this flight's level length and end of day."""
        return self.playing(self.tournament.shared_levels)

    def playing(self, shared: tuple[Level, ...]) -> tuple[Level, ...]:
        """A structure as this flight would play it."""
        if self.day == 1 and self.last_level is None and self.level_minutes is None:
            return shared
        return levels_of_day(shared, self.day, self.last_level, self.level_minutes)

    @property
    def ends_after(self) -> int | None:
        """The number of the flight's last level, from its own terms or else from the structure."""
        ends = (position for position, row in enumerate(self.levels) if row.end_of_day)
        return next((level_number(self.levels, position) for position in ends), None)

    @property
    def synced_hand(self) -> SyncedHand | None:
        """The state of hand-for-hand play, or None outside it."""
        return SyncedHand.model_validate(self.hand_for_hand) if self.hand_for_hand else None

    @property
    def clock(self) -> Clock:
        """The clock as it was stored. `clock_at` gives its reading at a given time."""
        return Clock(
            self.clock_position,
            self.clock_remaining_ms,
            self.clock_since,
            self.clock_started,
            self.clock_logged,
        )

    def clock_at(self, now: datetime) -> Clock:
        return read(self.clock, self.levels, now)

    def is_in_play(self, clock: Clock) -> bool:
        """Whether hands are being played.

        During hand-for-hand they are, though the clock is still.
        """
        synced = self.synced_hand
        moving = synced.playing and not synced.paused if synced else clock.running
        return moving and not self.levels[clock.position].is_break

    def windows_at(self, now: datetime) -> Windows:
        # A later round restarts the clock, which must not reopen anything.
        if self.phase in (Phase.WAITING, Phase.ENDED) or self.round > 1:
            return Windows(registration=False, rebuys=False, add_ons=False)
        return windows(self.clock_at(now), self.levels, self.registration_override)
