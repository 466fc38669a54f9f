"""Reading the chip audit."""

from typing import Any

from django.http import HttpRequest

from accounts.models import Role
from tournaments.chips.audit import Audit, audit_of
from tournaments.web.routers import standings_for, tournament_router


@tournament_router.get("/{slug}/chips/audit", response=Audit)
def get_audit(request: HttpRequest, slug: str) -> Any:
    """Compare the chips counted with the chips issued, table by table.

    Who may: director, floor.
    """
    with standings_for(request, slug, Role.FLOOR) as standings:
        return audit_of(standings.tournament)
