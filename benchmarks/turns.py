"""Timing requests that take turns, so that a change in the machine's speed falls on them all."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Hashable


class Timings:
    def __init__(self) -> None:
        self._taken: dict[Hashable, list[float]] = defaultdict(list)

    def time(self, name: Hashable, work: Callable[[], object]) -> None:
        began = time.perf_counter()
        work()
        self._taken[name].append(1000 * (time.perf_counter() - began))

    def median(self, name: Hashable) -> float:
        """In milliseconds. The first run also compiles the templates, so it is not counted."""
        return statistics.median(self._taken[name][1:])
