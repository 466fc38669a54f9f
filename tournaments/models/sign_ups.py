from django.db import models
from django.urls import reverse

from accounts.models import Revocable, new_secret
from players.models import Player
from tournaments.models.entries import Entry
from tournaments.models.flights import Flight
from tournaments.models.tournament import Tournament


class SignUpQuerySet(models.QuerySet["SignUp"]):
    def waiting(self) -> "SignUpQuerySet":
        return self.filter(entry=None, removed=False)

    def alternates(self) -> "SignUpQuerySet":
        return self.waiting().exclude(queued=None).order_by("queued")


class SignUp(Revocable):
    """Somebody waiting to enter: either signed up from their phone, or queued as an alternate."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="sign_ups")
    name = models.CharField(max_length=100)
    email = models.CharField(max_length=254, blank=True)
    # Set if the desk found them in the directory.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    made_at = models.DateTimeField()
    # Their order in the queue of alternates. Only the desk sets it.
    queued = models.PositiveIntegerField(null=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="sign_ups")
    removed = models.BooleanField(default=False)

    objects = SignUpQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("sign-up-link", args=[self.secret])
