"""API routes for the player directory: details, bars, duplicates, merging and erasing."""

from datetime import date, datetime
from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Status
from pydantic import BaseModel, Field

from accounts.actors import names_of
from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, Id, Name
from common.schemas import from_row
from common.transactions import reading
from players import bars, directory
from tournaments.identity import barring, duplicates, erasing, merging
from tournaments.models import Bar, Player
from tournaments.web.routers import Search, house_router


class PlayerOut(directory.PlayerDetails):
    id: int


class PlayerSearch(Search):
    card: Name = Field(default="", description="A member's card as scanned, in place of `q`")


class BarOut(BaseModel):
    player_id: int
    name: str
    reason: str
    until: date | None
    made_at: datetime
    made_by: str


class DuplicatesOut(BaseModel):
    players: list[PlayerOut] = Field(description="The older first")
    signs: list[duplicates.Sign]


class MergeRequest(BaseModel):
    model_config = NO_EXTRA_FIELDS

    duplicate_id: Id = Field(description="The player who is deleted")
    take: list[Literal["name", "nickname", "member_number", "email", "phone"]] = Field(
        default=[], max_length=5, description="Details on which the duplicate is right"
    )


class Preview(BaseModel):
    obstacles: list[str] = Field(description="Why it would be refused")
    warnings: list[str]


class MergePreview(Preview):
    details: dict[str, str] = Field(description="The player's, afterwards")
    moves: dict[str, int] = Field(description="How many records of each kind")


class KeptWords(BaseModel):
    keep: list[str] = Field(
        default=[], max_length=20, description="Words of their name that stay in events' names"
    )


@house_router.get("/players", response=Page[PlayerOut])
def list_players(request: HttpRequest, paging: Query[PlayerSearch]) -> Any:
    actor_of(request).require(Role.CASHIER)
    players = directory.holders(paging.card) if paging.card else directory.search(paging.q)
    return paging.page(players.order_by("id"), lambda shown: list(map(_player_out, shown)))


@house_router.post("/players", response={201: PlayerOut})
def add_player(request: HttpRequest, body: directory.PlayerDetails) -> Any:
    actor_of(request).require(Role.CASHIER)
    return Status(
        201, caller_of(request).once(lambda: _player_out(directory.save(Player(), **dict(body))))
    )


@house_router.post("/players/{int:player_id}", response=PlayerOut)
def change_player(request: HttpRequest, player_id: int, body: directory.PlayerDetails) -> Any:
    """Change the details that are given."""
    actor_of(request).require(Role.CASHIER)
    player, changes = get_object_or_404(Player, pk=player_id), body.model_dump(exclude_unset=True)
    return caller_of(request).once(lambda: _player_out(directory.save(player, **changes)))


@house_router.get("/players/barred", response=Page[BarOut])
def list_bars(request: HttpRequest, paging: Query[Search]) -> Any:
    """The bars that are in force."""
    actor_of(request).require(Role.CASHIER)
    matching = bars.in_force().filter(directory.matching(paging.q, "player__"))
    return paging.page(matching.order_by("id"), _bars_out)


@house_router.post("/players/{int:player_id}/bar", response=BarOut)
def bar_player(request: HttpRequest, player_id: int, body: barring.BarTerms) -> Any:
    """Bar the player from every tournament, in place of any bar that they have."""
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    # Only the bar's id is stored for retries, so that its reason cannot outlive an erasure.
    made = caller_of(request).once(
        lambda: {"bar": barring.bar(actor, directory.find(player_id), body).pk}
    )
    return _bars_out([get_object_or_404(Bar, pk=made["bar"])])[0]


@house_router.post("/players/{int:player_id}/bar/lift", response=PlayerOut)
def lift_bar(request: HttpRequest, player_id: int) -> Any:
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    return caller_of(request).once(
        lambda: _player_out(barring.lift(actor, directory.find(player_id)))
    )


@house_router.get("/players/duplicates", response=Page[DuplicatesOut])
def list_duplicates(request: HttpRequest, paging: Query[Paging]) -> Any:
    """Pairs who may be one person, the likeliest first."""
    actor_of(request).require(Role.DIRECTOR)
    page = paging.of(duplicates.likely_pairs())
    pairs = [
        {"players": [_player_out(pair.older), _player_out(pair.newer)], "signs": pair.signs}
        for pair in page["items"]
    ]
    return page | {"items": pairs}


@house_router.get("/players/{int:player_id}/merge", response=MergePreview)
def preview_merge(request: HttpRequest, player_id: int, query: Query[MergeRequest]) -> Any:
    """What the merge would do. Nothing is changed."""
    actor_of(request).require(Role.DIRECTOR)
    with reading():
        both = directory.find(player_id), directory.find(query.duplicate_id)
        return from_row(MergePreview, merging.Merge(*both, query.take))


@house_router.post("/players/{int:player_id}/merge", response=PlayerOut)
def merge_players(request: HttpRequest, player_id: int, body: MergeRequest) -> Any:
    """Move all the duplicate's records to this player, and delete it. This cannot be undone."""
    actor_of(request).require(Role.DIRECTOR)
    caller = caller_of(request)

    def merge() -> dict[str, Any]:
        both = directory.find(player_id), directory.find(body.duplicate_id)
        return _player_out(merging.merge(caller, *both, body.take))

    return caller.once(merge)


@house_router.get("/players/{int:player_id}/erase", response=Preview)
def preview_erasure(request: HttpRequest, player_id: int, words: Query[KeptWords]) -> Any:
    """What would stop the erasure, and what to deal with first. Nothing is changed."""
    actor_of(request).require(Role.DIRECTOR)
    with reading():
        return from_row(Preview, erasing.Erasure(directory.find(player_id), words.keep))


@house_router.post("/players/{int:player_id}/erase", response=PlayerOut)
def erase_player(request: HttpRequest, player_id: int, words: Query[KeptWords]) -> Any:
    """Remove the player's personal details, and keep their results. This cannot be undone."""
    actor_of(request).require(Role.DIRECTOR)
    caller = caller_of(request)
    return caller.once(
        lambda: _player_out(erasing.erase(caller, directory.find(player_id), words.keep))
    )


def _player_out(player: Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in PlayerOut.model_fields}


def _bars_out(shown: list[Bar]) -> list[BarOut]:
    staff = names_of({bar.made_by for bar in shown})
    return [
        from_row(BarOut, bar, name=bar.player.label, made_by=staff[bar.made_by]) for bar in shown
    ]
