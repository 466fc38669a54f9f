"""Helpers that tests of several features share."""

import os
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"

# Every first name with every last name makes 100 made-up people.
FIRST = ["Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Greta", "Hugo", "Isla", "Jules"]
LAST = ["Ashby", "Birch", "Corvo", "Dunn", "Élan", "Frost", "Gale", "Hart", "Ives", "Joss"]
NAMES = [f"{first} {last}" for last in LAST for first in FIRST]


def missing(reason):
    """Skips a test whose program is not installed, or fails it in CI, which has them all."""
    if os.environ.get("SHUFFLEUP_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def slow_except(values, *quick):
    """Values for `parametrize`, all marked `slow` except those in `quick`."""
    return [
        pytest.param(value, marks=[] if value in quick else pytest.mark.slow) for value in values
    ]


def eventually(check, seconds=30):
    """Calls `check` until it returns a true value. The time limit only stops a test hanging."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
