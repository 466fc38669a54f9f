"""What the desk sells, and where each price goes."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from common.field_types import NOT_BOOL, Chips, Minor, Name, ShortText

Sold = Literal["buy_in", "rebuy", "add_on", "extra"]


class Price(BaseModel):
    """Stored as JSON, so a new field needs a default."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: ShortText = ""
    sale: Sold = Field(default="buy_in", description="An extra is sold once, beside an entry")
    pool_minor: Minor = 0
    bounty_minor: Minor = 0
    fee_minor: Minor = 0
    staff_minor: Minor = 0
    chips: Chips | None = Field(
        default=None, description="Null for that sale's usual chips, which for an extra is none"
    )
    before_start: bool = Field(default=False, description="Only until the clock starts")

    @property
    def total(self) -> int:
        return self.pool_minor + self.bounty_minor + self.fee_minor + self.staff_minor


class Goods(BaseModel):
    """A prize that is not money. It comes on top of the place's share of the pool."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    place: Annotated[int, Field(ge=1, le=100_000), NOT_BOOL]
    name: Annotated[Name, Field(min_length=1)]
