"""Keeping each player to one part of a split Day 2."""

from django.db.models import Count

from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log.run import Run
from tournaments.models import Event


def check_one_day_two_each(run: Run, cause: Event) -> None:
    """Two bags are compared or added as a day opens, which needs them to go to the same part.

    A sale, an undo or a change of plan can each separate them, so this runs after every command.
    """
    if len(run.tournament.flights_of(2)) < 2:
        return
    playing = run.tournament.entries.still_in().filter(stint__flight__day__lte=2)
    twice = playing.values("number").annotate(count=Count("id")).filter(count__gt=1)
    parts: dict[int, str] = {}
    for entry in playing.filter(number__in=twice.values("number")).with_seats():
        flight = run.flight_of(entry)
        part = flight.letter if flight.day == 2 else flight.next_letter
        if parts.setdefault(entry.number, part) != part:
            message = _("{name} would have stacks for two parts of Day 2, and can play only one.")
            raise Refused(message.format(name=entry.label))
