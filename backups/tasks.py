from celery import shared_task

from backups import rolling
from tournaments.identity import scrubbing


@shared_task
def roll() -> None:
    scrubbing.scrub_if_needed()  # first, since it cannot finish while a backup is reading
    rolling.roll_if_due()
