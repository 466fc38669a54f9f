"""API routes for a home game: players' reports, room code passes, and who pays whom."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, Id
from tournaments.home_game import picking, reporting
from tournaments.home_game.commands import reports
from tournaments.home_game.settle_up import Line, SettleUp
from tournaments.models import Entry, Report
from tournaments.state.lookups import find_entry
from tournaments.web import player_routes
from tournaments.web.routers import standings_for, tournament_router


class ReportOut(BaseModel):
    entry_id: int
    name: str
    what: Report | None = Field(description="Null if the player has none waiting")
    reported_at: datetime | None
    turned_down: Report | None = Field(description="Their last report, if staff turned it down")

    @classmethod
    def of(cls, entry: Entry) -> "ReportOut":
        what = Report(entry.report) if entry.report else None
        return cls(
            entry_id=entry.pk,
            name=entry.label,
            what=what,
            reported_at=entry.reported_at,
            turned_down=Report(entry.turned_down) if entry.turned_down else None,
        )


class RoomPass(BaseModel):
    secret: str = Field(description="It stands in for the secret of the player's link")


class TransferOut(BaseModel):
    payer_id: int | None = Field(description="An entry's id. Null for the kitty")
    payer: str | None
    payee_id: int | None
    payee: str | None
    amount_minor: int
    event_id: int | None = Field(description="Null until it is paid")

    @classmethod
    def of(cls, line: Line) -> "TransferOut":
        return cls(
            payer_id=line.payer.pk if line.payer else None,
            payer=line.payer.label if line.payer else None,
            payee_id=line.payee.pk if line.payee else None,
            payee=line.payee.label if line.payee else None,
            amount_minor=line.amount_minor,
            event_id=line.event_id,
        )


@tournament_router.get("/{slug}/reports", response=Page[ReportOut])
def list_reports(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the players' reports that are waiting for staff to confirm them.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return paging.of(list(map(ReportOut.of, reporting.waiting(standings.tournament))))


@tournament_router.get("/{slug}/entries/{entry_id}/room-pass", response=RoomPass)
def get_room_pass(request: HttpRequest, slug: str, entry_id: Id) -> Any:
    """Get the pass that a phone would get by picking this name.

    It needs the setting `room_code`, and is refused if a phone has the name. The pass ends when a
    phone picks the name, or staff free it.

    In a player's token, the `secret` stands in for the one from their link, with fewer rights. It
    cannot answer a deal, see a ticket's code, or take a dealt seat from another device.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        entry = picking.listed_player(standings.tournament, entry_id)
        picking.check_free(entry, device="")
        return RoomPass(secret=picking.room_pass_for(entry))


@tournament_router.get("/{slug}/settle-up", response=Page[TransferOut])
def list_transfers(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List who pays whom. Nothing is due before the finish.

    A null `payer_id` or `payee_id` is the kitty.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        return paging.of(list(map(TransferOut.of, SettleUp(standings).lines)))


@player_routes.player_router.get("/{slug}/seat/report", response=ReportOut)
def get_own_report(request: HttpRequest, slug: str) -> Any:
    """Read the player's own waiting report.

    It needs the setting `room_code`. `turned_down` is their last report if staff turned it down,
    until it is withdrawn or another is made.

    Who may: player.
    """
    sender = player_routes.sender_of(request)
    return ReportOut.of(find_entry(sender.tournament, sender.entry.id))


class OwnReport(BaseModel):
    model_config = NO_EXTRA_FIELDS

    what: Literal["out", "rebuy"]


@player_routes.player_router.post("/{slug}/seat/report", response=ReportOut)
def make_report(request: HttpRequest, slug: str, body: OwnReport) -> Any:
    """Report that the player is out, or ask to rebuy. Staff confirm it.

    It needs the setting `room_code`. A player can make at most eight reports in ten minutes.

    Who may: player.
    """
    sender = player_routes.sender_of(request)
    sender.as_the_player(lambda run: reports.report(run, sender.entry.id, body.what))
    return get_own_report(request, slug)


@player_routes.player_router.post("/{slug}/seat/report/withdraw", response=ReportOut)
def withdraw_report(request: HttpRequest, slug: str) -> Any:
    """Withdraw the player's own report, or clear one that was turned down.

    It needs the setting `room_code`.

    Who may: player.
    """
    sender = player_routes.sender_of(request)
    sender.as_the_player(lambda run: reports.withdraw(run, sender.entry.id))
    return get_own_report(request, slug)
