from celery import shared_task

from backups import rolling


@shared_task
def roll() -> None:
    rolling.roll_if_due()
