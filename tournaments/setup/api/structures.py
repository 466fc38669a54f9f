"""Reading a tournament's structure, and the house's library of saved structures."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Status
from pydantic import BaseModel

from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.field_types import Name
from tournaments.models import SavedStructure
from tournaments.rules import structure
from tournaments.setup.commands.structure import Rows, save_for_reuse
from tournaments.web.routers import house_router, standings_for, tournament_router


class StructureOut(BaseModel):
    levels: list[dict[str, Any]]
    revision: int
    warnings: list[str]


@tournament_router.get("/{slug}/structure", response=StructureOut)
def get_structure(request: HttpRequest, slug: str) -> Any:
    """Read the levels and breaks, with their `revision` and any `warnings` about them.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        tournament = standings.tournament
        return StructureOut(
            levels=tournament.structure,
            revision=tournament.structure_revision,
            warnings=tournament.structure_warnings,
        )


class NewSavedStructure(BaseModel):
    name: Name
    levels: Rows


class SavedStructureOut(BaseModel):
    id: int
    name: str
    levels: list[dict[str, Any]]
    warnings: list[str]


@house_router.get("/structures", response=Page[SavedStructureOut])
def list_structures(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the saved structures.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return paging.page(
        SavedStructure.objects.order_by("id"), lambda shown: list(map(_saved_json, shown))
    )


@house_router.post("/structures", response={201: SavedStructureOut})
def save_structure(request: HttpRequest, body: NewSavedStructure) -> Any:
    """Save a structure under a name.

    The answer has `warnings` about it.

    Who may: director, but not by a link for one tournament.
    """
    actor, levels = actor_of(request), [row.level for row in body.levels]
    return Status(
        201, caller_of(request).once(lambda: _saved_json(save_for_reuse(actor, body.name, levels)))
    )


@house_router.post("/structures/{int:structure_id}/delete", response=SavedStructureOut)
def delete_structure(request: HttpRequest, structure_id: int) -> Any:
    """Delete a saved structure.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)

    def delete() -> dict[str, Any]:
        saved = get_object_or_404(SavedStructure, pk=structure_id)
        answer = _saved_json(saved)
        saved.delete()
        return answer

    return caller_of(request).once(delete)


def _saved_json(saved: SavedStructure) -> dict[str, Any]:
    warnings = structure.warnings(structure.from_json(saved.structure))
    return {"id": saved.pk, "name": saved.name, "levels": saved.structure, "warnings": warnings}
