"""Hand-for-hand: every table plays one hand and waits (TDA 2026 RP-8)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from pydantic import BaseModel, ConfigDict

from tournaments.rules.clock import Clock, jump
from tournaments.rules.structure import Structure


class SyncedHand(BaseModel):
    """The hand that the whole room is on. Stored as JSON, so a new field needs a default."""

    model_config = ConfigDict(frozen=True)

    number: int  # from 1, or 0 if a break came first
    began: int  # the sequence number of the event that began it, which identifies the hand
    playing: bool  # False if the hand is over, and a break or a pause delays the next
    clock_was_running: bool
    all_tie: bool = False
    paused: bool = False  # paused by the director, so tables that the app deals must wait


def is_near(players_left: int, paid_places: int, off_the_money: int) -> bool:
    """Whether the field is within `off_the_money` busts of the money."""
    return paid_places > 0 and 0 < players_left - paid_places <= off_the_money


def take_off(clock: Clock, levels: Structure, seconds: int) -> Clock:
    """Take `seconds` off a stopped clock.

    If the level has less than that left, the rest comes off the next level. A break is never
    shortened.
    """
    left, following = clock.remaining_ms - seconds * 1000, clock.position + 1
    if levels[clock.position].is_break:
        return clock
    if left > 0 or following == len(levels):
        return replace(clock, remaining_ms=max(0, left))
    fresh = jump(clock, levels, following)
    if levels[following].is_break or levels[clock.position].stops_clock:
        return fresh
    return replace(fresh, remaining_ms=max(1000, fresh.remaining_ms + left))


def is_halted(clock: Clock, levels: Structure) -> bool:
    """Whether the clock is at the start of a row, after a row that stops the clock."""
    fresh = clock.remaining_ms == levels[clock.position].seconds * 1000
    return fresh and clock.position > 0 and levels[clock.position - 1].stops_clock


def ranked(busts: Iterable[tuple[int, Sequence[int]]], all_tie: bool = False) -> list[list[int]]:
    """Rank the busts of one hand, as tied groups, the worst first.

    Each bust is given as its table and the group that ties in it. Busts at one table keep their
    order, which is by stack. The best from every table tie, then the second best, and so on
    (WSOP 2026 rule 126-b).
    """
    by_table: dict[int, list[Sequence[int]]] = defaultdict(list)
    for table, tied in busts:
        by_table[table].insert(0, tied)
    tiers = [list(chain(*tier)) for tier in zip_longest(*by_table.values(), fillvalue=())][::-1]
    return [list(chain(*tiers))] if all_tie and tiers else tiers
