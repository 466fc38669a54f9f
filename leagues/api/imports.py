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
from leagues.matching import Person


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


class PlannedNightOut(BaseModel):
    name: str
    date: datetime.date | None
    entries: int
    results: int
    has_points: bool
    verdict: Literal["new", "same", "changed"]


class Candidate(BaseModel):
    id: int
    label: str


class PersonOut(BaseModel):
    key: str
    row: int
    name: str
    verdict: Literal["known", "new", "ambiguous"]
    player_id: int | None
    maybe: list[Candidate]


class PlanOut(BaseModel):
    nights: list[PlannedNightOut]
    people: list[PersonOut]
    warnings: list[str]


@router.get(f"{SEASON}/imports", response=Page[ImportOut])
def list_imports(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    actor_of(request).require(*STAFF)
    with reading_season(request, season_id) as table:
        batches = [
            from_row(ImportOut, batch, night_ids=sorted(night.pk for night in batch.nights.all()))
            for batch in table.season.imports.prefetch_related("nights").order_by("id")
        ]
    return paging.of(batches)


@router.post(f"{SEASON}/imports/preview", response=PlanOut, openapi_extra=FILE_BODY)
def preview_import(request: HttpRequest, season_id: int, options: Query[imports.Options]) -> Any:
    """Show what importing this file would do, and store nothing."""
    actor_of(request).require(Role.DIRECTOR)
    with reading_season(request, season_id) as table:
        spreadsheet = imports.read(table.season, file_in(request), options)
        plan = imports.Plan(table.season, spreadsheet, options.chosen)
        return {
            "nights": list(map(_planned_night_out, plan.nights)),
            "people": list(map(_person_out, plan.people)),
            "warnings": plan.warnings,
        }


@router.post(f"{SEASON}/imports", response={201: Imported}, openapi_extra=FILE_BODY)
def import_results(request: HttpRequest, season_id: int, options: Query[imports.Options]) -> Any:
    """Import every night in a CSV, XLSX or text file, or none of them if anything is refused.

    A night that was imported before is skipped, or replaced if the file has changed it.
    """
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    data, season = file_in(request), viewer_of(request).season(season_id)
    spreadsheet = imports.read(season, data, options)
    caller = Caller.of(request, actor, data + request.GET.urlencode().encode())
    return Status(201, imports.store(caller, season, spreadsheet, options))


@router.post(f"{SEASON}/imports/{{int:import_id}}/delete", response=Removed)
def delete_import(request: HttpRequest, season_id: int, import_id: int) -> Any:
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


def _person_out(person: Person) -> PersonOut:
    return PersonOut(
        key=person.key,
        verdict=person.verdict,
        row=person.line.row,
        name=person.line.name,
        player_id=person.player.pk if person.player else None,
        maybe=[from_row(Candidate, player) for player in person.maybe],
    )
