from celery import shared_task

from backups import rolling
from tournaments.identity import scrubbing


@shared_task
def roll() -> None:
    rolling.roll_if_due()
    scrubbing.scrub_if_needed()  # here, since it cannot finish while a backup is reading
