"""The log, undo and the ledgers."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from accounts.actors import Actor
from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.schemas import from_row
from tournaments.log.sentences import describe_for
from tournaments.models import Event, LedgerRow, Tournament
from tournaments.state import listings
from tournaments.state.lookups import find
from tournaments.undo.commands.undoing import Undo, UndoEvent, address_for, undo_event
from tournaments.web.routers import CommandAnswer, standings_for, tournament_router

NO_BODY = Undo()


class EventOut(BaseModel):
    id: int
    sequence: int
    kind: str
    at: datetime
    actor: str
    description: str
    reason: str
    caused_by: int | None
    undoes: int | None
    undone_by: int | None
    data: dict[str, Any]
    flight: str = Field(description="The slug of the one in which it happened")


class LedgerRowOut(BaseModel):
    id: int
    event_id: int
    entry_id: int | None
    kind: str
    source: str = Field(description="Of the claim, which `balances_minor` adds up")
    target: str
    from_account: str = Field(description="Of the money itself: cash paid in is player to till")
    to_account: str
    amount_minor: int
    method: str
    cashier: str
    reverses_id: int | None


class Ledger(Page[LedgerRowOut]):
    balances_minor: dict[str, int]


@tournament_router.get("/{slug}/events", response=Page[EventOut])
def list_events(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the log of the whole event, each row with its flight.

    Each playing level logs `level_started` when its clock first runs. The app also logs
    `outage_noticed`, and `time_went_back` if the server's own clock was set back.

    For a cashier, an event that tells of a delayed table's stacks or play has an empty `data` and
    `reason` until the delay has run.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        tournament = standings.tournament
        log = listings.log(tournament).order_by("sequence")
        return paging.page(log, lambda events: _event_rows(actor_of(request), tournament, events))


@tournament_router.post("/{slug}/events/{int:event_id}/undo", response=CommandAnswer)
def undo(request: HttpRequest, slug: str, event_id: int, body: Undo = NO_BODY) -> Any:
    """Take back an event, and the moves that followed a bust unless play has resumed.

    The answer adds how many players `moved_back`, and the `refund_minor` to hand back or, if it is
    negative, to collect, with `refunds` by method. That goes through your drawer or, with
    `their_drawer`, the one that it first went through.

    Who may: director. Other staff may undo what somebody in their role did, the floor also what a
    dealer did, and a dealer only their own.
    """
    # An id past the limit is simply not found, so it is not validated.
    command_body = UndoEvent.model_construct(event_id=event_id, **dict(body))
    return undo_event(caller_of(request), _address(request, slug, event_id), command_body)


@tournament_router.get("/{slug}/events/{int:event_id}/undo", response=CommandAnswer)
def preview_undo(request: HttpRequest, slug: str, event_id: int, play_resumed: bool = False) -> Any:
    """Get the answer that an undo would give. Nothing is changed.

    Who may: director. So may any other staff who could undo the event.
    """
    command_body = UndoEvent.model_construct(event_id=event_id, play_resumed=play_resumed)
    return undo_event.dry_run(caller_of(request), _address(request, slug, event_id), command_body)


@tournament_router.get("/{slug}/ledger", response=Ledger)
def ledger(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the ledger's rows, with `balances_minor` by account.

    `from_account` and `to_account` say where the money went. `source` and `target` say where the
    claim went, which for the till and for tickets is the other way.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        page = paging.page(standings.tournament.ledger.order_by("id"), _ledger_rows)
        return page | {"balances_minor": dict(standings.balances)}


def _event_rows(actor: Actor, tournament: Tournament, events: list[Event]) -> list[EventOut]:
    addresses = {flight.pk: flight.address for flight in tournament.all_flights}
    return [
        EventOut(
            id=event.pk,
            sequence=event.sequence,
            kind=event.kind,
            at=event.at,
            actor=event.actor_name,
            description=description.sentence,
            reason=description.reason,
            caused_by=event.caused_by_id,
            undoes=event.undoes_id,
            undone_by=event.undone_by.pk if event.is_undone else None,
            data=description.data,
            flight=addresses.get(event.flight_id, tournament.slug),
        )
        for event, description in zip(events, describe_for(actor, tournament, events), strict=True)
    ]


def _address(request: HttpRequest, slug: str, event_id: int) -> str:
    """Return the address of the flight where the event happened."""
    actor_of(request).require_scope(slug)
    return address_for(find(slug), event_id)


def _ledger_rows(rows: Iterable[LedgerRow]) -> list[LedgerRowOut]:
    return [
        from_row(LedgerRowOut, row, from_account=row.route[0], to_account=row.route[1])
        for row in rows
    ]
