"""A shootout or bracket as screens draw it: its matches, with their players and winners."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Max
from django.utils.functional import cached_property

from tournaments.models import Entry, RoundSeat
from tournaments.rules.pool import prize_for
from tournaments.state.standings import Standings


@dataclass(slots=True)
class Match:
    number: int
    table: int | None = None
    players: list[Entry] = field(default_factory=list)
    left: list[Entry] = field(default_factory=list)  # who has not lost it
    is_drawn: bool = True

    @property
    def winner(self) -> Entry | None:
        return self.left[0] if self.is_drawn and len(self.left) == 1 else None

    @property
    def is_a_bye(self) -> bool:
        return self.is_drawn and len(self.players) == 1

    @property
    def is_undecided(self) -> bool:
        return self.is_drawn and len(self.left) > 1


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    name: str
    prize_minor: int  # for losing in it, or in the last round for winning
    is_last: bool
    matches: Sequence[Match] = ()


@dataclass
class Bracket:
    """Give it the public's standings, and it keeps to any table's delay."""

    standings: Standings

    def __post_init__(self) -> None:
        self.flight, self.rounds = self.standings.tournament.flight, self.standings.rounds

    @cached_property
    def in_play(self) -> int:
        """The latest round that can be shown. A later draw would give away a delayed bust."""
        hidden = self.flight.round_seats.filter(entry__in=self.standings.delayed.seats)
        lost = hidden.exclude(entry__bust_order=None).values_list("entry").annotate(Max("round"))
        return min([self.flight.round, *(last for _entry, last in lost)])

    def round(self, number: int, matches: Sequence[Match] = ()) -> Round:
        fields = self.rounds.fields
        is_last = number > len(fields)
        prize = prize_for(1 if is_last else fields[number - 1] + 1, self.standings.prizes)
        return Round(number, self.rounds.name_of(number), prize, is_last, matches)

    def match_numbers(self, number: int) -> list[int]:
        rows = self.flight.round_seats.filter(round=number, entry__void=False)
        numbers = rows.order_by("match").values_list("match", flat=True).distinct()
        return list(numbers) if number <= self.in_play else []

    def matches(self, number: int, wanted: Sequence[int]) -> list[Match]:
        """These matches of a round, which must be a run of its `match_numbers`."""
        if not wanted:
            return []
        rows = self.flight.round_seats.filter(round=number, match__range=(wanted[0], wanted[-1]))
        seats = list(
            rows.filter(entry__void=False)
            .select_related("entry__player", "entry__stint__occupant__table")
            .order_by("id")
        )
        self.standings.delayed.as_seen(seat.entry for seat in seats)
        later = RoundSeat.objects.filter(round=number + 1, entry__in=rows.values("entry"))
        went_on = set(later.values_list("entry", flat=True)) if number < self.in_play else set()
        matches = {match: Match(match) for match in wanted}
        for seat in seats:
            if self.standings.delayed.hides(seat.entry):
                continue
            match = matches[seat.match]
            match.players.append(seat.entry)
            if seat.entry.is_in or seat.entry_id in went_on:
                match.left.append(seat.entry)
                match.table = seat.table
        return list(matches.values())

    def tree(self, most: int) -> list[Round]:
        """A heads-up bracket, from its first round of at most this many matches to its final.

        It is empty for a shootout, or if the round in play has more.
        """
        sizes = [*self.rounds.fields, 1]
        first = next(number for number, size in enumerate(sizes, 1) if size <= most)
        if self.flight.room.seats_per_table > 2 or first > self.in_play:
            return []
        columns: list[Round] = []
        for number in range(first, len(sizes) + 1):
            drawn = self.matches(number, self.match_numbers(number))
            matches = drawn or _to_come(columns[-1].matches, sizes[number - 1])
            columns.append(self.round(number, matches))
        return columns


def _to_come(earlier: Sequence[Match], count: int) -> list[Match]:
    """The matches of a round that is not drawn yet, with the players known to be in them."""
    winners = defaultdict(list)
    for index, match in enumerate(earlier):
        if match.winner and len(earlier) == 2 * count:  # or there will be byes
            winners[index // 2].append(match.winner)
    return [Match(n + 1, None, winners[n], winners[n], is_drawn=False) for n in range(count)]
