"""What the desk reads: earlier events' players, and the on-time bonus."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from tournaments.api.routing import router, standings_for
from tournaments.api.shapes import shaped
from tournaments.cage.regulars import Regular, Regulars
from tournaments.commands.purchases import bonus_at
from tournaments.rules.fields import Name


class Source(Paging):
    source: Name = Field(
        default="",
        description="An earlier event's slug, * for the last five, or ** for the directory",
    )


class SourceOut(BaseModel):
    slug: str
    name: str
    played_at: datetime


class RegularOut(BaseModel):
    player_id: int
    name: str
    status: Literal["absent", "in", "out"]
    barred: bool
    entry_id: int | None
    table: int | None
    seat: int | None


class BonusOut(BaseModel):
    chips: int
    on_offer: bool
    grace_left_ms: int | None = Field(description="By the clock. Null until it starts")


def _regular(regular: Regular) -> RegularOut:
    entry = regular.entry
    seat = entry.seat if entry else None
    return RegularOut(
        player_id=regular.player.pk,
        name=regular.player.label,
        status="absent" if entry is None else "in" if entry.is_in else "out",
        barred=regular.barred,
        entry_id=entry.pk if entry else None,
        table=seat.table if seat else None,
        seat=seat.seat if seat else None,
    )


@router.get("/{slug}/regulars", response=Page[RegularOut])
def list_regulars(request: HttpRequest, slug: str, asked: Query[Source]) -> Any:
    """The players of an earlier event in alphabetical order, and who of them is here."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        found = Regulars(standings, actor_of(request), asked.source)
        return asked.page(found.players, lambda shown: list(map(_regular, found.described(shown))))


@router.get("/{slug}/regulars/sources", response=Page[SourceOut])
def list_sources_of_regulars(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """Earlier events, the default first."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        choices = Regulars(standings, actor_of(request)).choices
        return paging.of([shaped(SourceOut, each) for each in choices])


@router.get("/{slug}/on-time", response=BonusOut)
def on_time_bonus(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        return shaped(BonusOut, bonus_at(standings.tournament, standings.now))
