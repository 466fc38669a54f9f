"""Geometry for the line charts of leagues/parts/lines.html, and of the standings' image."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from leagues import wording
from leagues.history import Appearance, History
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
    def _spots(self) -> list[str]:
        across, up = WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN
        return [f"{MARGIN + x * across:.1f} {HEIGHT - MARGIN - y * up:.1f}" for x, y in self.points]

    @property
    def path(self) -> str:
        return "M" + "L".join(self._spots)

    @property
    def dots(self) -> str:
        """Strokes of no length, whose round caps stay round when the chart is stretched."""
        return "".join(f"M{spot}h0" for spot in self._spots)


@dataclass(frozen=True, slots=True)
class Lines:
    title: str
    series: list[Series]
    top: str
    bottom: str
    left: str
    right: str


def race(table: SeasonTable) -> Lines | None:
    """The leaders' totals after each night, with the results that had been dropped by then."""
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
            [(n / nights, float((total - low) / (high - low))) for n, total in enumerate(own)],
        )
        for row, own in zip(leaders, totals, strict=True)
    ]
    top, bottom = (wording.points(value, table.season.league.locale) for value in (high, low))
    last = _("Night {number}").format(number=nights)
    return Lines(_("The leaders, night by night"), series, top, bottom, _("Start"), last)


def form(history: History) -> Lines | None:
    """How much of each field a player outlasted, which compares a big night with a small one."""
    placed = [
        (each, (each.entries - each.result.place) / (each.entries - 1))
        for each in history.appearances
        if each.result and each.result.place and each.entries > 1
    ][-MOST_RESULTS:]
    if len(placed) < 2:
        return None
    points = [(n / (len(placed) - 1), share) for n, (_each, share) in enumerate(placed)]
    left, right = _ends([each for each, _share in placed])
    return Lines(_("Finishes"), [Series("", points)], _("Won"), _("Last"), left, right)


def _ends(appearances: Sequence[Appearance]) -> list[str]:
    ends = (appearances[0], appearances[-1])
    return [date_format(each.date, "j M Y") if each.date else each.name for each in ends]
