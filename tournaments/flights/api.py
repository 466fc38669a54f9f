"""Reading a tournament's flights and their bags."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel

from accounts.http import Page, Paging
from tournaments.flights import bag_lists
from tournaments.flights.bag_lists import Listed, Order
from tournaments.floor.board import Board
from tournaments.rules.flights import FlightTerms
from tournaments.state.snapshots import FlightState, flight_state
from tournaments.web.routers import Search, standings_for, tournament_router


class FlightOut(FlightState):
    terms: FlightTerms
    chips_in_play: int
    bagged_chips: int


class DisputedBag(BaseModel):
    entry_id: int
    name: str
    signed: int
    found: int


@tournament_router.get("/{slug}/flights", response=Page[FlightOut])
def list_flights(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the flights and days, each with its terms and its chips.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return paging.of(
            [
                FlightOut(
                    **dict(flight_state(standings, flight)),
                    terms=flight.terms,
                    chips_in_play=standings.days.chips[flight.pk],
                    bagged_chips=standings.days.field(flight).bagged_chips,
                )
                for flight in standings.tournament.all_flights
            ]
        )


@tournament_router.get("/{slug}/bags", response=Page[Listed])
def list_bags(request: HttpRequest, slug: str, paging: Query[Search], by: Order = "name") -> Any:
    """List a flight's bags.

    A later day lists the bags that will come to it. Once it is in play, it lists its starting
    stacks and seats. `by` orders them by `name`, `table` or `chips`, and `q` searches.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        tournament = standings.tournament
        stints = bag_lists.stints(tournament, by, paging.q)
        return paging.page(stints, lambda shown: bag_lists.listed(tournament, shown))


@tournament_router.get("/{slug}/bags.csv")
def bags_csv(request: HttpRequest, slug: str, by: Order = "name") -> HttpResponse:
    """Download the list of bags as CSV.

    `by` orders them by `name`, `table` or `chips`.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return bag_lists.download(standings.tournament, by)


@tournament_router.get("/{slug}/bags/disputed", response=Page[DisputedBag])
def list_disputed_bags(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """List the bags that wait for a ruling.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return paging.of(
            [
                DisputedBag(
                    entry_id=entry.pk,
                    name=entry.name,
                    signed=entry.latest_stint.starting_stack,
                    found=entry.latest_stint.found or 0,
                )
                for entry in Board(standings).disputed_bags
            ]
        )
