"""Who plays whom in a shootout or a heads-up bracket."""

from django.db import models

from tournaments.models.entries import Entry
from tournaments.models.flights import Flight


class RoundSeat(models.Model):
    """An entry's part in one round. Who won, and who lost in which round, follow from the busts."""

    flight = models.ForeignKey(Flight, models.CASCADE, related_name="round_seats", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="round_seats")
    round = models.PositiveSmallIntegerField()
    # From 1, down the bracket. Heads-up, the winners of matches 1 and 2 meet next, and so on.
    match = models.PositiveIntegerField()
    table = models.PositiveIntegerField(null=True)  # its number; null for a bye

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["flight", "round", "entry"], name="one_match_per_round")
        ]
