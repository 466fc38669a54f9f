"""Routes for importing past results from a spreadsheet, and for removing an import."""

import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import BaseModel, Field

from accounts.callers import Caller
from accounts.http import Page, Paging, actor_of
from accounts.models import STAFF, Role
from common.schemas import from_row
from common.transactions import reading
from common.uploads import FILE_BODY, file_in
from leagues import changes, imports
from leagues.api.shared import (
    SEASON,
    Removed,
    locked_season,
    reading_season,
    remove_once,
    router,
    viewer_of,
)
from leagues.changes import get_or_missing
from leagues.files.results import LEAGUE_RESULTS
from players.schemas import ImportOptions, PersonOut
from spreadsheets.grid import GridRead


class ImportOut(BaseModel):
    id: int
    created_at: datetime.datetime
    night_ids: list[int]


class Imported(BaseModel):
    id: int | None = Field(description="Null if the import added no night")
    nights_added: int
    nights_replaced: int
    nights_skipped: int
    players_added: int
    warnings: list[str]


class PlannedNightOut(BaseModel):
    name: str
    date: datetime.date | None
    entries: int
    results: int
    has_points: bool
    verdict: Literal["new", "same", "changed"]


class PlanOut(GridRead):
    nights: list[PlannedNightOut]
    people: list[PersonOut]


class Options(imports.Options, ImportOptions):
    pass


@router.get(f"{SEASON}/imports", response=Page[ImportOut])
def list_imports(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    """List the files that have been imported into a season.

    Who may: director, floor, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(*STAFF)
    with reading_season(request, season_id) as table:
        batches = [
            from_row(ImportOut, batch, night_ids=sorted(night.pk for night in batch.nights.all()))
            for batch in table.season.imports.prefetch_related("nights").order_by("id")
        ]
    return paging.of(batches)


@router.post(f"{SEASON}/imports/preview", response=PlanOut, openapi_extra=FILE_BODY)
def preview_import(request: HttpRequest, season_id: int, options: Query[Options]) -> Any:
    """Show what importing this file would do, and store nothing.

    Settle each doubtful person with `match=KEY:PLAYER_ID`, or 0 for a new player. The import itself
    takes the same query.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    with reading_season(request, season_id) as table:
        grid = LEAGUE_RESULTS.open(file_in(request), options)
        plan = imports.Plan(table.season, imports.read(table.season, grid, options), options.chosen)
        plan.warn(grid.warnings)
        return grid.summary() | {
            "nights": list(map(_planned_night_out, plan.nights)),
            "people": sorted(map(PersonOut.of, plan.people), key=lambda person: not person.maybe),
        }


@router.post(f"{SEASON}/imports", response={201: Imported}, openapi_extra=FILE_BODY)
def import_results(request: HttpRequest, season_id: int, options: Query[Options]) -> Any:
    """Import every night in a CSV, XLSX or text file, or none of them if anything is refused.

    A night that was imported before is skipped, or replaced if the file has changed it.

    Settle each doubtful person with `match=KEY:PLAYER_ID`, or 0 for a new player. The preview gives
    the keys.

    Who may: director, but not by a link for one tournament.
    """
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    data, season = file_in(request), viewer_of(request).season(season_id)
    nights = imports.read(season, grid := LEAGUE_RESULTS.open(data, options), options)
    with reading():
        imports.Plan(season, nights, options.chosen).warn(grid.warnings)
    caller = Caller.of(request, actor, data + request.GET.urlencode().encode())
    counts = imports.store(caller, season, nights, options.chosen)
    return Status(201, counts | {"warnings": grid.warnings.as_list()})


@router.post(f"{SEASON}/imports/{{int:import_id}}/delete", response=Removed)
def delete_import(request: HttpRequest, season_id: int, import_id: int) -> Any:
    """Delete an import, with its nights.

    Who may: director, but not by a link for one tournament.
    """

    def delete() -> None:
        changes.remove_import(
            get_or_missing(locked_season(request, season_id).imports.all(), import_id)
        )

    return remove_once(request, delete)


def _planned_night_out(planned: imports.PlannedNight) -> PlannedNightOut:
    night = planned.from_spreadsheet
    return from_row(
        PlannedNightOut, planned, name=night.name, date=night.date, results=len(night.results)
    )
