"""What a command works with: the locked tournament, one reading of the time, and the log."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Literal, Protocol

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, digest
from accounts.callers import Caller
from accounts.models import Role
from common import bulk
from engine.refusal import Refused
from tables import delays, seating, time_and_random
from tables.models import Hand, Occupant
from tables.rules.room import Reseating
from tournaments.models import (
    ChipRow,
    Entry,
    Event,
    Flight,
    LedgerRow,
    Phase,
    Receipt,
    Touch,
    Tournament,
)
from tournaments.rules.clock import Clock, Windows, read, windows
from tournaments.rules.structure import from_json
from tournaments.state import rooms, totals, wakeups
from tournaments.state.lookups import find_entry
from tournaments.state.progress import Progress
from tournaments.state.standings import Standings

CLOCK_FIELDS = ("position", "remaining_ms", "since", "started", "logged")


class Overrulable(Refused):
    """A house rule, which a director may set aside by giving a reason."""


class Recordable(Protocol):
    """What `Run.record` needs of a Fact."""

    kind: ClassVar[str]

    def touched(self) -> set[str]: ...

    def model_dump(self, *, mode: Literal["json"]) -> dict[str, Any]: ...


class Run:
    def __init__(self, tournament: Tournament, caller: Caller) -> None:
        self.tournament = tournament
        self.flight = tournament.flight
        self.room = self.flight.room
        self.caller = caller
        self.now = time_and_random.now()
        self.rng = time_and_random.current().rng
        self.events: list[Event] = []
        self.touched: set[str] = set()
        # Rows wait here until `record` writes them with their event.
        self.money: list[LedgerRow] = []
        self.chips: list[ChipRow] = []
        self.receipts: list[Receipt] = []
        self.issued: list[ChipRow] = []  # those written so far
        self.posted: list[LedgerRow] = []  # likewise
        self.receipt_lines: list[dict[str, Any]] = []  # likewise
        self.amount_minor: int | None = None  # what its form shows, if not what it sells or moves
        self.tables: set[int] = set()  # whose seats or stacks have changed, by number
        self.arrivals: set[int] = set()  # occupants who had no seat before
        self.clock_changed = False
        self.busts_corrected = False  # then bounties are worked out afresh
        self.progress = Progress(tournament.pk)
        self.phase_before = self.flight.phase
        self.logged_windows = windows(self.flight.clock, tournament.levels)

    @property
    def clock(self) -> Clock:
        return self.flight.clock_at(self.now)

    @property
    def next_sequence(self) -> int:
        """Of the event that is recorded next."""
        return self.tournament.last_sequence + 1

    @property
    def windows(self) -> Windows:
        return self.flight.windows_at(self.now)

    @property
    def dealt_hands(self) -> QuerySet[Hand]:
        """In every flight."""
        dealt = [each.room for each in self.tournament.all_flights if each.room.dealt]
        return Hand.objects.filter(table__room__in=dealt)

    @cached_property
    def chips_in_play(self) -> int:
        return Standings(self.tournament, self.now).chips_in_play

    def entry(self, entry_id: int) -> Entry:
        found = find_entry(self.tournament, entry_id)
        if found.void:
            raise Refused(_("{name} is no longer registered.").format(name=found.label))
        return found

    def entry_here(self, entry_id: int) -> Entry:
        """One that this flight's floor and desk can act on."""
        self.check_under_way()
        entry = self.entry(entry_id)
        if entry.flight_id != self.flight.pk:
            said = _("That entry by {name} is in {flight}.")
            raise Refused(said.format(name=entry.label, flight=self.flight_of(entry).label))
        return entry

    def flight_of(self, entry: Entry) -> Flight:
        return self.tournament.flight_with(entry.flight_id) or entry.latest_stint.flight

    def check_under_way(self) -> None:
        if self.flight.phase is Phase.WAITING:
            raise Refused(_("{flight} has not opened yet.").format(flight=self.flight.label))
        if self.flight.phase is Phase.ENDED:
            raise Refused(
                _("{flight} has ended. Undo that first.").format(flight=self.flight.label)
            )

    def entries_still_in(self, entry_ids: Collection[int]) -> list[Entry]:
        """In that order, with few queries."""
        self.check_under_way()
        found = self.tournament.field.still_in().with_seats().in_bulk(entry_ids)
        return [found.get(pk) or self.entry_still_in(pk) for pk in entry_ids]

    def entry_still_in(self, entry_id: int) -> Entry:
        entry = self.entry_here(entry_id)
        if entry.is_in:
            return entry
        bust = self.bust_of(entry)
        raise Refused(
            _("{name} is already out: {who} recorded it at {at:%H:%M}.").format(
                name=entry.label, who=bust.actor_name, at=bust.at.astimezone(self.tournament.zone)
            )
        )

    def bust_of(self, entry: Entry) -> Event:
        return self.tournament.events.get(sequence=entry.busts.final().get().recorded_in)

    def entries_touched(self, *kinds: str) -> set[int]:
        touched = (thing.partition(":") for thing in self.touched)
        return {int(number) for kind, _colon, number in touched if kind in kinds}

    def check_table_of(self, entry: Entry) -> None:
        self.caller.actor.require_table(entry.seat.table if entry.seat else None)

    @cached_property
    def disqualified(self) -> set[int]:
        return self.tournament.penalties.disqualified()

    def check_not_disqualified(self, entry: Entry) -> None:
        if entry.number in self.disqualified:
            self.refuse_unless_overruled(_("{name} was disqualified.").format(name=entry.label))

    def refuse_unless_overruled(self, broken: str) -> None:
        """Refuse with this sentence, unless a director overrules it."""
        if not self.caller.overrule:
            raise Overrulable(broken)
        if self.caller.actor.role is not Role.DIRECTOR:
            raise PermissionDenied(_("Only a director can overrule."))
        if not self.caller.reason:
            raise Overrulable(_("{rule} Give a reason to overrule that.").format(rule=broken))

    def reseat(self, plan: Reseating) -> Reseating:
        self.tables.update(seat.table for seat in plan.seats)
        self.arrivals.update(move.occupant for move in plan.moves if not move.origin)
        with rooms.naming_the_holder(self.caller.actor):
            return seating.apply(self.room, plan, self.now)

    def delay_counts(self, occupants: Iterable[Occupant]) -> None:
        """Call it before their public counts change."""
        seated = ((who, who.table) for who in occupants if who.table)
        self.tables |= delays.hold_back(self.room, seated, self.now)

    def set_clock(self, clock: Clock) -> None:
        """A person has set the clock, which also answers any outage."""
        self.store_clock(
            clock, outage=None, **sighting(read(clock, self.tournament.levels, self.now))
        )

    def store_clock(self, clock: Clock, **more: object) -> None:
        _store_clock(self.flight, clock, more)
        self.clock_changed = True

    def move_clock_of(self, flight: Flight, clock: Clock, **more: object) -> None:
        """Another flight's, which must follow a change of structure, or the finish."""
        _store_clock(flight, clock, {"seen_position": clock.position, "outage": None} | more)
        time_and_random.after_commit(lambda: wakeups.schedule(flight))

    def save_flight(self, **values: object) -> None:
        save(self.flight, values)

    def save_room(self, **values: object) -> None:
        save(self.room, values)

    def save_tournament(self, **values: object) -> None:
        save(self.tournament, values)
        if "structure" in values:
            self.tournament.shared_levels = from_json(self.tournament.structure)

    def record(
        self,
        fact: Recordable,
        caused_by: Event | None = None,
        undoes: Event | None = None,
        by_system: bool = False,
    ) -> Event:
        caller = Caller(SYSTEM) if by_system else self.caller
        self.tournament.last_sequence += 1
        event = Event.objects.create(
            tournament=self.tournament,
            flight=self.flight,
            sequence=self.tournament.last_sequence,
            at=self.now,
            kind=fact.kind,
            data=fact.model_dump(mode="json"),
            user_id=caller.actor.user_id,
            link_id=caller.actor.link_id,
            role="" if caller.actor is SYSTEM else caller.actor.role,
            key=digest(caller.key) if caller.key else "",
            reason=caller.reason,
            caused_by=caused_by,
            undoes=undoes,
        )
        self._write_rows(event, fact.touched())
        self.events.append(event)
        return event

    def _write_rows(self, event: Event, touched: set[str]) -> None:
        self.touched.update(touched)
        self.progress.step(_("Writing the log"))
        touches = ((self.tournament.pk, event.pk, thing) for thing in touched)
        bulk.insert_values(Touch, ["tournament", "event", "thing"], touches)
        for receipt in self.receipts:
            receipt.number = self.tournament.last_receipt = self.tournament.last_receipt + 1
        rows: list[LedgerRow | ChipRow | Receipt] = [*self.money, *self.chips, *self.receipts]
        for row in rows:
            row.tournament_id, row.event = self.tournament.pk, event
        for chips in self.chips:
            chips.flight_id = self.flight.pk
        bulk.insert(LedgerRow, self.money)
        bulk.insert(ChipRow, self.chips)
        bulk.insert(Receipt, self.receipts)
        totals.add(self.tournament, self.money, self.chips)
        self.issued += self.chips
        self.posted += self.money
        self.receipt_lines += [line for receipt in self.receipts for line in receipt.lines]
        self.money, self.chips, self.receipts = [], [], []


def _store_clock(flight: Flight, clock: Clock, more: dict[str, object]) -> None:
    values = {f"clock_{name}": getattr(clock, name) for name in CLOCK_FIELDS}
    save(flight, values | more | {"clock_revision": flight.clock_revision + 1})


def sighting(reading: Clock) -> dict[str, object]:
    """The Flight columns that say where a running clock was last seen."""
    return {
        "seen_at": reading.since,
        "seen_position": reading.position,
        "seen_remaining_ms": reading.remaining_ms,
    }


def save(row: Model, values: dict[str, object]) -> None:
    # Named columns only: the sweep writes its sighting without the tournament's lock.
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=values)


def check_not_cancelled(run: Run) -> None:
    if run.tournament.is_cancelled:
        raise Refused(_("This night is cancelled. A director can restore it."))
