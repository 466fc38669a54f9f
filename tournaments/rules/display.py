"""How a host has laid out the display: a layout, and a figure in each of its slots."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from common.field_types import NO_EXTRA_FIELDS, ONE_LINE, Count
from engine.translation import gettext as _

Layout = Literal["classic", "minimal", "full", "stream"]
Figure = Literal[
    "none",
    "players",
    "average",
    "next_break",
    "time_of_day",
    "total_chips",
    "entries",
    "buy_in",
    "prizes",
    "pay_jump",
    "chip_leaders",
    "league_leaders",
    "text",
    "qr_code",
]
MONEY_FIGURES: tuple[Figure, ...] = ("buy_in", "prizes", "pay_jump")
# A rebuy or re-entry changes these at once, which would give away how a delayed hand ended.
SALES_FIGURES: tuple[Figure, ...] = ("average", "total_chips", "entries", "prizes", "pay_jump")
LONGEST_TEXT = 120

# Each layout's slots, by the part of the screen that holds them, with their usual figures.
LAYOUTS: dict[Layout, dict[str, tuple[Figure, ...]]] = {
    "classic": {"left": ("players", "average", "next_break"), "right": ("prizes", "qr_code")},
    "minimal": {"bottom": ("players", "none", "next_break")},
    "full": {
        "left": ("players", "average", "total_chips", "next_break"),
        "right": ("prizes", "qr_code"),
        "bottom": ("buy_in", "entries", "pay_jump", "time_of_day"),
    },
    "stream": {"bottom": ("players", "none", "none")},
}


def usual_figures(layout: Layout) -> list[Figure]:
    return [figure for figures in LAYOUTS[layout].values() for figure in figures]


class Display(BaseModel):
    model_config = NO_EXTRA_FIELDS

    layout: Layout = Field(
        default="classic", description="`stream` has a transparent background, to go over a video"
    )
    slots: list[Figure] = Field(
        default=[],
        max_length=20,
        description="Down the left, down the right, and along the bottom. Empty for the usual ones",
    )
    text: Annotated[str, Field(max_length=LONGEST_TEXT), ONE_LINE] = Field(
        default="", description="For a slot that holds `text`"
    )
    hide_money: bool = Field(default=False, description="Shows no amounts of money")
    background: Annotated[str, Field(pattern=r"^([0-9a-f]{64})?$")] = Field(
        default="", description="A picture's id, from `POST /looks/backgrounds`"
    )
    table: Annotated[Count, Field(ge=1)] | None = Field(
        default=None, description="A scored or dealt table whose seats `stream` shows"
    )

    @model_validator(mode="after")
    def _fits_the_layout(self) -> Self:
        if len(self.slots) > (most := len(usual_figures(self.layout))):
            message = _("the {layout} layout has only {most} slots")
            raise ValueError(message.format(layout=self.layout, most=most))
        return self

    @property
    def figures(self) -> list[Figure]:
        """One for each slot. Slots past the end of `slots` are empty."""
        usual = usual_figures(self.layout)
        spare: list[Figure] = ["none"] * (len(usual) - len(self.slots))
        return [*self.slots, *spare] if self.slots else usual

    @property
    def parts(self) -> dict[str, list[Figure]]:
        """The figures to draw in each part of the screen."""
        hidden = ("none", *(MONEY_FIGURES if self.hide_money else ()))
        figures = iter(self.figures)
        return {
            part: [figure for _slot in slots if (figure := next(figures)) not in hidden]
            for part, slots in LAYOUTS[self.layout].items()
        }

    def without(self, unwanted: tuple[Figure, ...]) -> Self:
        slots = ["none" if figure in unwanted else figure for figure in self.figures]
        return self.model_copy(update={"slots": slots})

    def in_layout(self, layout: Layout) -> Self:
        same = layout == self.layout
        return self if same else self.model_copy(update={"layout": layout, "slots": []})
