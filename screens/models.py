from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models import Season
from leagues.permissions import PUBLIC
from tournaments.models import Flight, Tournament

LOBBY = "lobby"
STANDINGS = "standings"
OFF_AFTER = timedelta(seconds=30)


class Tv(models.Model):
    """A browser that staff have paired. It may watch what it is sent to, and nothing more."""

    device = models.CharField(max_length=64, unique=True)  # a digest of its cookie
    name = models.CharField(max_length=40)
    show = models.CharField(max_length=16)
    table = models.PositiveIntegerField(null=True)
    # While the TV shows the lobby display, this only says which tournament's staff links may
    # change it.
    flight = models.ForeignKey(Flight, models.SET_NULL, null=True, related_name="+")
    sent_at = models.DateTimeField()
    sent_by_the_house = models.BooleanField()  # false if by a link for one tournament
    seen_at = models.DateTimeField()

    @property
    def is_on(self) -> bool:
        return timezone.now() - self.seen_at < OFF_AFTER

    @property
    def tournament(self) -> Tournament | None:
        """The tournament that is on its screen."""
        if self.flight is None or self.flight.void or self.show == LOBBY:
            return None
        return self.flight.tournament.in_flight(self.flight.pk)

    @property
    def season(self) -> Season | None:
        """The newest public season that its tournament counts towards."""
        if self.flight is None:
            return None
        return PUBLIC.seasons().filter(nights__tournament=self.flight.tournament_id).last()

    @property
    def path(self) -> str:
        """The address of the display that it shows. Empty while it has nothing to show."""
        if self.show == LOBBY:
            return reverse("lobby-display")
        if self.flight is None or self.flight.void:
            return ""
        if self.show == STANDINGS:
            if season := self.season:
                return reverse("season-display", args=[season.pk])
            return reverse("display", args=[self.flight.address])  # it is no longer in a league
        query = {"show": self.show} | ({"table": str(self.table)} if self.table else {})
        return reverse("display", args=[self.flight.address], query=query)


class Code(models.Model):
    """The pairing code that a TV shows until somebody types it."""

    text = models.CharField(max_length=8, unique=True)
    device = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=45, blank=True)  # the IP address that asked for it
    made_at = models.DateTimeField()
    asked_for = models.BooleanField(default=False)  # shown even on a TV that is already paired

    @property
    def halves(self) -> tuple[str, str]:
        middle = len(self.text) // 2
        return self.text[:middle], self.text[middle:]
