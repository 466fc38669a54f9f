"""Lists that the API and the pages both show."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from players import directory
from tables.rules.balance import Proposal
from tables.rules.room import TableView
from tournaments.models import Account, Bust, Entry, Event, Posting, Receipt, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.rules.places import Finish
from tournaments.state import rooms, statements
from tournaments.state.delayed import NO_DELAY, Delayed
from tournaments.state.standings import Standings
from tournaments.state.totals import MOVED, gains

SEAT_TYPED = re.compile(
    r"t?(?:able)? ?([0-9]{1,5}) ?(?:[-/.:, ]|,? ?s(?:eat)?) ?([0-9]{1,2})", re.I
)
NUMBER_TYPED = re.compile(r"(?:player |bot |#)?([0-9]{1,6})", re.I)


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    finish: Finish | None
    bounty_minor: int = 0  # on their head
    bounties_won_minor: int = 0
    goods: Sequence[str] = ()
    flight: str = ""  # its name, if there are several

    @property
    def chips(self) -> int | None:
        return self.entry.occupant.stack if self.entry.is_in else None


def lines(standings: Standings, entries: Iterable[Entry]) -> list[Line]:
    shown = standings.delayed.as_seen(entries)
    anyone_placed = standings.has_winner or not all(entry.is_in for entry in shown)
    finishes = standings.finishes if anyone_placed else {}
    placed = {e.pk for e in shown} - standings.delayed.seats.keys()
    held, won = _bounties(standings, shown)
    event = standings.tournament
    flights = {each.pk: each.label for each in event.all_flights if event.has_flights}
    return [
        Line(
            e,
            finishes.get(e.pk) if e.pk in placed else None,
            held[e.pk],
            won[e.pk],
            standings.goods.get(e.pk, []) if finishes and e.pk in placed else (),
            flights.get(e.flight_id, ""),
        )
        for e in shown
    ]


def _bounties(standings: Standings, entries: Sequence[Entry]) -> tuple[Counter[int], Counter[int]]:
    """On each head, and won by each. At the finish a player has won their own."""
    event = standings.tournament
    if not event.bounty_minor:
        return Counter(), Counter()
    rows = event.ledger.filter(entry__in=entries) if len(entries) <= 1000 else event.ledger.all()
    if delayed := standings.delayed:
        for entry, since in delayed.bounties_since.items():
            rows = rows.exclude(entry=entry, event__at__gte=since)
        if event.finished_at:  # finalising gives the winner their own
            rows = rows.exclude(event__at__gte=event.finished_at)
    moved: list[Any] = list(rows.values_list("entry", "kind", *MOVED))
    moved += [(*movement, amount) for movement, amount in statements.last_bounties(standings)]
    every = ((entry, *rest) for entry, _kind, *rest in moved)
    bounties = ((entry, *rest) for entry, kind, *rest in moved if kind == Posting.BOUNTY)
    return gains([Account.HEAD], every), gains([Account.PLAYER], bounties)


def find(
    tournament: Tournament,
    query: str,
    public: bool = False,
    anywhere: bool = False,
    delayed: Delayed = NO_DELAY,
) -> EntryQuerySet:
    """By name, by player number, or by table and seat typed as 4-7.

    A flight lists its own entries. The latest day also lists all who went out before it.
    """
    whole_event = anywhere or tournament.flight == tournament.today
    entries = (tournament.entries if whole_event else tournament.field).standing().with_seats()
    entries = delayed.listed(entries)
    if not query:
        return entries
    found = Q(directory.matching(query, "player__", public), player__isnull=False)
    if seat := SEAT_TYPED.fullmatch(query):
        entries = entries.alias(**delayed.columns())
        found = Q(seen_table=seat[1], seen_seat=seat[2], stint__flight=tournament.flight)
    elif number := NUMBER_TYPED.fullmatch(query):
        found |= Q(player=None, number=number[1])
    elif _("Player {number}").casefold().startswith(query.casefold()):
        found |= Q(player=None, bot=False)
    elif _("Bot {number}").casefold().startswith(query.casefold()):
        found |= Q(bot=True)
    return entries.filter(found)


def by_name(entries: EntryQuerySet) -> EntryQuerySet:
    return entries.order_by(F("player__search_key").asc(nulls_last=True), "number", "id")


def by_standing(entries: EntryQuerySet, delayed: Delayed = NO_DELAY) -> EntryQuerySet:
    """Those still in, biggest count first, and then those who are out, best place first."""
    seen = delayed.columns()
    return entries.order_by(
        seen["seen_bust_order"].desc(nulls_first=True),
        seen["seen_stack"].desc(nulls_last=True),
        F("player__search_key").asc(nulls_last=True),
        "id",
    )


def recently_moved(standings: Standings, within: timedelta) -> EntryQuerySet:
    moved = standings.tournament.entries.with_seats().filter(
        stint__occupant__room=standings.tournament.flight.room_id,
        stint__occupant__moved_at__gt=standings.now - within,
    )
    moved = moved.exclude(pk__in=standings.delayed.seats)
    return moved.order_by("-stint__occupant__moved_at", "player__search_key", "id")


def log(tournament: Tournament) -> QuerySet[Event]:
    return tournament.events.select_related("user", "link", "undoes", "undone_by")


def eliminators(
    tournament: Tournament, entries: Sequence[Entry] | None = None
) -> dict[int, list[Entry]]:
    busts = tournament.busts.all() if entries is None else Bust.objects.filter(entry__in=entries)
    named = busts.eliminators()
    ids = {pk for winners in named.values() for pk in winners}
    winners = tournament.entries.select_related("player").in_bulk(ids)
    return {entry: [winners[pk] for pk in own] for entry, own in named.items()}


def proposals(tournament: Tournament, tables: list[TableView] | None = None) -> list[Proposal]:
    """A deal or a satellite can finish with players at several tables, who need not move."""
    return [] if tournament.finished_at else rooms.proposals(tournament.flight, tables)


def receipts(tournament: Tournament, query: str = "") -> QuerySet[Receipt]:
    """By number, or by the player's name."""
    found = tournament.receipts.select_related(
        *("entry__player", "entry__stint__occupant__table"),
        *("event__user", "event__link", "event__undone_by"),
    ).defer("event__data")
    if number := re.fullmatch(r"#?([0-9]{1,9})", query):
        return found.filter(number=number[1])
    if not query:
        return found
    # Somebody whose entry was taken back is found by name alone, as in the directory.
    by_name = directory.matching(query, "entry__player__", public=True)
    by_details = Q(directory.matching(query, "entry__player__"), entry__void=False)
    return found.filter(by_name | by_details)
