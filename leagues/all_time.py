"""A league's table over all its seasons. Use inside `transactions.reading()`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, Sum

from common.bulk import batches
from leagues import totals
from leagues.models import ImportedResult, League, Night
from leagues.permissions import Viewer
from leagues.rankings import Rankings
from leagues.totals import Totals
from tournaments.models import Player, ResultLine
from tournaments.state.delayed import finishes_still_hidden


class Ranked(NamedTuple):
    rank: int
    player_id: int
    search_key: str
    hundredths: int  # of points
    seasons: int


@dataclass(frozen=True, slots=True)
class Career:
    player: Player
    rank: int
    points: Decimal
    seasons: int
    totals: Totals  # it has no money unless the viewer is staff


def ranked(league: League) -> list[Ranked]:
    """Everybody who has played, by the sum of their seasons' points."""
    rankings, points, seasons = Rankings(league.seasons.all()), Counter[int](), Counter[int]()
    sums = rankings.stored.values_list("player_id").annotate(Sum("hundredths"), Count("id"))
    rest = (
        (line.player_id, line.hundredths, 1)
        for _ranking, lines in rankings.worked_out()
        for line in lines
    )
    for player, hundredths, count in (*sums.order_by(), *rest):
        points[player] += hundredths
        seasons[player] += count
    ordered = sorted(
        (-points[pk], search_key, pk)
        for ids in batches(seasons)
        for pk, search_key in Player.objects.filter(pk__in=ids).values_list("pk", "search_key")
    )
    ranks: dict[int, int] = {}
    return [
        Ranked(ranks.setdefault(negative, position), pk, search_key, -negative, seasons[pk])
        for position, (negative, search_key, pk) in enumerate(ordered, 1)
    ]


def careers(league: League, viewer: Viewer, rows: Sequence[Ranked]) -> list[Career]:
    """The details of one page of the table. A tournament that is in two seasons counts once."""
    players = Player.objects.in_bulk([row.player_id for row in rows])
    nights = Night.objects.filter(season__league=league).exclude(
        tournament__in=finishes_still_hidden()
    )
    by_player = totals.by_player(
        ResultLine.objects.filter(
            player__in=players, sheet__tournament__in=nights.values("tournament")
        ),
        ImportedResult.objects.filter(player__in=players, night__season__league=league),
        viewer.is_staff,
    )
    return [
        Career(
            players[row.player_id],
            row.rank,
            Decimal(row.hundredths).scaleb(-2),
            row.seasons,
            by_player[row.player_id],
        )
        for row in rows
    ]
