"""Geometry for the line charts in leagues/parts/lines.html and in the standings' image."""

from collections.abc import Sequence
from dataclasses import dataclass

from common import dates
from engine.translation import gettext as _
from leagues import wording
from leagues.history import Appearance
from leagues.season import SeasonTable
from tournaments.web.charts import HEIGHT, WIDTH

LEADERS = 5
MOST_RESULTS = 60
MARGIN = 5


@dataclass(frozen=True, slots=True)
class Series:
    label: str
    points: list[tuple[float, float]]  # as shares of the width and the height

    @property
    def _coordinates(self) -> list[str]:
        width, height = WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN
        return [
            f"{MARGIN + x * width:.1f} {HEIGHT - MARGIN - y * height:.1f}" for x, y in self.points
        ]

    @property
    def path(self) -> str:
        return "M" + "L".join(self._coordinates)

    @property
    def dots(self) -> str:
        """An SVG path of zero-length strokes, whose round caps stay round in a stretched chart."""
        return "".join(f"M{point}h0" for point in self._coordinates)


@dataclass(frozen=True, slots=True)
class LineChart:
    """A chart's lines, with the labels at the ends of its two axes."""

    title: str
    series: list[Series]
    top: str
    bottom: str
    left: str
    right: str


def leaders_chart(table: SeasonTable) -> LineChart | None:
    """Chart the leaders' totals after each night, less the results dropped by then."""
    nights, leaders = len(table.counted), table.rows[:LEADERS]
    if not (nights and leaders):
        return None
    totals = [[row.line.after(night).points for night in range(-1, nights)] for row in leaders]
    low, high = min(map(min, totals)), max(map(max, totals))
    if low == high:
        return None
    series = [
        Series(
            row.player.label,
            [
                (n / nights, float((total - low) / (high - low)))
                for n, total in enumerate(player_totals)
            ],
        )
        for row, player_totals in zip(leaders, totals, strict=True)
    ]
    top, bottom = (wording.points(value, table.season.league.locale) for value in (high, low))
    last = _("Night {number}").format(number=nights)
    return LineChart(_("The leaders, night by night"), series, top, bottom, _("Start"), last)


def finishes_chart(latest: Sequence[Appearance]) -> LineChart | None:
    """Chart the share of each field that a player outlasted, so big and small nights compare."""
    placed = [
        (appearance, (appearance.entries - appearance.result.place) / (appearance.entries - 1))
        for appearance in reversed(latest)
        if appearance.result and appearance.result.place and appearance.entries > 1
    ][-MOST_RESULTS:]
    if len(placed) < 2:
        return None
    points = [(n / (len(placed) - 1), share) for n, (_appearance, share) in enumerate(placed)]
    left, right = _end_labels([appearance for appearance, _share in placed])
    return LineChart(_("Finishes"), [Series("", points)], _("Won"), _("Last"), left, right)


def _end_labels(appearances: Sequence[Appearance]) -> list[str]:
    ends = (appearances[0], appearances[-1])
    return [
        dates.show(appearance.date) if appearance.date else appearance.name for appearance in ends
    ]
