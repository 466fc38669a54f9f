"""One player's tournaments, imported results and seasons. Use inside `transactions.reading()`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any, NamedTuple, Self

from django.db.models import Case, F, Q, QuerySet, When
from django.http import Http404
from django.urls import reverse
from django.utils.functional import cached_property

from accounts.models import STAFF
from engine.translation import gettext as _
from leagues import outcomes, totals
from leagues.models import Night, Season, Standing
from leagues.permissions import Viewer
from leagues.rankings import Rankings, Score, with_a_line_for
from leagues.rules.results import Result
from leagues.totals import Totals
from tournaments.models import Player, ResultLine, Tournament
from tournaments.state.delayed import finishes_still_hidden

_NO_TIME = datetime.min.replace(tzinfo=UTC)


class SeasonScore(NamedTuple):
    """What a result was worth to one season."""

    season_id: int
    score: Score

    @property
    def points(self) -> Decimal:
        return Decimal(self.score.points)


@dataclass(frozen=True, slots=True)
class Appearance:
    """One tournament or imported night that the player took part in."""

    name: str
    date: date | None
    entries: int
    result: Result | None  # None until the tournament has finished
    currency: str  # empty if this viewer may not see the money
    counted: Sequence[SeasonScore] = ()
    tournament: str | None = None  # its slug, if the viewer may see it
    unlisted: bool = False
    began: datetime = _NO_TIME

    @property
    def night_address(self) -> str:
        season_id, score = self.counted[0]
        return reverse("season-night", args=[season_id, score.night_id])

    @property
    def won_minor(self) -> int:
        return self.result.won_minor if self.result and self.currency else 0

    @property
    def paid_minor(self) -> int | None:
        return self.result.paid_minor if self.result and self.currency else None


class SeasonStanding(NamedTuple):
    """The player's line in one season's standings, and how many players those standings have."""

    season: Season
    line: Standing
    players: int


@dataclass
class History:
    """A viewer who neither works at a night nor played it sees only what its league shows."""

    player: Player
    viewer: Viewer
    is_own: bool = False  # the viewer has shown that they are this player

    @classmethod
    def of(cls, player_id: int, viewer: Viewer, is_own: bool = False) -> Self:
        """Find a player's history, or raise 404 if the viewer may see nothing of this player."""
        if player := Player.objects.filter(pk=player_id).first():
            history = cls(player, viewer, is_own)
            if history.shows_money or history.lines:
                return history
        raise Http404(_("There is no such player."))

    @property
    def _sees_all(self) -> bool:
        return self.viewer.is_staff or self.is_own

    @cached_property
    def _own_event(self) -> int | None:
        """The id of the one tournament that the viewer's link is for, if the player entered it."""
        actor = self.viewer.actor
        if self._sees_all or not (actor and actor.may(*STAFF, scope=actor.tournament_slug)):
            return None
        entered = self.player.entries.valid().filter(bot=False, tournament__slug=actor.scope)
        return entered.values_list("tournament", flat=True).first()

    @property
    def shows_money(self) -> bool:
        return self._sees_all or self._own_event is not None

    @cached_property
    def _hidden(self) -> list[int]:
        return finishes_still_hidden()

    @cached_property
    def lines(self) -> dict[int, tuple[Standing, int]]:
        """By season id, the player's line and how many lines there are."""
        rankings, player = Rankings(self.viewer.seasons()), self.player
        stored = rankings.stored.filter(player_id=player.pk).select_related("ranking")
        rest = (
            line
            for _ranking, lines in rankings.worked_out(with_a_line_for(player))
            for line in lines
        )
        return {
            line.ranking.season_id: (line, line.ranking.players)
            for line in (*stored, *rest)
            if line.player_id == player.pk
        }

    def seasons(self, only: Sequence[int] | None = None) -> list[SeasonStanding]:
        """The player's seasons, or those of them with these ids, oldest first."""
        seasons = self.viewer.seasons().filter(pk__in=list(self.lines) if only is None else only)
        return [SeasonStanding(season, *self.lines[season.pk]) for season in seasons.defer("rules")]

    @cached_property
    def _scores(self) -> dict[tuple[int | None, int | None], list[SeasonScore]]:
        """The key is (a tournament's id, None), or (None, an imported night's id)."""
        scores = defaultdict(list)
        for season_id, (line, _players) in sorted(self.lines.items()):
            for score in map(Score._make, line.scores):
                key = score.tournament_id, None if score.tournament_id else score.night_id
                scores[key].append(SeasonScore(season_id, score))
        return dict(scores)

    @cached_property
    def _played(self) -> QuerySet[ResultLine]:
        lines = self.player.result_lines.all()
        if not self._sees_all:
            in_leagues = Night.objects.filter(season__league__public=True).values("tournament")
            lines = lines.filter(
                Q(sheet__tournament__in=in_leagues) | Q(sheet__tournament=self._own_event or 0)
            )
        return lines.exclude(sheet__tournament__in=self._hidden) if self._hidden else lines

    @cached_property
    def _imported_ids(self) -> list[int]:
        return [night for _tournament, night in self._scores if night]

    @cached_property
    def totals(self) -> Totals:
        pk, imported = (
            self.player.pk,
            self.player.imported_results.filter(night__season__in=list(self.lines)),
        )
        sums = totals.by_player(self._played, imported, self._sees_all)[pk]
        if self._own_event:  # no league publishes winnings
            there = self._played.filter(sheet__tournament=self._own_event)
            seen = totals.by_player(there, imported.none(), with_money=True)[pk]
            sums.cashes, sums.money = seen.cashes, seen.money
        return sums

    @cached_property
    def _unfinished(self) -> list[Appearance]:
        entered = self.player.entries.valid().filter(bot=False)
        tournaments = Tournament.objects.filter(Q(finished_at=None) | Q(pk__in=self._hidden))
        tournaments = tournaments if self._sees_all else tournaments.filter(pk=self._own_event or 0)
        theirs = entered.filter(tournament__in=tournaments).values("tournament")
        shown = Tournament.objects.filter(pk__in=theirs).order_by("-id")
        return [
            Appearance(
                each.name,
                each.date_at(began),
                0,
                None,
                each.currency,
                (),
                each.slug,
                not each.public,
                began,
            )
            for each in shown.only(
                "name", "slug", "public", "currency", "time_zone", "starts_at", "created_at"
            )
            for began in [each.starts_at or each.created_at]
        ]

    @property
    def count(self) -> int:
        """How many appearances there are."""
        return self.totals.nights + len(self._unfinished)

    def latest(self, most: int | None = None) -> list[Appearance]:
        """The nights played, newest first. A tournament in two seasons is listed once."""
        found = [*self._unfinished, *self._latest_played(most), *self._latest_imported(most)]
        return sorted(found, key=lambda each: (each.date or date.min, each.began), reverse=True)[
            :most
        ]

    def latest_results(self, most: int) -> list[Appearance]:
        """Like `latest`, without the tournaments that have yet to finish."""
        return [each for each in self.latest(most + len(self._unfinished)) if each.result][:most]

    def _latest_played(self, most: int | None) -> Iterator[Appearance]:
        """An unlisted tournament's name and date are hidden, and so it comes last."""
        own = self._own_event or 0
        is_seen = Q(sheet__tournament__public=True) | Q(sheet__tournament=own)
        day: Any = F("sheet__day") if self._sees_all else Case(When(is_seen, then="sheet__day"))
        lines = self._played.order_by(
            day.desc(nulls_last=True), "-sheet__began", "-sheet__tournament"
        )
        of_sheet = (
            "tournament",
            "tournament__name",
            "tournament__slug",
            "tournament__public",
            "day",
            "began",
            "entries",
            "currency",
        )
        rows = lines.values_list(*(f"sheet__{name}" for name in of_sheet), *outcomes.LINE_COLUMNS)
        for pk, name, slug, public, day, began, entries, currency, *values in rows[:most]:
            result, counted = outcomes.result_of(*values), self._scores.get((pk, None), [])
            if (in_full := self._sees_all or pk == own) or public:
                currency = currency if in_full else ""
                yield Appearance(
                    name, day, entries, result, currency, counted, slug, not public, began
                )
            else:
                yield Appearance(_numbered(counted), None, entries, result, "", counted)

    def _latest_imported(self, most: int | None) -> Iterator[Appearance]:
        if not self._imported_ids:
            return
        theirs = Night.objects.filter(pk__in=self._imported_ids)
        nights = list(theirs.order_by(F("date").desc(nulls_last=True), "-id")[:most])
        by_id = outcomes.of_imports(nights)
        for night in nights:
            outcome, counted = by_id[night.pk], self._scores[None, night.pk]
            name, result = night.name or _numbered(counted), outcome.results[self.player.pk]
            currency = night.currency if self._sees_all else ""
            yield Appearance(name, night.date, outcome.entries, result, currency, counted)

    @cached_property
    def locale(self) -> str:
        """The locale of the player's newest tournament, or failing that of their newest season."""
        entered = self.player.entries.valid().filter(bot=False).order_by("id")
        entered = entered if self._sees_all else entered.filter(tournament=self._own_event or 0)
        seasons = Season.objects.filter(pk__in=list(self.lines))
        return (
            entered.values_list("tournament__locale", flat=True).last()
            or seasons.values_list("league__locale", flat=True).last()
            or "en_US"
        )


def _numbered(counted: Sequence[SeasonScore]) -> str:
    return _("Night {number}").format(number=counted[0].score.number)
