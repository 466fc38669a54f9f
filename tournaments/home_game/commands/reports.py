"""“I'm out” and “Rebuy” from a player's phone. Neither counts until staff confirm it."""

from typing import Literal

from pydantic import Field

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts.commands import recording
from tournaments.busts.commands.recording import Busts
from tournaments.desk.commands import rebuys
from tournaments.desk.commands.rebuys import Rebuy
from tournaments.home_game import reporting
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact
from tournaments.log.limits import check_not_too_often
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry, Event, Report

MOST_BY_A_PLAYER = 8  # reports, within the same period that limits calls for the floor


class ReportFact(Fact):
    undoable = False
    entry: int

    def why_not_undoable(self) -> str:
        return _("A report changes nothing until it is confirmed, so there is nothing to undo.")


class Reported(ReportFact):
    kind = "reported"
    what: Report

    def sentence(self, words: Words) -> str:
        message = (
            _("{name} says they are out.")
            if self.what == Report.OUT
            else _("{name} asks to rebuy.")
        )
        return message.format(name=words.entry(self.entry))

    def touched(self) -> set[str]:
        return {f"reporter:{self.entry}"}


class ReportDropped(ReportFact):
    kind = "report_dropped"
    withdrawn: bool

    def sentence(self, words: Words) -> str:
        message = (
            _("{name} took their report back.")
            if self.withdrawn
            else _("{name}’s report was turned down.")
        )
        return message.format(name=words.entry(self.entry))


def report(run: Run, entry_id: int, what: str) -> None:
    """Record a player's report, in place of any earlier one."""
    entry = run.entry_here(entry_id)
    if entry.report == what:
        return
    if reason := reporting.why_cannot_report(run.tournament, entry, Report(what), run.now):
        raise Refused(reason)
    too_often = _("That is too many reports in a short time. Try from {at:%H:%M}, or say it aloud.")
    check_not_too_often(run, f"reporter:{entry.pk}", MOST_BY_A_PLAYER, too_often)
    _store(run, entry, what)
    run.record(Reported(entry=entry.pk, what=Report(what)))


def withdraw(run: Run, entry_id: int) -> None:
    """Take back the player's report, or clear the notice that staff turned it down."""
    entry = run.entry(entry_id)
    if entry.report or entry.turned_down:
        _store(run, entry, "")
    if entry.report:
        run.record(ReportDropped(entry=entry.pk, withdrawn=True))


class OneReport(OneEntry):
    what: Literal["out", "rebuy"] = Field(description="Refused if they have changed it since")


@command("reports/confirm", Role.FLOOR, Role.CASHIER)
def confirm_report(run: Run, body: OneReport) -> Event:
    """Confirm a player's report: record the bust, or sell the rebuy.

    A bust takes its place by when it was reported. Confirming a rebuy needs a cashier or a
    director.
    """
    entry = _entry_with_report(run, body.entry_id, body.what)
    if body.what == Report.REBUY.value:
        run.caller.actor.require(Role.CASHIER, scope=run.tournament.address)
        return rebuys.sell_rebuy.as_step(run, Rebuy(entry_id=body.entry_id))
    everyone = run.tournament.entries.valid()
    busted_since = everyone.out().filter(busted_at__gt=entry.reported_at).count()
    place = everyone.still_in().count() + busted_since if busted_since else None
    return recording.bust_players.as_step(
        run, Busts(entry_ids=[body.entry_id], place=place), at=entry.reported_at
    )


@command("reports/dismiss", Role.FLOOR, Role.CASHIER, after_finish=True)
def dismiss_report(run: Run, body: OneReport) -> ReportDropped:
    """Turn a report down. The player's phone says so."""
    _store(run, _entry_with_report(run, body.entry_id, body.what), "", turned_down=body.what)
    return ReportDropped(entry=body.entry_id, withdrawn=False)


def _entry_with_report(run: Run, entry_id: int, what: str) -> Entry:
    """The entry, provided that its report is still the one that staff were shown."""
    entry = run.entry(entry_id)
    if entry.report != what:
        message = _("That report by {name} has been answered, changed or taken back.")
        raise Refused(message.format(name=entry.label))
    return entry


def _store(run: Run, entry: Entry, what: str, turned_down: str = "") -> None:
    Entry.objects.filter(pk=entry.pk).update(
        report=what, reported_at=run.now if what else None, turned_down=turned_down
    )
    run.touched.add(f"count:{entry.pk}")
