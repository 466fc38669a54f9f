"""Routes for a season's standings, as JSON or as a file."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging
from common.schemas import from_row
from common.transactions import reading
from leagues.all_time import careers, ranked
from leagues.api.shared import SEASON, reading_season, router, viewer_of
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
    """List a season's players, starting with the leader.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    with reading_season(request, season_id) as table:
        page = paging.of(table.rows)
        items = [_standing_out(table, row) for row in page["items"]]
        return page | {"items": items, "fund_minor": table.fund_minor, "faults": table.faults}


@router.get(f"{SEASON}/standings.{{kind}}")
def download_standings(request: HttpRequest, season_id: int, kind: downloads.Kind) -> HttpResponse:
    """Download a season's standings.

    `kind` is `png`, `html` or `csv`.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    with reading_season(request, season_id) as table:
        return downloads.standings(table.season, kind)


class CareerOut(BaseModel):
    rank: int
    player_id: int
    name: str
    points: Number
    seasons: int
    nights: int
    wins: int
    knockouts: Number
    won_minor: dict[str, int] = Field(description="By currency")
    profit_minor: dict[str, int] = Field(description="Over the nights whose cost is known")


@router.get("/leagues/{slug}/all-time", response=Page[CareerOut])
def get_all_time(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List a league's players by the sum of their seasons' points.

    A link for one tournament or table sees only what the public does, which has no money.

    Who may: director, floor, cashier, dealer.
    """
    viewer = viewer_of(request)
    with reading():
        league = viewer.league(slug)
        page = paging.of(ranked(league))
        shown = careers(league, viewer, page["items"])
    items = [
        from_row(
            CareerOut,
            row.totals,
            rank=row.rank,
            player_id=row.player.pk,
            name=row.player.name,
            points=row.points,
            seasons=row.seasons,
            **vars(row.totals.money),
        )
        for row in shown
    ]
    return page | {"items": items}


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
