"""Limiting how often one phone can write to the log."""

from datetime import timedelta

from engine.refusal import Refused
from tournaments.log.run import Run
from tournaments.models import Touch

WINDOW = timedelta(minutes=10)


def check_not_too_often(run: Run, caller: str, most: int, message: str) -> None:
    """Refuse a caller who has `most` events within WINDOW.

    `caller` is a key that each of those events touches. `message` can use {at}, the time to retry.
    """
    recent = Touch.objects.filter(
        tournament=run.tournament,
        event__flight=run.flight,
        thing=caller,
        event__at__gt=run.now - WINDOW,
    )
    times = list(recent.order_by("-event").values_list("event__at", flat=True)[:most])
    if len(times) == most:
        again = (times[-1] + WINDOW + timedelta(minutes=1)).astimezone(run.tournament.zone)
        raise Refused(message.format(at=again))
