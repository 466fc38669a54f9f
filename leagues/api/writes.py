"""The routes that change a league. All are a director's. A change sets the fields that it gives."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import BaseModel

from accounts.callers import Caller
from accounts.http import actor_of, caller_of
from accounts.models import Role
from common.schemas import from_row
from common.uploads import FILE_BODY, file_in
from leagues import bodies, changes, imports
from leagues.api import schemas
from leagues.api.schemas import Removed, router
from leagues.changes import one_of
from leagues.models import Bonus, ImportedResult, League, Night, Season
from leagues.permissions import Sight

SEASON = "/seasons/{int:season_id}"
NIGHT = f"{SEASON}/nights/{{int:night_id}}"
AS_THE_LAST_SEASON, AS_THE_LAST_NIGHT = bodies.NextSeason(), bodies.NextNight()


def _once(request: HttpRequest, work: Callable[[], object]) -> dict[str, Any]:
    """Work that gives no shape has removed something."""

    def answer() -> dict[str, Any]:
        done = work()
        return (done if isinstance(done, BaseModel) else Removed()).model_dump(mode="json")

    return changes.once(caller_of(request), answer)


def _league(request: HttpRequest, slug: str) -> League:
    return Sight(actor_of(request)).league(slug)


def _season(request: HttpRequest, season_id: int) -> Season:
    return changes.hold(Sight(actor_of(request)).season(season_id))


def _night(request: HttpRequest, season_id: int, night_id: int) -> Night:
    return one_of(_season(request, season_id).nights.all(), night_id)


@router.post("/leagues", response={201: schemas.LeagueOut})
def create_league(request: HttpRequest, body: bodies.NewLeague) -> Any:
    return Status(201, _once(request, lambda: schemas.league_out(changes.create_league(body))))


@router.post("/leagues/{slug}", response=schemas.LeagueOut)
def change_league(request: HttpRequest, slug: str, body: bodies.LeagueChange) -> Any:
    return _once(
        request, lambda: schemas.league_out(changes.change_league(_league(request, slug), body))
    )


@router.post("/leagues/{slug}/delete", response=Removed)
def delete_league(request: HttpRequest, slug: str) -> Any:
    """With its seasons, imports and bonus points. Its tournaments stay."""
    return _once(request, lambda: changes.remove_league(_league(request, slug)))


@router.post("/leagues/{slug}/seasons", response={201: schemas.SeasonOut})
def start_season(
    request: HttpRequest, slug: str, body: bodies.NextSeason = AS_THE_LAST_SEASON
) -> Any:
    def start() -> BaseModel:
        return schemas.season_out(changes.start_season(_league(request, slug), body))

    return Status(201, _once(request, start))


@router.post(SEASON, response=schemas.SeasonOut)
def change_season(request: HttpRequest, season_id: int, body: bodies.SeasonChange) -> Any:
    return _once(
        request,
        lambda: schemas.season_out(changes.change_season(_season(request, season_id), body)),
    )


@router.post(f"{SEASON}/delete", response=Removed)
def delete_season(request: HttpRequest, season_id: int) -> Any:
    return _once(request, lambda: changes.remove_season(_season(request, season_id)))


@router.post(f"{SEASON}/nights", response={201: schemas.NightSaved})
def add_night(request: HttpRequest, season_id: int, body: bodies.NewNight) -> Any:
    def add() -> BaseModel:
        return schemas.night_saved(changes.add_night(_season(request, season_id), body))

    return Status(201, _once(request, add))


@router.post(f"{SEASON}/nights/next", response={201: schemas.NightSaved})
def create_next_night(
    request: HttpRequest, season_id: int, body: bodies.NextNight = AS_THE_LAST_NIGHT
) -> Any:
    """A new tournament in this season, as a copy of the last."""

    def create() -> BaseModel:
        season = _season(request, season_id)
        return schemas.night_saved(changes.create_next_night(season, actor_of(request), body))

    return Status(201, _once(request, create))


@router.post(NIGHT, response=schemas.NightSaved)
def change_night(
    request: HttpRequest, season_id: int, night_id: int, body: bodies.NightChange
) -> Any:
    def change() -> BaseModel:
        return schemas.night_saved(changes.change_night(_night(request, season_id, night_id), body))

    return _once(request, change)


@router.post(f"{NIGHT}/delete", response=Removed)
def delete_night(request: HttpRequest, season_id: int, night_id: int) -> Any:
    """A tournament only leaves the season."""
    return _once(request, lambda: changes.remove_night(_night(request, season_id, night_id)))


@router.post(f"{NIGHT}/results", response={201: schemas.ResultOut})
def add_result(request: HttpRequest, season_id: int, night_id: int, body: bodies.NewResult) -> Any:
    def add() -> BaseModel:
        result = ImportedResult(night=_night(request, season_id, night_id))
        return from_row(schemas.ResultOut, changes.save_result(result, body))

    return Status(201, _once(request, add))


@router.post(f"{NIGHT}/results/{{int:result_id}}", response=schemas.ResultOut)
def change_result(
    request: HttpRequest, season_id: int, night_id: int, result_id: int, body: bodies.ResultChange
) -> Any:
    def change() -> BaseModel:
        result = one_of(_night(request, season_id, night_id).results.all(), result_id)
        return from_row(schemas.ResultOut, changes.save_result(result, body))

    return _once(request, change)


@router.post(f"{NIGHT}/results/{{int:result_id}}/delete", response=Removed)
def delete_result(request: HttpRequest, season_id: int, night_id: int, result_id: int) -> Any:
    return _once(
        request,
        lambda: one_of(_night(request, season_id, night_id).results.all(), result_id).delete(),
    )


@router.post(f"{SEASON}/bonuses", response={201: schemas.BonusOut})
def give_bonus(request: HttpRequest, season_id: int, body: bodies.NewBonus) -> Any:
    def give() -> BaseModel:
        return schemas.bonus_out(
            changes.save_bonus(Bonus(season=_season(request, season_id)), body)
        )

    return Status(201, _once(request, give))


@router.post(f"{SEASON}/bonuses/{{int:bonus_id}}", response=schemas.BonusOut)
def change_bonus(
    request: HttpRequest, season_id: int, bonus_id: int, body: bodies.BonusChange
) -> Any:
    def change() -> BaseModel:
        bonus = one_of(_season(request, season_id).bonuses.all(), bonus_id)
        return schemas.bonus_out(changes.save_bonus(bonus, body))

    return _once(request, change)


@router.post(f"{SEASON}/bonuses/{{int:bonus_id}}/delete", response=Removed)
def delete_bonus(request: HttpRequest, season_id: int, bonus_id: int) -> Any:
    return _once(
        request, lambda: one_of(_season(request, season_id).bonuses.all(), bonus_id).delete()
    )


@router.post(f"{SEASON}/imports", response={201: schemas.Imported}, openapi_extra=FILE_BODY)
def import_results(request: HttpRequest, season_id: int, options: Query[imports.Options]) -> Any:
    """Every night in a CSV, XLSX or text file, or none. One that is here already is not doubled."""
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    data, season = file_in(request), Sight(actor).season(season_id)
    sheet = imports.read(season, data, options)
    caller = Caller.of(request, actor, data + request.GET.urlencode().encode())
    return Status(201, imports.store(caller, season, sheet, options))


@router.post(f"{SEASON}/imports/{{int:import_id}}/delete", response=Removed)
def delete_import(request: HttpRequest, season_id: int, import_id: int) -> Any:
    def delete() -> None:
        changes.remove_import(one_of(_season(request, season_id).imports.all(), import_id))

    return _once(request, delete)
