"""The chip legend: a venue's chips, and which of them the screens show at each level."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from common.field_types import NO_EXTRA_FIELDS, Chips
from engine.translation import gettext as _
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


def _parse_colour(text: str) -> str:
    try:
        return NAMED.get(text.strip().lower().replace("gray", "grey")) or colours.read(text)
    except ValueError:
        message = _("not a colour such as #7a1f2b, nor one of {names}")
        raise ValueError(message.format(names=", ".join(NAMED))) from None


ChipColour = Annotated[str, AfterValidator(_parse_colour)]


class Chip(BaseModel):
    model_config = NO_EXTRA_FIELDS

    value: Annotated[Chips, Field(ge=1)]
    colour: ChipColour = Field(description="#rrggbb, or a name such as red")
    spots: ChipColour = Field(default=NAMED["white"], description="Around its edge")


@dataclass(frozen=True, slots=True)
class Shown:
    """One chip as the legend shows it."""

    value: int
    colour: str | None  # None if the tournament uses this value but the look does not describe it
    spots: str | None
    going: bool  # about to be coloured up

    @property
    def colour_name(self) -> str:
        """The name of the nearest named colour, for people who cannot see the drawing's colour."""
        if not (colour := self.colour):
            return ""
        return min(NAMED, key=lambda name: colours.distance(NAMED[name], colour))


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
    """The legend at this row: those of the tournament's `values` that are still on the tables."""
    row, after = levels[position], levels[position + 1 : position + 2]
    if row.is_break:  # the level before it may have left its chips to be raced off now
        going = set(chip_race.due(levels, position))
    else:
        going = {
            *row.colour_up,
            *(chip for next_row in after if next_row.is_break for chip in next_row.colour_up),
        }
    gone = {chip for level in levels[:position] for chip in level.colour_up} - going
    bodies = {chip.value: chip.colour for chip in chips}
    spots = {chip.value: chip.spots for chip in chips}
    return [
        Shown(value, bodies.get(value), spots.get(value), going=value in going)
        for value in values
        if value not in gone
    ]
