"""Creating a tournament, and reading its settings."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Status
from pydantic import Field

from accounts.http import actor_of, caller_of
from accounts.models import Role
from common.field_types import Name
from tournaments.rules.presets import DEFAULT_LEVELS, PAYOUT_UNIT_MINOR, PRESETS
from tournaments.rules.terms import Terms
from tournaments.setup.commands import settings
from tournaments.setup.commands.settings import create_tournament
from tournaments.setup.commands.structure import Rows
from tournaments.state import defaults
from tournaments.state.lookups import find
from tournaments.web.routers import CommandAnswer, standings_for, tournament_router


class NewTournament(settings.GivenTerms):
    """Fields left out come from the preset or the copied tournament, if one is named."""

    name: Name
    levels: Rows | None = Field(default=None, description="Up to 500 levels and breaks, in order")
    preset: Literal["home", "pub", "casino", "practice"] | None = None
    copy_from: Name | None = Field(default=None, description="Another tournament's slug")


@tournament_router.post("", response={201: CommandAnswer})
def create(request: HttpRequest, body: NewTournament) -> Any:
    """Create a tournament.

    Only `name` is needed. Any setting may be given, and `levels`. Whatever is left out comes from
    the `preset`, or from the tournament named in `copy_from`.

    The answer is its state, with the new `slug`, and adds `warnings` about the structure.

    Who may: director, but not by a link for one tournament.
    """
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


@tournament_router.get("/{slug}/settings", response=Terms)
def get_settings(request: HttpRequest, slug: str) -> Any:
    """Read a tournament's settings.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return standings.tournament.terms
