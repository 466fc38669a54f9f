"""Staff accounts and links, under /api/v1/staff."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, ConfigDict, Field

from accounts import staff
from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role, StaffLink, User

router = Router(tags=["staff"])


class Strict(BaseModel):
    """Refuses unknown fields. A misspelt one would get its default, which gives more access."""

    model_config = ConfigDict(extra="forbid")


class NewAccount(Strict):
    name: str = Field(max_length=60)
    role: Role
    password: str = Field(max_length=200)


class AccountChange(Strict):
    role: Role
    active: bool = True
    password: str = Field(default="", max_length=200)


class AccountOut(BaseModel):
    id: int
    name: str
    role: Role
    active: bool


class NewLink(Strict):
    label: str = Field(max_length=60)
    role: Role
    tournament: str = Field(
        default="", pattern=r"^[-_a-z0-9]{0,80}$", description="A slug; empty for all"
    )
    table: int | None = Field(default=None, ge=1, le=50_000, description="For a dealer")


class LinkOut(NewLink):
    model_config = ConfigDict(extra="ignore")  # an answer may gain fields

    id: int
    path: str
    token: str
    revoked: bool


def _account(user: User) -> dict[str, Any]:
    return {"id": user.pk, "name": user.username, "role": user.role, "active": user.is_active}


def link_out(link: StaffLink) -> dict[str, Any]:
    return {
        "id": link.pk,
        "label": link.label,
        "role": link.role,
        "tournament": link.scope,
        "table": link.table,
        "path": link.get_absolute_url(),
        "token": link.secret,
        "revoked": link.revoked_at is not None,
    }


@router.get("/accounts", response=Page[AccountOut])
def list_accounts(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the staff's accounts.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return paging.page(User.objects.order_by("id"), lambda users: list(map(_account, users)))


@router.post("/accounts", response={201: AccountOut})
def create_account(request: HttpRequest, body: NewAccount) -> Any:
    """Create an account for a member of staff.

    A dealer has a link instead.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return Status(
        201, caller_of(request).once(lambda: _account(staff.create_account(**dict(body))))
    )


@router.post("/accounts/{int:account_id}", response=AccountOut)
def change_account(request: HttpRequest, account_id: int, body: AccountChange) -> Any:
    """Set an account's role and whether it is active, and perhaps a new password.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)

    def change() -> dict[str, Any]:
        user = get_object_or_404(User, pk=account_id)
        staff.change_account(user, **dict(body))
        return _account(user)

    return caller_of(request).once(change)


@router.get("/links", response=Page[LinkOut])
def list_links(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the staff links, with those that have been revoked.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return paging.page(StaffLink.objects.order_by("id"), lambda links: list(map(link_out, links)))


@router.post("/links", response={201: LinkOut})
def create_link(request: HttpRequest, body: NewLink) -> Any:
    """Create a staff link.

    A dealer's link names a `tournament` and a `table`. The answer's `token` works in the API, with
    the link's role.

    Who may: director. The floor may make a dealer's. A link for one tournament may make links only
    for that tournament.
    """

    def create() -> dict[str, Any]:
        actor = actor_of(request)
        return link_out(
            staff.create_link(actor, body.label, body.role, body.tournament, body.table)
        )

    return Status(201, caller_of(request).once(create))


@router.post("/links/{int:link_id}/revoke", response=LinkOut)
def revoke_link(request: HttpRequest, link_id: int) -> Any:
    """Revoke a staff link.

    Who may: director. The floor may revoke a dealer's. A link for one tournament may revoke only
    that tournament's links.
    """

    def revoke() -> dict[str, Any]:
        link = get_object_or_404(StaffLink, pk=link_id)
        staff.revoke_links(actor_of(request), [link])
        return link_out(link)

    return caller_of(request).once(revoke)
