"""The Python interpreter's settings for a process that serves all night."""

import gc
import sys


def tune() -> None:
    """Call this once everything has been imported."""
    # On a full disk Python can cache half of a module, which then fails at every start.
    sys.dont_write_bytecode = True
    # Otherwise each full collection walks all of Django's objects, while every request waits.
    gc.freeze()
    # After each query, a thread can wait this long to get the GIL back from a busy thread.
    sys.setswitchinterval(0.001)
