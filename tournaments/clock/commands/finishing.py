"""A tournament finishes by itself once it is decided, and resumes if a correction undoes that."""

from dataclasses import replace
from datetime import datetime

from engine.translation import gettext as _
from tables import decks
from tournaments.log.facts import Fact
from tournaments.log.run import Run, last_seen_columns, save
from tournaments.log.words import Words
from tournaments.models import Event, Flight, Phase
from tournaments.rules import clock as rules
from tournaments.state.standings import Standings


class TournamentFinished(Fact):
    kind = "tournament_finished"
    undoable = False
    winner: int
    clock_was_running: bool
    others: list[int] = []  # the other entries still in, after a deal or in a satellite
    milestone: bool = False

    def sentence(self, words: Words) -> str:
        if self.milestone:
            return _("The satellite is over: every seat is won.")
        if self.others:
            names = words.entries([self.winner, *self.others])
            return _("The tournament is over, with {names} left.").format(names=names)
        return _("{name} wins the tournament.").format(name=words.entry(self.winner))


class TournamentResumed(Fact):
    kind = "tournament_resumed"
    undoable = False

    def sentence(self, words: Words) -> str:
        return _("The tournament is in play again.")


def finish_or_resume(run: Run, at: datetime, cause: Event | None) -> None:
    """Finish the tournament if it is decided, or resume it if it no longer is."""
    tournament, flight = run.tournament, run.flight
    windows = rules.windows(flight.clock, tournament.levels, flight.registration_override)
    standings = Standings(tournament, at)
    over = (
        not (windows.registration or _other_flights_can_change_places(standings))
        and standings.is_decided
    )
    last = tournament.today or flight  # a correction can be made at an earlier flight's address
    clock = last.clock_at(at)
    if over and clock.running:
        set_flight_clock(run, last, replace(clock, since=None))
    if over and not tournament.finished_at:
        run.save_tournament(finished_at=at)
        decks.unseal(run.dealt_hands)
        save(last, {"hand_for_hand": None})
        winner, *others = tournament.entries.still_in().order_by("id").values_list("pk", flat=True)
        finished = TournamentFinished(
            winner=winner,
            others=others,
            clock_was_running=clock.running,
            milestone=bool(standings.qualifiers),
        )
        run.record(finished, caused_by=cause, by_system=True)
    elif tournament.finished_at and not over:
        finish = tournament.events.filter(kind=TournamentFinished.kind).latest("sequence")
        if finish.data["clock_was_running"] and last.phase is Phase.OPEN and not run.clock_changed:
            set_flight_clock(run, last, replace(clock, since=at))
        run.save_tournament(finished_at=None, final_prizes=None)
        decks.seal(run.dealt_hands)
        run.record(TournamentResumed(), caused_by=cause, by_system=True)
    if over and tournament.final_prizes is None:
        run.save_tournament(final_prizes=standings.prizes)


def set_flight_clock(run: Run, flight: Flight, clock: rules.Clock) -> None:
    if flight == run.flight:
        run.store_clock(clock, **last_seen_columns(clock))
    else:
        run.move_clock_of(flight, clock, **last_seen_columns(clock))


def _other_flights_can_change_places(standings: Standings) -> bool:
    others = (
        flight
        for flight in standings.tournament.all_flights
        if flight != standings.tournament.flight
    )
    return standings.days.more_to_come or any(
        flight.windows_at(standings.now).registration for flight in others
    )
