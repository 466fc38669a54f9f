"""The log as pages list it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from engine.translation import gettext as _
from tournaments.log.sentences import describe_for
from tournaments.log.undone import may_undo
from tournaments.models import Event, Tournament
from tournaments.state import listings
from tournaments.web.visits import StaffVisit


@dataclass(frozen=True, slots=True)
class LogLine:
    event: Event
    sentence: str
    undoable: bool
    reason: str
    flight: str  # its name, if there are several

    @property
    def key(self) -> tuple[object, ...]:
        """All that the line shows."""
        event = self.event
        return (
            event.pk,
            event.at,
            event.actor_name,
            event.is_undone,
            self.sentence,
            self.undoable,
            self.reason,
            self.flight,
        )


def log_lines(visit: StaffVisit, events: Iterable[Event]) -> list[LogLine]:
    shown = list(events)
    described = describe_for(visit.actor, visit.tournament, shown)
    return [
        LogLine(
            event,
            line.sentence,
            may_undo(visit.actor, event) and not event.is_undone,
            line.reason,
            _flight_name(visit.tournament, event) if visit.tournament.has_flights else "",
        )
        for event, line in zip(shown, described, strict=True)
    ]


def _flight_name(tournament: Tournament, event: Event) -> str:
    flight = tournament.flight_with(event.flight_id)
    return flight.label if flight else _("A removed flight")


def latest(visit: StaffVisit, count: int, **only: Any) -> list[LogLine]:
    """This flight's newest lines. `only` filters the events."""
    events = listings.log(visit.tournament).filter(flight=visit.tournament.flight, **only)
    return log_lines(visit, events.order_by("-sequence")[:count])
