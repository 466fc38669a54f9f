"""Routes for The Tournament Director's files."""

import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.callers import Caller
from accounts.http import actor_of
from accounts.models import Role
from common import money
from common.transactions import reading
from common.uploads import FILE_BODY, file_in
from engine.translation import gettext as _
from engine.translation import sentences
from leagues.rules.scoring import Number
from players.matching import MatchChoices
from players.schemas import PersonOut
from spreadsheets.errors import Unreadable
from tdt import contents, setups, uploads
from tdt.importing import Plan, Verdict
from tdt.nights import night_of
from tournaments.branding.uploads import file_content
from tournaments.rules import structure
from tournaments.rules.terms import Terms
from tournaments.state import defaults

router = Router(tags=["The Tournament Director"])


class Region(BaseModel):
    """The files name no currency and no time zone."""

    currency: str = Field(default="", description="By default the newest tournament's")
    time_zone: str = Field(default="", description="By default the newest tournament's")

    @property
    def terms(self) -> Terms:
        given = self.model_dump(include={"currency", "time_zone"}, exclude_defaults=True)
        return Terms.model_validate(
            defaults.regional_terms().model_dump(exclude_unset=True) | given
        )


class Options(Region, MatchChoices):
    public: bool = Field(default=False, description="Whether anybody may see a new league")


class ResultRead(BaseModel):
    source_id: str = Field(description="The file's own id for the player")
    name: str
    place: int | None = Field(description="Null for those still in, if there are several")
    won_minor: int
    paid_minor: int
    knockouts: Number = Field(description="In parts if shared, and not if a rebuy followed")
    hits: Number = Field(description="As the file's formula counts them")
    rebuys: int
    add_ons: int
    points_adjustment: Number


class FileRead(BaseModel):
    name: str
    league: str
    season: str
    starts_at: datetime.datetime | None
    finished: bool
    levels: list[dict[str, Any]]
    formula: str = Field(description="Translated. Empty if the file has none")
    results: list[ResultRead]
    warnings: list[str]


class FileOut(BaseModel):
    file: str
    name: str
    date: datetime.date | None
    verdict: Verdict
    fault: str = Field(description="Why it is `unreadable`")


class SeasonOut(BaseModel):
    id: int | None = Field(description="Null if it would be new")
    league: str
    name: str
    formula: str
    nights: int


class PlanOut(BaseModel):
    files: list[FileOut]
    seasons: list[SeasonOut]
    people: list[PersonOut]
    warnings: list[str]


class Imported(BaseModel):
    season_ids: list[int]
    nights_added: int
    nights_replaced: int
    nights_skipped: int
    players_added: int
    files: list[FileOut]
    warnings: list[str]


class Started(BaseModel):
    slug: str
    warnings: list[str]


@router.post("/calc/read-tdt", response=FileRead, openapi_extra=FILE_BODY)
def read_tdt(request: HttpRequest, currency: str = "USD") -> Any:
    """Read the levels and results in a .tdt file, and store nothing.

    The file names no currency, so `currency` says how many minor units make a major one.

    Who may: director, floor, cashier, dealer.
    """
    unit = money.minor_per_major(Terms(currency=currency).currency)
    file = contents.read(file_in(request))
    night, setup = night_of(file), setups.Setup(file)
    results = [
        dict(finish)
        | {"source_id": finish.person.source_id, "name": finish.person.name}
        | {"won_minor": round(finish.won * unit), "paid_minor": round(finish.paid * unit)}
        | {"points_adjustment": finish.adjustment}
        for finish in night.finishes
    ]
    levels = structure.as_json(setup.levels())
    warnings = night.warnings + setup.warnings
    if night.formula_fault:
        message = _("Its points formula cannot be translated.")
        warnings.append(sentences(message, night.formula_fault))
    return dict(night) | {"levels": levels, "results": results, "warnings": warnings}


@router.post("/tdt/imports/preview", response=PlanOut, openapi_extra=FILE_BODY)
def preview_tdt_import(request: HttpRequest, options: Query[Options]) -> Any:
    """Show what importing a .tdt file, or a zip of them, would do.

    Who may: director, but not by a link for one tournament.
    """
    plan = _plan(request, options)[0]
    with reading():
        seasons = [
            SeasonOut(
                id=planned.season.pk,
                league=planned.season.league.name,
                name=planned.season.name,
                formula=planned.season.scoring.formula,
                nights=len(planned.nights),
            )
            for planned in plan.seasons
        ]
        return _files_out(plan) | {
            "seasons": seasons,
            "people": list(map(PersonOut.of, plan.people)),
        }


@router.post("/tdt/imports", response={201: Imported}, openapi_extra=FILE_BODY)
def import_tdt(request: HttpRequest, options: Query[Options]) -> Any:
    """Import the players, leagues, seasons and nights in a .tdt file, or in a zip of them.

    Files that are `unfinished`, `unreadable` or a `repeat` are left out. A night that was imported
    before is skipped, or replaced if its file has changed. Settle each doubtful person with
    `match=KEY:PLAYER_ID`, or 0 for a new player. The preview gives the keys.

    Who may: director, but not by a link for one tournament.
    """
    plan, caller = _plan(request, options)
    with reading():
        files = _files_out(plan)
    return Status(201, plan.store(caller) | files)


@router.post("/tdt/tournaments", response={201: Started}, openapi_extra=FILE_BODY)
def start_from_tdt(request: HttpRequest, region: Query[Region]) -> Any:
    """Create a tournament with a .tdt file's levels, prices and prizes, and none of its players.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    data = file_in(request)
    caller = Caller.of(request, actor_of(request), data + request.GET.urlencode().encode())
    return Status(201, setups.start_tournament(caller, contents.read(data), region.terms))


def _plan(request: HttpRequest, options: Options) -> tuple[Plan, Caller]:
    actor_of(request).require(Role.DIRECTOR)
    nights = uploads.nights_in(data := file_content(request))
    if len(nights) == 1 and nights[0].unreadable:
        raise Unreadable(nights[0].unreadable)
    caller = Caller.of(request, actor_of(request), data + request.GET.urlencode().encode())
    return Plan(nights, options.terms, options.public, options.chosen), caller


def _files_out(plan: Plan) -> dict[str, Any]:
    files = [
        FileOut(
            file=planned.night.file,
            name=planned.night.name,
            date=planned.date,
            verdict=planned.verdict,
            fault=planned.night.unreadable,
        )
        for planned in plan.nights
    ]
    return {"files": files, "warnings": plan.warnings}
