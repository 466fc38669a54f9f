"""The chip legend: a venue's chips, and which of them a room needs to be told about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from common.field_types import STRICT, Chips
from engine.words import gettext as _
from tournaments.rules import chip_race, colours
from tournaments.rules.structure import Structure, smallest_chip

NAMED = {
    "white": "#f5f2ea",
    "red": "#c62828",
    "green": "#1e8449",
    "black": "#16191c",
    "purple": "#6a35a8",
    "yellow": "#f4d03f",
    "orange": "#ef7d1a",
    "blue": "#1459c4",
    "pink": "#f08cb8",
    "grey": "#8a9096",
    "brown": "#70452a",
    "light blue": "#7cc4f0",
}
CUSTOMARY = {
    1: "white",
    5: "red",
    25: "green",
    100: "black",
    500: "purple",
    1_000: "yellow",
    5_000: "orange",
    10_000: "blue",
    25_000: "pink",
}


def _named_or_read(text: str) -> str:
    try:
        return NAMED.get(text.strip().lower().replace("gray", "grey")) or colours.read(text)
    except ValueError:
        said = _("not a colour such as #7a1f2b, nor one of {names}")
        raise ValueError(said.format(names=", ".join(NAMED))) from None


Clay = Annotated[str, AfterValidator(_named_or_read)]


class Chip(BaseModel):
    model_config = STRICT

    value: Annotated[Chips, Field(ge=1)]
    colour: Clay = Field(description="#rrggbb, or a name such as red")
    spots: Clay = Field(default=NAMED["white"], description="Around its edge")


@dataclass(frozen=True, slots=True)
class Shown:
    value: int
    colour: str | None  # None for a value that the event has and the venue has not described
    spots: str | None
    going: bool  # about to be coloured up

    @property
    def colour_name(self) -> str:
        """The nearest, for whoever cannot tell the drawing's."""
        if not (own := self.colour):
            return ""
        return min(NAMED, key=lambda name: colours.distance(NAMED[name], own))


def customary(values: Sequence[int]) -> list[Chip]:
    """A first guess at the colours of up to twelve values, no two alike."""
    taken = {CUSTOMARY.get(value) for value in values}
    spare = (name for name in NAMED if name not in taken)
    names = [CUSTOMARY.get(value) or next(spare) for value in values]
    return [
        Chip(value=value, colour=name, spots="blue" if name == "white" else "white")
        for value, name in zip(values, names, strict=True)
    ]


def needed(case: Collection[int], levels: Structure) -> list[int]:
    """A venue's values, less the small ones that this structure neither bets nor colours up."""
    if not case:
        return []
    raced = (chip for level in levels for chip in level.colour_up if chip in case)
    least = min([smallest_chip(levels, 0, case), *raced])
    return sorted(value for value in case if value >= least)


def legend(
    chips: Sequence[Chip], values: Sequence[int], levels: Structure, position: int
) -> list[Shown]:
    """Those of the event's `values` that are on the tables at this row."""
    row, after = levels[position], levels[position + 1 : position + 2]
    if row.is_break:  # the level before it may have left its chips to be raced off now
        going = set(chip_race.due(levels, position))
    else:
        going = {*row.colour_up, *(c for each in after if each.is_break for c in each.colour_up)}
    gone = {chip for level in levels[:position] for chip in level.colour_up} - going
    bodies = {chip.value: chip.colour for chip in chips}
    spots = {chip.value: chip.spots for chip in chips}
    return [
        Shown(value, bodies.get(value), spots.get(value), going=value in going)
        for value in values
        if value not in gone
    ]
