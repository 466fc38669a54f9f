"""The append-only ledgers of money and chips. A mistake is reversed by a new row, never edited."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from tournaments.models.entries import Entry
from tournaments.models.flights import Flight
from tournaments.models.log import Event
from tournaments.models.tournament import Tournament


class Account(models.TextChoices):
    PLAYER = "player", _("Player")
    POOL = "pool", _("Prize pool")
    # Holds mystery bounties. Other bounties pass through it from one entry to another.
    BOUNTIES = "bounties", _("Bounty pool")
    HEAD = "head", _("Own bounty")  # the bounty on an entry's head
    STAFF = "staff", _("Staff")
    LEAGUE = "league", _("League")
    TICKETS = "tickets", _("Tickets")
    WITHHELD = "withheld", _("Withheld")  # from winnings
    FEES = "fees", _("Fees")
    HOUSE = "house", _("House")
    TILL = "till", _("Till")


class Sale(models.TextChoices):
    BUY_IN = "buy_in", _("Buy-in")
    REBUY = "rebuy", _("Rebuy")
    ADD_ON = "add_on", _("Add-on")
    EXTRA = "extra", _("Extra")
    REFUND = "refund", _("Refund")


class Posting(models.TextChoices):
    """Money that moved with no sale."""

    PAYMENT = "payment", _("Payment")
    BOUNTY = "bounty", _("Bounty")
    PRIZE = "prize", _("Prize")
    POOL = "pool", _("Pool")  # what the house adds, and what a league keeps
    WITHHOLDING = "withholding", _("Withholding")
    FLOAT = "float", _("Float")
    OVER_OR_SHORT = "over_or_short", _("Over or short")


class Method(models.TextChoices):
    CASH = "cash", _("Cash")
    CARD = "card", _("Card")
    TRANSFER = "transfer", _("Transfer")
    OTHER = "other", _("Other")


class ChipChange(models.TextChoices):
    """Chips that came or went with no sale."""

    FORFEIT = "forfeit", _("Forfeit")
    ADJUSTMENT = "adjustment", _("Adjustment")
    PENALTY = "penalty", _("Penalty")
    RACE = "race", _("Chip race")
    BAG = "bag", _("Bags")
    ROUND = "round", _("Fresh stacks")
    MILESTONE = "milestone", _("Seats won")


class LedgerRow(models.Model):
    """Moves an amount from the balance of one account to the balance of another.

    A charge goes from the player to the pool or the fees, and leaves the player's balance negative.
    Cash that the player hands over goes from the till to the player, and brings that balance back
    to zero. So the cash in the till is the till's balance with the sign reversed.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="ledger")
    event = models.ForeignKey(Event, models.RESTRICT, related_name="ledger")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="ledger")
    kind = models.CharField(max_length=16, choices=Sale.choices + Posting.choices)
    source = models.CharField(max_length=16, choices=Account)
    target = models.CharField(max_length=16, choices=Account)
    amount_minor = models.PositiveBigIntegerField()
    # Set on rows to or from the till: how the money was paid, and whose drawer it went through.
    method = models.CharField(max_length=16, choices=Method, blank=True)
    cashier = models.CharField(max_length=40, blank=True)
    # For a bounty, the entry that was knocked out.
    about = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")

    class Meta:
        indexes = [models.Index(fields=["tournament", "kind"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(amount_minor__gt=0) & ~Q(source=F("target")), name="a_row_moves_money"
            )
        ]

    @property
    def route(self) -> tuple[Account, Account]:
        """Where the money itself came from and went to.

        For cash and tickets, that is the opposite of the row's direction.
        """
        source, target = Account(self.source), Account(self.target)
        is_handed_over = {source, target} & {Account.TILL, Account.TICKETS}
        return (target, source) if is_handed_over else (source, target)

    @property
    def is_player_payment(self) -> bool:
        """Whether a player paid this into a drawer or was paid it, unlike the house's float."""
        return bool(self.cashier) and Account.HOUSE not in (self.source, self.target)


class ChipRow(models.Model):
    """Chips that came into play, or left it if the amount is negative."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="chip_ledger")
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="chip_ledger")
    event = models.ForeignKey(Event, models.RESTRICT, related_name="chip_ledger")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="chip_ledger")
    kind = models.CharField(max_length=16, choices=Sale.choices + ChipChange.choices)
    amount = models.BigIntegerField()
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")

    class Meta:
        indexes = [models.Index(fields=["tournament", "kind"])]
