"""The papers that go with the ledger: receipts, tickets, envelopes, deals and close-outs."""

import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.entries import Entry
from tournaments.models.ledgers import Method, Posting, Sale
from tournaments.models.log import Event
from tournaments.models.tournament import Tournament

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # without look-alikes such as O and 0
CODE_LENGTH = 8
DRAWER_CLOSED = "drawer_closed"  # the `Event.kind` of a drawer's closing


class Receipt(models.Model):
    """The receipt for a sale, or for a payment in or out. It is void once its event is undone."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="receipts")
    number = models.PositiveIntegerField()  # from 1, with no gaps
    event = models.ForeignKey(Event, models.RESTRICT, related_name="receipts")
    # Null for a rebuy that was counted without saying who bought it.
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="receipts")
    lines = models.JSONField()  # a list of `log.till.Line`
    method = models.CharField(max_length=16, choices=Method, blank=True)  # blank if unpaid
    taken_minor = models.BigIntegerField()  # by that method; negative if it was paid out
    ticket_minor = models.BigIntegerField(default=0)  # the same, for the part paid by ticket

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_receipt_per_number")
        ]

    @property
    def items(self) -> list[tuple[str, int]]:
        """What each line is for, and its amount."""
        labels: dict[str, object] = dict(Sale.choices + Posting.choices)
        if self.entry and self.entry.bullet > 1:
            labels[Sale.BUY_IN] = _("Re-entry")
        if self.is_a_payout:
            labels[Posting.PAYMENT] = _("Account")
        for line in (line for line in self.lines if line["kind"] == "identity"):
            labels["identity"] = _("Identity checked")
            labels[Posting.WITHHOLDING] = _("Withheld ({percent}%)").format(**line)
        return [
            (line["name"] or str(labels[line["kind"]]), line["amount_minor"]) for line in self.lines
        ]

    @property
    def chips(self) -> int:
        return sum(line["chips"] for line in self.lines)

    @property
    def is_a_payout(self) -> bool:
        return min(self.taken_minor, self.ticket_minor) < 0 or any(
            line["kind"] in ("prize", "goods") for line in self.lines
        )

    @property
    def unpaid_minor(self) -> int:
        price = sum(line["amount_minor"] for line in self.lines)
        return 0 if self.method or self.is_a_payout else max(0, price - self.ticket_minor)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))


class Ticket(models.Model):
    """A seat won in a satellite. It counts as spent while an entry that it paid for is not void."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    won_by = models.OneToOneField(Entry, models.CASCADE, related_name="ticket_won")
    value_minor = models.PositiveBigIntegerField()
    target = models.SlugField(max_length=80, blank=True)  # a tournament's slug; blank for any
    withdrawn = models.BooleanField(default=False)  # a correction took the winner's seat away
    spent_on = models.ManyToManyField(Entry, related_name="tickets_spent")

    @property
    def spent(self) -> Entry | None:
        """The entry that the ticket has paid for, if any."""
        return self.spent_on.filter(void=False).first()


class Envelope(models.Model):
    """A mystery bounty. Envelopes have no stored order: each draw picks one at random."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="envelopes")
    amount_minor = models.PositiveBigIntegerField()
    # The entry whose knockout it was drawn for.
    entry = models.OneToOneField(Entry, models.RESTRICT, null=True, related_name="envelope")
    drawn_at = models.DateTimeField(null=True)


class Deal(models.Model):
    class State(models.TextChoices):
        PROPOSED = "proposed", _("Proposed")
        AGREED = "agreed", _("Agreed")
        DROPPED = "dropped", _("Dropped")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="deals")
    state = models.CharField(max_length=16, choices=State, default=State.PROPOSED)
    method = models.CharField(max_length=16)
    prizes = models.JSONField()  # the prizes that the deal shares out
    left_minor = models.PositiveBigIntegerField()  # the amount left to play for
    proposed_at = models.DateTimeField()


class DealShare(models.Model):
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="shares")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="deal_shares")
    chips = models.PositiveBigIntegerField()
    quoted_minor = models.PositiveBigIntegerField()  # what the deal's method gave
    amount_minor = models.PositiveBigIntegerField()  # after any adjustment by hand
    consented_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-chips", "entry"]


class CloseOut(models.Model):
    """One cashier's takings by one method, as counted during play or when the drawer closed."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="close_outs")
    event = models.ForeignKey(Event, models.RESTRICT, related_name="close_outs")
    cashier = models.CharField(max_length=40)  # an `Actor.ref`
    method = models.CharField(max_length=16, choices=Method)
    expected_minor = models.BigIntegerField()
    counted_minor = models.BigIntegerField()
