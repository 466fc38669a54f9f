"""Entries, and the time that each spends in a flight."""

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Revocable
from engine.translation import gettext as _
from players.models import Player
from tables.models import Occupant
from tables.rules.room import SeatAddress
from tournaments.models.flights import Flight
from tournaments.models.tournament import Tournament


class Report(models.TextChoices):
    """What a player can tell the host from their phone."""

    OUT = "out"
    REBUY = "rebuy"


class EntryQuerySet(models.QuerySet["Entry"]):
    def valid(self) -> "EntryQuerySet":
        """Entries that have not been unregistered or undone."""
        return self.filter(void=False)

    def still_in(self) -> "EntryQuerySet":
        return self.filter(void=False, bust_order=None)

    def out(self) -> "EntryQuerySet":
        return self.filter(void=False, bust_order__isnull=False)

    def busted(self) -> "EntryQuerySet":
        """Entries that are out, other than by winning a milestone's seat."""
        return self.out().filter(qualified=False)

    def nameless(self) -> "EntryQuerySet":
        return self.filter(player=None, bot=False)

    def nameless_and_unseated(self) -> "EntryQuerySet":
        """Entries that are still in, and have neither a name nor a seat to tell them apart."""
        return self.still_in().nameless().filter(stint__occupant__table=None)

    def latest_of_each(self) -> "EntryQuerySet":
        """Leave out entries whose player has since entered the same flight again."""
        later = Entry.objects.valid().filter(
            tournament=OuterRef("tournament"),
            number=OuterRef("number"),
            stint__flight=OuterRef("stint__flight"),
            pk__gt=OuterRef("pk"),
        )
        return self.exclude(Exists(later))

    def current_last(self) -> "EntryQuerySet":
        """Order the entries so that each player's current entry, the furthest along, is last."""
        return self.order_by("-void", F("bust_order").asc(nulls_last=True), "id")

    def first_of(self, number: int) -> "Entry | None":
        """Return the first entry of the player with this number."""
        return self.filter(number=number).order_by("id").first()

    def seated_at(self, address: SeatAddress) -> "EntryQuerySet":
        return self.filter(
            stint__occupant__table__number=address.table, stint__occupant__seat=address.seat
        )

    def with_seats(self) -> "EntryQuerySet":
        return self.select_related("player", "stint__occupant__table")


class Entry(Revocable):
    """One buy-in. A re-entry is a new Entry with the same number and secret."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="entries")
    number = models.PositiveIntegerField()  # identifies the player within this tournament
    bullet = models.PositiveIntegerField(default=1)  # 1 for a first entry, 2 for a first re-entry
    bot = models.BooleanField(default=False)
    secret = models.CharField(max_length=40, db_index=True)
    # A digest of the device that picked this player's name. Only their first entry has it.
    picked_by = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    void = models.BooleanField(default=False)  # unregistered or undone, but kept for the log
    # These three are derived from Bust records. Tied entries share an order, and it may have gaps.
    bust_order = models.PositiveIntegerField(null=True)
    busted_at = models.DateTimeField(null=True)
    qualified = models.BooleanField(default=False)  # left play by reaching the milestone
    # Time-bank chips that were used before the final table, and at it.
    banks_used = models.PositiveSmallIntegerField(default=0)
    final_banks_used = models.PositiveSmallIntegerField(default=0)
    offered_until = models.DateTimeField(null=True)  # how long a dealt table waits for a rebuy
    # What the player has reported from their phone, until the host answers.
    report = models.CharField(max_length=8, choices=Report, blank=True)
    reported_at = models.DateTimeField(null=True)
    # A report that the host turned down, until the player has seen that.
    turned_down = models.CharField(max_length=8, choices=Report, blank=True)
    # The entry's latest stint, which says what flight it is in.
    stint = models.OneToOneField("Stint", models.SET_NULL, null=True, related_name="+")

    objects = EntryQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["tournament", "number"]),
            models.Index(fields=["tournament", "bust_order", "void"]),
            models.Index(
                fields=["tournament"],
                condition=Q(reported_at__isnull=False),
                name="reports_waiting",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("player-link", args=[self.secret])

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name
        return (_("Bot {number}") if self.bot else _("Player {number}")).format(number=self.number)

    @property
    def label(self) -> str:
        return self.player.label if self.player else self.name

    @property
    def is_in(self) -> bool:
        return not self.void and self.bust_order is None

    @property
    def is_on_a_phone(self) -> bool:
        """Whether a device has picked this player's name, replied in it, or has their seat."""
        on_a_device = ~Q(picked_by="") | Q(stint__occupant__claimed_at__isnull=False)
        on_a_device |= Q(sign_ups__by_phone=True, sign_ups__vouched=True)
        return self.tournament.entries.filter(on_a_device, number=self.number).exists()

    @property
    def is_disqualified(self) -> bool:
        return self.number in self.tournament.penalties.disqualified()

    @property
    def may_re_enter(self) -> bool:
        """Whether the player has a re-entry left and is not disqualified.

        Registration is not checked.
        """
        limit = self.tournament.max_reentries
        player_entries = self.tournament.entries.valid().filter(number=self.number)
        under_limit = (
            limit is None or player_entries.filter(stint__flight=self.flight_id).count() <= limit
        )
        return under_limit and not self.is_disqualified

    @property
    def latest_stint(self) -> "Stint":
        assert self.stint is not None
        return self.stint

    @property
    def flight_id(self) -> int:
        return self.latest_stint.flight_id

    @property
    def bag(self) -> int | None:
        """The chips bagged for the next day.

        If the entry is out, it gave them up for a larger bag.
        """
        return self.latest_stint.bag

    @property
    def came_with_a_bag(self) -> bool:
        return self.stints.count() > 1

    @property
    def occupant(self) -> Occupant:
        return self.latest_stint.occupant

    @property
    def seat(self) -> SeatAddress | None:
        return self.occupant.address


class Stint(models.Model):
    """An entry's time in one flight."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="stints")
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="stints")
    occupant = models.OneToOneField(Occupant, models.PROTECT, related_name="stint")
    starting_stack = models.PositiveBigIntegerField()
    bag = models.PositiveBigIntegerField(null=True)
    # What the bag really held, if that is not what was signed for, until the floor rules on it.
    found = models.PositiveBigIntegerField(null=True)
    # The player's own report of their chips, until anything better is known. It is only shown.
    own_count = models.PositiveBigIntegerField(null=True)
    own_counted_at = models.DateTimeField(null=True)
    # Copied from the entry so that the database can enforce `one_live_stint_per_player`.
    number = models.PositiveIntegerField()
    live = models.BooleanField(default=True)  # the entry is still in, and this is its latest stint

    class Meta:
        indexes = [
            models.Index(fields=["flight"], condition=Q(own_count__isnull=False), name="own_counts")
        ]
        constraints = [
            models.UniqueConstraint(fields=["entry", "flight"], name="one_stint_per_flight"),
            models.UniqueConstraint(
                fields=["flight", "number"],
                condition=Q(live=True),
                name="one_live_stint_per_player",
            ),
        ]
