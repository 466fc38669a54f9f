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
