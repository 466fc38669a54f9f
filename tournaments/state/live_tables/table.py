"""A live table that knows its tournament and its entries, and how to load and lock one."""

from collections.abc import Collection
from datetime import datetime
from typing import Self

from django.db.models import F, QuerySet
from django.utils.functional import cached_property

from common import bulk, transactions
from common.failures import Missing
from engine.actions import Kill
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import time_and_random
from tables.models import Hand, Occupant, Table
from tables.play import LiveTable
from tables.records import Ruled, row_of
from tables.rules.next_hand import Conditions
from tables.rules.room import not_open
from tournaments.models import Entry, Tournament
from tournaments.state.live_tables.conditions import Hold, any_penalty, hold_by_the_clock
from tournaments.state.live_tables.schemas import TableState

MOST_REMEMBERED = 200
_last_written: dict[int, "TournamentTable"] = {}  # by the table's id, the oldest first


class TournamentTable(LiveTable):
    def __init__(self, tournament: Tournament, table: Table, now: datetime) -> None:
        self.tournament = tournament
        self.published: TableState | None = None
        table.room = tournament.flight.room
        super().__init__(table, now)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """The entries at this table by seat, in seat order."""
        seated = Entry.objects.filter(stint__occupant__table=self.table)
        entries = seated.select_related("player", "stint__occupant")
        return dict(sorted((entry.occupant.seat or 0, entry) for entry in entries))

    @cached_property
    def occupants(self) -> dict[int, Occupant]:
        return {seat: entry.occupant for seat, entry in self.entries.items()}

    def reuse(self, last: Self) -> None:
        super().reuse(last)
        self.entries = last.entries

    @property
    def names(self) -> dict[int, str]:
        return {seat: entry.label for seat, entry in self.entries.items()}

    def check_scored(self) -> None:
        if not self.table.scored:
            raise Refused(_("Table {table} is not being scored.").format(table=self.table.number))

    @property
    def hold(self) -> Hold | None:
        """Why this table may not start its next hand, whoever sits at it, or None if it may."""
        synced = self.tournament.flight.synced_hand
        if self.table.held:
            return Hold.FLOOR
        hold = hold_by_the_clock(self.tournament, self.now)
        has_played = synced and self.table.synced_hand == synced.began
        return Hold.HAND_FOR_HAND if has_played and hold in (None, Hold.PAUSED) else hold

    def deal(self, conditions: Conditions, willing_to_straddle: Collection[int] = ()) -> None:
        if not any_penalty(self.tournament):
            super().deal(conditions, willing_to_straddle)
        else:
            serving = self.tournament.penalties.being_served(self.now)
            absent = set(serving.values_list("entry", flat=True))
            away = [seat for seat, entry in self.entries.items() if entry.pk in absent]
            super().deal(conditions, set(willing_to_straddle).difference(away))
            self._kill(away)
        if synced := self.tournament.flight.synced_hand:
            self.table.synced_hand, self.table.synced_over = synced.began, False

    def _kill(self, seats: Collection[int]) -> None:
        """Kill the hands of players on a penalty, who post like anyone else (TDA 2026 rule 74-C).

        One hand always stays live, because somebody has to take the pot.
        """
        live = self.state.live
        dead = [seat for seat in live if seat in seats][: len(live) - 1]
        if dead:
            self.rule(Ruled(then=[dict(row_of(Kill(seat))) for seat in dead], penalty=True), "app")

    def settle(self) -> None:
        self.update_hand_for_hand()
        killed = self._killed_for_penalties()
        if killed and self.state.result and not self.state.result.void:  # TDA 2026 rule 37-C
            serving = self.tournament.penalties.filter(ended_at=None, hands_left__gt=0)
            missed = serving.filter(entry__in=killed)
            self.news_for_the_floor |= bool(missed.update(hands_left=F("hands_left") - 1))
        super().settle()
        if self.table.recount_due:
            self.forget_stacks()
        self.news_for_the_floor |= self.table.unheard
        self.table.unheard = False
        if self.tournament.flight.synced_hand is None:
            self.table.synced_hand = 0

    def forget_stacks(self) -> None:
        """Have the stacks counted and the button placed afresh, once any open hand is settled."""
        self.table.recount_due = bool(self.table.hand_id)
        if self.table.recount_due:
            return
        for occupant in self.occupants.values():
            occupant.chips = None
        bulk.update(Occupant, list(self.occupants.values()), ["chips"])
        self.table.last_deal = self.table.button = self.table.redeal_stakes = None

    def reopen(self, record: Hand) -> None:
        super().reopen(record)
        if killed := self._killed_for_penalties():  # settling it again will count them again
            serving = self.tournament.penalties.filter(ended_at=None, hands_left__isnull=False)
            serving.filter(entry__in=killed).update(hands_left=F("hands_left") + 1)

    def _killed_for_penalties(self) -> list[Entry]:
        rows = (row for ruling in self.rulings.values() if ruling.penalty for row in ruling.then)
        return [self.entries[row["seat"]] for row in rows]

    def update_hand_for_hand(self) -> None:
        """During hand-for-hand, record whether this table has finished the current hand."""
        table, synced = self.table, self.tournament.flight.synced_hand
        if synced is None:
            return
        was_over = table.synced_over
        result = self.hand and self.hand.result
        if self.hand and (not result or self.busted):
            table.synced_hand, table.synced_over = synced.began, False
        elif result and result.void:
            table.synced_hand, table.synced_over = 0, False
        elif table.mode is not Table.Mode.UNTRACKED:
            table.synced_over = True
        self.news_for_the_floor |= table.synced_over != was_over

    @property
    def busted(self) -> list[int]:
        """The seats that the finished hand leaves with no chips, the worst place first."""
        if not (self.hand and self.hand.result):
            return []
        chips = self.chips_after()
        return [bust.seat for bust in self.hand.result.busts if not chips[bust.seat]]


def find(tournament: Tournament, number: int, among: QuerySet[Table] | None = None) -> Table:
    tables = Table.objects.all() if among is None else among
    try:
        table = tables.get(room=tournament.flight.room_id, number=number)
    except Table.DoesNotExist:
        raise Missing(_("This tournament has no table {table}.").format(table=number)) from None
    table.room = tournament.flight.room
    return table


def read(tournament: Tournament, number: int) -> TournamentTable:
    """Load a table without locking it. Call this inside `transactions.reading`."""
    return TournamentTable(tournament, find(tournament, number), time_and_random.now())


def lock(tournament: Tournament, number: int) -> TournamentTable:
    """Load a table and lock it until the transaction ends."""
    transactions.limit_lock_waits()
    # Avoid joins: after waiting for the lock, PostgreSQL would return stale joined rows.
    table = find(tournament, number, Table.objects.select_for_update(no_key=True))
    live = TournamentTable(tournament, table, time_and_random.now())
    last = _last_written.pop(table.pk, None)
    if last and last.tournament is tournament and last.table.version == table.version:
        live.reuse(last)
    return live


def lock_open(tournament: Tournament, number: int) -> TournamentTable:
    """Like `lock`, but refuse if the table is closed."""
    live = lock(tournament, number)
    if not live.table.size:
        raise not_open(number)
    return live


def remember(live: TournamentTable) -> None:
    """Cache a dealt table after its commit, so that the next action need not load it all again.

    `lock` uses the cached table only if the versions in the database show that nothing has changed.
    """
    if live.room.dealt:
        _last_written[live.table.pk] = live
    for stale in list(_last_written)[:-MOST_REMEMBERED]:
        _last_written.pop(stale, None)
