"""Routes for leagues and their seasons."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import BaseModel

from accounts.http import Page, Paging
from common.schemas import from_row
from leagues import bodies, changes
from leagues.api.shared import (
    SEASON,
    Removed,
    locked_season,
    remove_once,
    router,
    save_once,
    viewer_of,
)
from leagues.models import League, Season
from leagues.rules.scoring import Scoring

LIKE_THE_LAST_SEASON = bodies.NextSeason()


class SeasonOut(Scoring):
    id: int
    league: str
    name: str
    finished: bool


class LeagueOut(BaseModel):
    slug: str
    name: str
    public: bool
    indexable: bool
    currency: str
    locale: str
    seasons: list[SeasonOut]


@router.get("/leagues", response=Page[LeagueOut])
def list_leagues(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the leagues.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    leagues = viewer_of(request).leagues().prefetch_related("seasons").order_by("id")
    return paging.page(leagues, lambda shown: list(map(_league_out, shown)))


@router.post("/leagues", response={201: LeagueOut})
def create_league(request: HttpRequest, body: bodies.NewLeague) -> Any:
    """Create a league, with its first season.

    `season` has that season's settings. The answer has the league's `slug` and its `seasons`.

    Who may: director, but not by a link for one tournament.
    """
    return Status(201, save_once(request, lambda: _league_out(changes.create_league(body))))


@router.get("/leagues/{slug}", response=LeagueOut)
def get_league(request: HttpRequest, slug: str) -> Any:
    """Read a league, with its seasons.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    return _league_out(viewer_of(request).league(slug))


@router.post("/leagues/{slug}", response=LeagueOut)
def change_league(request: HttpRequest, slug: str, body: bodies.LeagueChange) -> Any:
    """Change what is given of a league.

    Who may: director, but not by a link for one tournament.
    """

    def change() -> LeagueOut:
        return _league_out(changes.change_league(viewer_of(request).league(slug), body))

    return save_once(request, change)


@router.post("/leagues/{slug}/delete", response=Removed)
def delete_league(request: HttpRequest, slug: str) -> Any:
    """Delete a league with its seasons, imports and bonus points. Its tournaments are kept.

    Who may: director, but not by a link for one tournament.
    """
    return remove_once(request, lambda: changes.remove_league(viewer_of(request).league(slug)))


@router.post("/leagues/{slug}/seasons", response={201: SeasonOut})
def start_season(
    request: HttpRequest, slug: str, body: bodies.NextSeason = LIKE_THE_LAST_SEASON
) -> Any:
    """Start a league's next season.

    Settings that are left out come from the last season. `finish_last` finishes that one.

    Who may: director, but not by a link for one tournament.
    """

    def start() -> SeasonOut:
        return _season_out(changes.start_season(viewer_of(request).league(slug), body))

    return Status(201, save_once(request, start))


@router.get(SEASON, response=SeasonOut)
def get_season(request: HttpRequest, season_id: int) -> Any:
    """Read a season's settings.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    return _season_out(viewer_of(request).season(season_id))


@router.post(SEASON, response=SeasonOut)
def change_season(request: HttpRequest, season_id: int, body: bodies.SeasonChange) -> Any:
    """Change the settings that are given of a season.

    Who may: director, but not by a link for one tournament.
    """

    def change() -> SeasonOut:
        return _season_out(changes.change_season(locked_season(request, season_id), body))

    return save_once(request, change)


@router.post(f"{SEASON}/delete", response=Removed)
def delete_season(request: HttpRequest, season_id: int) -> Any:
    """Delete a season. Its tournaments are kept.

    Who may: director, but not by a link for one tournament.
    """
    return remove_once(request, lambda: changes.remove_season(locked_season(request, season_id)))


def _league_out(league: League) -> LeagueOut:
    return from_row(LeagueOut, league, seasons=list(map(_season_out, league.seasons.all())))


def _season_out(season: Season) -> SeasonOut:
    return from_row(SeasonOut, season, league=season.league.slug, **dict(season.scoring))
