"""One player's tournaments, imported results and seasons. Use it inside `database.reading()`."""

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
from leagues.permissions import Sight
from leagues.rules.arithmetic import ZERO, hundredths
from leagues.rules.ranking import Line
from leagues.rules.results import Result
from leagues.season import Cell, SeasonTable, ShownNight, amounts
from tournaments.models import Player, Tournament


class Counted(NamedTuple):
    """What a result was worth to one season."""

    season: Season
    cell: Cell


@dataclass(frozen=True, slots=True)
class Appearance:
    name: str
    date: date | None
    entries: int
    result: Result | None  # None until the tournament has finished
    currency: str  # empty where the money is not for this viewer
    counted: list[Counted]
    tournament: Tournament | None = None
    night: Night | None = None  # where there is no tournament to show

    @property
    def won_minor(self) -> int:
        return self.result.won_minor if self.result and self.currency else 0


class Campaign(NamedTuple):
    season: Season
    line: Line
    players: int


@dataclass
class History:
    player: Player
    sight: Sight

    @classmethod
    def of(cls, player_id: int, sight: Sight) -> Self:
        """The public gets what public leagues show, and somebody who is in none does not exist."""
        if player := Player.objects.filter(pk=player_id).first():
            history = cls(player, sight)
            if sight.is_staff or history._tournaments or history.campaigns:
                return history
        raise Http404(_("There is no such player."))

    @cached_property
    def _entered(self) -> list[Tournament]:
        entries = self.player.entries.standing().filter(bot=False)
        found = Tournament.objects.filter(pk__in=entries.values("tournament"))
        return list(found.defer("structure").order_by("id"))

    @cached_property
    def _tournaments(self) -> list[Tournament]:
        """Those that the viewer sees in full, money included, whether or not a league has them."""
        return [each for each in self._entered if self.sight.works_at(each)]

    @cached_property
    def _standing_in(self) -> list[tuple[SeasonTable, Line]]:
        imported = ImportedResult.objects.filter(player=self.player).values("night")
        nights = Night.objects.filter(Q(tournament__in=self._entered) | Q(pk__in=imported))
        bonuses = Bonus.objects.filter(player=self.player)
        seasons = self.sight.seasons().filter(
            Q(pk__in=nights.values("season")) | Q(pk__in=bonuses.values("season"))
        )
        tables = (SeasonTable(season, self.sight) for season in seasons)
        return [(t, line) for t in tables for line in t.lines if line.player == self.player.pk]

    @cached_property
    def campaigns(self) -> list[Campaign]:
        return [Campaign(table.season, line, len(table.lines)) for table, line in self._standing_in]

    @cached_property
    def appearances(self) -> list[Appearance]:
        """The oldest first. A tournament that is in two seasons is here once."""
        counted: dict[object, list[Counted]] = defaultdict(list)
        known_by_league: dict[object, ShownNight] = {}
        in_full = set(self._tournaments)
        for table, line in self._standing_in:
            for score in line.scores:
                shown = table.counted[score.night]
                event = shown.night.tournament or shown.night
                counted[event].append(
                    Counted(table.season, Cell(score, score.night in line.dropped))
                )
                if shown.tournament not in in_full:
                    known_by_league.setdefault(event, shown)
        found = [self._on(shown, counted[event]) for event, shown in known_by_league.items()]
        played = {each: outcomes.of_tournament(each) for each in self._tournaments}
        found += [
            Appearance(
                event.name,
                played[event].began.date(),
                played[event].outcome.entries,
                played[event].outcome.results.get(self.player.pk),
                event.currency,
                counted[event],
                tournament=event,
            )
            for event in sorted(played, key=lambda event: played[event].began)
        ]
        return sorted(found, key=lambda each: each.date or date.min)

    def _on(self, shown: ShownNight, counted: list[Counted]) -> Appearance:
        entries, result = shown.outcome.entries, shown.outcome.results[self.player.pk]
        currency = shown.currency if self.sight.is_staff else ""  # no league publishes winnings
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
        return self.sight.is_staff or bool(self._tournaments)

    @cached_property
    def results(self) -> list[Result]:
        return [each.result for each in self.appearances if each.result]

    @property
    def wins(self) -> int:
        return sum(result.place == 1 for result in self.results)

    @property
    def best_place(self) -> int | None:
        return min((result.place for result in self.results if result.place), default=None)

    @property
    def cashes(self) -> int:
        return sum(each.won_minor > 0 for each in self.appearances)

    @property
    def knockouts(self) -> Decimal:
        return hundredths(sum((result.knockouts for result in self.results), ZERO))

    @cached_property
    def won_minor(self) -> dict[str, int]:
        """Prizes and bounties, by currency."""
        won: Counter[str] = Counter()
        for each in self.appearances:
            won[each.currency] += each.won_minor
        return dict(+won)

    @property
    def winnings(self) -> str:
        return amounts(self.won_minor, self.locale)

    @cached_property
    def locale(self) -> str:
        """That of wherever they last played."""
        places = [each.season.league.locale for each in self.campaigns]
        return ["en_US", *places, *(each.locale for each in self._tournaments)][-1]
