"""The server's clock. tests/browser/test_clock_cases.py runs the same cases in a browser."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.tournaments.clock.cases import CASES
from tournaments.rules import clock, structure

SINCE = datetime(2026, 3, 6, 20, 0, tzinfo=UTC)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_python_clock(case):
    levels, before = structure.from_json(case["levels"]), case["clock"]
    since = SINCE if before["running"] else None
    stored = clock.Clock(before["position"], before["remaining_ms"], since, started=True)
    after = clock.read(stored, levels, SINCE + timedelta(milliseconds=case["after_ms"]))
    assert {
        "position": after.position,
        "remaining_ms": after.remaining_ms,
        "running": after.running,
        "level": structure.level_number(levels, after.position),
        "face": clock.face(after.remaining_ms),
    } == case["expect"]
