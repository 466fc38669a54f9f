"""Geometry for the step charts that components/chart.html draws."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate
from typing import Any

from django.db.models import Count, TextField
from django.db.models.functions import Cast, Left
from django.utils import timezone

from engine.translation import gettext as _
from engine.translation import ngettext, ordinal
from tournaments.rules.forecast import Outlook
from tournaments.rules.structure import Structure, in_force
from tournaments.state.standings import Standings

WIDTH, HEIGHT = 600, 160
BIG_FIELD = 1000
MOST_STEPS = 200


@dataclass(frozen=True, slots=True)
class Chart:
    path: str
    top: int
    bottom: int
    left: str
    right: str
    finish: str = ""  # how far across play should end, as a percentage


def blinds(levels: Structure) -> Chart | None:
    """The big blind over time, on a log scale, where a smooth structure is a straight line."""
    played = _big_blinds(levels)
    low, high = min(blind for _at, blind in played), max(blind for _at, blind in played)
    if low == high:
        return None
    points = [(at, math.log(blind / low) / math.log(high / low)) for at, blind in played]
    return Chart(_step_path(points), high, low, _("Start"), _length(levels))


def depth(levels: Structure, chips: int) -> Chart:
    """A stack of so many chips over time, in big blinds."""
    played = _big_blinds(levels)
    low = min(blind for _at, blind in played)
    points = [(at, low / blind) for at, blind in played]
    return Chart(_step_path(points), round(chips / low), 0, _("Start"), _length(levels))


def outlook(levels: Structure, chips: int, finish: Outlook) -> dict[str, Any]:
    """The context for a structure's charts and expected finish, for this starting stack."""
    share = min(1, finish.seconds / sum(level.seconds for level in levels))
    mark, curve = "" if finish.runs_out else f"{share:.1%}", blinds(levels)
    return {
        "outlook": finish,
        "opening_depth": round(chips / in_force(levels, 0).opening_bet),
        "curve": curve and replace(curve, finish=mark),
        "depth": curve and replace(depth(levels, chips), finish=mark),
    }


def players_left(standings: Standings) -> Chart | None:
    changes, busts = (
        _entries_by_time(standings, "created_at"),
        _entries_by_time(standings, "busted_at"),
    )
    changes.subtract(busts)
    first_bust = min(busts, default=None)
    moments = sorted(changes)
    if first_bust is None or first_bust == moments[-1]:
        return None
    # Sign-ups can be days old, so the chart begins just before the first bust.
    start = first_bust - (moments[-1] - first_bust) / 20
    counts = list(accumulate(changes[moment] for moment in moments))
    span, most = (moments[-1] - start) * 1.03, max(counts)
    points = [
        (max(0.0, (at - start) / span), n / most) for at, n in zip(moments, counts, strict=True)
    ]
    points = points[max(0, sum(x == 0 for x, _y in points) - 1) :]
    left, right = (f"{timezone.localtime(at):%H:%M}" for at in (start, moments[-1]))
    return Chart(
        _step_path([*points[:: len(points) // MOST_STEPS + 1], points[-1]]), most, 0, left, right
    )


def prizes(amounts: Sequence[int]) -> Chart | None:
    """By place on a log scale, so that the final table is as wide as the rest of a big field."""
    if len(set(amounts)) < 3:
        return None
    steps = [(n, prize) for n, prize in enumerate(amounts) if not n or prize != amounts[n - 1]]
    points = [
        (math.log(n + 1) / math.log(len(amounts) + 1), prize / amounts[0]) for n, prize in steps
    ]
    return Chart(_step_path(points[:MOST_STEPS]), amounts[0], 0, ordinal(1), ordinal(len(amounts)))


def stack(stacks: Sequence[int]) -> Chart | None:
    """`stacks` are before a player's first hand, and after each."""
    if not stacks:
        return None
    most = max(stacks)
    points = [(hand / len(stacks), chips / most) for hand, chips in enumerate(stacks)]
    last = ngettext("{count} hand", "{count} hands", len(stacks) - 1).format(count=len(stacks) - 1)
    return Chart(_step_path(points), most, 0, _("Start"), last)


def _big_blinds(levels: Structure) -> list[tuple[float, int]]:
    """Each level's start, as a share of the whole structure's length, and its big blind."""
    starts = list(accumulate((level.seconds for level in levels), initial=0))
    rows = zip(starts, levels, strict=False)
    return [(at / starts[-1], level.opening_bet) for at, level in rows if not level.is_break]


def _length(levels: Structure) -> str:
    hours, minutes = divmod(sum(level.seconds for level in levels) // 60, 60)
    return _("{hours} h {minutes} min").format(hours=hours, minutes=minutes)


def _entries_by_time(standings: Standings, column: str) -> Counter[datetime]:
    """Count entries by a time column, to the second or in a big field to the minute.

    The time is cut as text, because SQLite has no other quick way to truncate it.
    """
    sample = "2026-03-06 20:00" if standings.entries > BIG_FIELD else "2026-03-06 20:00:00"
    rows = standings.tournament.entries.valid().exclude(**{column: None})
    counts = rows.values_list(Left(Cast(column, TextField()), len(sample))).annotate(Count("id"))
    return Counter({datetime.fromisoformat(f"{at}Z"): count for at, count in counts.order_by()})


def _step_path(points: Sequence[tuple[float, float]]) -> str:
    """An SVG path through points that are given as shares of the width and height."""
    steps = "".join(f"H{x * WIDTH:.1f}V{HEIGHT - 2 - y * (HEIGHT - 4):.1f}" for x, y in points)
    return f"M0 {HEIGHT - 2 - points[0][1] * (HEIGHT - 4):.1f}{steps}H{WIDTH}"


def bars(values: Sequence[int], left: str, right: str) -> Chart | None:
    """A bar for each value, if there are several and any is above zero."""
    if len(values) < 2 or (top := max(values)) <= 0:
        return None
    step = WIDTH / len(values)
    path = "".join(
        f"M{(n + 0.12) * step:.1f} {HEIGHT}V{HEIGHT * (1 - max(0, value) / top):.1f}"
        f"h{0.76 * step:.1f}V{HEIGHT}"
        for n, value in enumerate(values)
    )
    return Chart(path, top, 0, left, right)
