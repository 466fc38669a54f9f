"""API routes for the player directory: details, bars, duplicates, merging and erasing."""

from datetime import date, datetime
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Status
from pydantic import BaseModel, Field

from accounts.actors import names_of
from accounts.callers import Caller
from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, Id, Name
from common.schemas import from_row
from common.transactions import reading
from common.uploads import FILE_BODY, file_in
from players import bars, directory
from players.files.rosters import ROSTER, read_players
from players.schemas import ImportOptions, PersonOut
from spreadsheets.grid import GridRead
from tournaments.identity import (
    access,
    barring,
    consent,
    directory_files,
    duplicates,
    erasing,
    merging,
)
from tournaments.identity.directory_files import DirectoryImport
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
    take: list[Literal["name", "nickname", "member_number", "email", "phone", "country"]] = Field(
        default=[], max_length=6, description="Details on which the duplicate is right"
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
    """List the players in the directory.

    Search with `q`, or with `card` as scanned.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    players = directory.holders(paging.card) if paging.card else directory.search(paging.q)
    return paging.page(players.order_by("id"), lambda shown: list(map(_player_out, shown)))


@house_router.post("/players", response={201: PlayerOut})
def add_player(request: HttpRequest, body: directory.PlayerDetails) -> Any:
    """Add a player to the directory.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    return Status(
        201, caller_of(request).once(lambda: _player_out(directory.save(Player(), **dict(body))))
    )


class DirectoryPlan(GridRead):
    people: list[PersonOut]


class DirectoryImported(BaseModel):
    players_added: int
    players_updated: int
    warnings: list[str]


@house_router.post("/players/import/preview", response=DirectoryPlan, openapi_extra=FILE_BODY)
def preview_directory_import(request: HttpRequest, options: Query[ImportOptions]) -> Any:
    """Show who the people in a roster are taken to be, and store nothing.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    grid = ROSTER.open(file_in(request), options)
    plan = DirectoryImport(read_players(grid), options.chosen)
    plan.warn(grid.warnings)
    return {"people": list(map(PersonOut.of, plan.people))} | grid.summary()


@house_router.post("/players/import", response={201: DirectoryImported}, openapi_extra=FILE_BODY)
def import_directory(request: HttpRequest, options: Query[ImportOptions]) -> Any:
    """Add a roster's new players to the directory, and fill in the blanks of those who are in it.

    Somebody who was erased stays erased, unless `match=KEY:0` asks for a new player.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    grid = ROSTER.open(data := file_in(request), options)
    plan = DirectoryImport(read_players(grid), options.chosen)
    plan.warn(grid.warnings)
    caller = Caller.of(request, actor_of(request), data + request.GET.urlencode().encode())
    return Status(201, plan.store(caller) | {"warnings": grid.warnings.as_list()})


@house_router.get("/players.csv")
def export_directory(request: HttpRequest) -> HttpResponse:
    """Download the directory, with everybody's details.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return directory_files.export()


@house_router.post("/players/{int:player_id}", response=PlayerOut)
def change_player(request: HttpRequest, player_id: int, body: directory.PlayerDetails) -> Any:
    """Change the details that are given of a player.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    player, changes = get_object_or_404(Player, pk=player_id), body.model_dump(exclude_unset=True)
    return caller_of(request).once(lambda: _player_out(directory.save(player, **changes)))


@house_router.get("/players/barred", response=Page[BarOut])
def list_bars(request: HttpRequest, paging: Query[Search]) -> Any:
    """List the bars that are in force.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    matching = bars.in_force().filter(directory.matching(paging.q, "player__"))
    return paging.page(matching.order_by("id"), _bars_out)


@house_router.post("/players/{int:player_id}/bar", response=BarOut)
def bar_player(request: HttpRequest, player_id: int, body: barring.BarTerms) -> Any:
    """Bar the player from every tournament, in place of any bar that they have.

    Who may: director, but not by a link for one tournament.
    """
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    # Only the bar's id is stored for retries, so that its reason cannot outlive an erasure.
    made = caller_of(request).once(
        lambda: {"bar": barring.bar(actor, directory.find(player_id), body).pk}
    )
    return _bars_out([get_object_or_404(Bar, pk=made["bar"])])[0]


@house_router.post("/players/{int:player_id}/bar/lift", response=PlayerOut)
def lift_bar(request: HttpRequest, player_id: int) -> Any:
    """Lift a player's bar.

    Who may: director, but not by a link for one tournament.
    """
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    return caller_of(request).once(
        lambda: _player_out(barring.lift(actor, directory.find(player_id)))
    )


@house_router.get("/players/duplicates", response=Page[DuplicatesOut])
def list_duplicates(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List pairs of players who may be one person, the likeliest first.

    Each pair has the `signs` of that.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    with reading():
        page = paging.of(duplicates.likely_pairs())
        pairs = [
            {"players": [_player_out(older), _player_out(newer)], "signs": signs}
            for older, newer, signs in duplicates.with_players(page["items"])
        ]
    return page | {"items": pairs}


@house_router.get("/players/{int:player_id}/merge", response=MergePreview)
def preview_merge(request: HttpRequest, player_id: int, query: Query[MergeRequest]) -> Any:
    """Show what merging a duplicate into this player would do. Nothing is changed.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    with reading():
        both = directory.find(player_id), directory.find(query.duplicate_id)
        return from_row(MergePreview, merging.Merge(*both, query.take))


@house_router.post("/players/{int:player_id}/merge", response=PlayerOut)
def merge_players(request: HttpRequest, player_id: int, body: MergeRequest) -> Any:
    """Move all the duplicate's records to this player, and delete it. This cannot be undone.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    caller = caller_of(request)

    def merge() -> dict[str, Any]:
        both = directory.find(player_id), directory.find(body.duplicate_id)
        return _player_out(merging.merge(caller, *both, body.take))

    return caller.once(merge)


@house_router.get("/players/{int:player_id}/erase", response=Preview)
def preview_erasure(request: HttpRequest, player_id: int, words: Query[KeptWords]) -> Any:
    """Show what would stop a player's erasure, and what to deal with first. Nothing is changed.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    with reading():
        return from_row(Preview, erasing.Erasure(directory.find(player_id), words.keep))


@house_router.post("/players/{int:player_id}/erase", response=PlayerOut)
def erase_player(request: HttpRequest, player_id: int, words: Query[KeptWords]) -> Any:
    """Remove the player's personal details, and keep their results. This cannot be undone.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    caller = caller_of(request)
    found = erasing.search(directory.find(player_id), words.keep)
    return caller.once(lambda: _player_out(erasing.erase(caller, found)))


def _player_out(player: Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in PlayerOut.model_fields}


def _bars_out(shown: list[Bar]) -> list[BarOut]:
    staff = names_of({bar.made_by for bar in shown})
    return [
        from_row(BarOut, bar, name=bar.player.label, made_by=staff[bar.made_by]) for bar in shown
    ]


class PassOut(BaseModel):
    link: str = Field(description="The path to open on their phone")
    secret: str = Field(description="It stands in for the secret of their link, at every event")


class Consent(BaseModel):
    model_config = NO_EXTRA_FIELDS

    agrees: bool


@house_router.post("/players/{int:player_id}/pass", response=PassOut)
def give_pass(request: HttpRequest, player_id: int) -> Any:
    """Get a player's lasting pass, which opens their history and money. Give it only to them.

    It is the same pass each time, until it is revoked.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    given = access.give_pass(directory.find(player_id))
    return PassOut(link=given.get_absolute_url(), secret=given.secret)


@house_router.post("/players/{int:player_id}/pass/revoke", response=PlayerOut)
def revoke_passes(request: HttpRequest, player_id: int) -> Any:
    """End all of a player's passes, and replace their private links at every event.

    Who may: director, cashier, but not by a link for one tournament.
    """
    (caller := caller_of(request)).actor.require(Role.CASHIER)

    def revoke() -> dict[str, Any]:
        access.revoke_passes(caller, directory.find(player_id))
        return {}

    caller.once(revoke)
    return from_row(PlayerOut, directory.find(player_id))


@house_router.get("/players/{int:player_id}/mail", response=Consent)
def get_consent(request: HttpRequest, player_id: int) -> Any:
    """Read whether a player has agreed to invitations by mail.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    return Consent(agrees=consent.of(directory.find(player_id)) is not None)


@house_router.post("/players/{int:player_id}/mail", response=Consent)
def change_consent(request: HttpRequest, player_id: int, body: Consent) -> Any:
    """Record that a player has agreed to invitations by mail, or no longer does.

    Agreeing needs a valid `email` in their details.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    consent.change(directory.find(player_id), body.agrees)
    return body
