"""The bodies of the requests that change a league. The API and the forms both use them."""

import datetime
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, field_validator

from common.field_types import NO_EXTRA_FIELDS, Count, Id, Minor, Name, Reason
from engine.translation import gettext as _
from leagues.rules.scoring import PRESETS, Number, Points, PresetName, Scoring
from tournaments.rules.terms import Terms


def _not_empty(text: str) -> str:
    if not text:
        raise ValueError(_("it cannot be empty"))
    return text


def _plausible_year(day: datetime.date) -> datetime.date:
    if not 1970 < day.year < 3000:
        raise ValueError(_("that year cannot be right"))
    return day


NOT_EMPTY = AfterValidator(_not_empty)
Title = Annotated[Name, NOT_EMPTY]
Day = Annotated[datetime.date, AfterValidator(_plausible_year)]
Place = Annotated[Count, Field(ge=1)]
Weight = Annotated[Number, Field(gt=0, le=100, decimal_places=2, description="2 counts double")]
Knockouts = Annotated[Number, Field(ge=0, le=100_000, decimal_places=2)]


class Body(BaseModel):
    model_config = NO_EXTRA_FIELDS

    def given(self) -> dict[str, Any]:
        """Only the fields that the request set."""
        return {name: getattr(self, name) for name in self.model_fields_set}


class LeagueChange(Body):
    name: Title = ""
    public: bool = Field(default=True, description="False hides it from all but staff")
    indexable: bool = Field(
        default=False, description="Search engines may list its pages, while it is public"
    )
    currency: str = Field(default="", description="Of imported amounts. At first, the room's")
    locale: str = Field(default="", description="How numbers are written. At first, the room's")

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        return Terms(currency=code).currency

    @field_validator("locale")
    @classmethod
    def _known_locale(cls, name: str) -> str:
        return Terms(locale=name).locale


class ScoringChange(Scoring, Body):
    preset: PresetName | None = Field(default=None, description="In place of `formula`")

    def applied_to(self, scoring: Scoring) -> dict[str, Any]:
        """The scoring rules with these changes, as JSON for storing."""
        preset = {"formula": PRESETS[self.preset].formula} if self.preset else {}
        changes = {
            name: value for name, value in self.given().items() if name in Scoring.model_fields
        }
        return scoring.model_copy(update=preset | changes).model_dump(mode="json")


class SeasonChange(ScoringChange):
    name: Title = ""
    finished: bool = False


class NewLeague(LeagueChange):
    name: Title
    season: SeasonChange = Field(default=SeasonChange(), description="Its first")


class NextSeason(SeasonChange):
    """What is left out comes from the league's last season."""

    finish_last: bool = True


class NewNight(Body):
    tournament: Name = Field(description="Its slug")
    weight: Weight = Decimal(1)


class NextNight(Body):
    name: Title = Field(default="", description="By default the last one's, counted on")
    starts_at: AwareDatetime | None = Field(
        default=None, description="By default the last one's weekday and time, if it had a start"
    )
    weight: Weight = Decimal(1)


class NightChange(Body):
    """All but `weight` are for an imported night."""

    weight: Weight = Decimal(1)
    name: Name = ""
    date: Day | None = None
    entries: Place | None = None
    buy_in_minor: Minor = 0


class ResultChange(Body):
    player_id: Id = 0
    place: Place | None = None
    points: Points | None = Field(default=None, description="Null to go by the formula")
    knockouts: Knockouts = Decimal(0)
    won_minor: Minor = 0
    paid_minor: Minor | None = Field(default=None, description="Null for the night's buy-in")
    adjustment: Points = Field(default=Decimal(0), description="Added to the points")


class NewResult(ResultChange):
    player_id: Id


class BonusChange(Body):
    player_id: Id = 0
    points: Points = Field(default=Decimal(0), description="Negative for a penalty")
    reason: Annotated[Reason, NOT_EMPTY] = Field(default="", description="Shown with the standings")


class NewBonus(BonusChange):
    player_id: Id
    points: Points
    reason: Annotated[Reason, NOT_EMPTY]
