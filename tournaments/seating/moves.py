"""Who has been moved, read back from the log so that slips can be printed at any time."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from common.bulk import batches
from tables.rules.room import Move, SeatAddress
from tournaments.log.facts import KINDS, SeatingFact, fact_of
from tournaments.models import Entry, Event, Stint, Tournament
from tournaments.state import listings


@dataclass(frozen=True, slots=True)
class Slip:
    """The paper that tells a moved player where to go."""

    entry: Entry
    origin: SeatAddress
    to: SeatAddress

    @property
    def is_current(self) -> bool:
        return self.entry.seat == self.to


def move_events(tournament: Tournament) -> QuerySet[Event]:
    """The events that moved seated players and have not been undone.

    Such an event always lists a change of seat first, so only its first move is examined.
    """
    return listings.log(tournament).filter(
        flight=tournament.flight,
        undone_by=None,
        kind__in=[kind for kind, fact in KINDS.items() if issubclass(fact, SeatingFact)],
        data__seats__moves__0__origin__table__isnull=False,
        data__seats__moves__0__to__table__isnull=False,
    )


def slips(tournament: Tournament, events: Iterable[Event]) -> dict[Event, list[Slip]]:
    """Each event's slips, in the order of the seats that were left, as they are handed out."""
    moves = {event: _moves_in(event) for event in events}
    entries: dict[int, Entry] = {}
    for batch in batches({move.occupant for event_moves in moves.values() for move in event_moves}):
        ids = dict(Stint.objects.filter(occupant__in=batch).values_list("entry", "occupant"))
        entries |= {
            ids[entry.pk]: entry for entry in tournament.entries.with_seats().filter(pk__in=ids)
        }
    return {
        event: sorted(
            (
                Slip(entries[move.occupant], move.origin, move.to)
                for move in event_moves
                if move.origin and move.to and move.occupant in entries
            ),
            key=lambda slip: slip.origin,
        )
        for event, event_moves in moves.items()
    }


def _moves_in(event: Event) -> list[Move]:
    fact = fact_of(event)
    return fact.seats.changes_of_seat if isinstance(fact, SeatingFact) else []
