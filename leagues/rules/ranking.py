"""A season's standings, from its nights' results and the bonus points given by hand."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from leagues.rules.arithmetic import ZERO, hundredths
from leagues.rules.results import Outcome, Result
from leagues.rules.scoring import Scoring, TieBreak


class Scored(NamedTuple):
    """The points that one result earned."""

    night: int  # the night's position among the nights that count, from 0
    result: Result
    points: Decimal
    fault: str = ""


class Award(NamedTuple):
    """Bonus points given by hand."""

    player: int
    points: Decimal
    night: int = 0  # the position of the night after which the points were given


@dataclass
class Line:
    """One player's season."""

    player: int
    scoring: Scoring
    scores: list[Scored] = field(default_factory=list)  # in the order played
    awards: list[Award] = field(default_factory=list)
    rank: int = 0
    shared: bool = False  # whether another player has the same rank
    tie_break: TieBreak | None = None  # what put this player ahead of the next, on equal points

    @cached_property
    def dropped(self) -> frozenset[int]:
        """The nights outside the player's best results. Of two equal results, the later goes."""
        best_first = sorted(self.scores, key=lambda score: -score.points)
        kept = self.scoring.best or len(best_first)
        return frozenset(score.night for score in best_first[kept:])

    @property
    def nights(self) -> int:
        return len(self.scores)

    @cached_property
    def wins(self) -> int:
        return sum(score.result.place == 1 for score in self.scores)

    @cached_property
    def knockouts(self) -> Decimal:
        return hundredths(sum((score.result.knockouts for score in self.scores), ZERO))

    @cached_property
    def bonus(self) -> Decimal:
        """All bonus points. They are never dropped, and no night's weight applies to them."""
        rules = self.scoring
        return hundredths(
            rules.night_bonus * self.nights
            + rules.knockout_bonus * self.knockouts
            + rules.win_bonus * self.wins
            + rules.regular_bonus * (self.nights >= rules.regular_nights)
            + sum(award.points for award in self.awards)
        )

    @cached_property
    def points(self) -> Decimal:
        kept = (score.points for score in self.scores if score.night not in self.dropped)
        return sum(kept, self.bonus)

    def after(self, night: int) -> "Line":
        """Return the player's season as it stood after this night."""
        scores = [score for score in self.scores if score.night <= night]
        awards = [award for award in self.awards if award.night <= night]
        return Line(self.player, self.scoring, scores, awards)


def standings(
    scoring: Scoring, nights: Sequence[tuple[Outcome, Decimal]], awards: Sequence[Award] = ()
) -> list[Line]:
    """Rank the players. `nights` are in the order played, each with its weight."""
    scores: dict[int, list[Scored]] = defaultdict(list)
    for position, (outcome, weight) in enumerate(nights):
        for player, result in outcome.results.items():
            score = scoring.score(result, outcome, weight)
            scores[player].append(Scored(position, result, score.points, score.fault))
    given: dict[int, list[Award]] = defaultdict(list)
    for award in awards:
        given[award.player].append(award)
    players = sorted(scores.keys() | given.keys())
    return _ranked([Line(pk, scoring, scores[pk], given[pk]) for pk in players], len(nights))


def ranks_after(lines: Sequence[Line], night: int) -> Mapping[int, int]:
    """Return each player's rank after this night, leaving out those who had not yet started."""
    earlier = [line.after(night) for line in lines]
    begun = [line for line in earlier if line.scores or line.awards]
    return {line.player: line.rank for line in _ranked(begun, night + 1)}


def _ranked(lines: list[Line], nights: int) -> list[Line]:
    """Sort and rank the lines. Players level on every tie-break share a rank: 1, 2, 2, 4."""
    keys = {
        line.player: (
            -line.points,
            *(_tie_break_key(line, tie_break, nights) for tie_break in line.scoring.tie_breaks),
        )
        for line in lines
    }
    ordered = sorted(lines, key=lambda line: keys[line.player])
    rank = 1
    for _shared_key, group in groupby(ordered, key=lambda line: keys[line.player]):
        tied = list(group)
        for line in tied:
            line.rank, line.shared = rank, len(tied) > 1
        rank += len(tied)
    for ahead, behind in pairwise(ordered):
        if ahead.points == behind.points:
            pairs = zip(keys[ahead.player][1:], keys[behind.player][1:], strict=True)
            tie_breaks = zip(ahead.scoring.tie_breaks, pairs, strict=True)
            ahead.tie_break = next(
                (tie_break for tie_break, (one, other) in tie_breaks if one != other), None
            )
    return ordered


def _tie_break_key(line: Line, tie_break: TieBreak, nights: int) -> Any:
    """Return a line's sort key for one tie-break. Lower is better."""
    match tie_break:
        case TieBreak.FINISHES:
            places = sorted(score.result.place for score in line.scores if score.result.place)
            return [*places, math.inf]  # any further finish beats having none
        case TieBreak.KNOCKOUTS:
            return -line.knockouts
        case TieBreak.NIGHTS:
            return -line.nights
        case TieBreak.LATEST:
            points = {score.night: score.points for score in line.scores}
            return [-points.get(night, ZERO) for night in reversed(range(nights))]
