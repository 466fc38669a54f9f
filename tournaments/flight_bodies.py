"""What the commands of flights and bags take."""

from typing import Annotated, Any

from pydantic import Field

from tournaments.bodies import Body, OneEntry
from tournaments.rules.fields import WHOLE, Chips, Count, Id, Name
from tournaments.rules.flights import FlightTerms

Slug = Annotated[Name, Field(description="A flight's slug")]


class GivenTerms(FlightTerms, Body):
    def arguments(self) -> dict[str, Any]:
        given = self.model_fields_set - Body.model_fields.keys()
        return {name: getattr(self, name) for name in given}


class NewFlight(GivenTerms):
    day: Annotated[Count, Field(ge=1)] = Field(default=1, description="1 for a starting flight")


class FlightChanges(GivenTerms):
    flight: Slug = ""
    end_alike: bool = Field(default=False, description="The other starting flights end as it does")


class OneFlight(Body):
    flight: Slug


class Stop(Body):
    last_hands: Annotated[int, Field(ge=0, le=20), WHOLE] | None = Field(
        default=None, description="Null to draw 3 to 6 in the last level, and else play none"
    )


class Bags(Body):
    bags: dict[Id, Chips] = Field(max_length=1000, description="Chips, by entry id")
    unbagged: list[Id] = Field(
        default=[], max_length=1000, description="Refused if one of these has another bag by now"
    )


class BagFound(OneEntry):
    found: Chips


class BagRuling(OneEntry):
    chips: Chips
