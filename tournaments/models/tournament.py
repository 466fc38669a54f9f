"""The tournament."""

import json
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date, datetime
from decimal import Decimal
from operator import attrgetter
from typing import TYPE_CHECKING, Self
from zoneinfo import ZoneInfo

from babel import numbers
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from accounts.models import Revocable, new_secret
from common import money
from engine.translation import numbers_as_in
from tournaments.models.festivals import Festival
from tournaments.models.flights import Flight, Phase
from tournaments.models.looks import Look
from tournaments.models.uses import Use
from tournaments.rules import bounties, chip_race, legend, payouts
from tournaments.rules.display import Display
from tournaments.rules.prices import Price, Sold
from tournaments.rules.structure import Level, from_json, warnings
from tournaments.rules.terms import ROOM_TERMS, Terms

if TYPE_CHECKING:
    from tournaments.models.entries import EntryQuerySet

PLAYING_ORDER = ("day", "letter")
HOUSE_TABLE = TypeAdapter(tuple[payouts.Column, ...])


def new_epoch() -> str:
    return secrets.token_hex(4)


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def with_flights(self) -> "TournamentQuerySet":
        """Read `all_flights` for them all in one query."""
        flights = Flight.objects.filter(void=False).select_related("room").order_by(*PLAYING_ORDER)
        return self.prefetch_related(
            models.Prefetch("flights", flights, to_attr="all_flights")  # type: ignore[no-redef]
        )

    def for_a_menu(self) -> "TournamentQuerySet":
        """Read only what it takes to offer them by name and date."""
        return self.only("slug", "name", "public", "starts_at", "created_at", "time_zone")


class Tournament(Revocable):
    """A tournament's terms, structure and payout plan.

    Each instance is also about one of its flights, `self.flight`. So code that was written for a
    one-day tournament works for any flight of a longer one.
    """

    slug = models.SlugField(max_length=80, unique=True)
    watch_secret = models.CharField(max_length=40, unique=True, default=new_secret)
    # The secret in the room code.
    room_secret = models.CharField(max_length=40, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, db_index=True)
    finalised_at = models.DateTimeField(null=True)  # when its books were made final
    festival = models.ForeignKey(Festival, models.SET_NULL, null=True, related_name="tournaments")

    # `rules.terms.Terms` explains and validates these.
    name = models.CharField(max_length=100)
    public = models.BooleanField()
    indexable = models.BooleanField(default=False)
    archived = models.BooleanField()
    starts_at = models.DateTimeField(null=True, db_index=True)
    description = models.TextField(blank=True, default="")
    venue_address = models.CharField(max_length=200, blank=True, default="")
    currency = models.CharField(max_length=3)
    locale = models.CharField(max_length=20)
    language = models.CharField(max_length=20, default="en")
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
    staff_minor = models.PositiveBigIntegerField(default=0)
    prices = models.JSONField(default=list)
    double_rebuys = models.BooleanField(default=False)
    rebuy_at_or_below = models.PositiveBigIntegerField(null=True)
    max_add_ons = models.PositiveIntegerField(default=1)
    add_ons_at_break = models.BooleanField(default=False)
    max_players = models.PositiveIntegerField(null=True)
    self_registration = models.BooleanField(default=False)
    show_replies = models.BooleanField(default=False)
    mail_regulars = models.BooleanField(default=True)
    seat_at_purchase = models.BooleanField(default=False)
    on_time_chips = models.PositiveBigIntegerField(default=0)
    on_time_minutes = models.PositiveSmallIntegerField(default=0)
    guarantee_minor = models.PositiveBigIntegerField(default=0)
    guaranteed_prizes_minor = models.JSONField(default=list)
    added_minor = models.PositiveBigIntegerField(default=0)
    league_minor = models.PositiveBigIntegerField(default=0)
    league_percent = models.PositiveSmallIntegerField(default=0)
    bounty_minor = models.PositiveBigIntegerField(default=0)
    bounty_kind = models.CharField(max_length=16, default=bounties.Kind.FIXED.value)
    rebuy_bounty_minor = models.PositiveBigIntegerField(null=True)
    bounty_paid_percent = models.PositiveSmallIntegerField(default=50)
    bounty_unit_minor = models.PositiveBigIntegerField(default=1)
    mystery_from = models.PositiveIntegerField(null=True)
    seat_minor = models.PositiveBigIntegerField(default=0)
    target = models.SlugField(max_length=80, blank=True)
    target_chips = models.PositiveBigIntegerField(null=True)
    id_check_over_minor = models.PositiveBigIntegerField(null=True)
    withholding_percent = models.DecimalField(max_digits=5, decimal_places=2, default=Decimal(0))
    shot_clock = models.CharField(max_length=16, default="off")
    shot_clock_seconds = models.PositiveSmallIntegerField(default=30)
    shot_clock_first_seconds = models.PositiveSmallIntegerField(null=True)
    time_banks = models.PositiveSmallIntegerField(default=4)
    final_table_time_banks = models.PositiveSmallIntegerField(default=0)
    time_bank_chip_seconds = models.PositiveSmallIntegerField(default=30)
    look = models.ForeignKey(Look, models.SET_NULL, null=True, related_name="+")
    display = models.JSONField(default=dict)
    denominations = models.JSONField(default=list)
    race_rounds_up = models.BooleanField(default=False)
    hand_for_hand_from = models.PositiveSmallIntegerField(default=1)
    hand_for_hand_seconds = models.PositiveSmallIntegerField(default=120)
    head_count = models.BooleanField(default=False)
    room_code = models.BooleanField(default=False)
    on_tab = models.BooleanField(default=False)

    structure = models.JSONField()
    payout_mode = models.CharField(max_length=16, default=payouts.Mode.AUTOMATIC.value)
    payout_shares = models.JSONField(default=list)  # decimal strings
    payout_unit_minor = models.PositiveBigIntegerField(null=True)  # null for one major unit
    payout_paid_percent = models.CharField(max_length=20, blank=True)  # a decimal
    # The venue's own payout table. It is kept while another mode is in use.
    payout_table = models.JSONField(default=list)
    bubble_refund = models.BooleanField(default=False)
    goods = models.JSONField(default=list)
    # The buy-in that the latest entry paid, if the buy-in has been changed since.
    earlier_buy_in_minor = models.PositiveBigIntegerField(null=True)
    published_prizes = models.JSONField(null=True)
    # Stored at the finish, so that a later release's formula cannot change a result.
    final_prizes = models.JSONField(null=True)

    version = models.PositiveBigIntegerField(default=0)  # raised by every command
    epoch = models.CharField(max_length=16, default=new_epoch)  # versions compare within one epoch
    last_sequence = models.PositiveIntegerField(default=0)
    last_receipt = models.PositiveIntegerField(default=0)
    # Running totals, so that no page has to sum the ledgers or count heads. See `state/totals.py`.
    money_moved = models.JSONField(default=list)
    chips_moved = models.JSONField(default=list)
    entry_count = models.PositiveIntegerField(default=0)
    players_left = models.PositiveIntegerField(default=0)
    used = models.PositiveIntegerField(default=0)  # a set of `Use` flags, which only ever grows
    # Its line of the reports, with the version that it is true of. See `reports/summaries.py`.
    summary = models.JSONField(null=True)
    summary_version = models.PositiveBigIntegerField(default=0)

    objects = TournamentQuerySet.as_manager()

    @contextmanager
    def as_written_here(self) -> Iterator[None]:
        """Within it, times are in this tournament's zone and numbers are in its format."""
        with timezone.override(self.zone), numbers_as_in(self.locale):
            yield

    def uses(self, feature: Use) -> bool:
        return bool(self.used & feature)

    def start_using(self, feature: Use) -> None:
        if not self.uses(feature):
            self.used |= feature.value
            Tournament.objects.filter(pk=self.pk).update(used=models.F("used").bitor(feature.value))

    def get_absolute_url(self) -> str:
        return reverse("follow", args=[self.address])

    @cached_property
    def all_flights(self) -> list[Flight]:
        """The flights that have not been removed, in the order that they are played."""
        # Django is slow to sort a query with this many columns.
        return sorted(
            self.flights.filter(void=False).select_related("room"), key=attrgetter(*PLAYING_ORDER)
        )

    @cached_property
    def flight(self) -> Flight:
        """The flight that this instance is about.

        It is the first, unless `lookups.find` or `in_flight` chose another.
        """
        return self.all_flights[0]

    @property
    def has_flights(self) -> bool:
        return len(self.all_flights) > 1

    @property
    def has_rounds(self) -> bool:
        """Whether this is a shootout or a heads-up bracket."""
        return self.flight.room.has_rounds

    @property
    def is_off(self) -> bool:
        """Whether it was archived unplayed."""
        if not self.archived or self.finished_at:
            return False
        return not any(flight.clock_started for flight in self.all_flights)

    @property
    def is_cancelled(self) -> bool:
        """Whether this is a recurring event's night that is off, which also stops its sales."""
        return self.is_off and hasattr(self, "night")

    @property
    def today(self) -> Flight | None:
        """The flight that all remaining players are in. None until starting flights merge."""
        *_earlier, latest = (
            flight for flight in self.all_flights if flight.phase is not Phase.WAITING
        )
        return latest if self.flights_of(latest.day) == [latest] else None

    def flights_of(self, day: int) -> list[Flight]:
        return [flight for flight in self.all_flights if flight.day == day]

    def flight_with(self, flight_id: int) -> Flight | None:
        return next((flight for flight in self.all_flights if flight.pk == flight_id), None)

    def in_flight(self, flight_id: int) -> Self:
        """Return a read-only copy that is about this flight.

        The id of a removed flight is ignored.
        """
        if flight_id == self.flight.pk:
            return self
        clone = copy(self)
        clone.flight = self.flight_with(flight_id) or self.flight
        return clone

    def per_flight(self) -> list[Self]:
        """Return a read-only copy for each flight."""
        return [self.in_flight(flight.pk) for flight in self.all_flights]

    @property
    def address(self) -> str:
        return self.flight.address

    @property
    def title(self) -> str:
        return f"{self.name} · {self.flight.label}" if self.has_flights else self.name

    @property
    def scheduled_at(self) -> datetime | None:
        return self.flight.scheduled_at

    @property
    def field(self) -> "EntryQuerySet":
        """This flight's entries, without any that have moved on to a later day."""
        entries = self.entries.all()
        return entries.filter(stint__flight=self.flight) if self.has_flights else entries

    @cached_property
    def shared_levels(self) -> tuple[Level, ...]:
        """The structure that all flights share."""
        return from_json(self.structure)

    @property
    def levels(self) -> tuple[Level, ...]:
        """The structure as this flight plays it."""
        return self.flight.levels

    @property
    def structure_revision(self) -> int:
        """A checksum of the structure, so that undoing an edit also restores the revision."""
        return zlib.crc32(json.dumps(self.structure, sort_keys=True).encode())

    @property
    def terms(self) -> Terms:
        room = self.flight.room
        stored = {
            name: getattr(room if name in ROOM_TERMS else self, name) for name in Terms.model_fields
        }
        stored["prices"] = self.options
        stored["display"] = Display.model_validate(self.display)
        return Terms.model_construct(**stored)

    @property
    def terms_for_a_copy(self) -> Terms:
        return self.terms.model_copy(update={"starts_at": None, "archived": False})

    @property
    def payout_plan(self) -> payouts.Plan:
        return payouts.Plan(
            payouts.Mode(self.payout_mode),
            tuple(map(Decimal, self.payout_shares)),
            Decimal(self.payout_paid_percent) if self.payout_paid_percent else None,
            HOUSE_TABLE.validate_python(self.payout_table),
        )

    @property
    def frozen_prizes(self) -> list[int] | None:
        """The prizes stored at the finish, or else the published ones, or else None."""
        frozen = self.published_prizes if self.final_prizes is None else self.final_prizes
        return None if frozen is None else list(frozen)

    @property
    def buy_in_as_sold(self) -> int:
        """The buy-in that prizes are based on.

        A changed buy-in counts only once an entry pays it.
        """
        earlier = self.earlier_buy_in_minor
        return self.buy_in_minor if earlier is None else earlier

    @property
    def payout_unit(self) -> int:
        return self.payout_unit_minor or money.minor_per_major(self.currency)

    @property
    def options(self) -> list[Price]:
        """The named prices that the desk offers besides the usual ones."""
        return [Price.model_validate(price) for price in self.prices]

    def price_of(self, sale: Sold, name: str = "") -> Price | None:
        """Return a sale's usual price, or its option with this name, with `chips` filled in."""
        usual = self._usual_price(sale)
        if not name:
            return None if sale == "extra" else usual
        for option in self.options:
            if (option.sale, option.name.casefold()) == (sale, name.casefold()):
                return (
                    option
                    if option.chips is not None
                    else option.model_copy(update={"chips": usual.chips})
                )
        return None

    def prices_of(self, sale: Sold) -> list[Price]:
        """The usual price first, if this sale has one."""
        usual = [""] if sale != "add_on" or self.add_on_chips else []
        names = [*usual, *(option.name for option in self.options if option.sale == sale)]
        return [price for name in names if (price := self.price_of(sale, name))]

    def _usual_price(self, sale: Sold) -> Price:
        if sale == "buy_in":
            parts = {"pool_minor": self.buy_in_minor, "bounty_minor": self.bounty_minor}
            parts |= {"fee_minor": self.fee_minor, "staff_minor": self.staff_minor}
            return Price(sale=sale, chips=self.starting_chips).model_copy(update=parts)
        if sale == "rebuy":
            bounty = (
                self.bounty_minor if self.rebuy_bounty_minor is None else self.rebuy_bounty_minor
            )
            return Price(
                sale=sale,
                pool_minor=self.buy_in_minor if self.rebuy_minor is None else self.rebuy_minor,
                bounty_minor=bounty,
                chips=self.rebuy_chips or self.starting_chips,
            )
        if sale == "add_on":
            return Price(sale=sale, pool_minor=self.add_on_minor, chips=self.add_on_chips)
        return Price(sale=sale, chips=0)

    @property
    def entry_price(self) -> int:
        return self._usual_price("buy_in").total

    @property
    def rebuy_price(self) -> int:
        return self._usual_price("rebuy").total

    @property
    def is_informal(self) -> bool:
        """Whether this is run like a home game or a pub night: by a host, with no cage."""
        return self.head_count or self.room_code or self.on_tab

    @property
    def structure_warnings(self) -> list[str]:
        return warnings(self.levels, self.chip_values, self.starting_chips)

    @property
    def has_mystery(self) -> bool:
        return self.bounty_minor > 0 and self.bounty_kind == bounties.Kind.MYSTERY

    @property
    def has_bounties_on_heads(self) -> bool:
        return self.bounty_minor > 0 and not self.has_mystery

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def chip_values(self) -> list[int]:
        """The tournament's own denominations, or else the look's chips that the structure needs.

        An empty list means an ordinary chip set.
        """
        if self.denominations or not self.look:
            return list(self.denominations)
        return legend.needed([chip.value for chip in self.look.case], self.shared_levels)

    def chips_at(self, now: datetime) -> list[int]:
        """Return the denominations in play at that time, the smallest first."""
        position = self.flight.clock_at(now).position
        return chip_race.denominations(self.chip_values, self.levels, position)

    def date_at(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def money(self, minor: int) -> str:
        """Format an amount in the tournament's currency."""
        return money.show(minor, self.currency, self.locale)

    def number(self, amount: int) -> str:
        return numbers.format_decimal(amount, locale=self.locale)
