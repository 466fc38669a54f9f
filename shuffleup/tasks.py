from celery import shared_task

from shuffleup.server import health


@shared_task
def heartbeat() -> None:
    """A task, so that it proves beat, the broker and the worker's threads all at once."""
    health.note_heartbeat()
