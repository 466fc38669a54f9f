"""The floor's work: calls, rulings and penalties. None of it is public."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models.busts import Bust
from tournaments.models.entries import Entry
from tournaments.models.flights import Flight
from tournaments.models.log import Event
from tournaments.models.tournament import Tournament
from tournaments.rules.clock import MILLISECOND


class CallQuerySet(models.QuerySet["Call"]):
    def from_table(self, number: int) -> "CallQuerySet":
        """Open calls from this table, the oldest first.

        A table has two only if a player who had called was moved there.
        """
        waiting = self.filter(closed_at=None, table=number).order_by("id")
        return waiting.exclude(reason=Call.Reason.PENALTY_OVER)


class Call(models.Model):
    """A request for the floor to come to a table."""

    class Reason(models.TextChoices):
        RULING = "ruling", _("A ruling")
        CLOCK = "clock", _("The clock")
        CHIPS = "chips", _("Chips")
        CARDS = "cards", _("The cards")
        CONDUCT = "conduct", _("Conduct")
        PENALTY_OVER = "penalty_over", _("A penalty is over")  # raised by the app

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="calls")
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="calls")
    table = models.PositiveIntegerField()
    reason = models.CharField(max_length=16, choices=Reason)
    # The player who called, or whose penalty is over. Null for the dealer.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField()
    # The `Actor.ref` of whoever took the call.
    claimed_by = models.CharField(max_length=40, blank=True)
    claimer = models.CharField(max_length=150, blank=True)  # that person's name
    for_director = models.BooleanField(default=False)
    note = models.CharField(max_length=300, blank=True)  # from whoever passed it to the director
    closed_at = models.DateTimeField(null=True)

    objects = CallQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["tournament", "closed_at"])]

    @staticmethod
    def first_for(entry_id: int | None, calls: Iterable["Call"]) -> "Call | None":
        """Return the call that this entry made, or else the first of the others."""
        return min(calls, key=lambda call: call.entry_id != entry_id, default=None)

    @property
    def reasons(self) -> list[tuple[str, Any]]:
        """The reasons that a player or a dealer can choose from."""
        return [choice for choice in self.Reason.choices if choice[0] != self.Reason.PENALTY_OVER]


class Ruling(models.Model):
    """A decision by the floor. Its event says who ruled and when, and why advice was overridden."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rulings")
    event = models.OneToOneField(Event, models.RESTRICT, related_name="ruling")
    table = models.PositiveIntegerField(null=True)
    hand = models.PositiveIntegerField(null=True)
    entries = models.ManyToManyField(Entry, related_name="rulings")
    question = models.CharField(max_length=40, blank=True)
    facts = models.JSONField(default=dict)
    # Stored as worded at the time, so that a later release cannot change the record. The text names
    # seats, not people.
    title = models.CharField(max_length=100)
    told = models.JSONField(default=list)  # the label and value of each of `facts`
    advice = models.JSONField(null=True)
    note = models.TextField(blank=True)
    decision = models.TextField()
    overridden = models.BooleanField(default=False)
    remedy = models.JSONField(null=True)
    overrules = models.OneToOneField(
        "self", models.RESTRICT, null=True, related_name="overruled_by"
    )
    search_key = models.TextField()


class PenaltyQuerySet(models.QuerySet["Penalty"]):
    def in_flight(self, flight: Flight) -> "PenaltyQuerySet":
        return self.filter(entry__stint__flight=flight)

    def disqualifications(self) -> "PenaltyQuerySet":
        """Disqualifications in force. Reinstating the player ends one."""
        its_bust = Bust.objects.valid().filter(
            entry=OuterRef("entry"), recorded_in=OuterRef("event__caused_by__sequence")
        )
        return self.filter(Exists(its_bust), kind=Penalty.Kind.DISQUALIFICATION)

    def disqualified(self) -> set[int]:
        """Return the numbers of disqualified players. It applies to all of a player's entries."""
        return set(self.disqualifications().values_list("entry__number", flat=True))

    def unfinished(self) -> "PenaltyQuerySet":
        """Penalties of players still in, including any that ran out but are not yet ended."""
        return self.filter(ended_at=None, entry__void=False, entry__bust_order=None)

    def being_served(self, now: datetime) -> "PenaltyQuerySet":
        return self.unfinished().exclude(_has_run_out(now))

    def still_to_serve(self, now: datetime) -> "PenaltyQuerySet":
        """Like `being_served`, but including entries that went out before the penalty was over."""
        return self.filter(ended_at=None).exclude(_has_run_out(now))

    def run_out(self, now: datetime) -> "PenaltyQuerySet":
        return self.unfinished().filter(_has_run_out(now))


def _has_run_out(now: datetime) -> Q:
    return Q(hands_left=0) | Q(ends_at__lte=now)


class Penalty(models.Model):
    """A warning or a penalty.

    Its event says who gave it and when, and has the offence as its reason.
    """

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        HANDS = "hands", _("Hands")
        ROUNDS = "rounds", pgettext_lazy("of the table", "Rounds")
        TIME = "time", _("Minutes")
        CHIPS = "chips", _("Chips")
        DISQUALIFICATION = "disqualification", _("Disqualify")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="penalties")
    event = models.OneToOneField(Event, models.RESTRICT, related_name="penalty")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    ruling = models.ForeignKey(Ruling, models.RESTRICT, null=True, related_name="penalties")
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.PositiveBigIntegerField()  # hands, rounds, minutes or chips
    hands_left = models.PositiveIntegerField(null=True)
    # A time penalty runs only during play. `ends_at` is set during play, and `ms_left` otherwise.
    ends_at = models.DateTimeField(null=True)
    ms_left = models.PositiveBigIntegerField(null=True)
    ended_at = models.DateTimeField(null=True, db_index=True)

    objects = PenaltyQuerySet.as_manager()

    def start_or_stop_timer(self, playing: bool, at: datetime) -> None:
        """Start or stop a time penalty's countdown as play starts or stops. The caller saves it."""
        if playing and self.ms_left is not None:
            self.ends_at, self.ms_left = at + timedelta(milliseconds=self.ms_left), None
        elif not playing and self.ends_at and self.ends_at > at:
            self.ms_left = (self.ends_at - at) // MILLISECOND
            self.ends_at = None
