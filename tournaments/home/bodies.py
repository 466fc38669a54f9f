"""What a home game's commands take."""

from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, model_validator

from tables.rules.room import MOST_SEATS
from tournaments.bodies import BeforeRebuy, Body, OneEntry, Paying, Winners
from tournaments.rules.fields import STRICT, WHOLE, Id, Minor, Name

MOST_AT_ONCE = 1000


class CountedSale(Paying):
    entry_id: Id | None = Field(default=None, description="A player who is out, and comes back")
    name: Name = Field(default="", description="Given to the buyer, who has none yet")


class Heads(CountedSale):
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE), WHOLE] = 1

    @model_validator(mode="after")
    def _one_re_entry(self) -> Self:
        if (self.name and not self.entry_id) or (self.entry_id and self.count > 1):
            raise ValueError(_("give a count, or else an entry_id and perhaps its name"))
        return self


class NamedWinners(Body):
    eliminated_by: Winners = []
    winner_names: list[Name] = Field(
        default=[], max_length=MOST_SEATS, description="Of winners who have no name yet"
    )


class CountedKnockout(OneEntry, NamedWinners):
    before_rebuy: BeforeRebuy = None


class CountedBust(NamedWinners):
    entry_id: Id | None = Field(default=None, description="Null for somebody with no name")
    someone_else: bool = Field(
        default=False, description="It is none of those who have more than a buy-in booked to them"
    )


class Names(Body):
    names: dict[Id, Name] = Field(default={}, max_length=MOST_AT_ONCE, description="By entry id")
    player_ids: dict[Id, Id] = Field(
        default={}, max_length=MOST_AT_ONCE, description="From the directory, by entry id"
    )
    re_entries: bool = Field(default=True, description="False refuses a player who has an entry")

    @model_validator(mode="after")
    def _somebody(self) -> Self:
        if not (self.names or self.player_ids):
            raise ValueError(_("give at least one name"))
        return self


class OwnReport(BaseModel):
    model_config = STRICT

    what: Literal["out", "rebuy"]


class OneReport(OneEntry):
    what: Literal["out", "rebuy"] = Field(description="Refused if they have changed it since")


class Transfer(Body):
    payer_id: Id | None = Field(default=None, description="An entry's id. Null for the kitty")
    payee_id: Id | None = Field(default=None, description="An entry's id. Null for the kitty")
    amount_minor: Annotated[Minor, Field(ge=1)]
