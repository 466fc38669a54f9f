"""A festival as one viewer sees it: its schedule, results and leaderboard.

Use it inside `transactions.reading()`.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.utils.functional import cached_property

from common.bulk import batches
from engine.translation import gettext as _
from leagues import outcomes
from leagues.permissions import Viewer
from leagues.rules import ranking
from leagues.rules.results import Outcome, Result
from leagues.rules.scoring import Scoring
from tournaments.models import Festival, Player, Tournament
from tournaments.state.delayed import is_seen_to_have_finished

PLACES_SHOWN = 3


class Start(NamedTuple):
    """One line of the schedule: an event, or one flight or day of it."""

    tournament: Tournament  # about that flight
    at: datetime | None  # in the event's own time zone


class Played(NamedTuple):
    tournament: Tournament
    outcome: Outcome
    best: list[tuple[Player, Result]]


class Ranked(NamedTuple):
    player: Player
    line: ranking.Line


def visible_to(viewer: Viewer) -> QuerySet[Festival]:
    """To the public, a festival exists once it has a public event."""
    festivals = Festival.objects.order_by("-id")
    if viewer.is_staff:
        return festivals
    shown = Tournament.objects.filter(Q(archived=False) | ~Q(finished_at=None), public=True)
    return festivals.filter(pk__in=shown.values("festival"))


def find(viewer: Viewer, slug: str, locked: bool = False) -> Festival:
    festivals = visible_to(viewer).select_for_update(no_key=True) if locked else visible_to(viewer)
    # PostgreSQL raises on a NUL, which no slug has.
    if slug.isprintable() and (festival := festivals.filter(slug=slug).first()):
        return festival
    raise Http404(_("There is no such festival."))


@dataclass
class Overview:
    festival: Festival
    viewer: Viewer

    @cached_property
    def events(self) -> list[Tournament]:
        """In order of their start, without any that were called off."""
        in_order = self.festival.tournaments.order_by(F("starts_at").asc(nulls_last=True), "id")
        return [event for event in in_order if self.viewer.sees(event) and not event.is_off]

    @cached_property
    def starts(self) -> list[Start]:
        starts = [
            Start(flight, at.astimezone(event.zone) if (at := flight.scheduled_at) else None)
            for event in self.events
            for flight in event.per_flight()
        ]
        dated = sorted((start for start in starts if start.at), key=lambda start: start.at or 0)
        return dated + [start for start in starts if not start.at]

    @property
    def days(self) -> list[tuple[date | None, list[Start]]]:
        by_day = groupby(self.starts, key=lambda start: start.at.date() if start.at else None)
        return [(day, list(starts)) for day, starts in by_day]

    @property
    def dates(self) -> list[date]:
        return [day for day, _starts in self.days if day]

    @property
    def running(self) -> list[Tournament]:
        return [
            event
            for event, _at in self.starts
            if event.flight.clock_started and not (event.flight.ended_at or event.finished_at)
        ]

    @cached_property
    def _outcomes(self) -> dict[Tournament, Outcome]:
        finished = outcomes.of_tournaments(list(filter(is_seen_to_have_finished, self.events)))
        return {event: played.outcome for event, played in finished.items()}

    @property
    def played(self) -> list[Played]:
        """The latest first."""
        best = defaultdict(list)
        for event, outcome in self._outcomes.items():
            for pk, result in sorted(outcome.results.items(), key=lambda item: item[1].place or 0):
                if (result.place or 0) <= PLACES_SHOWN:
                    best[event].append((pk, result))
        players = _players([pk for places in best.values() for pk, _result in places])
        return [
            Played(event, outcome, [(players[pk], result) for pk, result in best[event]])
            for event, outcome in reversed(self._outcomes.items())
        ]

    @property
    def counted(self) -> list[Tournament]:
        """Everybody sees one leaderboard, so unlisted events score nothing. Nor do satellites."""
        return [event for event in self._outcomes if event.public and not event.seat_minor]

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring.model_validate(self.festival.scoring)

    @cached_property
    def leaderboard(self) -> list[Ranked]:
        scored = [(self._outcomes[event], Decimal(1)) for event in self.counted]
        lines = ranking.standings(self.scoring, scored)
        players = _players([line.player for line in lines])
        ranked = (Ranked(players[line.player], line) for line in lines)
        return sorted(ranked, key=lambda row: (row.line.rank, row.player.search_key))

    @property
    def faults(self) -> list[str]:
        """Why the formula had no answer for some results."""
        faults = {score.fault for _player, line in self.leaderboard for score in line.scores}
        message = _("The formula has no answer for some results, which score 0. {fault}")
        return [message.format(fault=fault) for fault in sorted(faults - {""})]


def _players(ids: list[int]) -> dict[int, Player]:
    return {p.pk: p for batch in batches(ids) for p in Player.objects.filter(pk__in=batch)}
