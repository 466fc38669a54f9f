"""The settings of a venue's look, apart from its pictures and sounds."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, field_validator

from common.field_types import NO_EXTRA_FIELDS, ONE_LINE, one_line
from engine.translation import gettext as _
from tournaments.rules import colours
from tournaments.rules.display import Display
from tournaments.rules.legend import Chip

LONGEST_NAME = 60
LONGEST_LINE = 120
MOST_LINES = 20
MOST_CHIPS = 12

Cue = Literal["level", "break", "last_minute", "move", "announcement"]


def _clean_ticker(text: str) -> str:
    lines = [line for line in map(one_line, text.splitlines()) if line]
    if len(lines) > MOST_LINES:
        raise ValueError(_("at most {most} lines fit").format(most=MOST_LINES))
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            message = _("line {number} has {count} characters and {most} fit, so split it in two")
            raise ValueError(message.format(number=number, count=len(line), most=LONGEST_LINE))
    return "\n".join(lines)


Colour = Annotated[str, AfterValidator(colours.read)]
Ticker = Annotated[str, Field(max_length=10_000), AfterValidator(_clean_ticker)]
Caption = Annotated[str, Field(max_length=80), ONE_LINE]


class Details(BaseModel):
    model_config = NO_EXTRA_FIELDS

    name: Annotated[str, Field(max_length=LONGEST_NAME), ONE_LINE] = ""
    background: Colour = colours.FELT
    accent: Colour = Field(default=colours.GOLD, description="For the blinds and the level")
    ticker: Ticker = Field(default="", description="Its lines are shown one at a time")
    chips: list[Chip] = Field(default=[], max_length=MOST_CHIPS, description="Empty for no legend")
    in_lobby: bool = Field(default=False, description="The lobby display may wear it")
    display: Display | None = Field(default=None, description="For tournaments that take this look")

    @field_validator("chips")
    @classmethod
    def _each_value_once(cls, chips: list[Chip]) -> list[Chip]:
        values = [chip.value for chip in chips]
        if twice := [value for value in values if values.count(value) > 1]:
            raise ValueError(_("two chips are worth {value:,}").format(value=twice[0]))
        return sorted(chips, key=lambda chip: chip.value)
