"""Editing the structure, even while the clock runs, and saving it for another night."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Self, cast

from pydantic import BaseModel, Field

from accounts.actors import Actor
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Chips, Count, Id, LineOfText, ShortText
from common.revisions import Stale
from engine.refusal import Refused
from engine.stakes import AnteKind, Betting
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import SavedStructure
from tournaments.rules import structure
from tournaments.rules.clock import Clock, at_start
from tournaments.rules.structure import LONGEST_NOTE, MAX_ROWS, MAX_SECONDS, Level, Structure
from tournaments.setup.commands.settings import Settings, SettingsChanged, change_settings


class StructureChanged(Fact):
    kind = "structure_changed"
    stores_titles = True
    typed_fields = ("note",)
    shared_key_prefixes = ("structure",)
    before: list[dict[str, Any]]
    after: list[dict[str, Any]]
    origins: list[int | None] | None  # each new row's position in the old structure
    chips: SettingsChanged | None = None  # the stack and denominations that came with it
    added_ms: int = 0  # to the time left, when the row on the clock took its new length at once
    added_at: int = 0  # that row's position
    kept_time: bool = False  # the row on the clock has a new length, but its time left stayed

    def sentence(self, words: Words) -> str:
        levels = sum("break" not in row for row in self.after)
        message = ngettext(
            "The structure was changed. It has one level.",
            "The structure was changed. It has {levels} levels.",
            levels,
        ).format(levels=levels)
        if self.added_ms:
            message = sentences(message, _("The level on the clock took its new length at once."))
        elif self.kept_time:
            message = sentences(
                message, _("The level on the clock keeps the time that it had left.")
            )
        return f"{message} {self.chips.sentence(words)}" if self.chips else message

    def touched(self) -> set[str]:
        return {"structure", "clock"} | (self.chips.touched() if self.chips else set())

    def needs_untouched(self) -> set[str]:
        # Later clock changes do not block an undo, which keeps the clock on its present row.
        return self.touched() - {"clock"}

    def undo(self, run: Run) -> None:
        if self.added_ms and run.clock.position == self.added_at:
            _add_time(run, -self.added_ms)
        rows = {old: new for new, old in enumerate(self.origins or ())}
        origins = [rows.get(old) for old in range(len(self.before))]
        _replace(run, structure.from_json(self.before), None if self.origins is None else origins)
        if self.chips:
            self.chips.undo(run)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"warnings": run.tournament.structure_warnings}


class Row(BaseModel):
    """A level, or with `break` a break. The flags say what happens when the row ends."""

    model_config = NO_EXTRA_FIELDS

    seconds: Annotated[int, Field(ge=1, le=MAX_SECONDS), NOT_BOOL] = Field(
        description="Its length, from 1 second to 24 hours"
    )
    is_break: bool = Field(
        default=False, alias="break", description="A break, which needs no blinds"
    )
    small_blind: Chips = 0
    big_blind: Chips = 0
    ante: Chips | None = 0
    ante_kind: AnteKind | None = Field(
        default=None, description="If null, an ante under half the big blind is every player's"
    )
    betting: Betting = Betting.NO_LIMIT
    game: ShortText = Field(default="", description="Such as `Omaha Hi-Lo`. Left out for Hold'em")
    limits: list[Chips] = Field(
        default=[],
        max_length=2,
        description="A fixed-limit game's small and big bets. Stud has these and no blinds",
    )
    bring_in: Chips = 0
    note: LineOfText = Field(default="", max_length=LONGEST_NOTE, description="Shown on the clock")
    colour_up: list[Chips] = Field(
        default=[], max_length=100, description="Chip values taken out of play when this row ends"
    )
    ends_registration: bool = Field(default=False, description="When this row ends")
    ends_rebuys: bool = Field(default=False, description="When this row ends")
    pause_after: bool = Field(default=False, description="The clock stops when this row ends")
    end_of_day: bool = Field(default=False, description="The day's play ends with this row")

    @property
    def level(self) -> Level:
        return Level.from_json(self.model_dump(by_alias=True, exclude_none=True)).tidied()


Rows = Annotated[list[Row], Field(min_length=1, max_length=MAX_ROWS)]


class NewStructure(Body):
    levels: Rows = Field(description="Up to 500 levels and breaks, in order")
    origins: list[Count | None] | None = Field(
        default=None,
        max_length=MAX_ROWS,
        description="Each row's position in the old structure, so the clock can follow its row",
    )
    from_revision: Id | None = Field(
        default=None,
        description="The `revision` that you read. Refused if the structure has changed since",
    )
    apply_now: bool = Field(
        default=False, description="A change to the current row's length changes the time left too"
    )
    starting_chips: Annotated[Chips, Field(ge=1)] | None = None
    denominations: list[Chips] | None = Field(default=None, max_length=12)

    @classmethod
    def of(cls, levels: Structure, **more: Any) -> Self:
        structure.check(levels)  # before validating, because these errors name the level
        return cls.model_validate({"levels": structure.as_json(levels), **more})


@command("structure", Role.DIRECTOR)
def set_structure(run: Run, body: NewStructure) -> StructureChanged:
    """Replace the structure.

    The time left in the current level stays, unless `apply_now`. With `origins` the clock follows
    its row. Without it, the clock keeps its level number. The answer adds `warnings`.

    Every flight shares the structure. Start from `GET /structure`, since the `levels` in a flight's
    state have that flight's own level length and end of day.
    """
    levels = tuple(row.level for row in body.levels)
    structure.check(levels)
    before = run.tournament.structure
    if body.from_revision not in (None, run.tournament.structure_revision):
        raise Stale(_("the structure"))
    rows = None if body.origins is None else list(body.origins[: len(levels)])
    length = run.tournament.levels[run.clock.position].seconds
    is_under_way = run.clock != at_start(run.tournament.levels)
    _replace(run, levels, rows)
    longer_by = run.tournament.levels[run.clock.position].seconds - length
    resized = is_under_way and longer_by != 0
    added = _add_time(run, longer_by * 1000) if resized and body.apply_now else 0
    chips = _change_chips(run, body.starting_chips, body.denominations)
    return StructureChanged(
        before=before,
        after=run.tournament.structure,
        origins=rows,
        chips=chips,
        added_ms=added,
        added_at=run.clock.position,
        kept_time=resized and not body.apply_now,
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


def _add_time(run: Run, milliseconds: int) -> int:
    """Returns how much was added. A level that has outrun its new length gets one more second."""
    clock = run.clock
    left = max(1000, clock.remaining_ms + milliseconds)
    run.set_clock(replace(clock, remaining_ms=left))
    return left - clock.remaining_ms


def _replace(run: Run, levels: Structure, origins: Sequence[int | None] | None) -> None:
    new, others = tuple(levels), set(run.tournament.all_flights) - {run.flight}
    clock = _clock_after(run.clock, run.flight.levels, run.flight.playing(new), origins)
    # Use the other flights' stored clocks, so that an overdue level change there is still logged.
    for flight in others:
        run.move_clock_of(
            flight, _clock_after(flight.clock, flight.levels, flight.playing(new), origins)
        )
    run.save_tournament(structure=structure.as_json(levels))
    run.set_clock(clock)


def _clock_after(
    clock: Clock, old: Structure, new: Structure, origins: Sequence[int | None] | None
) -> Clock:
    """The clock on the row of the new structure that corresponds to its row in the old one."""
    if replace(clock, started=False) == at_start(old):
        return replace(at_start(new), started=clock.started)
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
