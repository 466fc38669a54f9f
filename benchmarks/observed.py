"""The real `shuffleup` command, for benchmarks that must see its commits or hurry its clock.

Usage: python -m benchmarks.observed COMMITS_FILE COMMAND...

The file gets a line for each state that a flight publishes: its version, and when it was committed.
A number on standard input moves this process's clock on by that many seconds.
"""

import sys
import threading
import time
from collections.abc import Mapping
from typing import Any, TextIO

from django.db.backends.base.base import BaseDatabaseWrapper

from live import publish as publishing
from shuffleup import cli


def note_commits(log: TextIO) -> None:
    commit, publish, this_thread = BaseDatabaseWrapper.commit, publishing.publish, threading.local()

    def timed_commit(self: BaseDatabaseWrapper) -> None:
        commit(self)
        this_thread.committed_at = time.time()

    def noted_publish(topic: str, frame: publishing.Frame, notes: Mapping[str, Any]) -> None:
        publish(topic, frame, notes)
        if topic.startswith("flight."):
            log.write(f"{frame.version} {this_thread.committed_at}\n")

    BaseDatabaseWrapper.commit = timed_commit  # type: ignore[method-assign]
    publishing.publish = noted_publish


def shift_clock_from_stdin() -> None:
    traveller = None
    for line in sys.stdin:
        import time_machine  # imported late, since it loads pytest and adds to the memory used

        traveller = traveller or time_machine.travel(time.time()).start()
        traveller.shift(float(line))
        print("moved on", flush=True)


if __name__ == "__main__":
    with open(sys.argv.pop(1), "a", buffering=1) as commits:
        note_commits(commits)
        threading.Thread(target=shift_clock_from_stdin, daemon=True).start()
        cli.main()
