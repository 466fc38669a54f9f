"""When a tournament should end."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from pydantic import BaseModel, Field

from common.schemas import from_row
from tournaments.rules.forecast import Outlook
from tournaments.setup import forecasts
from tournaments.web.routers import standings_for, tournament_router


class FinishOut(BaseModel):
    at: datetime | None = Field(description="Null if it is not known when play starts or resumes")
    seconds: int = Field(description="On the clock until then, breaks included")
    level: int
    big_blind: int
    big_blinds: int = Field(description="In play at that level")
    runs_out: bool = Field(description="The structure's last level ends first")
    another_day: bool = Field(description="An end of day comes first")

    @classmethod
    def of(cls, outlook: Outlook, at: datetime | None) -> "FinishOut":
        return from_row(cls, outlook, at=at)


class ForecastOut(BaseModel):
    finish: FinishOut | None = Field(default=None, description="Null with nothing to play for")
    busts_an_hour: float = Field(default=0, description="Lately, in an hour of play")
    busts_weight: float = Field(default=0, description="From 0 to 1. The rest is the structure's")
    provisional: bool = Field(default=False, description="Registration is open")


@tournament_router.get("/{slug}/forecast", response=ForecastOut)
def get_forecast(request: HttpRequest, slug: str) -> Any:
    """Estimate the finish, from the structure and the rate of busts.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        estimate = forecasts.estimate(standings)
    if estimate is None:
        return ForecastOut()
    return ForecastOut(
        finish=FinishOut.of(estimate.forecast.outlook, estimate.at),
        busts_an_hour=round(estimate.forecast.busts_an_hour, 1),
        busts_weight=round(estimate.forecast.trust, 2),
        provisional=estimate.registration_open,
    )
