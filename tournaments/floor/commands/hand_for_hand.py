"""Hand-for-hand. The clock stands still, and time comes off it after each hand."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from pydantic import Field

from accounts.models import Role
from common.field_types import Count
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import sentences
from tables import seating
from tables.models import Hand, Room, Table
from tournaments.busts.commands import bust_records
from tournaments.log.body import Body, OneTable
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.rules import hand_for_hand as rules
from tournaments.rules import places
from tournaments.rules.clock import Clock, face
from tournaments.rules.hand_for_hand import SyncedHand
from tournaments.state.live_tables.table import find
from tournaments.state.standings import Standings


class Step(Fact):
    """A change from one hand of hand-for-hand to the next, with all that is needed to undo it."""

    before: SyncedHand | None
    after: SyncedHand | None
    clock: Clock  # as it was before the step
    structure_revision: int
    at: datetime
    sequence: int
    seconds: int = 0  # taken off the clock

    def touched(self) -> set[str]:
        return {"clock", "hand-for-hand"}

    def time_taken(self) -> str:
        message = _("{time} came off the clock.") if self.seconds else ""
        return message.format(time=face(self.seconds * 1000))

    def undo(self, run: Run) -> None:
        if self.structure_revision != run.tournament.structure_revision:
            raise Refused(_("This cannot be undone, because the structure has changed since."))
        busts = run.flight.busts.valid().filter(recorded_in__gt=self.sequence)
        dealt = Hand.objects.filter(table__in=_lock_tracked_tables(run), dealt_at__gte=self.at)
        if busts.exists() or (self.before and dealt.exists()):
            raise Refused(_("This cannot be undone, because play has gone on since."))
        _store_synced_hand(run, self.before)
        run.set_clock(self.clock)


class HandForHandStarted(Step):
    kind = "hand_for_hand_started"

    def sentence(self, words: Words) -> str:
        return _("Hand-for-hand began. Every table plays one hand and waits.")


class HandReleased(Step):
    kind = "hand_released"

    def sentence(self, words: Words) -> str:
        assert self.after is not None
        if self.after.playing:
            message = _("Hand {hand} of hand-for-hand is released.")
        else:
            message = _("Hand {hand} of hand-for-hand is over, and play stops for now.")
        return sentences(message.format(hand=self.after.number), self.time_taken())


class HandForHandEnded(Step):
    kind = "hand_for_hand_ended"

    def sentence(self, words: Words) -> str:
        return sentences(_("Hand-for-hand is over."), self.time_taken())


class TableReported(Fact):
    kind = "table_reported"
    table: int
    finished: bool
    began: int

    def sentence(self, words: Words) -> str:
        message = (
            _("Table {table} has finished its hand.")
            if self.finished
            else _("Table {table} is still playing.")
        )
        return message.format(table=self.table)

    def touched(self) -> set[str]:
        return {"hand-for-hand", f"report:{self.table}"}

    def needs_untouched(self) -> set[str]:
        return {f"report:{self.table}"}

    def undo(self, run: Run) -> None:
        if _current(run).began != self.began:
            raise Refused(_("This cannot be undone, because play has gone on since."))
        _mark_table(run, self.table, not self.finished)


class Ties(Body):
    all_tie: bool


class TiesChosen(Fact):
    kind = "ties_chosen"
    all_tie: bool

    def sentence(self, words: Words) -> str:
        if self.all_tie:
            return _("Everyone who goes out on this hand ties.")
        return _("Busts at one table are ranked by stack, and those at different tables tie.")

    def touched(self) -> set[str]:
        return {"hand-for-hand"}

    def undo(self, run: Run) -> None:
        choose_ties.work(run, Ties(all_tie=not self.all_tie))


@command("hand-for-hand/start", Role.FLOOR)
def start_hand_for_hand(run: Run) -> HandForHandStarted:
    """Have every table play one hand and wait. A hand under way counts as the first."""
    if run.flight.hand_for_hand:
        raise Refused(_("It is hand-for-hand already."))
    if not (run.room.drawn and run.clock.started):
        raise Refused(_("Play has not begun."))
    if run.room.has_rounds:
        raise Refused(_("Each table plays to its own winner, so nobody has to wait."))
    if len(seating.open_tables(run.room)) < 2:
        raise Refused(_("There is only one table, so nobody has to wait."))
    waiting = SyncedHand(
        number=0,
        began=run.next_sequence,
        playing=False,
        clock_was_running=run.clock.running,
        paused=run.room.dealt and not run.clock.running,
    )
    clock = run.clock if _on_a_break(run, run.clock) else replace(run.clock, since=None)
    after = waiting if _on_a_break(run, clock) else _next_hand(run, waiting)
    return HandForHandStarted(**_take_step(run, after, clock))


class Report(OneTable):
    hand: Count
    finished: bool = True


@command("hand-for-hand/report", Role.FLOOR, Role.DEALER)
def report_table(run: Run, body: Report) -> TableReported:
    """Say that an untracked table has finished this hand, or has not after all."""
    run.caller.actor.require_table(body.table)
    synced, row = _current(run, body.hand), find(run.tournament, body.table)
    if row.mode is not Table.Mode.UNTRACKED:
        raise Refused(
            _("Table {table} is dealt or scored in the app, and reports by itself.").format(
                table=body.table
            )
        )
    playing = {table.number for table in still_playing(run.room, synced)}
    if body.finished == (body.table not in playing):
        raise Refused(_("Nothing has changed."))
    _mark_table(run, body.table, body.finished)
    return TableReported(table=body.table, finished=body.finished, began=synced.began)


class Release(Body):
    hand: Count = Field(description="The hand that is over")
    all_finished: bool = False


@command("hand-for-hand/release", Role.FLOOR)
def release_hand(run: Run, body: Release) -> HandReleased:
    """End this hand and release the next.

    `all_finished` says that every untracked table has finished, so that none has to report.
    """
    synced, standings = _current(run, body.hand), Standings(run.tournament, run.now)
    if standings.seats_are_won:
        raise Refused(_("Everyone who is left has a seat. End hand-for-hand."))
    if not synced.playing:
        if _on_a_break(run, run.clock):
            raise Refused(_("The break is not over."))
        return HandReleased(**_take_step(run, _next_hand(run, synced), run.clock))
    _lock_tracked_tables(run)
    late = [
        table.number
        for table in still_playing(run.room, synced)
        if not body.all_finished or table.scored or run.room.dealt
    ]
    _check_none_playing(run, late)
    clock, seconds = _time_off(run)
    moved_on = clock.position != run.clock.position
    stops = _on_a_break(run, clock) or (moved_on and rules.is_halted(clock, run.tournament.levels))
    after = synced.model_copy(update={"playing": False}) if stops else _next_hand(run, synced)
    return HandReleased(**_take_step(run, after, clock), seconds=seconds)


class End(Body):
    hand: Count | None = Field(default=None, description="Refused if the room has moved on")
    all_finished: bool = Field(
        default=True, description="If false, it is refused while an untracked table is playing"
    )


@command("hand-for-hand/end", Role.FLOOR)
def end_hand_for_hand(run: Run, body: End) -> HandForHandEnded:
    """Go back to ordinary play. Time comes off for the last hand if any table has played it.

    `all_finished` says that every untracked table has finished. A hand that is still being played
    at a tracked table counts as part of hand-for-hand whenever it ends.
    """
    synced = _current(run, body.hand)
    played = synced.playing and (
        run.room.tables.filter(synced_hand=synced.began).exists() or _has_a_bust(run, synced)
    )
    untracked = (
        table for table in still_playing(run.room, synced) if table.mode is Table.Mode.UNTRACKED
    )
    if not body.all_finished:
        _check_none_playing(run, [table.number for table in untracked])
    clock, seconds = _time_off(run) if played else (run.clock, 0)
    if synced.clock_was_running and not rules.is_halted(clock, run.tournament.levels):
        clock = replace(clock, since=run.now)
    return HandForHandEnded(**_take_step(run, None, clock), seconds=seconds)


@command("hand-for-hand/ties", Role.FLOOR)
def choose_ties(run: Run, body: Ties) -> TiesChosen:
    """Have everyone who goes out on this hand tie, even at one table, or rank those by stack."""
    synced = _current(run)
    if synced.all_tie == body.all_tie:
        raise Refused(_("Nothing has changed."))
    _store_synced_hand(run, synced.model_copy(update={"all_tie": body.all_tie}))
    bust_records.set_all_tie(run, synced.began, body.all_tie)
    return TiesChosen(all_tie=body.all_tie)


def release_if_dealt(run: Run) -> None:
    """Release a dealt room's next hand, or end hand-for-hand, since no floor person is there to."""
    synced = run.flight.synced_hand
    if not (synced and run.room.dealt) or synced.paused:
        return
    if synced.playing:
        if still_playing(run.room, synced):
            return
    elif _on_a_break(run, run.clock) or rules.is_halted(run.clock, run.tournament.levels):
        return
    standings = Standings(run.tournament, run.now)
    paid = places.in_the_money(*standings.money_line)
    if len(seating.open_tables(run.room)) < 2 or (
        paid and (standings.seats or _has_a_bust(run, synced))
    ):
        end_hand_for_hand.as_step(run, End())
    else:
        release_hand.as_step(run, Release(hand=synced.number))


def still_playing(room: Room, synced: SyncedHand) -> list[Table]:
    """The tables that have not finished this hand. A table with one player has none to play."""
    tables = room.tables.filter(size__gt=0).exclude(synced_hand=synced.began, synced_over=True)
    return [
        table
        for table in tables.order_by("number")
        if synced.playing and table.taken.bit_count() > 1
    ]


def _check_none_playing(run: Run, late: list[int]) -> None:
    if late:
        tables = Words(run.tournament).join(late, str)
        raise Refused(_("Still playing: table {tables}.").format(tables=tables))


def _has_a_bust(run: Run, synced: SyncedHand) -> bool:
    return run.tournament.busts.final().filter(synced_hand=synced.began).exists()


def _current(run: Run, hand: int | None = None) -> SyncedHand:
    synced = run.flight.synced_hand
    if synced is None:
        raise Refused(_("It is not hand-for-hand."))
    if hand not in (None, synced.number):
        raise Refused(_("The room has moved on to hand {hand}.").format(hand=synced.number))
    return synced


def _next_hand(run: Run, last: SyncedHand) -> SyncedHand:
    fresh = {
        "number": last.number + 1,
        "began": run.next_sequence,
        "playing": True,
        "all_tie": False,
    }
    return last.model_copy(update=fresh)


def _on_a_break(run: Run, clock: Clock) -> bool:
    return run.tournament.levels[clock.position].is_break and clock.remaining_ms > 0


def _time_off(run: Run) -> tuple[Clock, int]:
    """The clock after one hand's time has come off it, and the seconds that came off."""
    levels, seconds = run.tournament.levels, run.tournament.hand_for_hand_seconds
    if _on_a_break(run, run.clock):
        return run.clock, 0
    clock = rules.take_off(run.clock, levels, seconds)
    runs = _on_a_break(run, clock) and not rules.is_halted(clock, levels)
    return replace(clock, since=run.now if runs else None), seconds


def _take_step(run: Run, after: SyncedHand | None, clock: Clock) -> dict[str, Any]:
    """Store the new hand and clock, and return the fields of the Step that records the change."""
    step: dict[str, Any] = {"before": run.flight.synced_hand, "after": after, "clock": run.clock}
    step |= {"at": run.now, "sequence": run.next_sequence}
    _store_synced_hand(run, after)
    run.set_clock(clock)
    return step | {"structure_revision": run.tournament.structure_revision}


def _store_synced_hand(run: Run, synced: SyncedHand | None) -> None:
    run.save_flight(hand_for_hand=synced and synced.model_dump())
    run.tables.update(_tracked_tables(run).values_list("number", flat=True))


def _mark_table(run: Run, number: int, finished: bool) -> None:
    began = _current(run).began if finished else 0
    run.room.tables.filter(number=number).update(synced_hand=began, synced_over=finished)


def _tracked_tables(run: Run) -> QuerySet[Table]:
    return run.room.tables.filter(Q(scored=True) | Q(room__dealt=True), size__gt=0)


def _lock_tracked_tables(run: Run) -> list[Table]:
    numbers = set(_tracked_tables(run).values_list("number", flat=True))
    return list(seating.lock_tables(run.room, numbers).values())
