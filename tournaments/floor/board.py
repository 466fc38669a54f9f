"""What is waiting for the floor right now."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils.functional import cached_property

from tables.models import Table
from tables.rules.countdown import Countdown
from tournaments.chips.commands.races import races_of
from tournaments.floor import record
from tournaments.floor.commands.countdowns import countdown_at
from tournaments.floor.commands.hand_for_hand import still_playing
from tournaments.models import Bust, Call, Entry, Flight, Penalty, Phase, Tournament
from tournaments.rules import chip_race, hand_for_hand, places
from tournaments.rules.hand_for_hand import SyncedHand
from tournaments.rules.places import Finish
from tournaments.state import mystery
from tournaments.state.days import DayEnd
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class SyncedTable:
    table: int
    finished: bool
    tracked: bool


@dataclass(frozen=True, slots=True)
class SyncedBust:
    table: int
    entry: Entry
    finish: Finish


@dataclass
class Board:
    """For the whole room, a section or one table. Each part is read when it is first asked for."""

    standings: Standings
    table: int | None = None
    section: str = ""
    entry_id: int | None = None  # of the player who is looking

    def _shows(self, number: int) -> bool:
        return not self.section or self.tournament.flight.room.sections.get(number) == self.section

    @property
    def tournament(self) -> Tournament:
        return self.standings.tournament

    @property
    def now(self) -> datetime:
        return self.standings.now

    @cached_property
    def calls(self) -> list[Call]:
        """The longest wait first."""
        waiting = self.tournament.flight.calls.filter(closed_at=None).select_related(
            "entry__player"
        )
        own = waiting.filter(table=self.table) if self.table else waiting
        return [call for call in own.order_by("id") if self._shows(call.table)]

    @property
    def call(self) -> Call | None:
        """The one that this table made."""
        made = (each for each in self.calls if each.reason != Call.Reason.PENALTY_OVER)
        return Call.first_for(self.entry_id, made)

    @cached_property
    def penalties(self) -> list[Penalty]:
        own = record.penalties(self.tournament).in_flight(self.tournament.flight)
        serving = own.being_served(self.now).order_by("id")
        at_table = {"entry__stint__occupant__table__number": self.table} if self.table else {}
        return list(serving.filter(**at_table))

    @cached_property
    def _stopped(self) -> list[Table]:
        tables = self.tournament.flight.room.tables.filter(
            Q(held=True) | Q(unheard=True) | Q(countdown__isnull=False)
        )
        own = tables.filter(number=self.table) if self.table else tables
        return [table for table in own.order_by("number") if self._shows(table.number)]

    @property
    def held(self) -> list[int]:
        return [each.number for each in self._stopped if each.held]

    @property
    def unheard(self) -> list[int]:
        return [each.number for each in self._stopped if each.unheard]

    @property
    def countdowns(self) -> list[tuple[int, Countdown]]:
        called = [(each.number, countdown_at(each)) for each in self._stopped]
        return [(number, each) for number, each in called if each and each.is_on(self.now)]

    @property
    def synced(self) -> SyncedHand | None:
        return self.tournament.flight.synced_hand

    @cached_property
    def grid(self) -> list[SyncedTable]:
        room = self.tournament.flight.room
        if self.synced is None:
            return []
        playing = {each.number for each in still_playing(room, self.synced)}
        tables = room.tables.filter(size__gt=0).order_by("number").values_list("number", "scored")
        return [
            SyncedTable(number, number not in playing, scored or room.dealt)
            for number, scored in (tables.filter(number=self.table) if self.table else tables)
        ]

    @property
    def unfinished(self) -> list[SyncedTable]:
        return [each for each in self.grid if not each.finished]

    @cached_property
    def busts(self) -> list[SyncedBust]:
        """Of the room's hand, the best place first."""
        if self.synced is None:
            return []
        busts = self.tournament.busts.final().filter(synced_hand=self.synced.began)
        found = [
            SyncedBust(bust.table or 0, bust.entry, self.standings.finishes[bust.entry_id])
            for bust in busts.select_related("entry__player")
        ]
        return sorted(found, key=lambda bust: (bust.finish.place, bust.table))

    @property
    def shared_a_table(self) -> bool:
        """Then the rulebooks differ on who ties, and the floor may choose."""
        return len({each.table for each in self.busts}) < len(self.busts)

    @cached_property
    def to_race(self) -> int | None:
        """The smallest chip of the colour-up that this table has yet to race off."""
        position = self.tournament.flight.clock_at(self.now).position
        for chip in sorted(chip_race.due(self.tournament.levels, position)):
            if all(race.table != self.table for race in races_of(self.tournament, chip)):
                return chip
        return None

    @cached_property
    def to_draw(self) -> list[Entry]:
        return list(mystery.to_draw(self.standings)[:5])

    @cached_property
    def to_credit(self) -> list[Bust]:
        return list(mystery.uncredited(self.standings)[:5])

    @property
    def in_the_money(self) -> bool:
        return places.in_the_money(*self.standings.money_line)

    @cached_property
    def offers_hand_for_hand(self) -> bool:
        flight, field = self.tournament.flight, self.standings.field
        if self.synced or flight.phase is not Phase.OPEN or not flight.clock_started:
            return False
        near = hand_for_hand.is_near(*self.standings.money_line, self.tournament.hand_for_hand_from)
        if not (near and (field.left < field.entries or flight.opened_at)):
            return False
        return flight.room.tables.filter(size__gt=0).count() > 1

    @cached_property
    def day_end(self) -> DayEnd | None:
        """None unless this flight is in play and a day follows it."""
        flight = self.tournament.flight
        in_play = flight.next_day and flight.phase is Phase.OPEN and not self.tournament.finished_at
        return self.standings.days.end_of(flight) if in_play else None

    @cached_property
    def disputed_bags(self) -> list[Entry]:
        if not self.tournament.flight.opened_at:
            return []
        disputed = self.tournament.field.filter(stint__found__isnull=False).with_seats()
        at_table = {"stint__occupant__table__number": self.table} if self.table else {}
        return list(disputed.filter(**at_table).order_by("id"))

    @property
    def days_before(self) -> list[Flight]:
        """The flights that must end before this day can open."""
        before = self.tournament.flights_of(self.tournament.flight.day - 1)
        return [each for each in before if not each.ended_at]

    @property
    def next_flight(self) -> Flight:
        return next(each for each in self.tournament.all_flights if not each.ended_at)
