"""Editing the structure, even while the clock runs, and saving it for another night."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Role
from engine.refusal import Refused
from tournaments.commands.facts import Fact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import SavedStructure
from tournaments.rules import structure
from tournaments.rules.clock import Clock, at_start
from tournaments.rules.structure import Structure


class StructureChanged(Fact):
    kind = "structure_changed"
    before: list[dict[str, Any]]
    after: list[dict[str, Any]]
    clock_before: Clock

    def sentence(self, words: Words) -> str:
        levels = sum("break" not in row for row in self.after)
        return _("The structure was changed. It has {levels} levels.").format(levels=levels)

    def touched(self) -> set[str]:
        return {"clock"}

    def undo(self, run: Run) -> None:
        _store(run, self.before, self.clock_before)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"warnings": structure.warnings(run.tournament.levels)}


@command(Role.DIRECTOR)
def set_structure(
    run: Run,
    levels: Structure,
    origins: Sequence[int | None] | None = None,
    from_revision: int | None = None,
) -> StructureChanged:
    """Replace the structure. The time left in the current level stays as it is."""
    structure.check(levels)
    tournament, clock = run.tournament, run.clock
    if from_revision not in (None, tournament.structure_revision):
        raise Refused(
            _("Someone else has changed the structure since you opened it. Reload first.")
        )
    fact = StructureChanged(
        before=tournament.structure, after=structure.as_json(levels), clock_before=clock
    )
    if not clock.started:
        _store(run, fact.after, at_start(levels))
    elif origins is None:
        _store(run, fact.after, _same_level(clock, tournament.levels, levels))
    elif clock.position in origins[: len(levels)]:
        _store(run, fact.after, replace(clock, position=origins.index(clock.position)))
    else:
        raise Refused(
            _("{row} is on the clock, so it cannot be removed. Jump to another first.").format(
                row=structure.row_name(tournament.levels, clock.position)
            )
        )
    return fact


def _same_level(clock: Clock, old: Structure, new: Structure) -> Clock:
    """With no word on which row was which, the clock keeps its level number."""
    number = structure.level_number(old, clock.position)
    position = structure.position_of(new, number)
    if position is None:
        raise Refused(_("Level {number} is on the clock, so it is needed.").format(number=number))
    if not old[clock.position].is_break:
        return replace(clock, position=position)
    if all(row.is_break for row in old[: clock.position]):
        position = -1  # a break before the first level
    if position + 1 < len(new) and new[position + 1].is_break:
        return replace(clock, position=position + 1)
    raise Refused(
        _("{row} is on the clock, so it is needed.").format(
            row=structure.row_name(old, clock.position)
        )
    )


def _store(run: Run, rows: list[dict[str, Any]], clock: Clock) -> None:
    tournament = run.tournament
    run.save_tournament(structure=rows, structure_revision=tournament.structure_revision + 1)
    tournament.levels = structure.from_json(rows)
    run.set_clock(clock)


def save_for_reuse(actor: Actor, name: str, levels: Structure) -> SavedStructure:
    """Belongs to the house, not to a tournament, so it is in no log."""
    actor.require(Role.DIRECTOR)
    structure.check(levels)
    if not name:
        raise Refused(_("Give the structure a name."))
    saved, is_new = SavedStructure.objects.get_or_create(
        name=name, defaults={"structure": structure.as_json(levels)}
    )
    if not is_new:
        raise Refused(_("A structure named {name} is saved already.").format(name=name))
    return saved
