"""What the house keeps from one event to the next: players and saved structures."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel

from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from tournaments import bodies, directory
from tournaments.api.reads import Search
from tournaments.commands.structure import save_for_reuse
from tournaments.models import Player, SavedStructure
from tournaments.rules import structure
from tournaments.rules.fields import Name

router = Router(tags=["house"])


class PlayerOut(bodies.PlayerDetails):
    id: int


class NewSavedStructure(BaseModel):
    name: Name
    levels: bodies.Rows


class SavedStructureOut(BaseModel):
    id: int
    name: str
    levels: list[dict[str, Any]]
    warnings: list[str]


def _player(player: Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in PlayerOut.model_fields}


def _saved(saved: SavedStructure) -> dict[str, Any]:
    warnings = structure.warnings(structure.from_json(saved.structure))
    return {"id": saved.pk, "name": saved.name, "levels": saved.structure, "warnings": warnings}


@router.get("/players", response=Page[PlayerOut])
def list_players(request: HttpRequest, paging: Query[Search]) -> Any:
    actor_of(request).require(Role.CASHIER)
    players = directory.search(paging.q).order_by("id")
    return paging.page(players, lambda shown: list(map(_player, shown)))


@router.post("/players", response={201: PlayerOut})
def add_player(request: HttpRequest, body: bodies.PlayerDetails) -> Any:
    actor_of(request).require(Role.CASHIER)
    return Status(
        201, caller_of(request).once(lambda: _player(directory.save(Player(), **dict(body))))
    )


@router.post("/players/{int:player_id}", response=PlayerOut)
def change_player(request: HttpRequest, player_id: int, body: bodies.PlayerDetails) -> Any:
    """Change the details that are given."""
    actor_of(request).require(Role.CASHIER)
    player, changes = get_object_or_404(Player, pk=player_id), body.model_dump(exclude_unset=True)
    return caller_of(request).once(lambda: _player(directory.save(player, **changes)))


@router.get("/structures", response=Page[SavedStructureOut])
def list_structures(request: HttpRequest, paging: Query[Paging]) -> Any:
    actor_of(request).require(Role.DIRECTOR)
    return paging.page(
        SavedStructure.objects.order_by("id"), lambda shown: list(map(_saved, shown))
    )


@router.post("/structures", response={201: SavedStructureOut})
def save_structure(request: HttpRequest, body: NewSavedStructure) -> Any:
    actor, levels = actor_of(request), [row.level for row in body.levels]
    return Status(
        201, caller_of(request).once(lambda: _saved(save_for_reuse(actor, body.name, levels)))
    )


@router.post("/structures/{int:structure_id}/delete", response=SavedStructureOut)
def delete_structure(request: HttpRequest, structure_id: int) -> Any:
    actor_of(request).require(Role.DIRECTOR)

    def delete() -> dict[str, Any]:
        saved = get_object_or_404(SavedStructure, pk=structure_id)
        answer = _saved(saved)
        saved.delete()
        return answer

    return caller_of(request).once(delete)
