"""API routes that read payouts, deals and tickets."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from common.field_types import Minor
from common.schemas import from_row
from tournaments.log.body import SomeMinor
from tournaments.models import Deal, Ticket
from tournaments.prizes import deal_quotes
from tournaments.rules import deals
from tournaments.rules.payouts import Column, Mode
from tournaments.rules.pool import Pool
from tournaments.rules.prices import Goods
from tournaments.state.standings import Standings
from tournaments.web import routers
from tournaments.web.routers import standings_for, tournament_router


class PayoutsOut(BaseModel):
    mode: Mode
    percentages: list[Decimal]
    amounts_minor: list[int]
    unit_minor: int
    paid_percent: Decimal | None
    table: tuple[Column, ...]
    bubble_refund: bool
    goods: list[Goods]
    published: bool
    pool: Pool
    pool_minor: int
    prizes_minor: list[int]
    flight_cashes_minor: int = Field(description="Paid by starting flights, before these prizes")


class QuoteQuery(BaseModel):
    left_minor: Minor = 0
    unit_minor: SomeMinor = 1


class QuotedOut(BaseModel):
    entry_id: int
    chips: int
    amounts_minor: dict[deals.Method, int]


class QuoteOut(BaseModel):
    players: list[QuotedOut]
    prizes_minor: list[int]
    warnings: list[str]


class ShareOut(BaseModel):
    entry_id: int
    chips: int
    quoted_minor: int
    amount_minor: int
    consented_at: datetime | None


class DealOut(BaseModel):
    id: int
    state: Deal.State
    void: bool = Field(description="It is proposed, but the stacks or prizes have changed")
    method: deals.Method
    left_minor: int
    shares: list[ShareOut]

    @classmethod
    def of(cls, standings: Standings, deal: Deal) -> "DealOut":
        void = deal.state == Deal.State.PROPOSED and deal_quotes.is_void(standings, deal)
        return from_row(
            cls, deal, void=void, shares=[from_row(ShareOut, share) for share in deal.shares.all()]
        )


class TicketOut(BaseModel):
    code: str
    name: str
    won_in: str
    value_minor: int
    currency: str
    target: str
    spent_in: str | None


@tournament_router.get("/{slug}/deals/quote", response=QuoteOut)
def get_quote(request: HttpRequest, slug: str, query: Query[QuoteQuery]) -> Any:
    """Quote ICM, a chip chop and an even split, from the current stacks.

    Each player's `amounts_minor` has the keys `icm`, `chip_chop` and `even`. `left_minor` is kept
    back to play for, and amounts are rounded to `unit_minor`.

    Who may: director, floor.
    """
    with standings_for(request, slug, Role.FLOOR) as standings:
        quote = deal_quotes.quote(standings, query.left_minor, query.unit_minor)
    players = [
        QuotedOut(entry_id=p.entry.pk, chips=p.chips, amounts_minor=p.amounts)
        for p in quote.players
    ]
    return QuoteOut(players=players, prizes_minor=quote.prizes, warnings=quote.warnings)


@tournament_router.get("/{slug}/deals", response=Page[DealOut])
def list_deals(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the deals, each with its state and the players' shares.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        all_deals = standings.tournament.deals.order_by("id").prefetch_related("shares")
        return paging.page(all_deals, lambda shown: [DealOut.of(standings, deal) for deal in shown])


@routers.house_router.get("/tickets", response=Page[TicketOut])
def list_tickets(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the tickets won in every satellite, apart from any that were withdrawn.

    Who may: director, cashier, but not by a link for one tournament.
    """
    actor_of(request).require(Role.CASHIER)
    tickets = Ticket.objects.select_related("won_by__player", "won_by__tournament").order_by("id")
    tickets = tickets.filter(withdrawn=False)
    return paging.page(tickets, lambda shown: list(map(_ticket_out, shown)))


@tournament_router.get("/{slug}/payouts", response=PayoutsOut)
def get_payouts(request: HttpRequest, slug: str) -> Any:
    """Read the payout plan, the prizes and what makes up the pool.

    `flight_cashes_minor` and `prizes_minor` add up to the pool.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        plan = standings.tournament.payout_plan
        return PayoutsOut(
            mode=plan.mode,
            percentages=list(plan.shares) if plan.mode is Mode.PERCENTAGES else [],
            amounts_minor=list(map(int, plan.shares)) if plan.mode is Mode.AMOUNTS else [],
            unit_minor=standings.tournament.payout_unit,
            paid_percent=plan.paid_percent,
            table=plan.table,
            bubble_refund=standings.tournament.bubble_refund,
            goods=standings.tournament.goods,
            published=standings.tournament.published_prizes is not None,
            pool=standings.pool,
            pool_minor=standings.pool_minor,
            prizes_minor=standings.prizes,
            flight_cashes_minor=standings.cashed_minor,
        )


def _ticket_out(ticket: Ticket) -> TicketOut:
    won_in, spent = ticket.won_by.tournament, ticket.spent
    spent_in = spent.tournament.slug if spent else None
    return from_row(
        TicketOut,
        ticket,
        name=ticket.won_by.name,
        won_in=won_in.slug,
        currency=won_in.currency,
        spent_in=spent_in,
    )
