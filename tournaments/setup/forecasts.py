"""Gathering the figures that `rules/forecast.py` needs to say when a tournament should end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from operator import attrgetter

from tournaments.clock.commands.controls import ClockFact, PlayPaused
from tournaments.clock.commands.timekeeping import BreakStarted, ClockStopped, LevelStarted
from tournaments.log.facts import fact_of
from tournaments.models import Event, Phase, Sale, Tournament
from tournaments.rules import clock as clock_rules
from tournaments.rules.forecast import Field, Forecast, forecast, seconds_in_play
from tournaments.state.standings import Standings

# The rate of busts is measured over as many recent busts as there are players left, within these
# limits.
FEWEST_TIMED, MOST_TIMED = 10, 500


@dataclass(frozen=True, slots=True)
class Estimate:
    forecast: Forecast
    at: datetime | None  # None while nobody knows when play will start or resume
    registration_open: bool


def estimate(standings: Standings) -> Estimate | None:
    """When the tournament should end. None until the field is in one room, and after it ends."""
    tournament, now = standings.tournament, standings.now
    field = _field_figures(standings)
    in_play = tournament.flight == tournament.today and tournament.flight.phase is Phase.OPEN
    if tournament.finished_at or field.left <= field.seats or not in_play:
        return None
    flight, clock = tournament.flight, tournament.flight.clock_at(now)
    if clock.started:
        busts, since = _latest_busts(standings)
        seconds = seconds_in_play(_starts_and_stops(tournament, now), since, now)
        field = replace(field, recent_busts=busts, recent_seconds=seconds)
        resumes = now if clock.running or flight.is_in_play(clock) else None
    else:
        resumes = tournament.scheduled_at and max(now, tournament.scheduled_at)
    predicted = forecast(tournament.levels, clock, field)
    if resumes is None or predicted.outlook.another_day:
        return Estimate(predicted, None, field.open)
    return Estimate(predicted, resumes + timedelta(seconds=predicted.outlook.seconds), field.open)


def expected_entries(standings: Standings) -> int:
    """The entries so far. Before there are any, the cap or else two full tables."""
    if standings.entries > 1:
        return standings.entries
    tournament = standings.tournament
    seats = tournament.flight.room.seats_per_table
    return tournament.max_players or (2 if seats == 2 else 2 * seats)


def expected_seats(standings: Standings, entries: int) -> int:
    """How many players will be left at the end: one, except in a satellite."""
    tournament = standings.tournament
    bought = tournament.seat_minor and entries * tournament.buy_in_minor // tournament.seat_minor
    return max(1, min(entries - 1, max(standings.seats, bought)))


def _field_figures(standings: Standings) -> Field:
    tournament = standings.tournament
    windows = tournament.flight.windows_at(standings.now)
    may_return = tournament.max_reentries != 0 or tournament.max_rebuys != 0
    unsold = 0
    if tournament.add_on_chips and windows.add_ons:
        unsold = max(0, standings.players_left - standings.extras[Sale.ADD_ON])
    return Field(
        entries=standings.entries,
        left=standings.players_left,
        chips=standings.chips_in_play,
        seats=max(1, standings.seats),
        open=windows.registration,
        reentry_chips=tournament.starting_chips if may_return else 0,
        add_on_chips=unsold * tournament.add_on_chips,
    )


def _latest_busts(standings: Standings) -> tuple[int, datetime | None]:
    """How many busts to measure, and the time of the one before them, if there was one."""
    tournament, field = standings.tournament, standings.field
    timed = min(max(field.left, FEWEST_TIMED), MOST_TIMED, field.entries - field.left)
    # SQLite walks the index of busts for `void IN (0)`, but sorts the field for `NOT void`.
    out = tournament.field.out().filter(void__in=[False])
    times = out.order_by("-bust_order").values_list("busted_at", flat=True)
    return timed, next(iter(times[timed : timed + 1]), None)


def _starts_and_stops(tournament: Tournament, now: datetime) -> Iterator[tuple[datetime, bool]]:
    """Each moment at which play started (True) or stopped (False), from the log.

    Touches are indexed, so this reads the clock's events and no others.
    """
    levels = tournament.levels
    standing = Event.objects.filter(
        touches__tournament=tournament,
        touches__thing="clock",
        flight=tournament.flight,
        undone_by=None,
    )
    for event in sorted(standing.only("kind", "data", "at"), key=attrgetter("pk")):
        match fact := fact_of(event):
            case LevelStarted() | BreakStarted() | ClockStopped():
                yield fact.due_at, isinstance(fact, LevelStarted)
            case PlayPaused():
                yield event.at, not fact.paused
            # Skip a change to a stopped clock, since hand-for-hand may be in play meanwhile.
            case ClockFact() if fact.before.running or fact.after.running:
                row = levels[min(fact.after.position, len(levels) - 1)]
                yield event.at, fact.after.running and not row.is_break
    clock = tournament.flight.clock  # the log may be a boundary or two behind
    while (boundary := clock_rules.next_boundary(clock, levels)) and boundary <= now:
        clock = clock_rules.cross(clock, levels)
        yield boundary, clock.running and not levels[clock.position].is_break
