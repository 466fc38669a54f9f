"""Lists that the API and the pages both show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from tournaments import directory
from tournaments.files.export import as_csv
from tournaments.models import Entry, Event, Knockout, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.rules import money
from tournaments.rules.places import Finish
from tournaments.standings import Standings

SEAT_TYPED = re.compile(
    r"t?(?:able)? ?([0-9]{1,5}) ?(?:[-/.:, ]|,? ?s(?:eat)?) ?([0-9]{1,2})", re.I
)
NUMBER_TYPED = re.compile(r"(?:player |bot |#)?([0-9]{1,6})", re.I)


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    finish: Finish | None

    @property
    def chips(self) -> int | None:
        return self.entry.occupant.stack if self.entry.is_in else None


def lines(standings: Standings, entries: Iterable[Entry]) -> list[Line]:
    shown = list(entries)
    anyone_placed = standings.has_winner or not all(entry.is_in for entry in shown)
    finishes = standings.finishes if anyone_placed else {}
    return [Line(entry, finishes.get(entry.pk)) for entry in shown]


def find(tournament: Tournament, query: str, public: bool = False) -> EntryQuerySet:
    """By name, by player number, or by table and seat typed as 4-7."""
    entries = tournament.entries.standing().with_seats()
    if not query:
        return entries
    found = Q(directory.matching(query, "player__", public), player__isnull=False)
    if seat := SEAT_TYPED.fullmatch(query):
        found = Q(stint__occupant__table__number=seat[1], stint__occupant__seat=seat[2])
    elif number := NUMBER_TYPED.fullmatch(query):
        found |= Q(player=None, number=number[1])
    elif _("Player {number}").casefold().startswith(query.casefold()):
        found |= Q(player=None, bot=False)
    elif _("Bot {number}").casefold().startswith(query.casefold()):
        found |= Q(bot=True)
    return entries.filter(found)


def by_name(entries: EntryQuerySet) -> EntryQuerySet:
    return entries.order_by(F("player__search_key").asc(nulls_last=True), "number", "id")


def by_standing(entries: EntryQuerySet) -> EntryQuerySet:
    """Those still in, biggest count first, and then those who are out, best place first."""
    return entries.order_by(
        F("bust_order").desc(nulls_first=True),
        F("stint__occupant__stack").desc(nulls_last=True),
        F("player__search_key").asc(nulls_last=True),
        "id",
    )


def recently_moved(standings: Standings, within: timedelta) -> EntryQuerySet:
    moved = standings.tournament.entries.with_seats().filter(
        stint__occupant__room=standings.tournament.flight.room_id,
        stint__occupant__moved_at__gt=standings.now - within,
    )
    return moved.order_by("-stint__occupant__moved_at", "player__search_key", "id")


def log(tournament: Tournament) -> QuerySet[Event]:
    return tournament.events.select_related("user", "link", "undoes", "undone_by")


def eliminators(
    tournament: Tournament, entries: Sequence[Entry] | None = None
) -> dict[int, list[Entry]]:
    knockouts = Knockout.objects.filter(entry__tournament=tournament).select_related("by__player")
    found: dict[int, list[Entry]] = {}
    for knockout in knockouts if entries is None else knockouts.filter(entry__in=entries):
        found.setdefault(knockout.entry_id, []).append(knockout.by)
    return found


def results_csv(standings: Standings) -> HttpResponse:
    name = f"{standings.tournament.slug}-results.csv"
    return HttpResponse(
        as_csv(_result_rows(standings)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _result_rows(standings: Standings) -> Iterator[Sequence[object]]:
    tournament = standings.tournament
    knockouts = eliminators(tournament)
    yield [
        _("Place"),
        _("Name"),
        _("Prize"),
        _("Currency"),
        _("Entry"),
        _("Knocked out by"),
        _("Out at"),
    ]
    for line in lines(standings, by_standing(tournament.entries.standing().with_seats())):
        entry, prize = line.entry, line.finish.prize_minor if line.finish else None
        out_at = entry.busted_at.astimezone(tournament.zone) if entry.busted_at else None
        yield [
            line.finish.place if line.finish else "",
            entry.name,
            "" if prize is None else money.major(prize, tournament.currency),
            tournament.currency,
            entry.bullet,
            ", ".join(winner.name for winner in knockouts.get(entry.pk, [])),
            f"{out_at:%Y-%m-%d %H:%M}" if out_at else "",
        ]
