"""The links that open a tournament."""

from typing import Any

from django.http import HttpRequest
from pydantic import BaseModel, Field

from accounts.api import LinkOut, link_out
from accounts.http import actor_of
from accounts.models import Role
from tournaments.links.queries import Links
from tournaments.web.routers import standings_for, tournament_router


class LinksOut(BaseModel):
    unlisted_path: str | None = Field(description="For a director, while it is unlisted")
    room_code_path: str | None = Field(description="Where the player QR code leads, if it is on")
    staff: list[LinkOut] = Field(description="Those in force. The floor sees only dealers'")


@tournament_router.get("/{slug}/links", response=LinksOut)
def get_links(request: HttpRequest, slug: str) -> Any:
    """List a tournament's secret addresses, and the staff links that you may revoke.

    A path is null where it does not apply.

    Who may: director, floor.
    """
    with standings_for(request, slug, Role.FLOOR) as standings:
        links = Links(standings.tournament, actor_of(request))
        return {
            "unlisted_path": links.unlisted_path,
            "room_code_path": links.room_code_path,
            "staff": list(map(link_out, links.given)),
        }
