"""A Celery scheduler that carries on when the computer's clock is set back."""

import time
from datetime import timedelta
from typing import Any

import celery.beat

CeleryScheduler: Any = celery.beat.Scheduler  # its stubs lack the heap


class Scheduler(CeleryScheduler):  # type: ignore[misc]
    """Celery's scheduler would send nothing until the clock had caught up with its last run."""

    _ticked_at = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> float:
        before, self._ticked_at = self._ticked_at, time.time()
        if before - self._ticked_at > 1:
            for entry in self.schedule.values():
                entry.last_run_at -= timedelta(seconds=before - self._ticked_at)
            self._heap = None
        wait: float = super().tick(*args, **kwargs)
        return wait
