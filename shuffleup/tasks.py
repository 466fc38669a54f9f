from celery import shared_task

from shuffleup.server import health


@shared_task
def heartbeat() -> None:
    """Running as a task shows that beat, the broker and the worker's threads all work."""
    health.note_heartbeat()
