"""What a home game's commands take."""

from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, model_validator

from tournaments.bodies import Body, OneEntry, Paying
from tournaments.rules.fields import STRICT, WHOLE, Id, Minor, Name

MOST_AT_ONCE = 1000


class Heads(Paying):
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE), WHOLE] = 1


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
