"""Calling the clock on a player (TDA 2026 rule 31)."""

from typing import Annotated

from pydantic import Field

from accounts.models import Role
from common.field_types import NOT_BOOL
from engine import betting
from engine.refusal import Refused
from engine.rulings.advice import Rule
from engine.translation import gettext as _
from tables.models import Table
from tables.rules.countdown import SECONDS, Countdown
from tournaments.floor.commands import calls, rulings
from tournaments.floor.commands.remedies import Remedy
from tournaments.log.body import OneTable, SeatNumber
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Call, Event, Ruling
from tournaments.state.live_tables.table import TournamentTable, lock, lock_open


class ClockCalled(Fact):
    kind = "clock_called"
    undoable = False
    table: int
    seconds: int
    entry: int | None

    def sentence(self, words: Words) -> str:
        message = (
            _("{name} has {seconds} seconds and a count, at table {table}.")
            if self.entry
            else _("The clock was called at table {table}: {seconds} seconds and a count.")
        )
        return message.format(
            name=self.entry and words.entry(self.entry), table=self.table, seconds=self.seconds
        )

    def why_not_undoable(self) -> str:
        return _("Stop the countdown instead.")


class ActedInTime(Fact):
    kind = "acted_in_time"
    undoable = False
    table: int

    def sentence(self, words: Words) -> str:
        return _("The countdown at table {table} was stopped.").format(table=self.table)


class CallClock(OneTable):
    seat: SeatNumber | None = None
    seconds: Annotated[int, Field(ge=0, le=120), NOT_BOOL] = SECONDS


@command("countdowns", Role.FLOOR)
def call_clock(run: Run, body: CallClock) -> Event:
    """Give a player these seconds, then a count of five. A scored table knows whose turn it is."""
    seat = body.seat
    if run.room.dealt:
        raise Refused(_("The app times every turn of a dealt tournament."))
    live = lock_open(run.tournament, body.table)
    if (running := countdown_at(live.table)) and running.ends_at > run.now:
        raise Refused(_("A countdown is running at table {table}.").format(table=body.table))
    if live.table.scored:
        live.check_not_held()
        seat = live.state.turn
        if seat is None:
            raise Refused(
                _("Nobody has a decision to make at table {table}.").format(table=body.table)
            )
    if seat and seat not in live.entries:
        raise Refused(_("Nobody is sitting in seat {seat}.").format(seat=seat))
    _store(live, Countdown(began_at=run.now, seconds=body.seconds, seat=seat))
    called = run.record(
        ClockCalled(table=body.table, seconds=body.seconds, entry=seat and live.entries[seat].pk)
    )
    calls.answer_at(run, body.table, Call.Reason.CLOCK)
    return called


@command("countdowns/stop", Role.FLOOR, Role.DEALER)
def stop_countdown(run: Run, body: OneTable) -> ActedInTime:
    """The player has acted. Acting on the buzzer is in time."""
    run.caller.actor.require_table(body.table)
    _store(_running_countdown(run, body.table)[0], None)
    return ActedInTime(table=body.table)


@command("countdowns/time", Role.FLOOR)
def call_time(run: Run, body: OneTable) -> Event:
    """The count has run out: the hand is dead if there is a bet to call, and checked if not."""
    live, countdown = _running_countdown(run, body.table)
    if run.now < countdown.ends_at:
        raise Refused(_("The player still has time."))
    decision = _("Time ran out: the hand is dead if there was a bet, and checked if not.")
    remedy = None
    if live.hand and (seat := live.hand.turn):
        dead = betting.to_call(live.hand, seat)
        decision = (
            _("Time ran out, and the hand is dead.")
            if dead
            else _("Time ran out, and the hand is checked.")
        )
        position = {"hand_number": live.record.number, "action_number": len(live.rows)}
        remedy = Remedy.model_validate(position | {"do": "kill" if dead else "check", "seat": seat})
    _store(live, None)
    players = [entry.pk for seat, entry in live.entries.items() if seat == countdown.seat]
    ruling = Ruling(table=body.table, title=_("The clock was called"), decision=decision)
    return rulings.record(run, ruling, players, remedy, str(Rule("31")))


def countdown_at(table: Table) -> Countdown | None:
    return Countdown.model_validate(table.countdown) if table.countdown else None


def _running_countdown(run: Run, table: int) -> tuple[TournamentTable, Countdown]:
    live = lock(run.tournament, table)
    if countdown := countdown_at(live.table):
        return live, countdown
    raise Refused(_("No countdown is running at table {table}.").format(table=table))


def _store(live: TournamentTable, countdown: Countdown | None) -> None:
    live.table.countdown = countdown and countdown.model_dump(mode="json")
    live.table.save(update_fields=["countdown"])
