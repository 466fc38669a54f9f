"""Festivals. The `festivals` package has their pages, and the lobby needs only this."""

from django.db import models
from django.urls import reverse


class Festival(models.Model):
    """Tournaments that share a schedule and a leaderboard."""

    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True)
    scoring = models.JSONField()  # a `leagues.rules.scoring.Scoring`

    def get_absolute_url(self) -> str:
        return reverse("festival", args=[self.slug])
