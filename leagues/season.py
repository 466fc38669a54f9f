"""A season's nights and standings, as one viewer sees them. Use inside `transactions.reading()`."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

from django.utils.functional import cached_property

from common import money
from common.bulk import batches
from engine.translation import gettext as _
from engine.translation import ngettext
from leagues import outcomes
from leagues.models import Bonus, Night, Season
from leagues.permissions import Viewer
from leagues.rules import ranking
from leagues.rules.ranking import Line, Scored
from leagues.rules.results import Outcome
from tournaments.models import Player, Tournament
from tournaments.state.delayed import is_seen_to_have_finished

NightStatus = Literal["imported", "finished", "unfinished"]
_NO_TIME = datetime.min.replace(tzinfo=UTC)
MOST_REMEMBERED = 16  # seasons
# By season id, the inputs of its last ranking and the lines that resulted. Requests share these
# lines, so nothing may change them.
_last_ranked: dict[int, tuple[object, list[Line]]] = {}


@dataclass(frozen=True, slots=True)
class ShownNight:
    """A night, with as much of it as the viewer may see."""

    night: Night
    number: int
    status: NightStatus
    name: str
    date: date | None
    outcome: Outcome
    # None for an imported night, and for an unlisted tournament that the viewer may not see.
    # Such a tournament's places count, but its name, date and money are hidden.
    tournament: Tournament | None = None
    unnamed: int = 0  # placeholders and bots

    @property
    def counts(self) -> bool:
        return self.status != "unfinished"

    @property
    def cancelled(self) -> bool:
        return bool(self.tournament and self.tournament.is_cancelled)

    @property
    def currency(self) -> str:
        return self.tournament.currency if self.tournament else self.night.currency


class Cell(NamedTuple):
    """One player's score on one night, and whether it falls outside their best results."""

    score: Scored
    dropped: bool


@dataclass(frozen=True)
class Row:
    """One player's row of the standings."""

    line: Line
    player: Player
    climbed: int  # ranks gained since the night before
    night_count: int  # how many nights count in the season

    @property
    def cells(self) -> list[Cell | None]:
        cells: list[Cell | None] = [None] * self.night_count
        for score in self.line.scores:
            cells[score.night] = Cell(score, score.night in self.line.dropped)
        return cells


@dataclass
class SeasonTable:
    """Each figure is worked out once, when first asked for."""

    season: Season
    viewer: Viewer

    @cached_property
    def _stored(self) -> list[Night]:
        nights = self.season.nights.select_related("tournament").defer("tournament__structure")
        return list(nights.order_by("id"))

    @cached_property
    def _played(self) -> dict[int, outcomes.Played]:
        tournaments = {night.pk: night.tournament for night in self._stored if night.tournament}
        played = outcomes.of_tournaments(list(tournaments.values()))
        return {pk: played[tournament] for pk, tournament in tournaments.items()}

    @cached_property
    def _sort_keys(self) -> dict[Night, tuple[bool, date, datetime]]:
        """Each night's sort key: whether it is unfinished, then its day, then its start.

        An imported night that has no date follows the night imported before it.
        """
        keys, day = {}, date.min
        for night in self._stored:
            if night.tournament:
                began = self._played[night.pk].began
                keys[night] = (not night.tournament.finished_at, began.date(), began)
            else:
                day = night.date or day
                keys[night] = (False, day, _NO_TIME)
        return keys

    @cached_property
    def nights(self) -> list[ShownNight]:
        imported = outcomes.of_imports([night for night in self._stored if night.source_id])
        shown = []
        for number, night in enumerate(sorted(self._stored, key=self._sort_keys.__getitem__), 1):
            numbered = _("Night {number}").format(number=number)
            if (tournament := night.tournament) is None:
                name, outcome = night.name or numbered, imported[night.pk]
                shown.append(ShownNight(night, number, "imported", name, night.date, outcome))
                continue
            played = self._played[night.pk]
            finished = is_seen_to_have_finished(tournament)
            status: NightStatus = "finished" if finished else "unfinished"
            if not self.viewer.sees(tournament):
                if finished:
                    shown.append(ShownNight(night, number, status, numbered, None, played.outcome))
                continue
            day = played.began.date() if tournament.finished_at or tournament.starts_at else None
            shown.append(
                ShownNight(
                    night,
                    number,
                    status,
                    tournament.name,
                    day,
                    played.outcome,
                    tournament,
                    played.unnamed,
                )
            )
        return shown

    @cached_property
    def counted(self) -> list[ShownNight]:
        return [night for night in self.nights if night.counts]

    @cached_property
    def bonuses(self) -> list[Bonus]:
        return list(self.season.bonuses.select_related("player").order_by("id"))

    @cached_property
    def lines(self) -> list[Line]:
        days = [self._sort_keys[shown.night][1] for shown in self.counted]
        # A bonus belongs to the last night on or before the day when it was given.
        awards = [
            ranking.Award(
                bonus.player_id,
                bonus.points,
                max(0, bisect_right(days, bonus.created_at.date()) - 1),
            )
            for bonus in self.bonuses
        ]
        nights = [(shown.outcome, shown.night.weight) for shown in self.counted]
        inputs, cached = (self.season.scoring, nights, awards), _last_ranked.get(self.season.pk)
        if cached is None or cached[0] != inputs:
            cached = _last_ranked[self.season.pk] = inputs, ranking.standings(*inputs)
            for oldest in list(_last_ranked)[:-MOST_REMEMBERED]:
                _last_ranked.pop(oldest, None)
        return cached[1]

    @cached_property
    def rows(self) -> list[Row]:
        """The standings, leader first. Players who share a rank are in order of name."""
        night_count = len(self.counted)
        players = {
            player.pk: player
            for ids in batches(line.player for line in self.lines)
            for player in Player.objects.filter(pk__in=ids)
        }
        before = ranking.ranks_after(self.lines, night_count - 2) if night_count > 1 else {}
        rows = [
            Row(
                line,
                players[line.player],
                before.get(line.player, line.rank) - line.rank,
                night_count,
            )
            for line in self.lines
        ]
        return sorted(rows, key=lambda row: (row.line.rank, row.player.search_key))

    def scores_on(self, night: ShownNight) -> list[tuple[Player, Cell]]:
        """Return each player's score on one night, winner first."""
        cells = [
            (row.player, Cell(score, score.night in row.line.dropped))
            for row in self.rows
            for score in row.line.scores
            if self.counted[score.night] is night
        ]
        unplaced = night.outcome.entries + 1
        return sorted(
            cells, key=lambda pair: (pair[1].score.result.place or unplaced, -pair[1].score.points)
        )

    @cached_property
    def faults(self) -> list[str]:
        """A sentence for each reason why the formula had no answer for some result."""
        nights_by_fault = defaultdict(list)
        for score in (score for line in self.lines for score in line.scores if score.fault):
            nights_by_fault[score.fault].append(score.night)
        sentences = []
        for fault, nights in nights_by_fault.items():
            message = ngettext(
                "The formula has no answer for a result of {night}, which scores 0. {fault}",
                "The formula has no answer for {count} results, which score 0. "
                "The first is in {night}. {fault}",
                len(nights),
            )
            first = self.counted[min(nights)].name
            sentences.append(message.format(count=len(nights), night=first, fault=fault))
        return sentences

    @cached_property
    def fund_minor(self) -> dict[str, int]:
        """What the finished tournaments withheld for the league, by currency."""
        fund: Counter[str] = Counter()
        for night in self._stored:
            if night.tournament:
                fund[night.tournament.currency] += self._played[night.pk].withheld_minor
        return dict(+fund)

    @property
    def fund(self) -> str:
        return amounts(self.fund_minor, self.season.league.locale)

    @property
    def nights_and_winners(self) -> list[tuple[ShownNight, list[Player]]]:
        players = {row.player.pk: row.player for row in self.rows}
        return [
            (
                shown,
                [players[pk] for pk, result in shown.outcome.results.items() if result.place == 1],
            )
            for shown in self.nights
        ]


def amounts(by_currency: dict[str, int], locale: str) -> str:
    return " + ".join(money.show(minor, code, locale) for code, minor in by_currency.items())
