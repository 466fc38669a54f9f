"""Routes that read tournaments and their entries."""

from typing import Any

from django.http import HttpRequest
from ninja import Query
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from common.transactions import reading
from tournaments.models import Bust, Entry, Tournament
from tournaments.state import audience, listings, progress
from tournaments.state.listings import Line
from tournaments.state.lookups import find
from tournaments.state.snapshots import State, snapshot
from tournaments.state.standings import Standings
from tournaments.web.routers import Search, standings_for, tournament_router


@tournament_router.get("", response=Page[State])
def list_tournaments(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the tournaments, each as its state.

    A link for one tournament lists only that one.

    Who may: director, floor, cashier, dealer.
    """
    tournaments = Tournament.objects.with_flights().order_by("id")
    if slug := actor_of(request).tournament_slug:
        tournaments = tournaments.filter(slug=slug)
    with reading():
        return paging.page(tournaments, lambda shown: [snapshot(Standings(t)) for t in shown])


@tournament_router.get("/{slug}", response=State, auth=None)
def get_tournament(request: HttpRequest, slug: str) -> Any:
    """Read a tournament's state, which names nobody.

    At a flight's slug, `entries`, `players_left`, `status` and the prizes are still the whole
    event's. The clock, tables, chips, registration and bubble are the flight's.

    Who may: anyone, with no token, if it is public. If it is unlisted, its staff, its players and
    holders of its link.
    """
    with reading():
        tournament = find(slug)
        if not audience.may_watch(request, tournament):
            raise AuthenticationError
        return snapshot(Standings(tournament))


@tournament_router.get("/{slug}/progress", response=progress.Stage)
def get_progress(request: HttpRequest, slug: str) -> Any:
    """Say how far a big import or draw has got.

    Ask while waiting for the answer to an import or draw of 500 or more players. It gives what the
    server is `doing`, at which `step` of how many `steps`. At other times `doing` is null.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        return progress.of(standings.tournament.pk)


class EntryOut(BaseModel):
    id: int
    name: str
    table: int | None
    seat: int | None
    place: int | None
    prize_minor: int | None
    chips: int | None = Field(description="The last reported count")
    bounty_minor: int = Field(description="On their head")
    bounties_won_minor: int
    number: int = Field(description="The player's in this tournament; re-entries share it")
    bullet: int = Field(description="1 for a first entry, 2 for the first re-entry")
    player_id: int | None
    eliminated_by: list[int]
    flight: str = Field(description="The slug of the flight that it is in, or went out in")
    bag: int | None = Field(
        description="Signed for, and waiting for the next day. If the entry is out, it was a "
        "second bag"
    )
    link: str = Field(description="The path of the player's private page")


@tournament_router.get("/{slug}/entries", response=Page[EntryOut])
def list_entries(request: HttpRequest, slug: str, paging: Query[Search], here: bool = False) -> Any:
    """List the entries of the whole event, each with its flight.

    `q` finds by name, or by table and seat typed as 4-7. `here` keeps to this flight. A field that
    does not apply to an entry is null.

    Who may: director, floor, cashier.
    """
    with standings_for(request, slug) as standings:
        tournament = standings.tournament
        entries = listings.find(tournament, paging.q, anywhere=True)
        entries = entries.filter(stint__flight=tournament.flight) if here else entries
        return paging.page(entries.order_by("id"), lambda shown: _entries(standings, list(shown)))


def _entries(standings: Standings, entries: list[Entry]) -> list[EntryOut]:
    eliminators = Bust.objects.filter(entry__in=entries).eliminators()
    lines = listings.lines(standings, entries)
    return [
        _entry(standings.tournament, line, eliminators.get(line.entry.pk, [])) for line in lines
    ]


def _entry(tournament: Tournament, line: Line, eliminated_by: list[int]) -> EntryOut:
    entry, seat, finish = line.entry, line.entry.seat, line.finish
    return EntryOut(
        id=entry.pk,
        name=entry.name,
        table=seat.table if seat else None,
        seat=seat.seat if seat else None,
        place=finish.place if finish else None,
        prize_minor=finish.prize_minor if finish else None,
        chips=line.chips,
        bounty_minor=line.bounty_minor,
        bounties_won_minor=line.bounties_won_minor,
        number=entry.number,
        bullet=entry.bullet,
        player_id=entry.player_id,
        eliminated_by=eliminated_by,
        flight=(tournament.flight_with(entry.flight_id) or tournament.flight).address,
        bag=entry.bag,
        link=entry.get_absolute_url(),
    )
