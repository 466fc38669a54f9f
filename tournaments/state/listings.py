"""Lists of entries, events and receipts that both the API and the pages show."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import BigIntegerField, Case, F, Q, QuerySet, When
from django.db.models.functions import Coalesce

from engine.translation import gettext as _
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
    """An entry as a list shows it, with its place, prize and bounties."""

    entry: Entry
    finish: Finish | None
    bounty_minor: int = 0  # on their head
    bounties_won_minor: int = 0
    goods: Sequence[str] = ()
    flight: str = ""  # the flight's label, if the tournament has several

    @property
    def chips(self) -> int | None:
        return self.entry.occupant.stack if self.entry.is_in else None

    @property
    def own_count(self) -> int | None:
        """What the player has reported since staff last counted."""
        return self.entry.latest_stint.own_count if self.entry.is_in else None


def lines(standings: Standings, entries: Iterable[Entry]) -> list[Line]:
    shown = standings.delayed.as_seen(entries)
    anyone_placed = standings.has_winner or not all(entry.is_in for entry in shown)
    finishes = standings.finishes if anyone_placed else {}
    placed = {entry.pk for entry in shown} - standings.delayed.seats.keys()
    on_head, won = _bounties(standings, shown)
    tournament = standings.tournament
    flights = {
        flight.pk: flight.label for flight in tournament.all_flights if tournament.has_flights
    }
    return [
        Line(
            entry,
            finishes.get(entry.pk) if entry.pk in placed else None,
            on_head[entry.pk],
            won[entry.pk],
            standings.goods.get(entry.pk, []) if finishes and entry.pk in placed else (),
            flights.get(entry.flight_id, ""),
        )
        for entry in shown
    ]


def _bounties(standings: Standings, entries: Sequence[Entry]) -> tuple[Counter[int], Counter[int]]:
    """Return the bounty on each entry's head, and the bounties that each has won.

    At the finish, a player who is still in has won their own.
    """
    tournament = standings.tournament
    if not tournament.bounty_minor:
        return Counter(), Counter()
    rows = (
        tournament.ledger.filter(entry__in=entries)
        if len(entries) <= 1000
        else tournament.ledger.all()
    )
    if delayed := standings.delayed:
        for entry, since in delayed.bounties_since.items():
            rows = rows.exclude(entry=entry, event__at__gte=since)
        # Finalising pays the winner's own bounty, which would reveal them.
        if tournament.finished_at:
            rows = rows.exclude(event__at__gte=tournament.finished_at)
    moved: list[Any] = list(rows.values_list("entry", "kind", *MOVED))
    moved += [(*movement, amount) for movement, amount in statements.last_bounties(standings)]
    all_rows = ((entry, *rest) for entry, _kind, *rest in moved)
    bounties = ((entry, *rest) for entry, kind, *rest in moved if kind == Posting.BOUNTY)
    return gains([Account.HEAD], all_rows), gains([Account.PLAYER], bounties)


def find(
    tournament: Tournament,
    query: str,
    public: bool = False,
    anywhere: bool = False,
    delayed: Delayed = NO_DELAY,
) -> EntryQuerySet:
    """Search entries by name, by player number, or by table and seat typed as 4-7.

    A flight finds only its own entries, unless `anywhere` is set. The latest day also finds
    everyone who went out before it.
    """
    all_flights = anywhere or tournament.flight == tournament.today
    entries = (tournament.entries if all_flights else tournament.field).valid().with_seats()
    entries = delayed.listed(entries)
    if not query:
        return entries
    condition = Q(directory.matching(query, "player__", public), player__isnull=False)
    if seat := SEAT_TYPED.fullmatch(query):
        entries = entries.alias(**delayed.columns())
        condition = Q(seen_table=seat[1], seen_seat=seat[2], stint__flight=tournament.flight)
    elif number := NUMBER_TYPED.fullmatch(query):
        condition |= Q(player=None, number=number[1])
    elif _("Player {number}").casefold().startswith(query.casefold()):
        condition |= Q(player=None, bot=False)
    elif _("Bot {number}").casefold().startswith(query.casefold()):
        condition |= Q(bot=True)
    return entries.filter(condition)


def by_name(entries: EntryQuerySet) -> EntryQuerySet:
    return entries.order_by(F("player__search_key").asc(nulls_last=True), "number", "id")


def by_standing(
    standings: Standings, entries: EntryQuerySet, own_counts: bool = False
) -> EntryQuerySet:
    """Order by standing: a milestone's winners, players still in by chips, and then by place."""
    seen = standings.delayed.columns()
    won = When(Q(qualified=True) & ~Q(pk__in=standings.delayed.seats), then="bust_order")
    seats_first = [Case(won).asc(nulls_last=True)] if standings.tournament.target_chips else []
    stack = seen["seen_stack"]
    if own_counts:
        stack = Coalesce("stint__own_count", stack, output_field=BigIntegerField())
    return entries.order_by(
        *seats_first,
        seen["seen_bust_order"].desc(nulls_first=True),
        stack.desc(nulls_last=True),
        F("player__search_key").asc(nulls_last=True),
        "id",
    )


def at_table(standings: Standings, number: int) -> list[Line]:
    """The players at one of this flight's tables, in order of seat."""
    delayed = standings.delayed
    entries = delayed.still_in(standings.tournament.field).with_seats().alias(**delayed.columns())
    seated = lines(standings, entries.filter(Q(seen_table=number)))
    return sorted(seated, key=lambda line: line.entry.occupant.seat or 0)


def of_players(standings: Standings, numbers: Collection[int]) -> list[Line]:
    """The current entry of each of these players, those who are still in first."""
    entries = standings.delayed.listed(standings.tournament.entries.valid()).filter(
        number__in=numbers
    )
    current = (
        {entry.number: entry for entry in entries.with_seats().current_last()} if numbers else {}
    )
    return sorted(
        lines(standings, current.values()),
        key=lambda line: (not line.entry.is_in, line.entry.label),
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
    """Map each entry that is out to the entries that knocked it out."""
    busts = tournament.busts.all() if entries is None else Bust.objects.filter(entry__in=entries)
    named = busts.eliminators()
    ids = {pk for winners in named.values() for pk in winners}
    winners = tournament.entries.select_related("player").in_bulk(ids)
    return {entry: [winners[pk] for pk in winner_ids] for entry, winner_ids in named.items()}


def proposals(tournament: Tournament, tables: list[TableView] | None = None) -> list[Proposal]:
    """Return the moves that are due, or none after the finish.

    A deal or a satellite can finish with players at several tables, and they need not move.
    """
    return [] if tournament.finished_at else rooms.proposals(tournament.flight, tables)


def receipts(tournament: Tournament, query: str = "") -> QuerySet[Receipt]:
    """Search receipts by number or by the player's name."""
    all_receipts = tournament.receipts.select_related(
        *("entry__player", "entry__stint__occupant__table"),
        *("event__user", "event__link", "event__undone_by"),
    ).defer("event__data")
    if number := re.fullmatch(r"#?([0-9]{1,9})", query):
        return all_receipts.filter(number=number[1])
    if not query:
        return all_receipts
    # A player whose entry is void is found only by name, as in the directory.
    by_name = directory.matching(query, "entry__player__", public=True)
    by_details = Q(directory.matching(query, "entry__player__"), entry__void=False)
    return all_receipts.filter(by_name | by_details)
