"""Who goes on to the next day, with what, and once it opens, in which seat."""

from collections.abc import Iterator, Sequence
from typing import Literal

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from pydantic import BaseModel, Field

from common import downloads
from engine.translation import gettext as _
from players import directory
from spreadsheets.export import as_csv
from tournaments.models import Phase, Stint, Tournament
from tournaments.state.delayed import NO_DELAY, Delayed

Order = Literal["name", "table", "chips"]
BY_NAME = (F("entry__player__search_key").asc(nulls_last=True), "number", "id")
ORDERS = {
    "name": BY_NAME,
    "table": (F("seen_table").asc(nulls_last=True), "seen_seat", *BY_NAME),
    "chips": ("-chips", *BY_NAME),
}


class Listed(BaseModel):
    entry_id: int
    name: str
    chips: int
    flight: str = Field(description="Its name")
    table: int | None
    seat: int | None
    out: bool = Field(description="Since the list was made, or by having a larger bag")


def lists_seats(tournament: Tournament) -> bool:
    """Whether the list shows how a later day in play began. For any other flight it shows bags."""
    return tournament.flight.day > 1 and tournament.flight.phase is Phase.OPEN


def stints(
    tournament: Tournament, by: Order, query: str = "", delayed: Delayed = NO_DELAY
) -> QuerySet[Stint]:
    flight = tournament.flight
    rows = Stint.objects.filter(entry__void=False).select_related(
        "entry__player", "occupant__table"
    )
    if lists_seats(tournament):
        rows = rows.filter(flight=flight)
    else:
        bagging = flight.feeders if flight.phase is Phase.WAITING else [flight]
        rows = rows.filter(flight__in=bagging).exclude(bag=None)
    rows = rows.exclude(entry__in=delayed.bags)
    if query:
        rows = rows.filter(directory.matching(query, "entry__player__", public=True))
    seats = delayed.columns(entry="entry__", occupant="occupant__")
    return rows.alias(chips=Coalesce("bag", "starting_stack"), **seats).order_by(*ORDERS[by])


def listed(
    tournament: Tournament, shown: Sequence[Stint], delayed: Delayed = NO_DELAY
) -> list[Listed]:
    for stint in shown:
        if stint.entry_id in delayed.seats and stint.pk == stint.entry.stint_id:
            stint.entry.stint = stint
    delayed.as_seen(stint.entry for stint in shown)
    labels = {flight.pk: flight.label for flight in tournament.all_flights}
    return [
        Listed(
            entry_id=stint.entry_id,
            name=stint.entry.label,
            chips=stint.bag or stint.starting_stack,
            flight=labels[stint.flight_id],
            table=seat.table if (seat := stint.occupant.address) else None,
            seat=seat.seat if seat else None,
            out=not stint.entry.is_in,
        )
        for stint in shown
    ]


def download(tournament: Tournament, by: Order, delayed: Delayed = NO_DELAY) -> HttpResponse:
    return downloads.attachment(
        as_csv(_rows(tournament, by, delayed), tournament.locale),
        f"{tournament.address}-by-{by}.csv",
    )


def _rows(tournament: Tournament, by: Order, delayed: Delayed) -> Iterator[Sequence[object]]:
    yield [_("Name"), _("Chips"), _("Flight"), _("Table"), _("Seat")]
    for row in listed(tournament, list(stints(tournament, by, delayed=delayed)), delayed):
        yield [row.name, row.chips, row.flight, row.table or "", row.seat or ""]
