"""What happened when a player went out. Places and bounties are worked out from these records."""

from collections import Counter

from django.db import models

from tournaments.models.entries import Entry
from tournaments.models.flights import Flight
from tournaments.models.tournament import Tournament
from tournaments.rules.places import Out, finishing_orders


class BustQuerySet(models.QuerySet["Bust"]):
    def standing(self) -> "BustQuerySet":
        return self.filter(ended_in=None)

    def final(self) -> "BustQuerySet":
        """One for each entry that is out."""
        return self.filter(ended_in=None, back_in=None)

    def rebought(self) -> "BustQuerySet":
        return self.filter(ended_in=None, back_in__isnull=False)

    def finishing_orders(self) -> dict[int, int]:
        """By entry id, afresh from the records."""
        return finishing_orders(map(Out._make, self.final().values_list(*Out._fields)))

    def knockouts(self) -> Counter[int]:
        """By entry id, how many each has been named for."""
        named = self.standing().exclude(eliminated_by=[]).values_list("eliminated_by", flat=True)
        return Counter(winner for winners in named for winner in winners)

    def eliminators(self) -> dict[int, list[int]]:
        """By entry id, who won the last chip of each who is out, where anybody was named."""
        return dict(self.final().exclude(eliminated_by=[]).values_list("entry", "eliminated_by"))


class Bust(models.Model):
    """A correction ends one row and makes another, so undoing it is the same for every command.

    The fields that end in `_in` are events' sequence numbers in the tournament's log.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="busts", db_index=False)
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="busts")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="busts")
    at = models.DateTimeField()
    order = models.PositiveIntegerField()  # shared by those who were said to tie; it may have gaps
    eliminated_by = models.JSONField(default=list)  # entry ids, in the order that they were named
    # The player's other entry, which takes the bounty of a stack or a bag that was given up.
    heir = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    table = models.PositiveIntegerField(null=True)
    hand_number = models.PositiveIntegerField(null=True)  # at that table, if it was tracked
    synced_hand = models.PositiveIntegerField(null=True)  # the `began` of a hand-for-hand hand
    all_tie = models.BooleanField(default=False)  # the floor's choice for that hand
    # The bounty's terms at the time.
    paid_percent = models.PositiveSmallIntegerField()
    unit_minor = models.PositiveBigIntegerField()

    recorded_in = models.PositiveIntegerField()  # the bust itself, before any correction
    back_in = models.PositiveIntegerField(null=True)  # sales from then on are for a new stack
    made_in = models.PositiveIntegerField()
    ended_in = models.PositiveIntegerField(null=True)

    objects = BustQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["tournament", "order"]),
            models.Index(fields=["tournament", "synced_hand"]),
        ]

    @property
    def out(self) -> Out:
        return Out(self.entry_id, self.order, self.synced_hand, self.table, self.all_tie)
