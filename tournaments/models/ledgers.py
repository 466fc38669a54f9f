"""The two append-only ledgers. A mistake is mended by a mirror row, never by an edit."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from tournaments.models.entries import Entry
from tournaments.models.log import Event
from tournaments.models.tournament import Tournament


class Account(models.TextChoices):
    PLAYER = "player", _("Player")
    POOL = "pool", _("Prize pool")
    BOUNTIES = "bounties", _("Bounties")
    FEES = "fees", _("Fees")
    HOUSE = "house", _("House")
    TILL = "till", _("Till")


class Sale(models.TextChoices):
    BUY_IN = "buy_in", _("Buy-in")
    REBUY = "rebuy", _("Rebuy")
    ADD_ON = "add_on", _("Add-on")
    REFUND = "refund", _("Refund")


class ChipChange(models.TextChoices):
    """Chips that came or went with no sale."""

    FORFEIT = "forfeit", _("Forfeit")
    ADJUSTMENT = "adjustment", _("Adjustment")
    PENALTY = "penalty", _("Penalty")
    RACE = "race", _("Chip race")


class LedgerRow(models.Model):
    """Moves a claim on money from one account to another.

    A charge is player to pool or fees. Cash handed over is till to player, which settles the
    player's account; so the cash in the till is its balance with the sign turned.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="ledger")
    event = models.ForeignKey(Event, models.RESTRICT, related_name="ledger")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="ledger")
    kind = models.CharField(max_length=16, choices=Sale)
    source = models.CharField(max_length=16, choices=Account)
    target = models.CharField(max_length=16, choices=Account)
    amount_minor = models.PositiveBigIntegerField()
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(amount_minor__gt=0) & ~Q(source=F("target")), name="a_row_moves_money"
            )
        ]


class ChipRow(models.Model):
    """Chips that came into play, or left it if the amount is negative."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="chip_ledger")
    event = models.ForeignKey(Event, models.RESTRICT, related_name="chip_ledger")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="chip_ledger")
    kind = models.CharField(max_length=16, choices=Sale.choices + ChipChange.choices)
    amount = models.BigIntegerField()
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
