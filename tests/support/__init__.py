import os
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"

# Made-up people: each pairing is one.
FIRST = ["Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Greta", "Hugo", "Isla", "Jules"]
LAST = ["Ashby", "Birch", "Corvo", "Dunn", "Élan", "Frost", "Gale", "Hart", "Ives", "Joss"]
NAMES = [f"{first} {last}" for last in LAST for first in FIRST]


def missing(reason):
    """Skips on a user's machine. In CI, where everything is installed, that would hide a fault."""
    if os.environ.get("SHUFFLEUP_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def slow_except(values, *quick):
    """Values for `parametrize`, all marked `slow` except those in `quick`."""
    return [
        pytest.param(value, marks=[] if value in quick else pytest.mark.slow) for value in values
    ]


def eventually(check, seconds=30):
    """The first true value that `check` gives. The limit only keeps a fault from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
