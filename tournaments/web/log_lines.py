"""The log as pages list it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tournaments.log.sentences import describe_for
from tournaments.log.undone import may_undo
from tournaments.models import Event
from tournaments.state import listings
from tournaments.web.visits import StaffVisit


@dataclass(frozen=True, slots=True)
class LogLine:
    event: Event
    sentence: str
    undoable: bool
    reason: str


def log_lines(visit: StaffVisit, events: Iterable[Event]) -> list[LogLine]:
    shown = list(events)
    described = describe_for(visit.actor, visit.tournament, shown)
    return [
        LogLine(
            event,
            line.sentence,
            may_undo(visit.actor, event) and not event.is_undone,
            line.reason,
        )
        for event, line in zip(shown, described, strict=True)
    ]


def latest(visit: StaffVisit, count: int, **only: Any) -> list[LogLine]:
    """This flight's newest lines. `only` filters the events."""
    events = listings.log(visit.tournament).filter(flight=visit.tournament.flight, **only)
    return log_lines(visit, events.order_by("-sequence")[:count])
