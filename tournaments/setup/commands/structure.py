"""Editing the structure, even while the clock runs, and saving it for another night."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Self, cast

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from accounts.actors import Actor
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Chips, Count, Id
from common.revisions import Stale
from engine.refusal import Refused
from engine.stakes import AnteKind, Betting
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import SavedStructure
from tournaments.rules import structure
from tournaments.rules.clock import Clock, at_start
from tournaments.rules.structure import MAX_ROWS, MAX_SECONDS, Level, Structure
from tournaments.setup.commands.settings import Settings, SettingsChanged, change_settings


class StructureChanged(Fact):
    kind = "structure_changed"
    stores_titles = True
    shared_key_prefixes = ("structure",)
    before: list[dict[str, Any]]
    after: list[dict[str, Any]]
    origins: list[int | None] | None  # each new row's position in the old structure
    chips: SettingsChanged | None = None  # the stack and denominations that came with it

    def sentence(self, words: Words) -> str:
        levels = sum("break" not in row for row in self.after)
        message = _("The structure was changed. It has {levels} levels.").format(levels=levels)
        return f"{message} {self.chips.sentence(words)}" if self.chips else message

    def touched(self) -> set[str]:
        return {"structure", "clock"} | (self.chips.touched() if self.chips else set())

    def needs_untouched(self) -> set[str]:
        # Later clock changes do not block an undo, which keeps the clock on its present row.
        return self.touched() - {"clock"}

    def undo(self, run: Run) -> None:
        rows = {old: new for new, old in enumerate(self.origins or ())}
        origins = [rows.get(old) for old in range(len(self.before))]
        _replace(run, structure.from_json(self.before), None if self.origins is None else origins)
        if self.chips:
            self.chips.undo(run)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"warnings": structure.warnings(run.tournament.levels, run.tournament.chip_values)}


class Row(BaseModel):
    """A level, or with `break` a break. The flags say what happens when the row ends."""

    model_config = NO_EXTRA_FIELDS

    seconds: Annotated[int, Field(ge=1, le=MAX_SECONDS), NOT_BOOL]
    is_break: bool = Field(default=False, alias="break")
    small_blind: Chips = 0
    big_blind: Chips = 0
    ante: Chips | None = 0
    ante_kind: AnteKind | None = Field(
        default=None, description="Judged from the ante's size if null"
    )
    betting: Betting = Betting.NO_LIMIT
    colour_up: list[Chips] = Field(
        default=[], max_length=100, description="Chip values taken out of play"
    )
    ends_registration: bool = False
    ends_rebuys: bool = False
    pause_after: bool = False
    end_of_day: bool = False

    @property
    def level(self) -> Level:
        return Level.from_json(self.model_dump(by_alias=True, exclude_none=True))


Rows = Annotated[list[Row], Field(min_length=1, max_length=MAX_ROWS)]


class NewStructure(Body):
    levels: Rows
    origins: list[Count | None] | None = Field(
        default=None,
        max_length=MAX_ROWS,
        description="Each row's position in the old structure, so the clock can follow its row",
    )
    from_revision: Id | None = None
    starting_chips: Annotated[Chips, Field(ge=1)] | None = None
    denominations: list[Chips] | None = Field(default=None, max_length=12)

    @classmethod
    def of(cls, levels: Structure, **more: Any) -> Self:
        structure.check(levels)  # before validating, because these errors name the level
        return cls.model_validate({"levels": structure.as_json(levels), **more})


@command("structure", Role.DIRECTOR)
def set_structure(run: Run, body: NewStructure) -> StructureChanged:
    """Replace the structure. The time left in the current level stays as it is."""
    levels = tuple(row.level for row in body.levels)
    structure.check(levels)
    before = run.tournament.structure
    if body.from_revision not in (None, run.tournament.structure_revision):
        raise Stale(_("the structure"))
    rows = None if body.origins is None else list(body.origins[: len(levels)])
    _replace(run, levels, rows)
    chips = _change_chips(run, body.starting_chips, body.denominations)
    return StructureChanged(
        before=before, after=run.tournament.structure, origins=rows, chips=chips
    )


def save_for_reuse(actor: Actor, name: str, levels: Structure) -> SavedStructure:
    """Save a structure in the house's library. No tournament changes, so nothing is logged."""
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


def _change_chips(
    run: Run, stack: int | None, values: Sequence[int] | None
) -> SettingsChanged | None:
    """Change the starting stack and the chip values, if a design came with different ones."""
    tournament = run.tournament
    changes: dict[str, Any] = {}
    if values is not None and sorted(set(values)) != tournament.denominations:
        changes["denominations"] = values
    if stack not in (None, tournament.starting_chips):
        if tournament.entries.valid().exists():
            message = _(
                "Players have already been sold stacks of {stack:,}. Design for that stack, or "
                "change it in Settings for later sales."
            )
            raise Refused(message.format(stack=tournament.starting_chips))
        changes["starting_chips"] = stack
    return (
        cast(SettingsChanged, change_settings.work(run, Settings(**changes))) if changes else None
    )


def _replace(run: Run, levels: Structure, origins: Sequence[int | None] | None) -> None:
    old, others = run.tournament.shared_levels, set(run.tournament.all_flights) - {run.flight}
    clock = _clock_after(run.clock, old, levels, origins)
    # Use the other flights' stored clocks, so that an overdue level change there is still logged.
    for flight in others:
        run.move_clock_of(flight, _clock_after(flight.clock, old, levels, origins))
    run.save_tournament(structure=structure.as_json(levels))
    run.set_clock(clock)


def _clock_after(
    clock: Clock, old: Structure, new: Structure, origins: Sequence[int | None] | None
) -> Clock:
    """The clock on the row of the new structure that corresponds to its row in the old one."""
    if clock == at_start(old):
        return at_start(new)
    if origins is None:
        return _clock_at_same_level(clock, old, new)
    if clock.position in origins:
        return replace(clock, position=origins.index(clock.position))
    raise Refused(
        _("{row} is on the clock, so it cannot be removed. Jump to another first.").format(
            row=structure.row_name(old, clock.position)
        )
    )


def _clock_at_same_level(clock: Clock, old: Structure, new: Structure) -> Clock:
    """Without `origins` to say which row was which, the clock keeps its level number."""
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
