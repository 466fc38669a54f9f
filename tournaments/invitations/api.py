"""API routes for the invitation and the reminder."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS
from tournaments.invitations import mailing
from tournaments.invitations.texts import Text
from tournaments.models import Letter
from tournaments.web.routers import standings_for, tournament_router


class Mailing(BaseModel):
    model_config = NO_EXTRA_FIELDS

    kind: Literal["invitation", "reminder"]


class Mailed(BaseModel):
    queued: int


@tournament_router.get("/{slug}/invitations", response=Page[Text])
def list_invitations(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """Read the invitation and the reminder, and how many have been mailed each.

    Who may: director.
    """
    with standings_for(request, slug, Role.DIRECTOR) as standings:
        return paging.of(Text.both(request, standings))


@tournament_router.post("/{slug}/invitations/mail", response=Mailed)
def mail_invitations(request: HttpRequest, slug: str, body: Mailing) -> Any:
    """Mail the invitation or the reminder now, to each regular who agreed and has not had it.

    It is refused if the server sends no mail, or once the clock has started.

    Who may: director.
    """
    actor_of(request).require(Role.DIRECTOR, scope=slug)
    return Mailed(queued=mailing.queue(slug, Letter.Kind(body.kind)))
