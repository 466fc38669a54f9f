"""Figures for each flight, worked out from stored rows: its field, its bubble and its cashes."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.db.models import Count, Q, Sum
from django.utils.functional import cached_property

from tournaments.models import Flight, Phase, Stint, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.rules import places
from tournaments.rules.flights import carried_clock, is_last_level, is_past_its_day, share_of
from tournaments.state import totals


class DayEnd(StrEnum):
    """How near a flight is to stopping."""

    UNPLANNED = "unplanned"
    AHEAD = "ahead"
    LAST_LEVEL = "last_level"
    REACHED = "reached"


@dataclass(frozen=True, slots=True)
class Field:
    """The head count of one flight. `left` includes the players who have bagged."""

    entries: int = 0
    left: int = 0
    bags: int = 0
    bagged_chips: int = 0


@dataclass
class Days:
    """Figures for a tournament's flights. Each is read once, for all the flights together."""

    tournament: Tournament
    now: datetime

    @cached_property
    def _fields(self) -> dict[int, Field]:
        stints = Stint.objects.filter(flight__in=self.tournament.all_flights, entry__void=False)
        counts = stints.values_list("flight").annotate(
            entries=Count("id"),
            left=Count("id", filter=Q(live=True) | Q(bag__isnull=False)),
            bags=Count("bag"),
            bagged_chips=Sum("bag", default=0),
        )
        return {flight: Field(*counted) for flight, *counted in counts.order_by()}

    def field(self, flight: Flight) -> Field:
        return self._fields.get(flight.pk, Field())

    @cached_property
    def chips(self) -> Counter[int]:
        """Chips in play, by flight id. A later day starts with the bags that were brought to it."""
        return totals.chips_by_flight(self.tournament)

    @property
    def _separate_flights(self) -> list[Flight]:
        """The starting flights that have a field of their own.

        That is all of them if there are several. A single one counts only if it has its own bubble.
        """
        starting = self.tournament.flights_of(1)
        return starting if len(starting) > 1 or starting[0].paid_percent else []

    def stands_alone(self, flight: Flight) -> bool:
        """Whether this flight has a field of its own, which a later day merges with others."""
        return flight in self._separate_flights or len(self.tournament.flights_of(flight.day)) > 1

    @property
    def await_merging(self) -> bool:
        """Whether any flight has a field of its own that has not yet gone on to its next day."""
        flights = self.tournament.all_flights
        return any(self.stands_alone(flight) and not _has_gone_on(flight) for flight in flights)

    @property
    def more_to_come(self) -> bool:
        """Whether a day that has not opened will still change the places."""
        return self.await_merging or any(
            flight.late_entries and flight.phase is Phase.WAITING
            for flight in self.tournament.all_flights
        )

    def ends_with(self, flight: Flight) -> int:
        """Return the number of players left at which the flight stops, or 0 if it has none."""
        return share_of(self.field(flight).entries, flight.plays_down_to)

    def end_of(self, flight: Flight) -> DayEnd:
        levels, clock = flight.levels, flight.clock_at(self.now)
        down_to = not flight.windows_at(self.now).registration and self.ends_with(flight)
        if self.field(flight).left <= down_to > 0 or is_past_its_day(levels, clock):
            return DayEnd.REACHED
        if clock.started and is_last_level(levels, clock.position):
            return DayEnd.LAST_LEVEL
        if levels[clock.position].end_of_day and levels[clock.position].is_break:
            return DayEnd.REACHED
        planned = flight.plays_down_to or any(row.end_of_day for row in levels[clock.position :])
        return DayEnd.AHEAD if planned else DayEnd.UNPLANNED

    def bags_for(self, flight: Flight) -> int:
        """Count the bags coming to this flight from the previous day's flights that have ended."""
        return sum(self.field(earlier).bags for earlier in flight.feeders if earlier.ended_at)

    def _skipped_colour_ups(self, stopped: list[Flight]) -> list[int]:
        """Return the chips due a colour-up between where these flights stopped and the next day."""
        played = [flight for flight in stopped if self.field(flight).entries]
        if not played or self.tournament.flight.room.dealt:
            return []
        first = min(flight.clock.position for flight in played)
        resumes = min(
            carried_clock(flight.levels, flight.clock, flight.last_hands or 0).position
            for flight in played
        )
        return sorted(
            {chip for row in self.tournament.shared_levels[first:resumes] for chip in row.colour_up}
        )

    @cached_property
    def chips_left_in_bags(self) -> list[int]:
        """The denominations whose colour-up this flight stopped just short of."""
        return self._skipped_colour_ups([self.tournament.flight])

    @cached_property
    def races_before_play(self) -> list[tuple[int, int]]:
        """Each chip whose colour-up fell overnight, and how many tables have yet to race it."""
        flight = self.tournament.flight
        chips = self._skipped_colour_ups(flight.feeders)
        if not chips:
            return []
        races = flight.events.filter(kind="chips_raced", undone_by=None)
        raced = {(race["chip"], race["table"]) for race in races.values_list("data", flat=True)}
        tables = flight.room.tables.filter(size__gt=0).values_list("number", flat=True)
        to_go = {chip: sum((chip, table) not in raced for table in tables) for chip in chips}
        return [(chip, count) for chip, count in to_go.items() if count]

    def paid_in(self, flight: Flight) -> int:
        """Return how many places a starting flight pays by itself."""
        if flight not in self._separate_flights:
            return 0
        return share_of(self.field(flight).entries, flight.paid_percent)

    @property
    def least_prize(self) -> int:
        """The prize that everyone on Day 2 is sure of, if a starting flight has a minimum cash."""
        return max(map(self._promised_in, self._separate_flights), default=0)

    def _promised_in(self, flight: Flight) -> int:
        """Return the flight's minimum cash, or 0 if it ended before its bubble burst."""
        paid = self.paid_in(flight)
        fell_short = flight.ended_at and self.field(flight).left > paid
        return flight.min_cash_minor if paid and not fell_short else 0

    @property
    def finalists(self) -> int | None:
        """How many players reach Day 2, or None if there are no separate starting flights.

        Only these players share the prize ladder. Before the merge, this is as if play ended now.
        """
        if not self._separate_flights:
            return None
        left = {f: self.field(f).left for f in self._separate_flights if not _has_gone_on(f)}
        return self._on_day_two + sum(
            count if flight.ended_at else min(count, self.paid_in(flight) or count)
            for flight, count in left.items()
        )

    @property
    def _on_day_two(self) -> int:
        return sum(self.field(flight).entries for flight in self.tournament.flights_of(2))

    def cashes(self, pool: int) -> dict[int, int]:
        """Return minimum cashes in starting flights and payments for bags given up, by entry id."""
        if not self._separate_flights:
            return {}
        promises = self._promises
        # If the pool cannot cover every promise, cap each one so that the prizes still add up.
        cap = pool if sum(promises) <= pool else pool // len(promises)
        amounts = {entry: min(price, cap) for entry, price in self._paid_bags.items()}
        for flight in self._separate_flights:
            amounts |= self._min_cashes(flight, min(flight.min_cash_minor, cap))
        return {entry: amount for entry, amount in amounts.items() if amount}

    @property
    def _promises(self) -> list[int]:
        """The least due to each player who has cashed, given up a bag, or is sure of Day 2."""
        due, through = list(self._paid_bags.values()), self._on_day_two
        floor = max([self.least_prize, *due])
        for flight in self._separate_flights:
            left, paid = self.field(flight).left, self.paid_in(flight)
            due += [flight.min_cash_minor] * (paid - left)
            if not _has_gone_on(flight):
                through += left if flight.ended_at else min(left, paid or 1)
        return due + [floor] * through

    @cached_property
    def _paid_bags(self) -> dict[int, int]:
        """The payment for each bag that was given up, by entry id.

        A bag from a flight that ended in the money is worth at least that flight's minimum cash.
        """
        prices = {
            flight.pk: max(day_two.second_bag_minor, self._promised_in(flight))
            for day_two in self.tournament.flights_of(2)
            if day_two.opened_at and day_two.second_bag == "best"
            for flight in day_two.feeders
        }
        paying = [flight for flight, amount in prices.items() if amount]
        given_up = self.tournament.entries.out().filter(
            stint__flight__in=paying, stint__bag__isnull=False
        )
        return {pk: prices[flight] for pk, flight in given_up.values_list("pk", "stint__flight")}

    def _min_cashes(self, flight: Flight, amount: int) -> dict[int, int]:
        paid, field = self.paid_in(flight), self.field(flight)
        if field.left >= paid or flight.windows_at(self.now).registration:
            return {}
        # Only the last players out can have cashed, along with any who tied with them.
        out = self._out_of(flight).order_by("-bust_order").values_list("bust_order", "pk")
        earliest = out.values("bust_order")[paid - field.left - 1 : paid - field.left]
        busts = [(order or 0, pk) for order, pk in out.filter(bust_order__gte=earliest)]
        finishes = places.Finishes(busts, field.left + len(busts), [amount] * paid)
        return {entry: finish.prize_minor or 0 for entry, finish in finishes.items()}

    def busts_in(self, flight: Flight) -> dict[int, int]:
        """Return the `bust_order` of each entry that went out in this flight, by entry id."""
        return {
            pk: order or 0 for pk, order in self._out_of(flight).values_list("pk", "bust_order")
        }

    def _out_of(self, flight: Flight) -> EntryQuerySet:
        return self.tournament.entries.out().filter(stint__flight=flight, stint__bag=None)


def _has_gone_on(flight: Flight) -> bool:
    return bool(flight.next_day and flight.next_day.opened_at)
