"""What a director asks of the designer."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_validator

from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Chips, Count
from engine.refusal import Invalid
from engine.stakes import MAX_CHIPS, Betting
from engine.translation import gettext as _

LEAST_CHIPS_IN_A_STACK = 10
MOST_VALUES = 12  # the same limit as a tournament's denominations

PositiveChips = Annotated[Chips, Field(ge=1)]
Minutes = Annotated[int, Field(ge=1, le=24 * 60), NOT_BOOL]
BreakMinutes = Annotated[int, Field(ge=0, le=180), NOT_BOOL]


class DesignRequest(BaseModel):
    model_config = NO_EXTRA_FIELDS

    players: Annotated[Count, Field(ge=2)]
    starting_chips: PositiveChips
    minutes: Annotated[int, Field(ge=10, le=100 * 60), NOT_BOOL] = Field(
        description="From the first hand to the last, breaks included"
    )
    denominations: list[PositiveChips] = Field(
        min_length=1, max_length=100, description="The values in the case: up to 12, in any order"
    )
    counts: dict[int, Annotated[int, Field(ge=0, le=10**9), NOT_BOOL]] = Field(
        default={}, description="How many the case holds, by value. One left out never runs short"
    )

    reentries: Count = Field(default=0, description="Expected in all, as are rebuys and add-ons")
    rebuys: Count = 0
    rebuy_chips: PositiveChips | None = Field(default=None, description="Null for a stack")
    add_ons: Count = 0
    add_on_chips: PositiveChips | None = Field(default=None, description="Null for a stack")
    seats: Annotated[Count, Field(ge=1)] = Field(
        default=1, description="That a satellite awards. Play ends with this many left"
    )

    level_minutes: Minutes | None = Field(default=None, description="Null lets the designer choose")
    opening_big_blinds: Annotated[int, Field(ge=10, le=1000), NOT_BOOL] | None = Field(
        default=None, description="Null for about 100, or 200 where there is time"
    )
    break_minutes: BreakMinutes = Field(default=10, description="0 for no breaks")
    break_every_minutes: Minutes | None = Field(
        default=None, description="Of play. Null for one to two hours"
    )
    dinner_minutes: BreakMinutes = Field(default=0, description="For the break nearest halfway")
    ante_from_level: Annotated[Count, Field(ge=1)] | None = Field(
        default=None, description="A big blind ante. Null for none"
    )
    registration_minutes: Minutes | Literal["first_break"] | None = Field(
        default=None, description="When late registration ends. Null leaves it to the director"
    )
    betting: Betting = Betting.NO_LIMIT

    @field_validator("denominations")
    @classmethod
    def _in_order(cls, values: list[int]) -> list[int]:
        if len(set(values)) > MOST_VALUES:
            raise ValueError(_("there can be at most {most} values").format(most=MOST_VALUES))
        return sorted(set(values))

    @property
    def rebuy(self) -> int:
        return self.rebuy_chips or self.starting_chips

    @property
    def add_on(self) -> int:
        return self.add_on_chips or self.starting_chips

    @property
    def chips_in_play(self) -> int:
        stacks = (self.players + self.reentries) * self.starting_chips
        return stacks + self.rebuys * self.rebuy + self.add_ons * self.add_on

    def check(self) -> None:
        smallest, closes = self.denominations[0], self.registration_minutes
        if self.starting_chips < LEAST_CHIPS_IN_A_STACK * smallest:
            message = _(
                "A stack of {stack:,} is too small when the smallest chip is {chip:,}. "
                "Give at least {least:,}, or add smaller chips."
            )
            least = LEAST_CHIPS_IN_A_STACK * smallest
            raise Invalid(message.format(stack=self.starting_chips, chip=smallest, least=least))
        if self.chips_in_play > MAX_CHIPS:
            raise Invalid(_("That is more than {most:,} chips in play.").format(most=MAX_CHIPS))
        if strays := sorted(self.counts.keys() - set(self.denominations)):
            message = _("There is a count for the {chip:,} chips, which are not in the case.")
            raise Invalid(message.format(chip=strays[0]))
        if self.seats >= self.players:
            raise Invalid(_("A satellite needs more players than seats."))
        if isinstance(closes, int) and closes >= self.minutes:
            raise Invalid(_("Registration must close before the event ends."))
