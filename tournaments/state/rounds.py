"""The rounds of a shootout or bracket: how many play in each, and who is in which match."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.functional import cached_property

from tables.rules import rounds as shapes
from tournaments.models import Flight
from tournaments.rules import rounds


class Seated(NamedTuple):
    """A RoundSeat of the round in play, with where its player is now."""

    pk: int
    entry: int
    match: int
    table: int | None
    is_in: bool
    sits_at: int | None


def matches_in_play(flight: Flight) -> dict[int, list[Seated]]:
    """The players of each match of this round, with those who have lost it, down the bracket."""
    rows = flight.round_seats.filter(round=flight.round, entry__void=False).order_by("match", "id")
    now = ("entry__stint__live", "entry__stint__occupant__table__number")
    matches = defaultdict(list)
    for seated in map(Seated._make, rows.values_list("pk", "entry", "match", "table", *now)):
        matches[seated.match].append(seated)
    return dict(matches)


@dataclass
class Rounds:
    """The rounds that have been drawn, and those that will follow."""

    flight: Flight
    entries: int

    @cached_property
    def _drawn(self) -> list[tuple[int, int]]:
        """The players of each round so far, and how many of its matches still have one."""
        rows = self.flight.round_seats.filter(entry__void=False).values_list("round")
        counts = rows.annotate(
            players=Count("id"),
            matches=Count("match", distinct=True, filter=Q(entry__bust_order=None)),
        )
        return [(players, matches) for _round, players, matches in counts.order_by("round")]

    @cached_property
    def fields(self) -> list[int]:
        """The number of players in each round after the first. It is empty with no rounds."""
        room = self.flight.room
        if not room.has_rounds:
            return []
        seats = room.seats_per_table, room.policy.final_table_size
        if not self._drawn:
            return shapes.fields_after(self.entries, *seats)
        played, going_on = [players for players, _matches in self._drawn[1:]], self._drawn[-1][1]
        return played + ([going_on, *shapes.fields_after(going_on, *seats)] if going_on > 1 else [])

    @property
    def count(self) -> int:
        return len(self.fields) + 1

    @property
    def going_on(self) -> int:
        """How many players the round in play sends on. The last round has one winner."""
        return [*self.fields, 1][min(max(self.flight.round, 1), self.count) - 1]

    def name_of(self, number: int) -> str:
        return rounds.name_of(
            number, max(number, self.count), self.flight.room.seats_per_table == 2
        )
