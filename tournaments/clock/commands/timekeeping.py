"""Logging what the clock does by itself: levels start, registration and rebuys close, play ends."""

from dataclasses import replace
from datetime import datetime

from django.db.models import F

from engine.translation import gettext as _
from engine.translation import sentences
from tournaments.clock.commands.finishing import finish_or_resume, set_flight_clock
from tournaments.log.facts import Fact
from tournaments.log.run import Run, last_seen_columns
from tournaments.log.words import Words
from tournaments.models import Event, Penalty
from tournaments.rules import clock as rules
from tournaments.rules.structure import level_number


class Tick(Fact):
    """A fact that the app logs when the clock reaches some point."""

    undoable = False

    due_at: datetime
    # False if a command caused it. It then touches nothing, so as not to block that command's undo.
    by_itself: bool

    def touched(self) -> set[str]:
        return {"clock"} if self.by_itself else set()


class LevelStarted(Tick):
    kind = "level_started"
    level: int
    small_blind: int
    big_blind: int
    ante: int
    limit_blinds_times: int = 1
    game: str = ""  # if it has no blinds, the two amounts above are its limits

    def sentence(self, words: Words) -> str:
        message = {
            (False, False): _("Level {level} started: {small:,} / {big:,}."),
            (False, True): _("Level {level} started: {small:,} / {big:,}, ante {ante:,}."),
            (True, False): _("Level {level} started: {game}, {small:,} / {big:,}."),
            (True, True): _("Level {level} started: {game}, {small:,} / {big:,}, ante {ante:,}."),
        }[bool(self.game), bool(self.ante)]
        message = message.format(
            level=self.level,
            game=self.game,
            small=self.small_blind,
            big=self.big_blind,
            ante=self.ante,
        )
        if (times := self.limit_blinds_times) > 1:
            higher = _("Fixed-limit blinds are {small:,} / {big:,}.")
            small, big = self.small_blind * times, self.big_blind * times
            return sentences(message, higher.format(small=small, big=big))
        return message


class BreakStarted(Tick):
    kind = "break_started"
    seconds: int

    def sentence(self, words: Words) -> str:
        return _("A break of {time} started.").format(time=rules.face(self.seconds * 1000))


class ClockStopped(Tick):
    kind = "clock_stopped"
    end_of_day: bool

    def sentence(self, words: Words) -> str:
        return _("The day ended.") if self.end_of_day else _("The clock paused, as scheduled.")


class RegistrationEnded(Tick):
    kind = "registration_ended"

    def sentence(self, words: Words) -> str:
        return _("Registration closed, as scheduled.")


class RegistrationResumed(Tick):
    kind = "registration_resumed"

    def sentence(self, words: Words) -> str:
        return _("Registration is open again, because the clock is before its end.")


class RebuysEnded(Tick):
    kind = "rebuys_ended"

    def sentence(self, words: Words) -> str:
        return _("The rebuy period ended.")


class TimeWentBack(Tick):
    kind = "time_went_back"
    seconds: int

    def sentence(self, words: Words) -> str:
        message = _("The server’s time was set back by {time}. The clock kept its place.")
        return message.format(time=rules.face(self.seconds * 1000))


def log_overdue_levels(run: Run, cause: Event | None = None) -> None:
    """Log each level boundary that has passed.

    The stored clock moves past it, so it is logged once.
    """
    _adjust_for_time_set_back(run, cause)
    levels = run.tournament.levels
    while (boundary := rules.next_boundary(run.flight.clock, levels)) and boundary <= run.now:
        ended = levels[run.flight.clock_position]
        run.store_clock(rules.cross(run.flight.clock, levels))
        _log_changes(run, boundary, cause)
        if ended.stops_clock and not (run.flight.clock.running or run.tournament.finished_at):
            stop = ClockStopped(due_at=boundary, by_itself=not cause, end_of_day=ended.end_of_day)
            run.record(stop, caused_by=cause, by_system=True)


def log_clock_changes(run: Run, cause: Event) -> None:
    """Log any new level, closed window or finish that the command has caused."""
    _log_changes(run, run.now, cause)
    log_overdue_levels(run, cause)


def _adjust_for_time_set_back(run: Run, cause: Event | None) -> None:
    """If the server's time was set back, move the deadlines back too, or play would stall."""
    clock = run.flight.clock
    if clock.since is None:
        return
    latest = max(clock.since, run.flight.seen_at or clock.since)
    if step := rules.went_back(latest, run.now):
        run.store_clock(replace(clock, since=clock.since - step))
        run.save_flight(**last_seen_columns(run.clock))
        serving = run.tournament.penalties.in_flight(run.flight).filter(ended_at=None)
        serving.update(ends_at=F("ends_at") - step)
        offered = run.tournament.field.filter(offered_until__gt=run.now)
        offered.update(offered_until=F("offered_until") - step)
        seconds = round(step.total_seconds())
        went_back = TimeWentBack(due_at=run.now, by_itself=not cause, seconds=seconds)
        run.record(went_back, caused_by=cause, by_system=True)


def _log_changes(run: Run, at: datetime, cause: Event | None) -> None:
    """Log each way in which the stored clock differs from what the log has said so far."""
    tick = {"due_at": at, "by_itself": cause is None}

    def log(kind: type[Tick], **fields: object) -> None:
        run.record(kind.model_validate(tick | fields), caused_by=cause, by_system=True)

    levels, flight = run.tournament.levels, run.flight
    old_windows, new_windows = run.logged_windows, rules.windows(flight.clock, levels)
    run.logged_windows = new_windows
    if (
        old_windows.registration != new_windows.registration
        and flight.registration_override is None
    ):
        log(RegistrationResumed if new_windows.registration else RegistrationEnded)
    has_rebuys = run.tournament.max_rebuys != 0 and flight.round < 2
    if old_windows.rebuys and not new_windows.rebuys and has_rebuys:
        log(RebuysEnded)
    finish_or_resume(run, at, cause)

    row = levels[flight.clock_position]
    playing = flight.is_in_play(flight.clock)
    # During hand-for-hand only finished hands move the clock, so stop it.
    if flight.hand_for_hand and flight.clock.running and not row.is_break:
        set_flight_clock(run, flight, replace(flight.clock, since=None))
    clock = flight.clock
    if run.clock_changed:
        _update_time_penalties(run, at, playing)
    if (clock.running or playing) and not clock.logged:
        run.store_clock(replace(clock, logged=True))
        if row.is_break:
            log(BreakStarted, seconds=row.seconds)
        else:
            stakes: dict[str, object] = {"ante": row.ante, "game": row.game}
            stakes["small_blind"], stakes["big_blind"] = row.headline
            if not row.game and (rotation := run.room.rotation):
                stakes["limit_blinds_times"] = max(game.blinds_times for game in rotation.games)
            log(LevelStarted, level=level_number(levels, clock.position), **stakes)


def _update_time_penalties(run: Run, at: datetime, playing: bool) -> None:
    for penalty in run.tournament.penalties.in_flight(run.flight).filter(
        kind=Penalty.Kind.TIME, ended_at=None
    ):
        penalty.start_or_stop_timer(playing, at)
        penalty.save(update_fields=["ends_at", "ms_left"])
        run.touched.add(f"count:{penalty.entry_id}")
