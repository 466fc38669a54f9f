from celery import shared_task

from leagues import rankings


@shared_task
def store_rankings() -> None:
    rankings.store_outdated()
