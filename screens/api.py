"""TVs, for the floor and directors."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel

from accounts.http import Page, Paging, actor_of, caller_of
from common.transactions import reading
from screens import codes, tvs
from screens.bodies import Pairing, TvSettings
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


class Message(BaseModel):
    message: str


class TvChanged(TvOut, Message):
    pass


@router.get("/tvs", response=Page[TvOut])
def list_tvs(request: HttpRequest, paging: Query[Paging]) -> Any:
    with reading():
        return paging.page(
            tvs.visible_to(actor_of(request)), lambda shown: list(map(_tv_json, shown))
        )


@router.post("/tvs", response={201: TvChanged})
def pair_tv(request: HttpRequest, body: Pairing) -> Any:
    """Pair the TV that shows this code."""
    with codes.limiting_guesses(actor := actor_of(request)):
        return Status(201, caller_of(request).once(lambda: _changed_json(tvs.pair(actor, body))))


@router.post("/tvs/{int:tv_id}", response=TvChanged)
def change_tv(request: HttpRequest, tv_id: int, body: TvSettings) -> Any:
    """Name a TV, or change what it shows."""
    return caller_of(request).once(
        lambda: _changed_json(tvs.change(actor_of(request), tv_id, body))
    )


@router.post("/tvs/{int:tv_id}/forget", response=Message)
def forget_tv(request: HttpRequest, tv_id: int) -> Any:
    return caller_of(request).once(lambda: {"message": tvs.forget(actor_of(request), tv_id)})


def _tv_json(tv: Tv) -> dict[str, Any]:
    return {
        "id": tv.pk,
        "name": tv.name,
        "tournament": tv.tournament.address if tv.tournament else None,
        "show": tv.show,
        "table": tv.table,
        "on": tv.is_on,
        "seen_at": tv.seen_at.isoformat(),
    }


def _changed_json(tv: Tv) -> dict[str, Any]:
    return _tv_json(tv) | {"message": tvs.sentence_for(tv)}
