"""The director's commands for the clock: start, pause, change the time left, and jump."""

from dataclasses import replace
from typing import Annotated, Any, Self

from django.http import QueryDict
from pydantic import Field, model_validator

from accounts.models import Role
from common import typed
from common.field_types import NOT_BOOL, Count
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run, check_not_cancelled
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.rules import structure
from tournaments.rules.clock import Clock, face, jump
from tournaments.rules.structure import MAX_SECONDS


class ClockFact(Fact):
    """A change to the clock. Undoing it restores the earlier clock."""

    before: Clock
    after: Clock
    structure_revision: int

    def touched(self) -> set[str]:
        return {"clock"}

    def undo(self, run: Run) -> None:
        if self.structure_revision != run.tournament.structure_revision:
            raise Refused(_("This cannot be undone, because the structure has changed since."))
        # This restores `since` too, so the clock reads as if the command had never been given.
        run.set_clock(self.before)


class ClockStarted(ClockFact):
    kind = "clock_started"

    def sentence(self, words: Words) -> str:
        if not self.before.started:
            return _("The clock started. Shuffle up and deal!")
        return _("The clock resumed at {time}.").format(time=face(self.after.remaining_ms))


class ClockPaused(ClockFact):
    kind = "clock_paused"

    def sentence(self, words: Words) -> str:
        return _("The clock paused at {time}.").format(time=face(self.after.remaining_ms))


class TimeChanged(ClockFact):
    kind = "time_changed"

    def sentence(self, words: Words) -> str:
        return _("The time left went from {before} to {after}.").format(
            before=face(self.before.remaining_ms), after=face(self.after.remaining_ms)
        )


class ClockJumped(ClockFact):
    kind = "clock_jumped"
    row: str

    def sentence(self, words: Words) -> str:
        return _("The clock jumped to “{row}”.").format(row=self.row)


class PlayPaused(Fact):
    """Pausing or resuming during hand-for-hand, when the clock is stopped anyway."""

    kind = "play_paused"
    paused: bool

    def sentence(self, words: Words) -> str:
        return _("Play is paused.") if self.paused else _("Play goes on, hand-for-hand.")

    def touched(self) -> set[str]:
        return {"clock"}

    def undo(self, run: Run) -> None:
        _pause_play(run, not self.paused)


def change_clock(run: Run, clock: Clock) -> dict[str, Any]:
    """Set the clock, and return the fields for a `ClockFact`."""
    before = run.clock
    run.set_clock(clock)
    return {
        "before": before,
        "after": clock,
        "structure_revision": run.tournament.structure_revision,
    }


@command("clock/start", Role.DIRECTOR)
def start_clock(run: Run) -> Fact:
    """Start the clock, or resume it."""
    run.check_under_way()
    check_not_cancelled(run)
    if run.room.dealt and not run.room.drawn:
        raise Refused(_("Draw seats first, or the blinds would rise with no hand dealt."))
    if run.clock.running:
        raise Refused(_("The clock is already running."))
    if run.flight.hand_for_hand and not run.tournament.levels[run.clock.position].is_break:
        return _pause_play(run, False)
    return ClockStarted(**change_clock(run, replace(run.clock, since=run.now, started=True)))


@command("clock/pause", Role.DIRECTOR)
def pause_clock(run: Run) -> Fact:
    """Pause the clock."""
    if run.flight.hand_for_hand and not run.tournament.levels[run.clock.position].is_break:
        return _pause_play(run, True)
    if not run.clock.running:
        raise Refused(_("The clock is not running."))
    return ClockPaused(**change_clock(run, replace(run.clock, since=None)))


class AddTime(Body):
    seconds: Annotated[int, Field(ge=-MAX_SECONDS, le=MAX_SECONDS), NOT_BOOL]


@command("clock/add", Role.DIRECTOR)
def add_time(run: Run, body: AddTime) -> TimeChanged:
    """Add time to the level, or take it away with a negative number."""
    return _set_time_left(run, run.clock.remaining_ms + body.seconds * 1000)


class TimeLeft(Body):
    seconds: Annotated[int, Field(ge=0, le=MAX_SECONDS), NOT_BOOL]

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        return {"seconds": typed.seconds(form.get("time", ""))}


@command("clock/set", Role.DIRECTOR)
def set_time_left(run: Run, body: TimeLeft) -> TimeChanged:
    """Set the time left in the level."""
    return _set_time_left(run, body.seconds * 1000)


class Jump(Body):
    level: Count | None = None
    position: Count | None = Field(default=None, description="A row of the structure, from 0")
    from_position: Count | None = Field(
        default=None, description="Refused if the clock is elsewhere"
    )

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        if (self.level is None) == (self.position is None):
            raise ValueError(_("give either a level or a position"))
        return self


@command("clock/jump", Role.DIRECTOR)
def jump_to_level(run: Run, body: Jump) -> ClockJumped:
    """Go to the start of a level, or of any row of the structure.

    Give `level` or `position`. With `from_position`, it is refused if the clock has moved on.
    """
    position = body.position
    levels, clock = run.tournament.levels, run.clock
    if body.from_position not in (None, clock.position):
        raise Refused(
            _("The clock has already moved on to “{row}”.").format(
                row=structure.row_name(levels, clock.position)
            )
        )
    if body.level is not None:
        position = structure.position_of(levels, body.level)
    if position is None or position >= len(levels):
        raise Refused(_("The structure has no such level."))
    row = structure.row_name(levels, position)
    if (synced := run.flight.synced_hand) and levels[position].is_break and not synced.paused:
        clock = replace(clock, since=run.now)  # a break runs in real time
    return ClockJumped(**change_clock(run, jump(clock, levels, position)), row=row)


def _pause_play(run: Run, paused: bool) -> PlayPaused:
    synced = run.flight.synced_hand
    if synced is None or synced.paused == paused:
        message = (
            _("Play is paused already.")
            if paused
            else _("During hand-for-hand the clock moves only as hands are played.")
        )
        raise Refused(message)
    changed = synced.model_copy(update={"paused": paused, "clock_was_running": not paused})
    run.save_flight(hand_for_hand=changed.model_dump())
    run.set_clock(run.clock)
    return PlayPaused(paused=paused)


def _set_time_left(run: Run, milliseconds: int) -> TimeChanged:
    if milliseconds > structure.MAX_SECONDS * 1000:
        raise Refused(_("A level can have at most 24 hours left."))
    return TimeChanged(**change_clock(run, replace(run.clock, remaining_ms=max(0, milliseconds))))
