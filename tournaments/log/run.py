"""`Run`, the object that every command receives as its first argument."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Literal, Protocol

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.utils.functional import cached_property

from accounts.actors import SYSTEM, digest
from accounts.callers import Caller
from accounts.models import Role
from common import bulk
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import delays, seating, time_and_random
from tables.models import Hand, Occupant
from tables.rules.room import Reseating
from tournaments.models import (
    Bar,
    ChipRow,
    Entry,
    Event,
    Flight,
    LedgerRow,
    Phase,
    Receipt,
    Touch,
    Tournament,
    Use,
)
from tournaments.rules.clock import Clock, Windows, read, windows
from tournaments.rules.structure import from_json
from tournaments.state import rooms, totals, wakeups
from tournaments.state.lookups import find_entry
from tournaments.state.progress import Progress
from tournaments.state.standings import Standings

CLOCK_FIELDS = ("position", "remaining_ms", "since", "started", "logged")
SEEN_COLUMNS = ("seen_at", "seen_position", "seen_remaining_ms")


class Overrulable(Refused):
    """A refusal that a director can overrule by giving a reason."""


class Recordable(Protocol):
    """What `Run.record` needs of a `Fact`, which this module cannot import without a cycle."""

    kind: ClassVar[str]

    def touched(self) -> set[str]: ...

    def model_dump(self, *, mode: Literal["json"]) -> dict[str, Any]: ...


class Run:
    """One execution of a command, inside its transaction and under the tournament's lock.

    It holds the tournament, the caller and a single reading of the time. It also collects what the
    command changes, so that the runner can log it, check it and publish it.
    """

    def __init__(self, tournament: Tournament, caller: Caller) -> None:
        self.tournament = tournament
        self.flight = tournament.flight
        self.room = self.flight.room
        self.caller = caller
        self.now = time_and_random.now()
        self.rng = time_and_random.current().rng
        self.progress = Progress(tournament.pk)

        # A command appends rows to these lists, and `record` writes them with the next event.
        self.money: list[LedgerRow] = []
        self.chips: list[ChipRow] = []
        self.receipts: list[Receipt] = []

        # What `record` has written so far, for the steps that follow the command.
        self.events: list[Event] = []
        self.touched: set[str] = set()  # touch keys, which `facts.py` explains
        self.posted: list[LedgerRow] = []
        self.issued: list[ChipRow] = []
        self.receipt_lines: list[dict[str, Any]] = []
        # Entries by id that the command's answer can name without reading them again.
        self.in_hand: dict[int, Entry] = {}

        # What else the command has changed.
        self.tables: set[int] = set()  # the numbers of tables whose seats or stacks changed
        self.arrivals: set[int] = set()  # the ids of occupants who had no seat before
        self.clock_changed = False
        self.busts_corrected = False  # if set, all bounties are worked out again
        self.amount_minor: int | None = None  # overrides the sum in `expected_amounts.check`

        # To compare with later: how things stood at the start, and the windows as last logged.
        self.phase_before = self.flight.phase
        self.was_finished = tournament.finished_at is not None
        self.logged_windows = windows(self.flight.clock, tournament.levels)

    @property
    def clock(self) -> Clock:
        return self.flight.clock_at(self.now)

    @property
    def next_sequence(self) -> int:
        """The sequence number that the next recorded event will get."""
        return self.tournament.last_sequence + 1

    @property
    def windows(self) -> Windows:
        """Whether registration, rebuys and add-ons are open now."""
        return self.flight.windows_at(self.now)

    @property
    def dealt_hands(self) -> QuerySet[Hand]:
        """The hands that the app has dealt, in all flights."""
        dealt_rooms = [flight.room for flight in self.tournament.all_flights if flight.room.dealt]
        return Hand.objects.filter(table__room__in=dealt_rooms)

    @cached_property
    def chips_in_play(self) -> int:
        return Standings(self.tournament, self.now).chips_in_play

    def entry(self, entry_id: int) -> Entry:
        """Load an entry from any flight. Refuse if it has been unregistered."""
        entry = find_entry(self.tournament, entry_id)
        if entry.void:
            raise Refused(_("{name} is no longer registered.").format(name=entry.label))
        return entry

    def entry_here(self, entry_id: int) -> Entry:
        """Load an entry. Refuse unless it is in this flight and the flight is under way."""
        self.check_under_way()
        entry = self.entry(entry_id)
        if entry.flight_id != self.flight.pk:
            message = _("That entry by {name} is in {flight}.")
            raise Refused(message.format(name=entry.label, flight=self.flight_of(entry).label))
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
        """Like `entry_still_in` for several entries, in the order given and with few queries."""
        self.check_under_way()
        by_id = self.tournament.field.still_in().with_seats().in_bulk(entry_ids)
        return [by_id.get(pk) or self.entry_still_in(pk) for pk in entry_ids]

    def entry_still_in(self, entry_id: int) -> Entry:
        """Like `entry_here`, but also refuse if the player is out."""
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
        """Return the event that recorded the entry's bust."""
        return self.tournament.events.get(sequence=entry.busts.final().get().recorded_in)

    def entries_touched(self, *prefixes: str) -> set[int]:
        """Return the entry ids in touch keys with these prefixes, such as "entry" or "chips"."""
        touched = (key.partition(":") for key in self.touched)
        return {int(number) for prefix, _colon, number in touched if prefix in prefixes}

    def check_table_of(self, entry: Entry) -> None:
        """Refuse a dealer who is acting on a player at another table."""
        self.caller.actor.require_table(entry.seat.table if entry.seat else None)

    @cached_property
    def disqualified(self) -> set[int]:
        """The numbers of the players who are disqualified."""
        return (
            self.tournament.penalties.disqualified()
            if self.tournament.uses(Use.PENALTIES)
            else set()
        )

    @cached_property
    def anyone_is_barred(self) -> bool:
        return Bar.objects.filter(lifted_at=None).exists()

    def check_not_disqualified(self, entry: Entry) -> None:
        if entry.number in self.disqualified:
            self.refuse_unless_overruled(_("{name} was disqualified.").format(name=entry.label))

    def refuse_unless_overruled(self, message: str) -> None:
        """Refuse with this message, unless the caller is a director who overrules with a reason."""
        if not self.caller.overrule:
            raise Overrulable(message)
        if self.caller.actor.role is not Role.DIRECTOR:
            raise PermissionDenied(_("Only a director can overrule."))
        if not self.caller.reason:
            raise Overrulable(_("{rule} Give a reason to overrule that.").format(rule=message))

    def reseat(self, plan: Reseating) -> Reseating:
        """Carry out a seating plan, and return it for the fact to store."""
        self.tables.update(seat.table for seat in plan.seats)
        self.arrivals.update(move.occupant for move in plan.moves if not move.origin)
        with rooms.explaining_taken_tables(self.caller.actor):
            return seating.apply(self.room, plan, self.now)

    def delay_counts(self, occupants: Iterable[Occupant]) -> None:
        """At delayed tables, keep the public seeing these players' present chip counts.

        Call this before changing the counts.
        """
        seated = ((occupant, occupant.table) for occupant in occupants if occupant.table)
        self.tables |= delays.delay_changes(self.room, seated, self.now)

    def set_clock(self, clock: Clock) -> None:
        """Store a clock that a person has set. This also dismisses any pending outage."""
        self.store_clock(
            clock, outage=None, **last_seen_columns(read(clock, self.tournament.levels, self.now))
        )

    def store_clock(self, clock: Clock, **columns: object) -> None:
        _store_clock(self.flight, clock, columns)
        self.clock_changed = True

    def move_clock_of(self, flight: Flight, clock: Clock, **columns: object) -> None:
        """Store another flight's clock, as a change of structure or the finish requires."""
        _store_clock(flight, clock, {"seen_position": clock.position, "outage": None} | columns)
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
        """Append the fact to the log, together with the pending ledger rows and receipts.

        The runner calls this for the fact that a command returns. A command calls it directly only
        when it logs several events or needs the Event.
        """
        caller = Caller(SYSTEM) if by_system else self.caller
        self.tournament.last_sequence += 1
        event = Event(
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
        bulk.insert(Event, [event])
        self._write_rows(event, fact.touched())
        self.events.append(event)
        return event

    def _write_rows(self, event: Event, touched: set[str]) -> None:
        self.touched.update(touched)
        self.progress.step(_("Writing the log"))
        touches = ((self.tournament.pk, event.pk, key) for key in touched)
        bulk.insert_values(Touch, ["tournament", "event", "thing"], touches)
        for receipt in self.receipts:
            receipt.number = self.tournament.last_receipt = self.tournament.last_receipt + 1
        rows: list[LedgerRow | ChipRow | Receipt] = [*self.money, *self.chips, *self.receipts]
        for row in rows:
            row.tournament_id, row.event = self.tournament.pk, event
        for chip_row in self.chips:
            chip_row.flight_id = self.flight.pk
        bulk.insert(LedgerRow, self.money)
        bulk.insert(ChipRow, self.chips)
        bulk.insert(Receipt, self.receipts)
        totals.add(self.tournament, self.money, self.chips)
        self.issued += self.chips
        self.posted += self.money
        self.receipt_lines += [line for receipt in self.receipts for line in receipt.lines]
        self.money, self.chips, self.receipts = [], [], []


def last_seen_columns(reading: Clock) -> dict[str, object]:
    """Return the Flight columns that record where a running clock was last seen."""
    values = reading.since, reading.position, reading.remaining_ms
    return dict(zip(SEEN_COLUMNS, values, strict=True))


def save(row: Model, values: dict[str, object]) -> None:
    """Set and save only the given columns.

    Saving the whole row could overwrite a flight's `seen_` columns, which the sweep writes without
    the tournament's lock.
    """
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=values)


def check_not_cancelled(run: Run) -> None:
    if run.tournament.is_cancelled:
        raise Refused(_("This night is cancelled. A director can restore it."))


def _store_clock(flight: Flight, clock: Clock, columns: dict[str, object]) -> None:
    values = {f"clock_{name}": getattr(clock, name) for name in CLOCK_FIELDS}
    save(flight, values | columns | {"clock_revision": flight.clock_revision + 1})
