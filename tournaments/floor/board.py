"""What is waiting for the floor right now."""

from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from django.db.models import Q
from django.utils.functional import cached_property

from tables.models import Table
from tables.rules.countdown import Countdown
from tournaments.chips.commands.races import races_of
from tournaments.floor import record
from tournaments.floor.commands.countdowns import countdown_at
from tournaments.floor.commands.hand_for_hand import still_playing
from tournaments.models import Bust, Call, Entry, Flight, Penalty, Phase, Tournament, Use
from tournaments.rules import chip_race, hand_for_hand, places
from tournaments.rules.hand_for_hand import SyncedHand
from tournaments.rules.places import Finish
from tournaments.state import mystery
from tournaments.state.days import DayEnd
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class SyncedTable:
    """A table in hand-for-hand."""

    table: int
    finished: bool
    tracked: bool


@dataclass(frozen=True, slots=True)
class SyncedBust:
    """A bust in the current hand of hand-for-hand."""

    table: int
    entry: Entry
    finish: Finish


@dataclass
class Board:
    """The floor's open work in the room, a section or one table. Each part is read on first use."""

    standings: Standings
    table: int | None = None
    section: str = ""
    entry_id: int | None = None  # the player who is looking, if it is not staff

    @property
    def tournament(self) -> Tournament:
        return self.standings.tournament

    @property
    def now(self) -> datetime:
        return self.standings.now

    @cached_property
    def calls(self) -> list[Call]:
        """Open calls, the longest wait first."""
        if not self.tournament.uses(Use.CALLS):
            return []
        waiting = self.tournament.flight.calls.filter(closed_at=None).select_related(
            "entry__player"
        )
        in_view = waiting.filter(table=self.table) if self.table else waiting
        return [call for call in in_view.order_by("id") if self._shows(call.table)]

    @property
    def call(self) -> Call | None:
        """The call that this table made, preferring the viewer's own."""
        made = (call for call in self.calls if call.reason != Call.Reason.PENALTY_OVER)
        return Call.first_for(self.entry_id, made)

    @cached_property
    def penalties(self) -> list[Penalty]:
        """The penalties that are being served."""
        if not self.tournament.uses(Use.PENALTIES):
            return []
        in_flight = record.penalties(self.tournament).in_flight(self.tournament.flight)
        serving = in_flight.being_served(self.now).order_by("id")
        at_table = {"entry__stint__occupant__table__number": self.table} if self.table else {}
        return list(serving.filter(**at_table))

    @cached_property
    def _stopped(self) -> list[Table]:
        tables = self.tournament.flight.room.tables.filter(
            Q(held=True) | Q(unheard=True) | Q(countdown__isnull=False)
        )
        in_view = tables.filter(number=self.table) if self.table else tables
        stopped = sorted(
            in_view.only("room", "number", "held", "unheard", "countdown"), key=attrgetter("number")
        )
        return [table for table in stopped if self._shows(table.number)]

    @property
    def held(self) -> list[int]:
        return [table.number for table in self._stopped if table.held]

    @property
    def unheard(self) -> list[int]:
        """The dealt tables that are held because their players have lost their connection."""
        return [table.number for table in self._stopped if table.unheard]

    @property
    def countdowns(self) -> list[tuple[int, Countdown]]:
        called = [(table.number, countdown_at(table)) for table in self._stopped]
        return [
            (number, countdown)
            for number, countdown in called
            if countdown and countdown.is_on(self.now)
        ]

    @property
    def synced(self) -> SyncedHand | None:
        """The hand that the whole room is on, during hand-for-hand."""
        return self.tournament.flight.synced_hand

    @cached_property
    def grid(self) -> list[SyncedTable]:
        """Each open table, and whether it has finished that hand."""
        room = self.tournament.flight.room
        if self.synced is None:
            return []
        playing = {table.number for table in still_playing(room, self.synced)}
        tables = room.tables.filter(size__gt=0).order_by("number").values_list("number", "scored")
        return [
            SyncedTable(number, number not in playing, scored or room.dealt)
            for number, scored in (tables.filter(number=self.table) if self.table else tables)
        ]

    @property
    def unfinished(self) -> list[SyncedTable]:
        return [table for table in self.grid if not table.finished]

    @cached_property
    def busts(self) -> list[SyncedBust]:
        """The busts in the current hand of hand-for-hand, the best place first."""
        if self.synced is None:
            return []
        busts = self.tournament.busts.final().filter(synced_hand=self.synced.began)
        finishes = [
            SyncedBust(bust.table or 0, bust.entry, self.standings.finishes[bust.entry_id])
            for bust in busts.select_related("entry__player")
        ]
        return sorted(finishes, key=lambda bust: (bust.finish.place, bust.table))

    @property
    def shared_a_table(self) -> bool:
        """Whether two of those busts were at one table. Rulebooks then differ on who ties."""
        return len({bust.table for bust in self.busts}) < len(self.busts)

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
        """The knocked-out players whose mystery bounty has yet to be drawn."""
        return list(mystery.to_draw(self.standings)[:5]) if self.tournament.has_mystery else []

    @cached_property
    def to_credit(self) -> list[Bust]:
        """Busts with a bounty, for which no winner has been named."""
        return list(mystery.uncredited(self.standings)[:5]) if self.tournament.bounty_minor else []

    @property
    def in_the_money(self) -> bool:
        return places.in_the_money(*self.standings.money_line)

    @cached_property
    def offers_hand_for_hand(self) -> bool:
        flight, field = self.tournament.flight, self.standings.field
        if self.synced or flight.phase is not Phase.OPEN or not flight.clock_started:
            return False
        if flight.room.has_rounds:
            return False
        near = hand_for_hand.is_near(*self.standings.money_line, self.tournament.hand_for_hand_from)
        if not (near and (field.left < field.entries or flight.opened_at)):
            return False
        return flight.room.tables.filter(size__gt=0).count() > 1

    @cached_property
    def day_end(self) -> DayEnd | None:
        """How near the flight is to the end of its day, if it is in play and a day follows it."""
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
        return [flight for flight in before if not flight.ended_at]

    @property
    def next_flight(self) -> Flight:
        return next(flight for flight in self.tournament.all_flights if not flight.ended_at)

    def _shows(self, number: int) -> bool:
        return not self.section or self.tournament.flight.room.sections.get(number) == self.section
