from django.db import models
from django.utils import timezone


class HouseRule(models.Model):
    """One of the venue's own rules, which anybody may read."""

    title = models.CharField(max_length=100)
    text = models.TextField()
    position = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["position", "id"]


class ImportChoices(models.Model):
    """What was chosen for the last file with some headings. It has hashes, and no text."""

    kind = models.CharField(max_length=40)  # what was imported, and into which league
    sheet_digest = models.CharField(max_length=10)  # of its name
    headings = models.JSONField()
    roles = models.JSONField()  # by heading
    skip = models.JSONField()
    keep = models.JSONField()
