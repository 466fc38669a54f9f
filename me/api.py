"""The route for a player's own overview."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from ninja.security import HttpBearer
from pydantic import BaseModel, Field

from accounts import guesses
from common.transactions import reading
from leagues.api.history import HistoryOut, history_out
from me.overview import Overview
from tournaments.models import Pass, Reply
from tournaments.state import audience


class ProvenPass(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Pass | None:
        held = audience.pass_with(secret := token.partition(".")[0])
        if held is None:
            guesses.note_wrong_guess(request, secret)
        return held if held and held.proven else None


router = Router(tags=["live tables"], auth=ProvenPass())


class SeatOut(BaseModel):
    tournament: str
    table: int | None
    seat: int | None
    place: int | None


class ComingOut(BaseModel):
    name: str
    starts_at: datetime
    tournament: str | None = Field(description="Null until it opens")
    answer: Reply | None
    waiting: bool


class BalanceOut(BaseModel):
    tournament: str
    currency: str
    balance_minor: int = Field(description="Negative if the player owes")


class OverviewOut(BaseModel):
    seats: list[SeatOut]
    coming: list[ComingOut]
    balances: list[BalanceOut]
    history: HistoryOut


@router.get("/me", response=OverviewOut)
def get_overview(request: HttpRequest) -> Any:
    """Read a player's own seats, coming events, balances and results, across all events.

    Who may: player, with the `secret` of their lasting pass as the token.
    """
    with reading():
        overview = Overview(request, request.auth, timezone.now())  # type: ignore[attr-defined]
        assert overview.history is not None
        seats = [
            SeatOut(
                tournament=tournament.address,
                table=line.entry.seat.table if line.entry.seat else None,
                seat=line.entry.occupant.seat,
                place=line.finish.place if line.finish else None,
            )
            for tournament, line in overview.seats
        ]
        coming = [
            ComingOut(
                name=item.name,
                starts_at=item.starts_at,
                tournament=item.terms.address if item.path else None,
                answer=Reply(place.sign_up.answer) if place else None,
                waiting=bool(place and place.waiting),
            )
            for item, place in overview.coming
        ]
        balances = [
            BalanceOut(
                tournament=tournament.slug, currency=tournament.currency, balance_minor=minor
            )
            for tournament, minor in overview.balances
        ]
        history = history_out(overview.history)
        return OverviewOut(seats=seats, coming=coming, balances=balances, history=history)
