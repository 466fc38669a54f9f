import logging

from celery import shared_task
from django.utils import timezone

from accounts.actors import SYSTEM
from schedule import nights
from schedule.models import Series

logger = logging.getLogger(__name__)


@shared_task
def make_nights() -> None:
    """Makes the tournaments that have come due. One that another worker has made is not due."""
    now = timezone.now()
    untidy = set(nights.missed(now).values_list("series", flat=True))
    for each in Series.objects.select_related("template"):
        try:
            if each.pk in untidy or nights.due(each, now):  # seldom, so look before locking
                with nights.holding(SYSTEM, each.pk) as series:
                    nights.put_away_those_missed(SYSTEM, series)
                    nights.make_those_due(SYSTEM, series)
        except Exception:
            logger.exception("Could not make the nights of the series with id %s.", each.pk)
