"""What is stored of a league."""

from decimal import Decimal

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from leagues.rules.scoring import Scoring
from tournaments.models import Player, Tournament


class League(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(max_length=100)
    public = models.BooleanField(default=True)  # if false, only staff see the league
    indexable = models.BooleanField(default=False)  # by search engines, while it is public
    currency = models.CharField(max_length=3)  # of the amounts in a spreadsheet
    locale = models.CharField(max_length=20)

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])


class SeasonQuerySet(models.QuerySet["Season"]):
    def newest(self) -> "Season":
        return self.reverse()[0]


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=100)
    finished = models.BooleanField(default=False)  # a correction still changes its standings
    rules = models.JSONField()  # a `rules.scoring.Scoring`
    # Only a season from another program has this. It comes before those that were started here.
    began = models.DateField(null=True)
    revision = models.PositiveIntegerField(default=0)  # raised by every change that is made to it

    objects = SeasonQuerySet.as_manager()

    class Meta:
        ordering = [models.F("began").asc(nulls_last=True), "id"]

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring.model_validate(self.rules)

    @property
    def title(self) -> str:
        return f"{self.league.name} · {self.name}"


class Ranking(models.Model):
    """A season's standings as last stored. `leagues.rankings` knows whether they still hold."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="ranking")
    stamp = models.CharField(max_length=64)
    nights = models.PositiveIntegerField()  # that count
    players = models.PositiveIntegerField()


class Standing(models.Model):
    """One player's line of a Ranking."""

    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="standings", db_index=False)
    # Not a foreign key, since an outdated line must not keep a player from being merged or deleted.
    player_id = models.BigIntegerField(db_index=True)
    rank = models.PositiveIntegerField()
    shared = models.BooleanField()  # another player has the same rank
    hundredths = models.BigIntegerField()  # of points
    scores = models.JSONField()  # a list of `leagues.rankings.Score`

    class Meta:
        # The last two columns let the all-time table be summed from the index alone.
        indexes = [models.Index(fields=["ranking", "rank", "player_id", "hundredths"])]

    @property
    def points(self) -> Decimal:
        return Decimal(self.hundredths).scaleb(-2)


class Import(models.Model):
    """The nights that one spreadsheet brought, so that they can be removed together."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="imports")
    # Each player that the import added to the directory is given this same `created_at`.
    created_at = models.DateTimeField(default=timezone.now)


class Night(models.Model):
    """A tournament's part in a season, or a night that is known only from a spreadsheet."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    weight = models.DecimalField(max_digits=5, decimal_places=2, default=Decimal(1))
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="league_nights"
    )

    # The rest are for an imported night.
    source = models.ForeignKey(Import, models.CASCADE, null=True, related_name="nights")
    name = models.CharField(max_length=100, blank=True)
    date = models.DateField(null=True)
    entries = models.PositiveIntegerField(null=True)  # null for as many as its results show
    currency = models.CharField(max_length=3, blank=True)
    buy_in_minor = models.PositiveBigIntegerField(default=0)
    # A hash of the night as the spreadsheet last had it. Importing an unchanged night again is
    # skipped, which keeps any corrections made here.
    sheet_digest = models.CharField(max_length=64, blank=True)
    sheet_date = models.DateField(null=True)  # as the spreadsheet last had it
    # For a night from The Tournament Director: which night it is, when that copy of it ended, and
    # a `rules.results.Takings`.
    source_digest = models.CharField(max_length=64, blank=True, default="", db_index=True)
    ended_at = models.DateTimeField(null=True)
    takings = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "tournament"], name="once_in_a_season"),
            models.CheckConstraint(
                condition=models.Q(tournament=None) ^ models.Q(source=None),
                name="played_here_or_imported",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("season-night", args=[self.season_id, self.pk])


class ImportedResult(models.Model):
    """A player who re-entered may have two results on one night. Only the better one scores."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="results")
    player = models.ForeignKey(Player, models.PROTECT, related_name="imported_results")
    place = models.PositiveIntegerField(null=True)
    points = models.DecimalField(max_digits=12, decimal_places=2, null=True)  # null: by the formula
    knockouts = models.DecimalField(max_digits=8, decimal_places=2, default=Decimal(0))
    won_minor = models.PositiveBigIntegerField(default=0)
    paid_minor = models.PositiveBigIntegerField(
        null=True
    )  # null: the night's buy-in, if it has one
    rebuys = models.PositiveIntegerField(default=0)
    add_ons = models.PositiveIntegerField(default=0)
    adjustment = models.DecimalField(max_digits=12, decimal_places=2, default=Decimal(0))
    # Hits beyond the knockouts, so that correcting the knockouts corrects both.
    extra_hits = models.DecimalField(max_digits=8, decimal_places=2, default=Decimal(0))


class Bonus(models.Model):
    """Points given by hand, or taken away."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="bonuses")
    player = models.ForeignKey(Player, models.PROTECT, related_name="league_bonuses")
    points = models.DecimalField(max_digits=12, decimal_places=2)
    reason = models.CharField(max_length=300)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "bonuses"  # shown when a merge of two players lists what it moves
