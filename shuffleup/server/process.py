"""How Python is set for a process that runs all night."""

import gc
import sys


def settle_in() -> None:
    """Once everything has been imported."""
    # On a full disk Python can cache half of a module, which then fails at every start.
    sys.dont_write_bytecode = True
    gc.freeze()  # or each full collection walks all of Django, and every table waits
    sys.setswitchinterval(0.001)  # after each query a writer waits this long for a busy thread
