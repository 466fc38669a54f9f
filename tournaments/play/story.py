"""One player's night, step by step, as the public may know it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max

from engine.translation import all_of
from engine.translation import gettext as _
from tables.models import Table
from tournaments.models import Entry
from tournaments.state.standings import Standings

MOST_COUNTS = 30


class Step(NamedTuple):
    at: datetime
    text: str


def of(standings: Standings, entry: Entry) -> list[Step]:
    """The latest step comes first. Under a delay, the story stops short of anything held back."""
    tournament = standings.tournament
    entries = list(tournament.entries.valid().filter(number=entry.number).order_by("id"))
    steps = [
        *(
            Step(own.created_at, _("Entered again") if own.bullet > 1 else _("Entered"))
            for own in entries
        ),
        *_busts(standings, {own.pk for own in entries}),
        *_counts(standings, {own.pk for own in entries}),
    ]
    tables = Table.objects.filter(room__in=[flight.room_id for flight in tournament.all_flights])
    delay = timedelta(seconds=tables.aggregate(most=Max("delay_seconds"))["most"] or 0)
    hidden_from = standings.delayed.since if standings.delayed else None
    told = (
        step
        for step in steps
        if step.at <= standings.now - delay and not (hidden_from and step.at >= hidden_from)
    )
    return sorted(told, key=lambda step: step.at)[::-1]


def _busts(standings: Standings, own: set[int]) -> Iterator[Step]:
    busts = standings.tournament.busts.valid().filter(heir=None, entry__void=False)
    rows = [
        row
        for row in busts.values_list("entry", "eliminated_by", "at", "back_in", named=True)
        if row.entry in own or own.intersection(row.eliminated_by)
    ]
    named = [pk for row in rows for pk in (row.entry, *row.eliminated_by)]
    entries = standings.tournament.entries.select_related("player").in_bulk(named)
    for row in rows:
        if row.entry not in own:
            yield Step(row.at, _("Knocked out {name}").format(name=entries[row.entry].label))
            continue
        winners = all_of(entries[pk].label for pk in row.eliminated_by)
        text = {
            (True, False): _("Knocked out by {names}"),
            (True, True): _("Knocked out by {names}, and rebought"),
            (False, False): _("Went out"),
            (False, True): _("Went out, and rebought"),
        }[bool(winners), bool(row.back_in)]
        yield Step(row.at, text.format(names=winners))


def _counts(standings: Standings, own: set[int]) -> Iterator[Step]:
    tournament = standings.tournament
    counted = tournament.events.filter(
        kind="chips_counted", undone_by=None, touches__thing__in=[f"count:{pk}" for pk in own]
    )
    for at, data in counted.order_by("-sequence").values_list("at", "data")[:MOST_COUNTS]:
        for count in data["counts"]:
            if count["entry"] in own:
                yield Step(at, _("{chips} chips").format(chips=tournament.number(count["chips"])))
