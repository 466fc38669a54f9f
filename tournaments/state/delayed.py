"""The players as the public sees them while a table's delay is running.

A player who left a delayed table, joined it or was counted there is shown as they were until the
delay has passed. So a player who was knocked out is still in, and nobody has won their bounty.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

from django.db.models import BigIntegerField, Case, F, Q, Value, When
from django.utils.functional import cached_property

from tables import time_and_random
from tables.models import LONGEST_DELAY, DelayedSeat
from tournaments.models import Bust, Entry, Flight, Tournament
from tournaments.models.entries import EntryQuerySet


@dataclass
class Delayed:
    """The changes that the public cannot see yet. It is empty for staff, and usually for all."""

    seats: dict[int, DelayedSeat] = field(default_factory=dict)  # by entry id
    tables: set[int] = field(default_factory=set)  # the ids of the tables that delay those seats

    @classmethod
    def at(cls, tournament: Tournament, now: datetime) -> Self:
        rooms = [flight.room for flight in tournament.all_flights]
        if not (rooms := [room for room in rooms if (room.delayed_until or now) > now]):
            return cls()
        waiting = DelayedSeat.objects.filter(table__room__in=rooms, visible_at__gt=now)
        seats = waiting.select_related("seen_at_table", "occupant__stint__entry").order_by("-id")
        earliest = {seat.occupant.stint.entry_id: seat for seat in seats}
        return cls(earliest, {seat.table_id for seat in seats})

    def __bool__(self) -> bool:
        return bool(self.seats)

    @property
    def since(self) -> datetime:
        """When the oldest delayed change happened."""
        return min(seat.made_at for seat in self.seats.values())

    def hides(self, entry: Entry) -> bool:
        """Whether this is a re-entry, which would reveal a knockout that is still delayed."""
        return any(entry.number == out.number and entry.pk > out.pk for out in self._out)

    def listed(self, entries: EntryQuerySet) -> EntryQuerySet:
        """Leave out the re-entries that `hides` would hide."""
        for out in self._out:
            entries = entries.exclude(number=out.number, pk__gt=out.pk)
        return entries

    def out(self, entries: EntryQuerySet) -> EntryQuerySet:
        return self.listed(entries).out().exclude(pk__in=self.seats)

    def still_in(self, entries: EntryQuerySet) -> EntryQuerySet:
        return self.listed(entries).valid().filter(Q(bust_order=None) | Q(pk__in=self.seats))

    def columns(self, entry: str = "", occupant: str = "stint__occupant__") -> dict[str, Any]:
        """Return expressions for the values that the public sees, to sort and search by.

        The arguments are the lookup paths to the entry and the occupant from the queried model.
        """

        def seen(column: str, values: Iterable[int | None]) -> Any:
            pairs = zip(self.seats, values, strict=True)
            cases = [When(Q((f"{entry}pk", pk)), then=Value(value)) for pk, value in pairs]
            return (
                Case(*cases, default=column, output_field=BigIntegerField()) if self else F(column)
            )

        seats = self.seats.values()
        tables = (seat.seen_at_table.number if seat.seen_at_table else None for seat in seats)
        return {
            "seen_bust_order": seen(f"{entry}bust_order", (None for _seat in seats)),
            "seen_stack": seen(f"{occupant}stack", (seat.stack for seat in seats)),
            "seen_table": seen(f"{occupant}table__number", tables),
            "seen_seat": seen(f"{occupant}seat", (seat.seat for seat in seats)),
        }

    def as_seen(self, entries: Iterable[Entry]) -> list[Entry]:
        """Set the entries to what the public sees.

        They are changed in place, so do not save them.
        """
        shown = list(entries)
        for entry in shown:
            if was := self.seats.get(entry.pk):
                entry.bust_order, entry.busted_at, entry.qualified = None, None, False
                occupant = entry.occupant
                occupant.table, occupant.seat, occupant.stack = (
                    was.seen_at_table,
                    was.seat,
                    was.stack,
                )
                if entry.pk in self.bags:
                    entry.latest_stint.bag = None
        return shown

    @cached_property
    def bags(self) -> set[int]:
        """The ids of the entries whose bags are still delayed."""
        return {
            pk
            for pk, was in self.seats.items()
            if was.occupant.stint.bag and (was.occupant.counted_at or was.made_at) >= was.made_at
        }

    @cached_property
    def bounties_since(self) -> dict[int, datetime]:
        """By entry id, the time from which changes to its bounty and winnings are delayed."""
        since = {pk: was.made_at for pk, was in self.seats.items()}
        busts = Bust.objects.valid().filter(entry__in=self.seats)
        for loser, winners in busts.values_list("entry", "eliminated_by"):
            at = self.seats[loser].made_at
            since |= {pk: min(at, since.get(pk, at)) for pk in winners}
        return since

    @cached_property
    def numbers(self) -> set[int]:
        """The numbers of all players at the delayed tables or with a delayed seat.

        Their phones must all get the same note, or the odd one out would reveal who was affected.
        """
        if not self:
            return set()
        either = Q(pk__in=self.seats) | Q(stint__occupant__table__in=self.tables)
        tournament = next(iter(self._entries)).tournament_id
        return set(
            Entry.objects.filter(either, tournament=tournament).values_list("number", flat=True)
        )

    @property
    def _entries(self) -> list[Entry]:
        return [seat.occupant.stint.entry for seat in self.seats.values()]

    @cached_property
    def _out(self) -> list[Entry]:
        return [entry for entry in self._entries if entry.bust_order is not None]


NO_DELAY = Delayed()


def finishes_still_hidden() -> list[int]:
    """The ids of the finished tournaments whose end a delay still hides."""
    now = time_and_random.now()
    delayed = Flight.objects.filter(
        tournament__finished_at__gte=now - LONGEST_DELAY, room__delayed_until__gt=now
    )
    if not (ids := list(delayed.values_list("tournament", flat=True))):
        return []
    return [each.pk for each in Tournament.objects.filter(pk__in=ids) if Delayed.at(each, now)]


def is_seen_to_have_finished(tournament: Tournament) -> bool:
    """Whether the tournament has finished and no delay still hides that.

    Pages outside the tournament, such as a league's, ask this before they show its results.
    """
    if tournament.finished_at is None:
        return False
    now = time_and_random.now()
    return tournament.finished_at < now - LONGEST_DELAY or not Delayed.at(tournament, now)
