"""Routes for a season's nights, and for the results of a night that was imported."""

import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from common.schemas import from_row
from leagues import bodies, changes
from leagues.api.shared import (
    SEASON,
    Removed,
    locked_season,
    reading_season,
    remove_once,
    router,
    save_once,
)
from leagues.changes import get_or_missing
from leagues.models import ImportedResult, Night
from leagues.rules.scoring import Number
from leagues.season import NightStatus

NIGHT = f"{SEASON}/nights/{{int:night_id}}"
RESULT = f"{NIGHT}/results/{{int:result_id}}"
LIKE_THE_LAST_NIGHT = bodies.NextNight()


class NightSaved(BaseModel):
    id: int
    weight: Number
    tournament: str | None = Field(description="The tournament's slug")


class NightOut(NightSaved):
    number: int
    status: NightStatus
    name: str
    date: datetime.date | None
    entries: int
    import_id: int | None
    cancelled: bool


class ResultOut(BaseModel):
    id: int
    player_id: int
    place: int | None
    points: Number | None
    knockouts: Number
    won_minor: int = Field(description="Always 0 if the caller's link is for one tournament")
    paid_minor: int | None = Field(description="Null for the night's buy-in, or for such a link")
    adjustment: Number


@router.get(f"{SEASON}/nights", response=Page[NightOut])
def list_nights(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    """List a season's nights, and whether each is `cancelled`.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    with reading_season(request, season_id) as table:
        nights = [
            from_row(
                NightOut,
                shown,
                id=shown.night.pk,
                weight=shown.night.weight,
                tournament=shown.tournament and shown.tournament.slug,
                entries=shown.outcome.entries,
                import_id=shown.night.source_id,
            )
            for shown in table.nights
        ]
    return paging.of(nights)


@router.post(f"{SEASON}/nights", response={201: NightSaved})
def add_night(request: HttpRequest, season_id: int, body: bodies.NewNight) -> Any:
    """Add a tournament to a season, as one of its nights.

    Who may: director, but not by a link for one tournament.
    """

    def add() -> NightSaved:
        return _night_saved(changes.add_night(locked_season(request, season_id), body))

    return Status(201, save_once(request, add))


@router.post(f"{SEASON}/nights/next", response={201: NightSaved})
def create_next_night(
    request: HttpRequest, season_id: int, body: bodies.NextNight = LIKE_THE_LAST_NIGHT
) -> Any:
    """Create a tournament in this season, as a copy of the last one.

    It is refused in a finished season.

    Who may: director, but not by a link for one tournament.
    """

    def create() -> NightSaved:
        season = locked_season(request, season_id)
        return _night_saved(changes.create_next_night(season, actor_of(request), body))

    return Status(201, save_once(request, create))


@router.post(NIGHT, response=NightSaved)
def change_night(
    request: HttpRequest, season_id: int, night_id: int, body: bodies.NightChange
) -> Any:
    """Change what is given of a night.

    Any night has a `weight`. Only an imported one takes `name`, `date`, `entries` and
    `buy_in_minor`.

    Who may: director, but not by a link for one tournament.
    """

    def change() -> NightSaved:
        return _night_saved(changes.change_night(_locked_night(request, season_id, night_id), body))

    return save_once(request, change)


@router.post(f"{NIGHT}/delete", response=Removed)
def delete_night(request: HttpRequest, season_id: int, night_id: int) -> Any:
    """Take a night out of the season. If it has a tournament, the tournament is kept.

    Who may: director, but not by a link for one tournament.
    """
    return remove_once(
        request, lambda: changes.remove_night(_locked_night(request, season_id, night_id))
    )


@router.get(f"{NIGHT}/results", response=Page[ResultOut])
def list_results(request: HttpRequest, season_id: int, night_id: int, paging: Query[Paging]) -> Any:
    """List an imported night's results. A tournament's results are in its entries instead.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    with reading_season(request, season_id) as table:
        night = get_or_missing(table.season.nights.all(), night_id)
        results = night.results.order_by("id").values(*ResultOut.model_fields)
        hidden = {} if table.viewer.is_staff else {"won_minor": 0, "paid_minor": None}
        return paging.page(results, lambda shown: [result | hidden for result in shown])


@router.post(f"{NIGHT}/results", response={201: ResultOut})
def add_result(request: HttpRequest, season_id: int, night_id: int, body: bodies.NewResult) -> Any:
    """Add a player's result to an imported night.

    Who may: director, but not by a link for one tournament.
    """

    def add() -> ResultOut:
        result = ImportedResult(night=_locked_night(request, season_id, night_id))
        return from_row(ResultOut, changes.save_result(result, body))

    return Status(201, save_once(request, add))


@router.post(RESULT, response=ResultOut)
def change_result(
    request: HttpRequest, season_id: int, night_id: int, result_id: int, body: bodies.ResultChange
) -> Any:
    """Change what is given of a result in an imported night.

    Who may: director, but not by a link for one tournament.
    """

    def change() -> ResultOut:
        result = get_or_missing(
            _locked_night(request, season_id, night_id).results.all(), result_id
        )
        return from_row(ResultOut, changes.save_result(result, body))

    return save_once(request, change)


@router.post(f"{RESULT}/delete", response=Removed)
def delete_result(request: HttpRequest, season_id: int, night_id: int, result_id: int) -> Any:
    """Delete a result from an imported night.

    Who may: director, but not by a link for one tournament.
    """

    def delete() -> None:
        get_or_missing(
            _locked_night(request, season_id, night_id).results.all(), result_id
        ).delete()

    return remove_once(request, delete)


def _locked_night(request: HttpRequest, season_id: int, night_id: int) -> Night:
    return get_or_missing(locked_season(request, season_id).nights.all(), night_id)


def _night_saved(night: Night) -> NightSaved:
    return from_row(NightSaved, night, tournament=night.tournament and night.tournament.slug)
