"""When a tournament should end."""

from typing import Any

from django.http import HttpRequest
from pydantic import BaseModel, Field

from tournaments.setup import forecasts
from tournaments.setup.api import FinishOut
from tournaments.web.routers import router, standings_for


class ForecastOut(BaseModel):
    finish: FinishOut | None = Field(default=None, description="Null with nothing to play for")
    busts_an_hour: float = Field(default=0, description="Lately, in an hour of play")
    busts_weight: float = Field(default=0, description="From 0 to 1. The rest is the structure's")
    provisional: bool = Field(default=False, description="Registration is open")


@router.get("/{slug}/forecast", response=ForecastOut)
def get_forecast(request: HttpRequest, slug: str) -> Any:
    """The finish, estimated from the structure and the rate of busts."""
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
