"""Keeping dealt and scored tables out of the games that the engine does not play."""

from engine.refusal import Refused
from engine.translation import gettext as _
from tables import seating
from tournaments.clock.commands.timekeeping import LevelStarted
from tournaments.log.run import Run
from tournaments.state.live_tables.table import TournamentTable


def follow_the_game(run: Run) -> None:
    other = next((level.game for level in run.tournament.shared_levels if level.game), "")
    if other and run.room.dealt:
        message = _("The app deals only Hold’em, and the structure has {game}.")
        raise Refused(message.format(game=other))
    for event in run.events:
        if event.kind == "structure_changed" and run.clock.started:
            position = event.data["added_at"]
            rows = (event.data[name][position : position + 1] for name in ("before", "after"))
            was_other, is_other = (any(row.get("game") for row in each) for each in rows)
            if was_other and not is_other:
                _have_stacks_recounted(run)
    started = [event for event in run.events if event.kind == LevelStarted.kind]
    if other and started and not started[-1].data["game"]:
        latest = run.flight.events.filter(kind=LevelStarted.kind).order_by("-sequence")
        if any(event.data.get("game") for event in latest[: len(started) + 1]):
            _have_stacks_recounted(run)


def _have_stacks_recounted(run: Run) -> None:
    """Hands of the other game were not scored, so the stacks on record are out of date."""
    scored = run.room.tables.filter(scored=True).values_list("number", flat=True)
    for table in seating.lock_tables(run.room, set(scored)).values():
        live = TournamentTable(run.tournament, table, run.now)
        live.forget_stacks()
        live.save()
        run.tables.add(table.number)
