"""Routes for the bonus points and penalties that a director gives by hand."""

import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import BaseModel

from accounts.http import Page, Paging
from common.schemas import from_row
from leagues import bodies, changes
from leagues.api.shared import (
    SEASON,
    Removed,
    locked_season,
    reading_season,
    remove_once,
    router,
    save_once,
)
from leagues.changes import get_or_missing
from leagues.models import Bonus
from leagues.rules.scoring import Number

BONUS = f"{SEASON}/bonuses/{{int:bonus_id}}"


class BonusOut(BaseModel):
    id: int
    player_id: int
    points: Number
    reason: str
    created_at: datetime.datetime


@router.get(f"{SEASON}/bonuses", response=Page[BonusOut])
def list_bonuses(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    """List the bonus points given in a season.

    A link for one tournament or table sees only what the public does.

    Who may: director, floor, cashier, dealer.
    """
    with reading_season(request, season_id) as table:
        return paging.of([from_row(BonusOut, bonus) for bonus in table.bonuses])


@router.post(f"{SEASON}/bonuses", response={201: BonusOut})
def give_bonus(request: HttpRequest, season_id: int, body: bodies.NewBonus) -> Any:
    """Give a player bonus points, or with a negative number, a penalty.

    Who may: director, but not by a link for one tournament.
    """

    def give() -> BonusOut:
        bonus = Bonus(season=locked_season(request, season_id))
        return from_row(BonusOut, changes.save_bonus(bonus, body))

    return Status(201, save_once(request, give))


@router.post(BONUS, response=BonusOut)
def change_bonus(
    request: HttpRequest, season_id: int, bonus_id: int, body: bodies.BonusChange
) -> Any:
    """Change what is given of a bonus.

    Who may: director, but not by a link for one tournament.
    """

    def change() -> BonusOut:
        bonus = _locked_bonus(request, season_id, bonus_id)
        return from_row(BonusOut, changes.save_bonus(bonus, body))

    return save_once(request, change)


@router.post(f"{BONUS}/delete", response=Removed)
def delete_bonus(request: HttpRequest, season_id: int, bonus_id: int) -> Any:
    """Delete a bonus.

    Who may: director, but not by a link for one tournament.
    """
    return remove_once(request, lambda: _locked_bonus(request, season_id, bonus_id).delete())


def _locked_bonus(request: HttpRequest, season_id: int, bonus_id: int) -> Bonus:
    return get_or_missing(locked_season(request, season_id).bonuses.all(), bonus_id)
