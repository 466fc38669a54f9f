"""API routes that read the cage: drawers, players' accounts, receipts and exports."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging
from accounts.models import Role
from common.schemas import from_row
from tournaments.cage import drawers, exports
from tournaments.cage.commands import closing
from tournaments.log.till import Line
from tournaments.models import Account, Method
from tournaments.state import listings, statements
from tournaments.state.totals import cash_taken
from tournaments.web.routers import Search, standings_for, tournament_router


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
    def of(cls, takings: drawers.Takings) -> "TakingsOut":
        return from_row(
            cls, takings, counts=[from_row(DrawerCountOut, count) for count in takings.counts]
        )


class CageOut(BaseModel):
    till_minor: int
    owed_minor: int = Field(description="To players")
    owing_minor: int = Field(description="By players")
    fees_minor: int
    staff_minor: int
    withheld_minor: int = Field(description="From winnings")
    drawers: list[TakingsOut]
    finalised_at: datetime | None
    obstacles: list[str] = Field(description="To finalising")


class StatementOut(BaseModel):
    entry_id: int
    name: str
    place: int | None
    prize_minor: int
    bounties_minor: int
    withheld_minor: int
    balance_minor: int = Field(description="Owed to the player, or if negative, by them")
    ticket_minor: int = Field(description="The part of it that is a seat")
    goods: list[str]

    @classmethod
    def of(cls, statement: statements.Statement) -> "StatementOut":
        place = statement.finish.place if statement.finish else None
        return from_row(
            cls, statement, entry_id=statement.entry.pk, name=statement.entry.name, place=place
        )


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


@tournament_router.get("/{slug}/cage", response=CageOut)
def get_cage(request: HttpRequest, slug: str) -> Any:
    """Read the till, the drawers, what is owed, and what stands in the way of finalising.

    A drawer is what one member of staff took and paid out by one method.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        balances, takings = standings.balances, drawers.all_takings(standings.tournament)
        owed, owing = statements.totals(statements.balances(standings))
        return CageOut(
            till_minor=cash_taken(balances),
            owed_minor=owed,
            owing_minor=owing,
            fees_minor=balances[Account.FEES],
            staff_minor=balances[Account.STAFF],
            withheld_minor=balances[Account.WITHHELD],
            drawers=list(map(TakingsOut.of, takings)),
            finalised_at=standings.tournament.finalised_at,
            obstacles=closing.obstacles(standings, takings),
        )


@tournament_router.get("/{slug}/cage/accounts", response=Page[StatementOut])
def list_accounts(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List each player who has won anything, owes money or is owed some, over all their entries.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        return paging.of(list(map(StatementOut.of, statements.statements(standings))))


@tournament_router.get("/{slug}/receipts", response=Page[ReceiptOut])
def list_receipts(request: HttpRequest, slug: str, paging: Query[Search]) -> Any:
    """List the receipts.

    They are numbered from 1 with no gaps, and one that has been undone is `void`. `q` searches by
    the player's name or the receipt's number.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        return paging.page(
            listings.receipts(standings.tournament, paging.q).order_by("number"),
            lambda shown: [
                from_row(ReceiptOut, r, at=r.event.at, void=r.event.is_undone) for r in shown
            ],
        )


@tournament_router.get("/{slug}/exports/{name}")
def export(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    """Download the books as a workbook, or one of its sheets as CSV.

    `name` is `books.xlsx`, `accounts.csv`, `results.csv`, `receipts.csv`, `ledger.csv`,
    `drawers.csv` or `counts.csv`.

    Who may: director, cashier.
    """
    with standings_for(request, slug, Role.CASHIER) as standings:
        return exports.download(standings, name)
