"""Knowing a player's phone from one event to the next, and reaching it while it is locked."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import StaffLink, User, new_secret
from players.models import Player
from tournaments.models.entries import Entry
from tournaments.models.flights import Flight
from tournaments.models.sign_ups import SignUp


class PassQuerySet(models.QuerySet["Pass"]):
    def in_force(self) -> "PassQuerySet":
        """A pass ends with its entry, since that may have been sold or named by mistake."""
        return self.filter(Q(entry=None) | Q(entry__void=False, entry__player=F("player")))


class Pass(models.Model):
    """Whoever holds the secret is known as this player at every event. Deleting it revokes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="passes")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    # If not, the phone only said who it is, and the pass does no more than remember the name.
    proven = models.BooleanField()
    # The entry whose link or name gave it. Null if staff gave it.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = PassQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("passes")

    def get_absolute_url(self) -> str:
        return reverse("pass-link", args=[self.secret])


class Subscription(models.Model):
    """A browser's Web Push address, and what it should be told of."""

    endpoint = models.CharField(max_length=2000, db_index=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=20, default="en")
    # A row has either a pass, for all of its player's events, or a flight and the fields below.
    player_pass = models.ForeignKey(Pass, models.CASCADE, null=True, related_name="+")
    flight = models.ForeignKey(Flight, models.CASCADE, null=True, related_name="+")
    number = models.PositiveIntegerField(null=True)  # of the phone's own player
    sign_up = models.ForeignKey(SignUp, models.SET_NULL, null=True, related_name="+")
    stars = models.JSONField(default=list)  # players' numbers
    # Who is working the floor on it, and in which section. No section means the whole room.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    link = models.ForeignKey(StaffLink, models.CASCADE, null=True, related_name="+")
    section = models.CharField(max_length=100, blank=True)
