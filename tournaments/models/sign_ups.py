from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Revocable, new_secret
from players.models import Player
from tournaments.models.entries import Entry
from tournaments.models.flights import Flight
from tournaments.models.tournament import Tournament


class Reply(models.TextChoices):
    IN = "in", pgettext_lazy("reply", "In")
    MAYBE = "maybe", _("Maybe")
    OUT = "out", pgettext_lazy("reply", "Out")


class SignUpQuerySet(models.QuerySet["SignUp"]):
    def open(self) -> "SignUpQuerySet":
        """Those who are on the list and have not been sold an entry, whatever they replied."""
        return self.filter(entry=None, removed=False)

    def coming(self) -> "SignUpQuerySet":
        return self.open().filter(answer=Reply.IN)

    def with_entrants(self) -> "SignUpQuerySet":
        """The open sign-ups, and those that became an entry which still stands."""
        return self.filter(removed=False).exclude(entry__void=True)


class SignUp(Revocable):
    """One person on the list of who is coming: a reply to the invitation, or an alternate.

    `state/waiting.py` works out which of them have a seat.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="sign_ups")
    name = models.CharField(max_length=100)
    email = models.CharField(max_length=254, blank=True)
    # Set if staff found them in the directory, or their phone had a pass.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    made_at = models.DateTimeField()
    answer = models.CharField(max_length=5, choices=Reply, default=Reply.IN.value)
    # Their order in the line for seats. Null for Maybe, Out, and an In that staff must accept.
    queued = models.PositiveIntegerField(null=True)
    # They have come to the desk, so they may be seated even after registration closes.
    at_desk = models.BooleanField(default=False)
    # A phone made it, so its link proves nothing about who holds it.
    by_phone = models.BooleanField(default=False)
    # Staff made or confirmed this very sign-up, so its link opens the page of the entry that it
    # becomes. A sale that only matches a typed name does not do that.
    vouched = models.BooleanField(default=True)
    # For a phone with no proven pass, a keyed digest of its network address.
    stranger = models.CharField(max_length=64, blank=True, default="")
    awaits_news = models.BooleanField(default=False)  # of a seat, which they lacked at last look
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="sign_ups")
    removed = models.BooleanField(default=False)

    objects = SignUpQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("sign-up-link", args=[self.secret])

    @property
    def is_a_strangers_out(self) -> bool:
        """Anybody can say Out in any name, so that must not stop a real reply or a mail."""
        return self.answer == Reply.OUT and bool(self.stranger)
