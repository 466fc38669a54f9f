"""A finished tournament's results. `log/results.py` keeps them true through corrections."""

from django.db import models

from players.models import Player
from tournaments.models.tournament import Tournament

WHOLE_KNOCKOUT = 2520  # shares, so that up to ten players can split one exactly


class ResultSheet(models.Model):
    """The figures of the whole field. A tournament has a sheet exactly while it is finished."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="result_sheet")
    checksum = models.PositiveBigIntegerField(default=0)  # it changes whenever the results do
    began = models.DateTimeField()
    day = models.DateField()  # of that, in the tournament's time zone
    currency = models.CharField(max_length=3)
    entries = models.PositiveIntegerField()
    unnamed = models.PositiveIntegerField()  # placeholders and bots, who have no line
    buy_in_minor = models.PositiveBigIntegerField()
    withheld_minor = models.PositiveBigIntegerField()  # from the pool, for the league
    takings = models.JSONField()  # the fields of a `leagues.rules.results.Takings`


class ResultLine(models.Model):
    """One player's best finish, with the sums over all their entries."""

    sheet = models.ForeignKey(ResultSheet, models.CASCADE, related_name="lines")
    player = models.ForeignKey(Player, models.CASCADE, related_name="result_lines")
    place = models.PositiveIntegerField()
    sharing = models.PositiveIntegerField()  # how many tied for that place
    knockout_shares = models.PositiveIntegerField(default=0)
    hits = models.PositiveIntegerField(default=0)  # whole, and with those that a rebuy followed
    rebuys = models.PositiveIntegerField(default=0)
    add_ons = models.PositiveIntegerField(default=0)
    won_minor = models.BigIntegerField(default=0)
    paid_minor = models.BigIntegerField(default=0)
    unposted_minor = models.BigIntegerField(default=0)  # what finalising would add to their balance
