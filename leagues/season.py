"""A season as it stands now, for one viewer. Use it inside `database.reading()`."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common import money
from common.bulk import batches
from leagues import outcomes
from leagues.models import Bonus, Night, Season
from leagues.permissions import Sight
from leagues.rules import ranking
from leagues.rules.ranking import Line, Scored
from leagues.rules.results import Outcome
from tournaments.models import Player, Tournament
from tournaments.state.delayed import is_seen_to_have_finished

Status = Literal["imported", "finished", "unfinished"]
_NO_TIME = datetime.min.replace(tzinfo=UTC)
# By season id, the lines and all that they were worked out from. Readers must not change them.
_last_ranked: dict[int, tuple[object, list[Line]]] = {}


@dataclass(frozen=True, slots=True)
class ShownNight:
    night: Night
    number: int
    status: Status
    name: str
    date: date | None
    outcome: Outcome
    # None too if it is unlisted. Its places count, but its name, date and money are not told.
    tournament: Tournament | None = None
    unnamed: int = 0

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
    score: Scored
    dropped: bool


@dataclass(frozen=True)
class Row:
    line: Line
    player: Player
    climbed: int  # ranks, since the night before
    width: int  # the nights that count

    @property
    def cells(self) -> list[Cell | None]:
        cells: list[Cell | None] = [None] * self.width
        for score in self.line.scores:
            cells[score.night] = Cell(score, score.night in self.line.dropped)
        return cells


@dataclass
class SeasonTable:
    """Each figure is worked out once, when first asked for."""

    season: Season
    sight: Sight

    @cached_property
    def _stored(self) -> list[Night]:
        nights = self.season.nights.select_related("tournament").defer("tournament__structure")
        return list(nights.order_by("id"))

    @cached_property
    def _played(self) -> dict[int, outcomes.Played]:
        return {n.pk: outcomes.of_tournament(n.tournament) for n in self._stored if n.tournament}

    @cached_property
    def _moments(self) -> dict[Night, tuple[bool, date, datetime]]:
        """The unfinished come last. An import with no date follows the one imported before it."""
        moments, day = {}, date.min
        for night in self._stored:
            if night.tournament:
                began = self._played[night.pk].began
                moments[night] = (not night.tournament.finished_at, began.date(), began)
            else:
                day = night.date or day
                moments[night] = (False, day, _NO_TIME)
        return moments

    @cached_property
    def nights(self) -> list[ShownNight]:
        imported = outcomes.of_imports([night for night in self._stored if night.source_id])
        shown = []
        for number, night in enumerate(sorted(self._stored, key=self._moments.__getitem__), 1):
            plain = _("Night {number}").format(number=number)
            if (event := night.tournament) is None:
                name, outcome = night.name or plain, imported[night.pk]
                shown.append(ShownNight(night, number, "imported", name, night.date, outcome))
                continue
            played = self._played[night.pk]
            finished = is_seen_to_have_finished(event)
            status: Status = "finished" if finished else "unfinished"
            if not self.sight.sees(event):
                if finished:
                    shown.append(ShownNight(night, number, status, plain, None, played.outcome))
                continue
            day = played.began.date() if event.finished_at or event.starts_at else None
            shown.append(
                ShownNight(
                    night, number, status, event.name, day, played.outcome, event, played.unnamed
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
        days = [self._moments[each.night][1] for each in self.counted]
        awards = [
            ranking.Award(
                bonus.player_id,
                bonus.points,
                max(0, bisect_right(days, bonus.created_at.date()) - 1),
            )
            for bonus in self.bonuses
        ]
        nights = [(each.outcome, each.night.weight) for each in self.counted]
        inputs, known = (self.season.scoring, nights, awards), _last_ranked.get(self.season.pk)
        if known is None or known[0] != inputs:
            known = _last_ranked[self.season.pk] = inputs, ranking.standings(*inputs)
        return known[1]

    @cached_property
    def rows(self) -> list[Row]:
        """The best first. Those who share a rank are in order of name."""
        ids, width = (line.player for line in self.lines), len(self.counted)
        players = {p.pk: p for some in batches(ids) for p in Player.objects.filter(pk__in=some)}
        before = ranking.ranks_after(self.lines, width - 2) if width > 1 else {}
        rows = [
            Row(line, players[line.player], before.get(line.player, line.rank) - line.rank, width)
            for line in self.lines
        ]
        return sorted(rows, key=lambda row: (row.line.rank, row.player.search_key))

    def scores_on(self, night: ShownNight) -> list[tuple[Player, Cell]]:
        """The best first."""
        cells = [
            (row.player, Cell(score, score.night in row.line.dropped))
            for row in self.rows
            for score in row.line.scores
            if self.counted[score.night] is night
        ]
        last = night.outcome.entries + 1
        return sorted(cells, key=lambda c: (c[1].score.result.place or last, -c[1].score.points))

    @cached_property
    def faults(self) -> list[str]:
        """Where the formula had no answer, with each cause told once."""
        failed = defaultdict(list)
        for score in (score for line in self.lines for score in line.scores if score.fault):
            failed[score.fault].append(score.night)
        told = []
        for fault, nights in failed.items():
            said = ngettext(
                "The formula has no answer for a result of {night}, which scores 0. {fault}",
                "The formula has no answer for {count} results, which score 0. "
                "The first is in {night}. {fault}",
                len(nights),
            )
            first = self.counted[min(nights)].name
            told.append(said.format(count=len(nights), night=first, fault=fault))
        return told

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
                each,
                [players[pk] for pk, result in each.outcome.results.items() if result.place == 1],
            )
            for each in self.nights
        ]


def amounts(by_currency: dict[str, int], locale: str) -> str:
    return " + ".join(money.show(minor, code, locale) for code, minor in by_currency.items())
