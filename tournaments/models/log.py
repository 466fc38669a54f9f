"""The log. `tournaments/log/` writes and reads it."""

from django.db import models

from accounts.actors import SYSTEM
from accounts.models import StaffLink, User
from tournaments.models.flights import Flight
from tournaments.models.tournament import Tournament


class Event(models.Model):
    """One row of the log. `data` is a `log.facts.Fact`, and `kind` names its class."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="events")
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="events")
    sequence = models.PositiveIntegerField()
    at = models.DateTimeField()
    kind = models.CharField(max_length=40)
    data = models.JSONField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    link = models.ForeignKey(StaffLink, models.PROTECT, null=True, related_name="+")
    role = models.CharField(max_length=16, blank=True)  # the actor's role then; blank for the app
    key = models.CharField(max_length=64, blank=True)  # a digest of the idempotency key
    reason = models.CharField(max_length=300, blank=True)
    caused_by = models.ForeignKey("self", models.RESTRICT, null=True, related_name="consequences")
    undoes = models.OneToOneField("self", models.RESTRICT, null=True, related_name="undone_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "sequence"], name="one_event_per_sequence"
            )
        ]

    @property
    def actor_name(self) -> str:
        if self.user:
            return self.user.username
        return self.link.label if self.link else SYSTEM.name

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")


class Touch(models.Model):
    """Something that an event changed.

    A later event that touched the same thing blocks its undo.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    event = models.ForeignKey(Event, models.CASCADE, related_name="touches")
    thing = models.CharField(max_length=40)  # a touch key, such as `entry:12`

    class Meta:
        indexes = [models.Index(fields=["tournament", "thing", "event"])]
