"""The route for one player's results and seasons."""

import datetime
from typing import Any

from django.http import HttpRequest
from pydantic import BaseModel, Field

from common.schemas import from_row
from common.transactions import reading
from leagues.api.shared import router, viewer_of
from leagues.history import Appearance, History
from leagues.rules.scoring import Number


class AppearanceOut(BaseModel):
    name: str
    date: datetime.date | None
    tournament: str | None
    entries: int | None = Field(description="Null, like `place`, until the tournament has finished")
    place: int | None
    knockouts: Number
    won_minor: int
    paid_minor: int | None = Field(description="With fees and rebuys. Null if it is not known")
    currency: str
    points: dict[int, Number] = Field(description="By season id")


class CampaignOut(BaseModel):
    """The player's standing in one season."""

    season_id: int
    league: str
    name: str
    rank: int
    players: int
    points: Number


class HistoryOut(BaseModel):
    id: int
    name: str
    wins: int
    cashes: int
    best_place: int | None
    knockouts: Number
    won_minor: dict[str, int] = Field(description="Prizes and bounties, by currency")
    profit_minor: dict[str, int] = Field(description="Over the results that have `paid_minor`")
    results: list[AppearanceOut]
    seasons: list[CampaignOut]


@router.get("/players/{int:player_id}/history", response=HistoryOut)
def get_history(request: HttpRequest, player_id: int) -> Any:
    """Read a player's results, seasons and totals.

    A link for one tournament gets public leagues' nights, with no money, and its own tournament.

    Who may: director, floor, cashier, dealer.
    """
    with reading():
        return history_out(History.of(player_id, viewer_of(request)))


def history_out(history: History) -> HistoryOut:
    seasons = [
        from_row(
            CampaignOut,
            line,
            season_id=season.pk,
            league=season.league.slug,
            name=season.name,
            players=players,
        )
        for season, line, players in history.seasons()
    ]
    return from_row(
        HistoryOut,
        history.totals,
        id=history.player.pk,
        **vars(history.totals.money),
        name=history.player.name,
        results=list(map(_appearance_out, reversed(history.latest()))),
        seasons=seasons,
    )


def _appearance_out(appearance: Appearance) -> AppearanceOut:
    result = appearance.result
    return from_row(
        AppearanceOut,
        appearance,
        entries=appearance.entries or None,
        place=result and result.place,
        knockouts=result.knockouts if result else 0,
        points={counted.season_id: counted.points for counted in appearance.counted},
    )
