"""TVs, for the floor and directors."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel

from accounts.http import Page, Paging, actor_of, caller_of
from common.transactions import reading
from screens import codes, tvs
from screens.bodies import Orders, Pairing
from screens.models import Tv

router = Router(tags=["tvs"])


class TvOut(BaseModel):
    id: int
    name: str
    tournament: str | None
    show: str
    table: int | None
    on: bool
    seen_at: datetime


class Told(BaseModel):
    message: str


class TvChanged(TvOut, Told):
    pass


def _tv(tv: Tv) -> dict[str, Any]:
    return {
        "id": tv.pk,
        "name": tv.name,
        "tournament": tv.tournament.address if tv.tournament else None,
        "show": tv.show,
        "table": tv.table,
        "on": tv.is_on,
        "seen_at": tv.seen_at.isoformat(),
    }


def _changed(tv: Tv) -> dict[str, Any]:
    return _tv(tv) | {"message": tvs.sentence_for(tv)}


@router.get("/tvs", response=Page[TvOut])
def list_tvs(request: HttpRequest, paging: Query[Paging]) -> Any:
    with reading():
        return paging.page(tvs.of(actor_of(request)), lambda shown: list(map(_tv, shown)))


@router.post("/tvs", response={201: TvChanged})
def pair_tv(request: HttpRequest, body: Pairing) -> Any:
    """Pair the TV that shows this code."""
    with codes.guessing(actor := actor_of(request)):
        return Status(201, caller_of(request).once(lambda: _changed(tvs.pair(actor, body))))


@router.post("/tvs/{int:tv_id}", response=TvChanged)
def change_tv(request: HttpRequest, tv_id: int, body: Orders) -> Any:
    """Name a TV, or change what it shows."""
    return caller_of(request).once(lambda: _changed(tvs.change(actor_of(request), tv_id, body)))


@router.post("/tvs/{int:tv_id}/forget", response=Told)
def forget_tv(request: HttpRequest, tv_id: int) -> Any:
    return caller_of(request).once(lambda: {"message": tvs.forget(actor_of(request), tv_id)})
