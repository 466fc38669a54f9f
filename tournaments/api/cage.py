"""Reading the money: the cage, receipts, tickets, sign-ups, bounties and deals."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from tournaments import listings
from tournaments.api import house
from tournaments.api.reads import Search
from tournaments.api.routing import router, standings_for
from tournaments.api.shapes import shaped
from tournaments.cage import accounts, drawers, exports, lost_stacks, mystery, quotes, waiting
from tournaments.cage.bodies import SomeMinor
from tournaments.commands import closing
from tournaments.commands.till import Line
from tournaments.models import Account, Deal, Method, Ticket
from tournaments.rules import deals
from tournaments.rules.fields import Minor
from tournaments.standings import Standings
from tournaments.totals import cash_taken


class DrawerCountOut(BaseModel):
    at: datetime
    by: str
    taken_minor: int = Field(description="Since the count before it, less what was paid out")
    expected_minor: int
    counted_minor: int
    difference_minor: int
    closed: bool = Field(description="Whether the drawer was handed in with this count")


class TakingsOut(BaseModel):
    cashier: str
    name: str
    method: Method
    expected_minor: int
    counted_minor: int | None = Field(description="Null if it has been used since it was counted")
    difference_minor: int
    since_minor: int = Field(description="Taken less paid out since it was last counted")
    counts: list[DrawerCountOut]

    @classmethod
    def of(cls, own: drawers.Takings) -> "TakingsOut":
        return shaped(cls, own, counts=[shaped(DrawerCountOut, each) for each in own.counts])


class CageOut(BaseModel):
    till_minor: int
    owed_minor: int = Field(description="To players")
    owing_minor: int = Field(description="By players")
    fees_minor: int
    staff_minor: int
    drawers: list[TakingsOut]
    finalised_at: datetime | None
    obstacles: list[str] = Field(description="To finalising")


class StatementOut(BaseModel):
    entry_id: int
    name: str
    place: int | None
    prize_minor: int
    bounties_minor: int
    balance_minor: int = Field(description="Owed to the player, or if negative, by them")
    ticket_minor: int = Field(description="The part of it that is a seat")
    goods: list[str]

    @classmethod
    def of(cls, due: accounts.Statement) -> "StatementOut":
        place = due.finish.place if due.finish else None
        return shaped(cls, due, entry_id=due.entry.pk, name=due.entry.name, place=place)


class ReceiptOut(BaseModel):
    number: int
    entry_id: int | None = Field(description="Null for a rebuy that was only counted")
    event_id: int
    at: datetime
    lines: list[Line]
    method: str = Field(description="Empty if it was not paid at the time")
    taken_minor: int = Field(description="Negative if it was paid out")
    ticket_minor: int
    void: bool


class TicketOut(BaseModel):
    code: str
    name: str
    won_in: str
    value_minor: int
    currency: str
    target: str
    spent_in: str | None


class SignUpOut(BaseModel):
    id: int
    name: str
    email: str
    link: str
    position: int | None = Field(description="Among the alternates. Null until the desk confirms")
    called: bool


class RebuyToCredit(BaseModel):
    entry_id: int
    before_rebuy: int


class BountiesOut(BaseModel):
    pool_minor: int = Field(description="Of mystery bounties not yet drawn")
    stage: int | None = Field(description="The players left when draws begin")
    envelopes_minor: list[int] = Field(description="Those that are left")
    to_draw: list[int] = Field(description="Entries")
    to_credit: list[int] = Field(description="Entries that are out with nobody named for a bounty")
    to_credit_before_rebuys: list[RebuyToCredit] = Field(description="Likewise, but they rebought")


class Asking(BaseModel):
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
        void = deal.state == Deal.State.PROPOSED and quotes.is_void(standings, deal)
        return shaped(cls, deal, void=void, shares=[shaped(ShareOut, s) for s in deal.shares.all()])


@router.get("/{slug}/cage", response=CageOut)
def get_cage(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug, Role.CASHIER) as standings:
        held, counted = standings.balances, drawers.of(standings.tournament)
        owed, owing = accounts.totals(accounts.balances(standings))
        return CageOut(
            till_minor=cash_taken(held),
            owed_minor=owed,
            owing_minor=owing,
            fees_minor=held[Account.FEES],
            staff_minor=held[Account.STAFF],
            drawers=list(map(TakingsOut.of, counted)),
            finalised_at=standings.tournament.finalised_at,
            obstacles=closing.obstacles(standings, counted),
        )


@router.get("/{slug}/cage/accounts", response=Page[StatementOut])
def list_accounts(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """Each player who has won anything or is not at zero, over all their entries."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        return paging.of(list(map(StatementOut.of, accounts.statements(standings))))


@router.get("/{slug}/receipts", response=Page[ReceiptOut])
def list_receipts(request: HttpRequest, slug: str, paging: Query[Search]) -> Any:
    """`q` finds by name or number."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        return paging.page(
            listings.receipts(standings.tournament, paging.q).order_by("number"),
            lambda shown: [
                shaped(ReceiptOut, r, at=r.event.at, void=r.event.is_undone) for r in shown
            ],
        )


@router.get("/{slug}/exports/{name}")
def export(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    """books.xlsx, or a sheet as .csv: accounts, results, receipts, ledger, drawers or counts."""
    with standings_for(request, slug, Role.CASHIER) as standings:
        return exports.download(standings, name)


@router.get("/{slug}/sign-ups", response=Page[SignUpOut])
def list_sign_ups(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """The alternates in order, and then those whom the desk has yet to confirm."""
    with standings_for(request, slug) as standings:
        return paging.of(
            [
                shaped(
                    SignUpOut,
                    each.sign_up,
                    link=each.sign_up.get_absolute_url(),
                    position=each.position,
                    called=each.called,
                )
                for each in (*waiting.alternates(standings), *waiting.unconfirmed(standings))
            ]
        )


@router.get("/{slug}/bounties", response=BountiesOut)
def get_bounties(request: HttpRequest, slug: str) -> Any:
    with standings_for(request, slug) as standings:
        unnamed = list(mystery.uncredited(standings))
        return BountiesOut(
            pool_minor=mystery.still_to_win(standings),
            stage=mystery.stage(standings) if standings.tournament.has_mystery else None,
            envelopes_minor=mystery.sealed(standings),
            to_draw=[entry.pk for entry in mystery.to_draw(standings)],
            to_credit=[bust.entry_id for bust in unnamed if not bust.back_in],
            to_credit_before_rebuys=[
                RebuyToCredit(entry_id=bust.entry_id, before_rebuy=lost_stacks.rebuy_after(bust))
                for bust in unnamed
                if bust.back_in
            ],
        )


@router.get("/{slug}/deals/quote", response=QuoteOut)
def get_quote(request: HttpRequest, slug: str, asking: Query[Asking]) -> Any:
    """ICM, a chip chop and an even split, from the stacks as they stand."""
    with standings_for(request, slug, Role.FLOOR) as standings:
        quote = quotes.quote(standings, asking.left_minor, asking.unit_minor)
    players = [
        QuotedOut(entry_id=p.entry.pk, chips=p.chips, amounts_minor=p.amounts)
        for p in quote.players
    ]
    return QuoteOut(players=players, prizes_minor=quote.prizes, warnings=quote.warnings)


@router.get("/{slug}/deals", response=Page[DealOut])
def list_deals(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    with standings_for(request, slug) as standings:
        found = standings.tournament.deals.order_by("id").prefetch_related("shares")
        return paging.page(found, lambda shown: [DealOut.of(standings, each) for each in shown])


@house.router.get("/tickets", response=Page[TicketOut])
def list_tickets(request: HttpRequest, paging: Query[Paging]) -> Any:
    """Every satellite's."""
    actor_of(request).require(Role.CASHIER)
    found = Ticket.objects.select_related("won_by__player", "won_by__tournament").order_by("id")
    found = found.filter(withdrawn=False)
    return paging.page(found, lambda shown: list(map(_ticket, shown)))


def _ticket(ticket: Ticket) -> TicketOut:
    won_in, spent = ticket.won_by.tournament, ticket.spent
    spent_in = spent.tournament.slug if spent else None
    return shaped(
        TicketOut,
        ticket,
        name=ticket.won_by.name,
        won_in=won_in.slug,
        currency=won_in.currency,
        spent_in=spent_in,
    )
