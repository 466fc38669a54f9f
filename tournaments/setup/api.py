"""When a tournament should end."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Status
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.field_types import Name
from common.schemas import from_row
from tournaments.models import SavedStructure
from tournaments.rules import structure
from tournaments.rules.forecast import Outlook
from tournaments.rules.presets import DEFAULT_LEVELS, PAYOUT_UNIT_MINOR, PRESETS
from tournaments.rules.terms import Terms
from tournaments.setup import forecasts
from tournaments.setup.commands import settings
from tournaments.setup.commands.settings import create_tournament
from tournaments.setup.commands.structure import Rows, save_for_reuse
from tournaments.state import defaults
from tournaments.state.lookups import find
from tournaments.web.routers import CommandAnswer, house_router, router, standings_for


class FinishOut(BaseModel):
    at: datetime | None = Field(description="Null if it is not known when play starts or resumes")
    seconds: int = Field(description="On the clock until then, breaks included")
    level: int
    big_blind: int
    big_blinds: int = Field(description="In play at that level")
    runs_out: bool = Field(description="The structure's last level ends first")
    another_day: bool = Field(description="An end of day comes first")

    @classmethod
    def of(cls, outlook: Outlook, at: datetime | None) -> "FinishOut":
        return from_row(cls, outlook, at=at)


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


class NewTournament(settings.GivenTerms):
    """Fields left out come from the preset or the copied tournament, if one is named."""

    name: Name
    levels: Rows | None = None
    preset: Literal["home", "pub", "casino", "practice"] | None = None
    copy_from: Name | None = Field(default=None, description="Another tournament's slug")


@router.post("", response={201: CommandAnswer})
def create(request: HttpRequest, body: NewTournament) -> Any:
    actor_of(request).require(Role.DIRECTOR)
    original = find(body.copy_from) if body.copy_from else None
    terms, levels = Terms(), DEFAULT_LEVELS
    if original:
        terms = original.terms_for_a_copy
        levels = original.shared_levels
    elif body.preset:
        terms, levels = defaults.preset_terms(body.preset), PRESETS[body.preset].levels
    terms = terms.model_copy(update=body.given())
    if body.levels:
        levels = tuple(row.level for row in body.levels)
    unit = PAYOUT_UNIT_MINOR if body.preset else None
    return Status(201, create_tournament(caller_of(request), terms, levels, original, unit))


class NewSavedStructure(BaseModel):
    name: Name
    levels: Rows


class SavedStructureOut(BaseModel):
    id: int
    name: str
    levels: list[dict[str, Any]]
    warnings: list[str]


def _saved_json(saved: SavedStructure) -> dict[str, Any]:
    warnings = structure.warnings(structure.from_json(saved.structure))
    return {"id": saved.pk, "name": saved.name, "levels": saved.structure, "warnings": warnings}


@house_router.get("/structures", response=Page[SavedStructureOut])
def list_structures(request: HttpRequest, paging: Query[Paging]) -> Any:
    actor_of(request).require(Role.DIRECTOR)
    return paging.page(
        SavedStructure.objects.order_by("id"), lambda shown: list(map(_saved_json, shown))
    )


@house_router.post("/structures", response={201: SavedStructureOut})
def save_structure(request: HttpRequest, body: NewSavedStructure) -> Any:
    actor, levels = actor_of(request), [row.level for row in body.levels]
    return Status(
        201, caller_of(request).once(lambda: _saved_json(save_for_reuse(actor, body.name, levels)))
    )


@house_router.post("/structures/{int:structure_id}/delete", response=SavedStructureOut)
def delete_structure(request: HttpRequest, structure_id: int) -> Any:
    actor_of(request).require(Role.DIRECTOR)

    def delete() -> dict[str, Any]:
        saved = get_object_or_404(SavedStructure, pk=structure_id)
        answer = _saved_json(saved)
        saved.delete()
        return answer

    return caller_of(request).once(delete)


class StructureOut(BaseModel):
    levels: list[dict[str, Any]]
    revision: int
    warnings: list[str]


@router.get("/{slug}/settings", response=Terms)
def get_settings(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        return standings.tournament.terms


@router.get("/{slug}/structure", response=StructureOut)
def get_structure(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        tournament = standings.tournament
        return StructureOut(
            levels=tournament.structure,
            revision=tournament.structure_revision,
            warnings=structure.warnings(tournament.levels, tournament.chip_values),
        )
