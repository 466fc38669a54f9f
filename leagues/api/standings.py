"""Routes for a season's standings, as JSON or as a file."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging
from common.schemas import from_row
from leagues.api.shared import SEASON, reading_season, router
from leagues.files import downloads
from leagues.rules.scoring import Number, TieBreak
from leagues.season import Row, SeasonTable


class ScoreOut(BaseModel):
    night_id: int
    place: int | None
    tied: bool
    knockouts: Number
    points: Number
    dropped: bool


class StandingOut(BaseModel):
    rank: int
    shared: bool
    tie_break: TieBreak | None = Field(
        description="What put this player ahead of the next, if their points are equal"
    )
    climbed: int
    player_id: int
    name: str
    points: Number
    bonus: Number
    nights: int
    wins: int
    knockouts: Number
    results: list[ScoreOut]


class Standings(Page[StandingOut]):
    fund_minor: dict[str, int] = Field(description="By currency")
    faults: list[str] = Field(description="Where the formula had no answer")


@router.get(f"{SEASON}/standings", response=Standings)
def get_standings(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    """List a season's players, starting with the leader."""
    with reading_season(request, season_id) as table:
        page = paging.of(table.rows)
        items = [_standing_out(table, row) for row in page["items"]]
        return page | {"items": items, "fund_minor": table.fund_minor, "faults": table.faults}


@router.get(f"{SEASON}/standings.{{kind}}")
def download_standings(request: HttpRequest, season_id: int, kind: downloads.Kind) -> HttpResponse:
    with reading_season(request, season_id) as table:
        return downloads.standings(table.season, kind)


def _standing_out(table: SeasonTable, row: Row) -> StandingOut:
    results = [
        from_row(
            ScoreOut,
            score.result,
            night_id=table.counted[score.night].night.pk,
            tied=score.result.sharing > 1,
            points=score.points,
            dropped=score.night in row.line.dropped,
        )
        for score in row.line.scores
    ]
    return from_row(
        StandingOut,
        row.line,
        player_id=row.player.pk,
        name=row.player.name,
        climbed=row.climbed,
        results=results,
    )
