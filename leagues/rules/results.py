"""What happened on one night, whether it was played here or came from a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from leagues.rules.arithmetic import ZERO

_ADDED_UP = ("knockouts", "won_minor", "adjustment", "hits", "rebuys", "add_ons")


@dataclass(frozen=True, slots=True)
class Result:
    """How one player did on one night."""

    place: int | None  # None where a spreadsheet gave only points
    sharing: int = 1  # how many tied for that place
    knockouts: Decimal = ZERO  # a shared knockout counts as a fraction
    won_minor: int = 0
    given_points: Decimal | None = None  # from a spreadsheet, used in place of the formula
    adjustment: Decimal = ZERO  # points on top of the formula's
    hits: Decimal = ZERO  # like knockouts, but whole, and with those that a rebuy followed
    rebuys: int = 0
    add_ons: int = 0
    paid_minor: int | None = None  # None where a spreadsheet does not say


@dataclass(frozen=True, slots=True)
class Takings:
    """What one night sold. The amounts include fees, and are in minor units."""

    buy_ins: int = 0
    rebuys: int = 0
    add_ons: int = 0
    pool: int = 0
    rebuy_count: int = 0
    add_on_count: int = 0


@dataclass(frozen=True, slots=True)
class Outcome:
    """One night's field and results."""

    entries: int = 0
    players: int = 0  # including placeholders and bots
    buy_in: Decimal = ZERO  # in major units
    results: dict[int, Result] = field(default_factory=dict)  # by player id
    takings: Takings = Takings()
    minor_per_major: int = 100


def one_per_player(results: Iterable[tuple[int, Result]]) -> dict[int, Result]:
    """A player's best finish counts once. Knockouts and winnings add up over their entries."""
    by_player = defaultdict(list)
    for player, result in results:
        by_player[player].append(result)
    return {player: _combined(player_results) for player, player_results in by_player.items()}


def _combined(results: list[Result]) -> Result:
    if len(results) == 1:
        return results[0]
    best = min(
        results,
        key=lambda result: (result.place is None, result.place, -(result.given_points or 0)),
    )
    paid = [result.paid_minor for result in results if result.paid_minor is not None]
    sums: dict[str, Any] = {
        name: sum(getattr(result, name) for result in results) for name in _ADDED_UP
    }
    return replace(best, paid_minor=sum(paid) if paid else None, **sums)
