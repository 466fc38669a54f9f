"""Bonus chips for being there at the start."""

from dataclasses import dataclass

from tournaments.rules.clock import Clock
from tournaments.rules.structure import Structure


@dataclass(frozen=True, slots=True)
class Bonus:
    chips: int
    on_offer: bool
    grace_left_ms: int | None = None  # once the clock has started


def bonus(chips: int, grace_minutes: int, clock: Clock, levels: Structure) -> Bonus:
    """The on-time bonus. Its grace period runs on the tournament's clock, so a pause stops it."""
    if not (chips and clock.started):
        return Bonus(chips, on_offer=chips > 0)
    played = sum(row.seconds for row in levels[: clock.position + 1]) * 1000 - clock.remaining_ms
    # Time that is added to the first level does not lengthen the grace.
    grace_left = max(0, grace_minutes * 60_000 - max(0, played))
    return Bonus(chips, on_offer=grace_left > 0, grace_left_ms=grace_left)
