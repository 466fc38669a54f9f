import uuid
from collections.abc import Iterator
from datetime import date, datetime

from django.db import models
from django.urls import reverse

from schedule.rules import recurrence
from schedule.rules.plan import Plan
from tournaments.models import Tournament


class Series(models.Model):
    """A recurring event. Its dates are derived; one gets a Night when it is made or skipped."""

    uid = models.UUIDField(default=uuid.uuid4)  # keeps calendar uids unique across rooms
    stopped = models.BooleanField(default=False)

    # `rules.plan.Plan` explains and validates these.
    template = models.ForeignKey(Tournament, models.PROTECT, related_name="template_of")
    name = models.CharField(max_length=100)
    public = models.BooleanField()
    repeats = models.CharField(max_length=16)
    every = models.PositiveSmallIntegerField()
    weekdays = models.JSONField()
    week = models.SmallIntegerField()
    start_time = models.TimeField()
    first_date = models.DateField()
    last_date = models.DateField(null=True)
    days_ahead = models.PositiveSmallIntegerField()

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.pk])

    @property
    def plan(self) -> Plan:
        stored = {name: getattr(self, name) for name in Plan.model_fields}
        return Plan.model_validate(stored | {"template": self.template.slug})

    def dates(self, since: date, until: date | None = None) -> Iterator[date]:
        return iter(()) if self.stopped else self.plan.recurrence.dates(since, until)

    def falls_on(self, day: date) -> bool:
        return day in self.dates(day, day)

    def start_on(self, day: date) -> datetime:
        return recurrence.start_on(day, self.start_time, self.template.zone)

    def first_playable(self, now: datetime) -> date:
        return recurrence.first_playable(now, self.start_time, self.template.zone)

    def today(self, now: datetime) -> date:
        return now.astimezone(self.template.zone).date()


class Night(models.Model):
    """One date of a series that has a tournament, or has been skipped."""

    class Off(models.TextChoices):
        SKIPPED = "skipped"  # by a director, until they restore it
        DROPPED = "dropped"  # by a change of pattern, until the pattern includes it again
        MISSED = "missed"  # its day came and went, and nobody entered

    series = models.ForeignKey(Series, models.CASCADE, related_name="nights")
    date = models.DateField()
    tournament = models.OneToOneField(Tournament, models.PROTECT, null=True, related_name="night")
    off = models.CharField(max_length=16, choices=Off, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "date"], name="one_night_per_date")
        ]
