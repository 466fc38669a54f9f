"""The players as the public sees them while a table's delay holds something back.

Whoever has left a delayed table, come to it or been counted there stays as they were until the
delay has run. So one who was knocked out is still in, and whoever did it has won no bounty.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

from django.db.models import BigIntegerField, Case, F, Q, Value, When
from django.utils.functional import cached_property

from tables import time_and_random
from tables.models import LONGEST_DELAY, DelayedSeat
from tournaments.models import Bust, Entry, Tournament
from tournaments.models.entries import EntryQuerySet


@dataclass
class Delayed:
    """Empty for staff, and nearly always for the public."""

    seats: dict[int, DelayedSeat] = field(default_factory=dict)  # by entry id
    tables: set[int] = field(default_factory=set)  # by id, those whose delays hold them

    @classmethod
    def at(cls, tournament: Tournament, now: datetime) -> Self:
        rooms = [each.room for each in tournament.all_flights]
        if not (rooms := [each for each in rooms if (each.delayed_until or now) > now]):
            return cls()
        waiting = DelayedSeat.objects.filter(table__room__in=rooms, visible_at__gt=now)
        found = waiting.select_related("seen_at_table", "occupant__stint__entry").order_by("-id")
        earliest = {each.occupant.stint.entry_id: each for each in found}
        return cls(earliest, {each.table_id for each in found})

    def __bool__(self) -> bool:
        return bool(self.seats)

    @property
    def since(self) -> datetime:
        return min(each.made_at for each in self.seats.values())

    def hides(self, entry: Entry) -> bool:
        """A re-entry would tell of the knockout before it."""
        return any(entry.number == out.number and entry.pk > out.pk for out in self._out)

    def listed(self, entries: EntryQuerySet) -> EntryQuerySet:
        """Less those that it hides."""
        for out in self._out:
            entries = entries.exclude(number=out.number, pk__gt=out.pk)
        return entries

    def out(self, entries: EntryQuerySet) -> EntryQuerySet:
        return self.listed(entries).out().exclude(pk__in=self.seats)

    def still_in(self, entries: EntryQuerySet) -> EntryQuerySet:
        return self.listed(entries).standing().filter(Q(bust_order=None) | Q(pk__in=self.seats))

    def columns(self, entry: str = "", occupant: str = "stint__occupant__") -> dict[str, Any]:
        """To sort and search by. The arguments are the paths from the model that is queried."""

        def seen(column: str, values: Iterable[int | None]) -> Any:
            pairs = zip(self.seats, values, strict=True)
            cases = [When(Q((f"{entry}pk", pk)), then=Value(value)) for pk, value in pairs]
            return (
                Case(*cases, default=column, output_field=BigIntegerField()) if self else F(column)
            )

        seats = self.seats.values()
        tables = (each.seen_at_table.number if each.seen_at_table else None for each in seats)
        return {
            "seen_bust_order": seen(f"{entry}bust_order", (None for _each in seats)),
            "seen_stack": seen(f"{occupant}stack", (each.stack for each in seats)),
            "seen_table": seen(f"{occupant}table__number", tables),
            "seen_seat": seen(f"{occupant}seat", (each.seat for each in seats)),
        }

    def as_seen(self, entries: Iterable[Entry]) -> list[Entry]:
        """Changes these very objects, which must not be saved afterwards."""
        shown = list(entries)
        for entry in shown:
            if was := self.seats.get(entry.pk):
                entry.bust_order = entry.busted_at = None
                who = entry.occupant
                who.table, who.seat, who.stack = was.seen_at_table, was.seat, was.stack
                if entry.pk in self.bags:
                    entry.latest_stint.bag = None
        return shown

    @cached_property
    def bags(self) -> set[int]:
        """Entries whose bags are held back."""
        return {
            pk
            for pk, was in self.seats.items()
            if was.occupant.stint.bag and (was.occupant.counted_at or was.made_at) >= was.made_at
        }

    @cached_property
    def bounties_since(self) -> dict[int, datetime]:
        """By entry id, from when the bounties on them and won by them are held back."""
        since = {pk: was.made_at for pk, was in self.seats.items()}
        busts = Bust.objects.standing().filter(entry__in=self.seats)
        for loser, winners in busts.values_list("entry", "eliminated_by"):
            at = self.seats[loser].made_at
            since |= {pk: min(at, since.get(pk, at)) for pk in winners}
        return since

    @cached_property
    def numbers(self) -> set[int]:
        """Players whose phones must all be told the same, or the odd one out would be known."""
        if not self:
            return set()
        either = Q(pk__in=self.seats) | Q(stint__occupant__table__in=self.tables)
        tournament = next(iter(self._entries)).tournament_id
        return set(
            Entry.objects.filter(either, tournament=tournament).values_list("number", flat=True)
        )

    @property
    def _entries(self) -> list[Entry]:
        return [each.occupant.stint.entry for each in self.seats.values()]

    @cached_property
    def _out(self) -> list[Entry]:
        return [each for each in self._entries if each.bust_order is not None]


NO_DELAY = Delayed()


def is_seen_to_have_finished(tournament: Tournament) -> bool:
    """For pages beyond the tournament's own, which would otherwise give its results away."""
    if tournament.finished_at is None:
        return False
    now = time_and_random.now()
    return tournament.finished_at < now - LONGEST_DELAY or not Delayed.at(tournament, now)
