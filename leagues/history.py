"""One player's tournaments, imported results and seasons. Use inside `transactions.reading()`."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple, Self

from django.db.models import Q
from django.http import Http404
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from leagues import outcomes
from leagues.models import Bonus, ImportedResult, Night, Season
from leagues.permissions import Viewer
from leagues.rules.arithmetic import ZERO, hundredths
from leagues.rules.ranking import Line
from leagues.rules.results import Result
from leagues.season import Cell, SeasonTable, ShownNight, amounts
from tournaments.models import Player, Tournament


class SeasonScore(NamedTuple):
    """What a result was worth to one season."""

    season: Season
    cell: Cell


@dataclass(frozen=True, slots=True)
class Appearance:
    """One tournament or imported night that the player took part in."""

    name: str
    date: date | None
    entries: int
    result: Result | None  # None until the tournament has finished
    currency: str  # empty if this viewer may not see the money
    counted: list[SeasonScore]
    tournament: Tournament | None = None
    night: Night | None = None  # where there is no tournament to show

    @property
    def won_minor(self) -> int:
        return self.result.won_minor if self.result and self.currency else 0


class SeasonStanding(NamedTuple):
    """The player's line in one season's standings, and how many players those standings have."""

    season: Season
    line: Line
    players: int


@dataclass
class History:
    player: Player
    viewer: Viewer

    @classmethod
    def of(cls, player_id: int, viewer: Viewer) -> Self:
        """Find a player's history, or raise 404 if the viewer may see nothing of this player.

        The public sees only what public leagues show.
        """
        if player := Player.objects.filter(pk=player_id).first():
            history = cls(player, viewer)
            if viewer.is_staff or history._fully_visible or history.seasons:
                return history
        raise Http404(_("There is no such player."))

    @cached_property
    def _entered(self) -> list[Tournament]:
        entries = self.player.entries.valid().filter(bot=False)
        tournaments = Tournament.objects.filter(pk__in=entries.values("tournament"))
        return list(tournaments.defer("structure").order_by("id"))

    @cached_property
    def _fully_visible(self) -> list[Tournament]:
        """The tournaments that the viewer sees in full, with money, in a league or not."""
        return [tournament for tournament in self._entered if self.viewer.works_at(tournament)]

    @cached_property
    def _season_lines(self) -> list[tuple[SeasonTable, Line]]:
        imported = ImportedResult.objects.filter(player=self.player).values("night")
        nights = Night.objects.filter(Q(tournament__in=self._entered) | Q(pk__in=imported))
        bonuses = Bonus.objects.filter(player=self.player)
        seasons = self.viewer.seasons().filter(
            Q(pk__in=nights.values("season")) | Q(pk__in=bonuses.values("season"))
        )
        tables = (SeasonTable(season, self.viewer) for season in seasons)
        return [
            (table, line)
            for table in tables
            for line in table.lines
            if line.player == self.player.pk
        ]

    @cached_property
    def seasons(self) -> list[SeasonStanding]:
        return [
            SeasonStanding(table.season, line, len(table.lines))
            for table, line in self._season_lines
        ]

    @cached_property
    def appearances(self) -> list[Appearance]:
        """Every night played, oldest first. A tournament in two seasons is listed once."""
        # The keys of both are a Tournament, or the Night itself if it was imported.
        counted: dict[object, list[SeasonScore]] = defaultdict(list)
        known_by_league: dict[object, ShownNight] = {}
        in_full = set(self._fully_visible)
        for table, line in self._season_lines:
            for score in line.scores:
                shown = table.counted[score.night]
                key = shown.night.tournament or shown.night
                counted[key].append(
                    SeasonScore(table.season, Cell(score, score.night in line.dropped))
                )
                if shown.tournament not in in_full:
                    known_by_league.setdefault(key, shown)
        appearances = [
            self._league_appearance(shown, counted[key]) for key, shown in known_by_league.items()
        ]
        played = {
            tournament: outcomes.of_tournament(tournament) for tournament in self._fully_visible
        }
        appearances += [
            Appearance(
                tournament.name,
                played[tournament].began.date(),
                played[tournament].outcome.entries,
                played[tournament].outcome.results.get(self.player.pk),
                tournament.currency,
                counted[tournament],
                tournament=tournament,
            )
            for tournament in sorted(played, key=lambda tournament: played[tournament].began)
        ]
        return sorted(appearances, key=lambda appearance: appearance.date or date.min)

    def _league_appearance(self, shown: ShownNight, counted: list[SeasonScore]) -> Appearance:
        """Describe a night that the viewer can see only through a league."""
        entries, result = shown.outcome.entries, shown.outcome.results[self.player.pk]
        # No league publishes winnings.
        currency = shown.currency if self.viewer.is_staff else ""
        return Appearance(
            shown.name,
            shown.date,
            entries,
            result,
            currency,
            counted,
            shown.tournament,
            shown.night,
        )

    @property
    def shows_money(self) -> bool:
        return self.viewer.is_staff or bool(self._fully_visible)

    @cached_property
    def results(self) -> list[Result]:
        return [appearance.result for appearance in self.appearances if appearance.result]

    @property
    def wins(self) -> int:
        return sum(result.place == 1 for result in self.results)

    @property
    def best_place(self) -> int | None:
        return min((result.place for result in self.results if result.place), default=None)

    @property
    def cashes(self) -> int:
        return sum(appearance.won_minor > 0 for appearance in self.appearances)

    @property
    def knockouts(self) -> Decimal:
        return hundredths(sum((result.knockouts for result in self.results), ZERO))

    @cached_property
    def won_minor(self) -> dict[str, int]:
        """Prizes and bounties, by currency."""
        won: Counter[str] = Counter()
        for appearance in self.appearances:
            won[appearance.currency] += appearance.won_minor
        return dict(+won)

    @property
    def winnings(self) -> str:
        return amounts(self.won_minor, self.locale)

    @cached_property
    def locale(self) -> str:
        """The locale of the player's newest tournament, or failing that of their newest season."""
        of_leagues = [standing.season.league.locale for standing in self.seasons]
        of_tournaments = [tournament.locale for tournament in self._fully_visible]
        return ["en_US", *of_leagues, *of_tournaments][-1]
