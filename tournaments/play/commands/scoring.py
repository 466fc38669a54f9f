"""Starting and stopping the scoring of a table, its button and its delay."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field

from accounts.models import Role
from common import bulk
from common.field_types import NOT_BOOL, Chips, Id
from engine.refusal import Refused
from engine.translation import gettext as _
from tables.models import LONGEST_DELAY, Occupant
from tournaments.chips.commands import counts
from tournaments.log.body import OneSeat, OneTable, SeatNumber
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Use
from tournaments.rules.clock import face
from tournaments.state.live_tables import broadcast, delays
from tournaments.state.live_tables.conditions import why_not_scored
from tournaments.state.live_tables.table import TournamentTable, lock_open
from tournaments.state.totals import chips_by_entry


class TableFact(Fact):
    """Not undoable, because hands are not in the log and so nothing would block an unsafe undo."""

    undoable = False
    table: int

    def why_not_undoable(self) -> str:
        return _("That is not undone. Set the table as you want it instead.")


class ScoringStarted(TableFact):
    kind = "scoring_started"
    button: int
    stacks: dict[int, int]  # by entry

    def sentence(self, words: Words) -> str:
        message = _(
            "Table {table} is being scored, with {chips:,} chips and the button in seat {seat}."
        )
        return message.format(table=self.table, chips=sum(self.stacks.values()), seat=self.button)

    def reveals_play_at(self, tables: Collection[int]) -> bool:
        return self.table in tables


class ScoringStopped(TableFact):
    kind = "scoring_stopped"

    def sentence(self, words: Words) -> str:
        return _("Table {table} is no longer being scored.").format(table=self.table)


class ButtonPlaced(TableFact):
    kind = "button_placed"
    seat: int

    def sentence(self, words: Words) -> str:
        message = _("The button at table {table} goes to seat {seat} for the next hand.")
        return message.format(table=self.table, seat=self.seat)


class DelaySet(TableFact):
    kind = "delay_set"
    seconds: int

    def sentence(self, words: Words) -> str:
        if self.seconds:
            message = _("The public sees table {table} after a delay of {time}.")
        else:
            message = _("The public sees table {table} with no delay.")
        return message.format(table=self.table, time=face(self.seconds * 1000))


class StartScoring(OneTable):
    button: SeatNumber = Field(description="Its seat in the next hand")
    counts: dict[Id, Chips] = Field(default={}, max_length=10, description="Stacks by entry id")


@command("tables/start-scoring", Role.FLOOR, Role.DEALER)
def start_scoring(run: Run, body: StartScoring) -> ScoringStarted:
    """Track a table's hands from now on. Before the clock starts, stacks need no counting."""
    live = _lock_table(run, body.table)
    if live.table.scored:
        raise Refused(_("Table {table} is being scored already.").format(table=body.table))
    if reason := why_not_scored(run.tournament, run.now):
        raise Refused(reason)
    if not_here := body.counts.keys() - {entry.pk for entry in live.entries.values()}:
        message = _("{name} is not at table {table}.")
        raise Refused(message.format(name=run.entry(min(not_here)).label, table=body.table))
    if live.table.delay_seconds:
        broadcast.start_the_delay(live)
    stacks = {}
    for entry in live.entries.values():
        if entry.pk in body.counts:
            counts.check_possible(run, entry, body.counts[entry.pk])
            stacks[entry.pk] = body.counts[entry.pk]
        elif run.flight.clock_started:
            raise Refused(_("Give a chip count for {name}.").format(name=entry.label))
        else:
            stacks[entry.pk] = chips_by_entry(entry.chip_ledger.filter(flight=run.flight))[entry.pk]
        entry.occupant.chips = stacks[entry.pk]
    bulk.update(Occupant, list(live.occupants.values()), ["chips"])
    run.tournament.start_using(Use.WATCHED_TABLES)
    live.table.scored = True
    live.place_button(body.button)
    broadcast.save_and_publish(live)
    return ScoringStarted(table=body.table, button=body.button, stacks=stacks)


@command("tables/stop-scoring", Role.FLOOR, Role.DEALER)
def stop_scoring(run: Run, body: OneTable) -> ScoringStopped:
    """Go back to an untracked table. Its stacks stay as chip counts."""
    live = _between_scored_hands(run, body.table)
    if run.caller.actor.role is Role.DEALER:
        live.check_not_held()
    live.table.scored, live.table.last_deal, live.table.button = False, None, None
    live.table.held, live.table.redeal_stakes = False, None
    live.changed = True
    broadcast.save_and_publish(live)
    live.table.occupants.update(chips=None)
    return ScoringStopped(table=body.table)


@command("tables/button", Role.FLOOR, Role.DEALER)
def place_button(run: Run, body: OneSeat) -> ButtonPlaced:
    """Put a scored table's button on a seat for the next hand."""
    live = _between_scored_hands(run, body.table)
    live.place_button(body.seat)
    broadcast.save_and_publish(live)
    return ButtonPlaced(table=body.table, seat=body.seat)


class Delay(OneTable):
    seconds: Annotated[int, Field(ge=0, le=LONGEST_DELAY.seconds), NOT_BOOL]


@command("tables/delay", Role.FLOOR, after_finish=True)
def set_delay(run: Run, body: Delay) -> DelaySet:
    """Delay the public's view of a table. Play that is not yet public gets the new delay too."""
    live = _lock_table(run, body.table)
    if body.seconds == live.table.delay_seconds:
        raise Refused(_("Nothing has changed."))
    run.tournament.start_using(Use.WATCHED_TABLES)
    delays.change(live, body.seconds)
    return DelaySet(table=body.table, seconds=body.seconds)


def _lock_table(run: Run, number: int) -> TournamentTable:
    run.caller.actor.require_table(number)
    if run.room.dealt:
        raise Refused(_("The app deals this tournament, so no table is scored."))
    return lock_open(run.tournament, number)


def _between_scored_hands(run: Run, number: int) -> TournamentTable:
    live = _lock_table(run, number)
    live.check_scored()
    if live.hand:
        raise Refused(_("Table {table} is in a hand. Finish it first.").format(table=number))
    return live
