"""Holding play at a tracked table, and releasing it."""

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tables.models import Table
from tournaments.floor.commands import remedies
from tournaments.log.body import OneTable
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Tournament
from tournaments.play import disconnections
from tournaments.state.live_tables.table import lock


class TableHeld(Fact):
    kind = "table_held"
    table: int
    held: bool

    def sentence(self, words: Words) -> str:
        message = _("Table {table} is held.") if self.held else _("Table {table} may play on.")
        return message.format(table=self.table)

    def touched(self) -> set[str]:
        return {f"hold:{self.table}"}

    def undo(self, run: Run) -> None:
        set_held(run.tournament, self.table, not self.held)


class PlayersSatOut(Fact):
    kind = "players_sat_out"
    undoable = False
    table: int
    occupants: list[int]

    def sentence(self, words: Words) -> str:
        names = words.join(self.occupants, words.occupant)
        return _("Table {table} plays on without {names}.").format(table=self.table, names=names)

    def why_not_undoable(self) -> str:
        return _("Each of them can tap “I’m back”.")


class Hold(OneTable):
    held: bool = True


@command("tables/hold", Role.FLOOR)
def hold_table(run: Run, body: Hold) -> TableHeld:
    """Stop a tracked table, even in the middle of a hand, or let it play on."""
    set_held(run.tournament, body.table, body.held)
    return TableHeld(table=body.table, held=body.held)


@command("tables/play-on", Role.FLOOR)
def play_on_without_them(run: Run, body: OneTable) -> PlayersSatOut:
    """Release a dealt table that is waiting for its players' phones, and sit those players out.

    Such a table is listed as `unheard`.
    """
    occupants = _sit_out_the_disconnected(run.tournament, body.table)
    return PlayersSatOut(table=body.table, occupants=occupants)


def set_held(tournament: Tournament, number: int, held: bool) -> None:
    live = lock(tournament, number)
    if live.table.mode is Table.Mode.UNTRACKED:
        raise Refused(
            _("Table {table} is not dealt or scored in the app, so tell its dealer.").format(
                table=number
            )
        )
    if live.table.held == held:
        raise Refused(_("Nothing has changed."))
    live.table.held = held
    remedies.resume(live)


def _sit_out_the_disconnected(tournament: Tournament, number: int) -> list[int]:
    """Sit out the players who have lost their connection, and return their occupants' ids."""
    live = lock(tournament, number)
    if not (
        disconnected := disconnections.disconnected_players(live) if live.table.unheard else []
    ):
        raise Refused(_("Table {table} is not waiting for anybody’s phone.").format(table=number))
    for occupant in disconnected:
        occupant.sitting_out = True
        occupant.save(update_fields=["sitting_out"])
    live.table.unheard, live.table.unheard_until = False, None
    remedies.resume(live)
    return [occupant.pk for occupant in disconnected]
