"""What happened on one night, whether it was played here or came from a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from leagues.rules.arithmetic import ZERO


@dataclass(frozen=True, slots=True)
class Result:
    place: int | None  # None where a spreadsheet gave only points
    sharing: int = 1  # how many tied for that place
    knockouts: Decimal = ZERO  # one that was shared counts in part
    won_minor: int = 0
    given_points: Decimal | None = None  # by a spreadsheet, in place of the formula's


@dataclass(frozen=True, slots=True)
class Outcome:
    entries: int = 0
    players: int = 0  # the unnamed too
    buy_in: Decimal = ZERO  # in major units
    results: dict[int, Result] = field(default_factory=dict)  # by player id


def one_each(results: Iterable[tuple[int, Result]]) -> dict[int, Result]:
    """A player's best finish counts once. Knockouts and winnings add up over their entries."""
    by_player = defaultdict(list)
    for player, result in results:
        by_player[player].append(result)
    return {player: _combined(own) for player, own in by_player.items()}


def _combined(results: list[Result]) -> Result:
    best = min(results, key=lambda r: (r.place is None, r.place, -(r.given_points or 0)))
    return replace(
        best,
        knockouts=sum((each.knockouts for each in results), ZERO),
        won_minor=sum(each.won_minor for each in results),
    )
