"""A real Celery worker and beat, on threads of the calling process."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

import celery.beat
import celery.worker.state
from django.core.management import CommandError

from shuffleup.celery import app
from shuffleup.server import health
from tournaments import tasks

START_SECONDS = 30
STOP_SECONDS = 10


@contextmanager
def running() -> Iterator[Thread]:
    """Yields the worker's thread once it takes tasks, and stops it on leaving."""
    ready = Event()
    untyped: Any = app  # the stubs lack these semi-internal calls
    worker = untyped.WorkController(
        pool_cls="threads",
        concurrency=4,  # a backup and a slow mail server can each hold one, leaving two for play
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        ready_callback=lambda consumer: ready.set(),
    )
    tasks.restart_turns()
    thread = Thread(target=worker.start, name="celery", daemon=True)
    thread.start()
    if not ready.wait(START_SECONDS):
        raise CommandError("The Celery worker did not start. Is the broker reachable?")
    # Scheduled tasks may have died with the last process.
    tasks.sweep(rearm_all=True)
    health.note_heartbeat()
    beat: Any = celery.beat.EmbeddedService(
        app, thread=True, max_interval=1, scheduler_cls="shuffleup.beat:Scheduler"
    )
    beat.start()
    try:
        yield thread
    finally:
        celery.worker.state.should_stop = 0  # type: ignore[assignment]  # a warm shutdown
        beat.stop()
        thread.join(STOP_SECONDS)
