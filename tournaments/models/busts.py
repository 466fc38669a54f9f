"""What happened when a player went out. Places and bounties are worked out from these records."""

from collections import Counter

from django.db import models

from tournaments.models.entries import Entry
from tournaments.models.flights import Flight
from tournaments.models.tournament import Tournament
from tournaments.rules.places import LastBust, finishing_orders


class BustQuerySet(models.QuerySet["Bust"]):
    def valid(self) -> "BustQuerySet":
        """Busts that no correction or undo has ended."""
        return self.filter(ended_in=None)

    def final(self) -> "BustQuerySet":
        """Busts that no rebuy followed. There is one for each entry that is out."""
        return self.filter(ended_in=None, back_in=None)

    def rebought(self) -> "BustQuerySet":
        """Busts after which the player rebought."""
        return self.filter(ended_in=None, back_in__isnull=False)

    def finishing_orders(self) -> dict[int, int]:
        """Work out each entry's `bust_order` from the records, by entry id."""
        return finishing_orders(map(LastBust._make, self.final().values_list(*LastBust._fields)))

    def knockouts(self) -> Counter[int]:
        """Count each entry's knockouts, by entry id."""
        named = self.valid().exclude(eliminated_by=[]).values_list("eliminated_by", flat=True)
        return Counter(winner for winners in named for winner in winners)

    def eliminators(self) -> dict[int, list[int]]:
        """Map each entry that is out to the entries that knocked it out, if any were named."""
        return dict(self.final().exclude(eliminated_by=[]).values_list("entry", "eliminated_by"))


class Bust(models.Model):
    """One loss of a whole stack.

    A correction ends the row and makes a new one, so every correction is undone in the same way.
    The fields that end in `_in` hold the sequence numbers of events in the tournament's log.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="busts", db_index=False)
    flight = models.ForeignKey(Flight, models.CASCADE, related_name="busts")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="busts")
    at = models.DateTimeField()
    order = models.PositiveIntegerField()  # equal for busts recorded as tied; it may have gaps
    eliminated_by = models.JSONField(default=list)  # entry ids, in the order that they were named
    # If a stack or a bag was given up: the player's other entry, which takes over its bounty.
    heir = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    table = models.PositiveIntegerField(null=True)
    hand_number = models.PositiveIntegerField(null=True)  # at that table, if it was tracked
    synced_hand = models.PositiveIntegerField(null=True)  # the `began` of a hand-for-hand hand
    all_tie = models.BooleanField(default=False)  # the floor chose to tie every bust on that hand
    qualified = models.BooleanField(default=False)  # the stack was not lost: it won a seat
    # The bounty's terms at the time.
    paid_percent = models.PositiveSmallIntegerField()
    unit_minor = models.PositiveBigIntegerField()

    recorded_in = models.PositiveIntegerField()  # the event that first recorded the bust
    back_in = models.PositiveIntegerField(null=True)  # the rebuy; later sales are for a new stack
    made_in = models.PositiveIntegerField()  # the event that made this row
    ended_in = models.PositiveIntegerField(null=True)  # the correction or undo that ended it

    objects = BustQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["tournament", "order"]),
            models.Index(fields=["tournament", "synced_hand"]),
        ]

    @property
    def out(self) -> LastBust:
        """This bust as `rules.places` takes it."""
        return LastBust(self.entry_id, self.order, self.synced_hand, self.table, self.all_tie)
