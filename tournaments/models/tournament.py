import json
import secrets
import zlib
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import new_secret
from tables.models import Room
from tournaments.rules import chip_race, money, payouts
from tournaments.rules.clock import Clock, Windows, read, windows
from tournaments.rules.hand_for_hand import SyncedHand
from tournaments.rules.structure import Level, from_json
from tournaments.rules.terms import ROOM_TERMS, Terms


def new_epoch() -> str:
    return secrets.token_hex(4)


class Tournament(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    watch_secret = models.CharField(max_length=40, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    # `rules.terms.Terms` explains and validates these.
    name = models.CharField(max_length=100)
    public = models.BooleanField()
    archived = models.BooleanField()
    starts_at = models.DateTimeField(null=True)
    currency = models.CharField(max_length=3)
    locale = models.CharField(max_length=20)
    time_zone = models.CharField(max_length=64)
    buy_in_minor = models.PositiveBigIntegerField()
    fee_minor = models.PositiveBigIntegerField()
    starting_chips = models.PositiveBigIntegerField()
    max_reentries = models.PositiveIntegerField(null=True)
    max_rebuys = models.PositiveIntegerField(null=True)
    rebuy_minor = models.PositiveBigIntegerField(null=True)
    rebuy_chips = models.PositiveBigIntegerField(null=True)
    add_on_minor = models.PositiveBigIntegerField()
    add_on_chips = models.PositiveBigIntegerField()
    staff_notes = models.TextField(blank=True)
    denominations = models.JSONField(default=list)
    race_rounds_up = models.BooleanField(default=False)
    hand_for_hand_from = models.PositiveSmallIntegerField(default=1)
    hand_for_hand_seconds = models.PositiveSmallIntegerField(default=120)

    structure = models.JSONField()
    payout_mode = models.CharField(max_length=16, default=payouts.Mode.AUTOMATIC.value)
    payout_shares = models.JSONField(default=list)  # decimal strings
    payout_unit_minor = models.PositiveBigIntegerField(null=True)  # else one major unit
    # Kept from the finish on, so that a later formula never rewrites a result.
    final_prizes = models.JSONField(null=True)

    version = models.PositiveBigIntegerField(default=0)
    epoch = models.CharField(max_length=16, default=new_epoch)  # versions compare within one epoch
    last_sequence = models.PositiveIntegerField(default=0)

    def get_absolute_url(self) -> str:
        return reverse("follow", args=[self.slug])

    @cached_property
    def flight(self) -> "Flight":
        return self.flights.select_related("room").get()

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        return from_json(self.structure)

    @property
    def structure_revision(self) -> int:
        """A checksum, so an undone edit brings the old revision back with the old rows."""
        return zlib.crc32(json.dumps(self.structure, sort_keys=True).encode())

    @property
    def terms(self) -> Terms:
        room = self.flight.room
        return Terms.model_construct(
            **{
                name: getattr(room if name in ROOM_TERMS else self, name)
                for name in Terms.model_fields
            }
        )

    @property
    def terms_for_a_copy(self) -> Terms:
        return self.terms.model_copy(update={"starts_at": None, "archived": False})

    @property
    def payout_plan(self) -> payouts.Plan:
        return payouts.Plan(payouts.Mode(self.payout_mode), tuple(map(Decimal, self.payout_shares)))

    @property
    def payout_unit(self) -> int:
        return self.payout_unit_minor or money.minor_per_major(self.currency)

    @property
    def entry_price(self) -> int:
        return self.buy_in_minor + self.fee_minor

    @property
    def rebuy_price(self) -> int:
        return self.buy_in_minor if self.rebuy_minor is None else self.rebuy_minor

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def chips_at(self, now: datetime) -> list[int]:
        """The values in play, the smallest first."""
        position = self.flight.clock_at(now).position
        return chip_race.denominations(self.denominations, self.levels, position)

    def money(self, minor: int) -> str:
        return money.show(minor, self.currency, self.locale)


class Flight(models.Model):
    """One day of play, with its own clock and room."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="flights")
    name = models.CharField(max_length=40, blank=True)
    room = models.OneToOneField(Room, models.PROTECT, related_name="+")
    registration_override = models.BooleanField(null=True)  # null follows the structure

    clock_position = models.PositiveIntegerField(default=0)
    clock_remaining_ms = models.PositiveBigIntegerField()
    clock_since = models.DateTimeField(null=True)
    clock_started = models.BooleanField(default=False)
    clock_logged = models.BooleanField(default=False)
    clock_revision = models.PositiveIntegerField(default=0)

    # The sweep's last sight of a running clock. A long gap after it is an outage.
    seen_at = models.DateTimeField(null=True, db_index=True)
    seen_position = models.PositiveIntegerField(default=0)
    seen_remaining_ms = models.PositiveBigIntegerField(default=0)
    outage = models.JSONField(null=True)  # until the director answers it

    hand_for_hand = models.JSONField(null=True)  # a `rules.hand_for_hand.SyncedHand`
    announcement = models.CharField(max_length=200, blank=True)
    announced_until = models.DateTimeField(null=True)

    @property
    def synced_hand(self) -> SyncedHand | None:
        return SyncedHand.model_validate(self.hand_for_hand) if self.hand_for_hand else None

    @property
    def clock(self) -> Clock:
        return Clock(
            self.clock_position,
            self.clock_remaining_ms,
            self.clock_since,
            self.clock_started,
            self.clock_logged,
        )

    def clock_at(self, now: datetime) -> Clock:
        return read(self.clock, self.tournament.levels, now)

    def is_in_play(self, clock: Clock) -> bool:
        """Hand-for-hand is play, though its clock stands still."""
        moving = clock.running or bool(self.hand_for_hand)
        return moving and not self.tournament.levels[clock.position].is_break

    def windows_at(self, now: datetime) -> Windows:
        return windows(self.clock_at(now), self.tournament.levels, self.registration_override)


class SavedStructure(models.Model):
    name = models.CharField(max_length=100, unique=True)
    structure = models.JSONField()
    saved_at = models.DateTimeField(default=timezone.now)
