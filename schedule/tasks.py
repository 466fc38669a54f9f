import logging

from celery import shared_task
from django.utils import timezone

from accounts.actors import SYSTEM
from schedule import nights
from schedule.models import Series

logger = logging.getLogger(__name__)


@shared_task
def make_nights() -> None:
    """Create the tournaments that are due, and archive missed ones. Safe to run twice at once."""
    now = timezone.now()
    with_missed_nights = set(nights.missed(now).values_list("series", flat=True))
    for series in Series.objects.select_related("template"):
        try:
            # There is seldom anything to do, so check before taking the lock.
            if series.pk in with_missed_nights or nights.due(series, now):
                with nights.locked(SYSTEM, series.pk) as locked:
                    nights.archive_missed_nights(SYSTEM, locked)
                    nights.make_due_nights(SYSTEM, locked)
        except Exception:
            logger.exception("Could not make the nights of the series with id %s.", series.pk)
