"""The clock runs on while the server is down. Afterwards the director may put it back."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import Role
from common import bulk
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.clock.commands.controls import ClockFact, change_clock
from tournaments.log.facts import Fact
from tournaments.log.run import SEEN_COLUMNS, Run, last_seen_columns
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Flight
from tournaments.rules.clock import Clock, face

SHORTEST_OUTAGE = timedelta(seconds=30)


class OutageNoticed(Fact):
    kind = "outage_noticed"
    undoable = False
    seconds: int
    position: int  # where the clock stood when the outage began
    remaining_ms: int

    def sentence(self, words: Words) -> str:
        return _("The server was away for {time}, and the clock ran on.").format(
            time=face(self.seconds * 1000)
        )


class ClockPutBack(ClockFact):
    kind = "clock_put_back"
    outage: OutageNoticed

    def undo(self, run: Run) -> None:
        super().undo(run)
        run.save_flight(outage=self.outage.model_dump())

    def sentence(self, words: Words) -> str:
        return _("The clock went back to {time}, where the outage began.").format(
            time=face(self.after.remaining_ms)
        )


class OutageDismissed(Fact):
    kind = "outage_dismissed"
    outage: OutageNoticed

    def sentence(self, words: Words) -> str:
        return _("The clock stays as it is after the outage.")

    def touched(self) -> set[str]:
        return {"clock"}

    def undo(self, run: Run) -> None:
        run.save_flight(outage=self.outage.model_dump())


def outage_length(flight: Flight, now: datetime) -> timedelta | None:
    """Return how long the running clock has gone unseen, if that is long enough to be an outage."""
    unseen = now - flight.seen_at if flight.seen_at else timedelta()
    return unseen if unseen >= SHORTEST_OUTAGE else None


def mark_seen(flights: Sequence[Flight], now: datetime) -> None:
    """Record that the sweep has seen these clocks running."""
    if not flights:
        return
    with transaction.atomic():
        # A clock that a command is setting, or has just set, is left alone.
        free = Flight.objects.filter(pk__in=[flight.pk for flight in flights]).select_for_update(
            skip_locked=True, no_key=True
        )
        revisions = dict(free.values_list("pk", "clock_revision"))
        seen = {
            flight.pk: last_seen_columns(flight.clock_at(now))
            for flight in flights
            if revisions.get(flight.pk) == flight.clock_revision
        }
        bulk.set_values(
            Flight, SEEN_COLUMNS, ([*columns.values(), pk] for pk, columns in seen.items())
        )


def log_outage(run: Run) -> None:
    """Log an outage if there has been one, and store it for a director to answer."""
    flight = run.flight
    if unseen := outage_length(flight, run.now):
        outage = OutageNoticed(
            seconds=round(unseen.total_seconds()),
            position=flight.seen_position,
            remaining_ms=flight.seen_remaining_ms,
        )
        run.save_flight(outage=outage.model_dump(), **last_seen_columns(run.clock))
        run.record(outage)


@command("clock/put-back", Role.DIRECTOR)
def put_clock_back(run: Run) -> ClockPutBack:
    """Return the clock to where it stood when the outage began.

    The other answer to an outage is `clock/keep`.
    """
    outage = _pending_outage(run)
    back = Clock(outage.position, outage.remaining_ms, run.now, started=True, logged=True)
    return ClockPutBack(**change_clock(run, back), outage=outage)


@command("clock/keep", Role.DIRECTOR)
def dismiss_outage(run: Run) -> OutageDismissed:
    """Keep the clock as it is after an outage.

    The other answer to an outage is `clock/put-back`.
    """
    outage = _pending_outage(run)
    run.save_flight(outage=None)
    return OutageDismissed(outage=outage)


def _pending_outage(run: Run) -> OutageNoticed:
    if run.flight.outage is None:
        raise Refused(_("There is no outage to answer."))
    return OutageNoticed.model_validate(run.flight.outage)
