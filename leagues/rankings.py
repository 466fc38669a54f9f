"""Seasons' standings, stored for the pages that read many seasons at once.

A stored ranking carries a stamp of everything that it was worked out from. Once that has changed,
readers work the season out for themselves, until the worker has stored it again.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils.functional import cached_property

from common import bulk
from common.transactions import reading
from leagues.models import Night, Ranking, Season, Standing
from leagues.permissions import PUBLIC
from leagues.rules.ranking import Line
from leagues.season import SeasonTable
from tournaments.models import Player
from tournaments.state.delayed import finishes_still_hidden

logger = logging.getLogger(__name__)

Ranked = tuple[Ranking, list[Standing]]


class Score(NamedTuple):
    """What one night was worth to one player."""

    night_id: int
    tournament_id: int | None
    number: int  # the night's, within its season
    points: str
    dropped: bool
    fault: bool


@dataclass
class Rankings:
    """The standings of some seasons, as they are now. Use inside `transactions.reading()`."""

    seasons: QuerySet[Season]

    @cached_property
    def _stamps(self) -> tuple[dict[int, str], set[int]]:
        """Each season's stamp by its id, and the ids of those whose stored ranking holds.

        The stamp is empty while a delay hides one of the season's results.
        """
        rows = self.seasons.order_by().values_list("pk", "ranking__stamp", "revision")
        checksum = "nights__tournament__result_sheet__checksum"
        stamps, stored = {}, {}
        for pk, stamp, *parts in rows.annotate(Count(checksum), Sum(checksum, default=0)):
            stamps[pk], stored[pk] = " ".join(map(str, parts)), stamp
        if hidden := finishes_still_hidden():
            waiting = self.seasons.filter(nights__tournament__in=hidden)
            stamps |= dict.fromkeys(waiting.values_list("pk", flat=True), "")
        return stamps, {pk for pk, stamp in stamps.items() if stamp == stored[pk]}

    @property
    def stored(self) -> QuerySet[Standing]:
        """The lines of the seasons that are up to date. `worked_out` gives the rest."""
        return Standing.objects.filter(ranking__season__in=self._stamps[1])

    def outdated(self) -> list[int]:
        stamps, current = self._stamps
        return sorted(stamps.keys() - current)

    def worked_out(self, among: Q | None = None) -> Iterator[Ranked]:
        if outdated := self.outdated():
            for season in Season.objects.filter(among or Q(), pk__in=outdated).distinct():
                yield self.work_out(season)

    def work_out(self, season: Season) -> Ranked:
        table = SeasonTable(season, PUBLIC)
        ranking = Ranking(
            season=season,
            stamp=self._stamps[0][season.pk],
            nights=len(table.counted),
            players=len(table.lines),
        )

        def scores(line: Line) -> Iterator[list[Any]]:
            for score in line.scores:
                shown, dropped = table.counted[score.night], score.night in line.dropped
                night = shown.night.pk, shown.night.tournament_id, shown.number
                yield list(Score(*night, str(score.points), dropped, bool(score.fault)))

        return ranking, [
            Standing(
                ranking=ranking,
                player_id=line.player,
                rank=line.rank,
                shared=line.shared,
                hundredths=int(line.points * 100),
                scores=list(scores(line)),
            )
            for line in table.lines
        ]

    def leaders(self, count: int) -> dict[int, Ranked]:
        """By season id, its ranking and the lines that rank within `count`."""
        current = Ranking.objects.filter(season__in=self._stamps[1])
        by_id: dict[int, Ranked] = {ranking.pk: (ranking, []) for ranking in current}
        for line in Standing.objects.filter(ranking__in=by_id, rank__lte=count).defer("scores"):
            by_id[line.ranking_id][1].append(line)
        return {
            ranking.season_id: (ranking, [line for line in lines if line.rank <= count])
            for ranking, lines in (*by_id.values(), *self.worked_out())
        }


def with_a_line_for(player: Player) -> Q:
    """Matches the seasons in which the player has a result or a bonus."""
    played = Night.objects.filter(tournament__result_sheet__lines__player=player)
    return (
        Q(pk__in=played.values("season"))
        | Q(pk__in=player.imported_results.values("night__season"))
        | Q(pk__in=player.league_bonuses.values("season"))
    )


def note_change(season_ids: Collection[int] | QuerySet[Any]) -> None:
    """Call this, under the league's lock, for any change but one to a tournament's results."""
    Season.objects.filter(pk__in=season_ids).update(revision=F("revision") + 1)


def store_outdated() -> None:
    _store_each(Rankings(Season.objects.all()).outdated(), lambda done, total: None)


def store_missing(progress: Callable[[int, int], None]) -> None:
    _store_each(list(Season.objects.filter(ranking=None).values_list("pk", flat=True)), progress)


def _store_each(outdated: list[int], progress: Callable[[int, int], None]) -> None:
    """A change that is made meanwhile leaves the ranking outdated, as its stamp then differs."""
    for done, pk in enumerate(outdated, 1):
        try:
            with reading():
                ranked = list(Rankings(Season.objects.filter(pk=pk)).worked_out())
            for ranking, lines in ranked:
                if ranking.stamp:
                    _store(ranking, lines)
        except Exception:  # it stays outdated, and the others carry on
            logger.exception("Could not store the ranking of the season with id %s.", pk)
        progress(done, len(outdated))


def differences() -> Iterator[str]:
    """For `verify`: each season whose stored ranking claims to hold, and does not."""
    for season in Season.objects.select_related("league"):
        with reading():
            rankings = Rankings(Season.objects.filter(pk=season.pk))
            if rankings.outdated():
                continue
            _ranking, lines = rankings.work_out(Season.objects.get(pk=season.pk))
            if list(map(_values, lines)) != list(map(_values, rankings.stored.order_by("id"))):
                yield f"{season.title}: the standings that it keeps are not those of its nights"


@transaction.atomic
def _store(ranking: Ranking, lines: list[Standing]) -> None:
    """A season that is being changed or deleted is left for the next time."""
    season = Season.objects.filter(pk=ranking.season_id).order_by()
    if season.select_for_update(skip_locked=True, no_key=True).values_list("pk"):
        Ranking.objects.filter(season=ranking.season_id).delete()
        bulk.insert(Ranking, [ranking])
        for line in lines:
            line.ranking = ranking
        bulk.insert(Standing, lines)


def _values(line: Standing) -> tuple[Any, ...]:
    return line.player_id, line.rank, line.shared, line.hundredths, line.scores
