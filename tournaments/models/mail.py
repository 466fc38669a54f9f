"""Who has agreed to be mailed, and what each has been sent."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import new_secret
from players.models import Player
from tournaments.models.flights import Flight


class MailConsent(models.Model):
    """A player's agreement to invitations. It is kept once ended, so that old links still work."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mail_consents")
    email = models.CharField(max_length=254)  # it holds only while this is the player's address
    language = models.CharField(max_length=20, blank=True)  # empty to follow each event
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = _("agreements to mail")

    def get_absolute_url(self) -> str:
        return reverse("unsubscribe", args=[self.secret])


class Letter(models.Model):
    """One mail to one player. It is written only as it is sent."""

    class Kind(models.TextChoices):
        INVITATION = "invitation"
        REMINDER = "reminder"
        SEAT = "seat"  # they have moved up from the waiting list

    class State(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        REFUSED = "refused"  # by the mail server, for good
        DROPPED = "dropped"  # it no longer applied when its turn came

    flight = models.ForeignKey(Flight, models.CASCADE, related_name="letters")
    player = models.ForeignKey(Player, models.CASCADE, related_name="letters")
    kind = models.CharField(max_length=16, choices=Kind)
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED.value)
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = _("mails")
        indexes = [models.Index(fields=["id"], condition=Q(state="queued"), name="letters_queued")]
