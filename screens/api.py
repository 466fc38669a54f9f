"""TVs, and the network that they and phones join by."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel

from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.transactions import reading
from screens import codes, network, tvs
from screens.bodies import NetworkChoice, Pairing, TvSettings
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
    """List the paired TVs.

    A link for one tournament reaches only the TVs that are sent to it.

    Who may: director, floor.
    """
    with reading():
        return paging.page(
            tvs.visible_to(actor_of(request)), lambda shown: list(map(_tv_json, shown))
        )


@router.post("/tvs", response={201: TvChanged})
def pair_tv(request: HttpRequest, body: Pairing) -> Any:
    """Pair the TV that shows this code.

    It gets 422 if no TV shows the code. With no `name`, it is called `TV 1` and so on. With no
    `show`, it shows the clock. A link for one tournament may leave `tournament` out, for its own.

    A link for one tournament reaches only the TVs that are sent to it.

    Who may: director, floor.
    """
    with codes.limiting_guesses(actor := actor_of(request)):
        return Status(201, caller_of(request).once(lambda: _changed_json(tvs.pair(actor, body))))


@router.post("/tvs/{int:tv_id}", response=TvChanged)
def change_tv(request: HttpRequest, tv_id: int, body: TvSettings) -> Any:
    """Name a TV, or change what it shows.

    Whatever is left out stays as it is.

    A link for one tournament reaches only the TVs that are sent to it.

    Who may: director, floor.
    """
    return caller_of(request).once(
        lambda: _changed_json(tvs.change(actor_of(request), tv_id, body))
    )


@router.post("/tvs/{int:tv_id}/forget", response=Message)
def forget_tv(request: HttpRequest, tv_id: int) -> Any:
    """Forget a paired TV.

    A link for one tournament reaches only the TVs that are sent to it.

    Who may: director, floor.
    """
    return caller_of(request).once(lambda: {"message": tvs.forget(actor_of(request), tv_id)})


@router.get("/network", response=network.Network)
def show_network(request: HttpRequest) -> Any:
    """List the server's network addresses, with the one in QR codes first.

    There are none if `SHUFFLEUP_URL` is set, or if the server listens only on loopback.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return network.current()


@router.post("/network", response=Message)
def choose_network(request: HttpRequest, body: NetworkChoice) -> Any:
    """Choose the address that QR codes hold.

    `address` is one that `GET /network` lists, and any other is refused. Null leaves the choice to
    the app.

    Who may: director, but not by a link for one tournament.
    """
    actor = actor_of(request)
    return caller_of(request).once(lambda: {"message": network.choose(actor, body.address or "")})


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
