"""Reading results and bounties."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel, Field

from tournaments.busts import lost_stacks, results_file
from tournaments.state import mystery
from tournaments.web.routers import standings_for, tournament_router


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


@tournament_router.get("/{slug}/bounties", response=BountiesOut)
def get_bounties(request: HttpRequest, slug: str) -> Any:
    """Read the mystery bounties that are left, and the knockouts that still need a winner.

    Who may: director, floor, cashier.
    """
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


@tournament_router.get("/{slug}/results.csv")
def results_csv(request: HttpRequest, slug: str) -> HttpResponse:
    """Download the results as CSV.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return results_file.results_csv(standings)
