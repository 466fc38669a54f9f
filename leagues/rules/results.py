"""What happened on one night, whether it was played here or came from a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from leagues.rules.arithmetic import ZERO


@dataclass(frozen=True, slots=True)
class Result:
    """How one player did on one night."""

    place: int | None  # None where a spreadsheet gave only points
    sharing: int = 1  # how many tied for that place
    knockouts: Decimal = ZERO  # a shared knockout counts as a fraction
    won_minor: int = 0
    given_points: Decimal | None = None  # from a spreadsheet, used in place of the formula


@dataclass(frozen=True, slots=True)
class Outcome:
    """One night's field and results."""

    entries: int = 0
    players: int = 0  # including placeholders and bots
    buy_in: Decimal = ZERO  # in major units
    results: dict[int, Result] = field(default_factory=dict)  # by player id


def one_per_player(results: Iterable[tuple[int, Result]]) -> dict[int, Result]:
    """A player's best finish counts once. Knockouts and winnings add up over their entries."""
    by_player = defaultdict(list)
    for player, result in results:
        by_player[player].append(result)
    return {player: _combined(player_results) for player, player_results in by_player.items()}


def _combined(results: list[Result]) -> Result:
    best = min(
        results,
        key=lambda result: (result.place is None, result.place, -(result.given_points or 0)),
    )
    return replace(
        best,
        knockouts=sum((result.knockouts for result in results), ZERO),
        won_minor=sum(result.won_minor for result in results),
    )
