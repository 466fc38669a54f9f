"""The standings as a PNG for a chat group: a dark table, under the venue's colours and logo."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.translation import gettext as _
from leagues import charts, looks, wording
from leagues.models import League
from leagues.season import Row, SeasonTable
from live.priority import give_way
from tournaments.branding import lettering
from tournaments.branding.canvas import Canvas
from tournaments.branding.lettering import BOLD
from tournaments.rules import colours

BACKGROUND, SURFACE, LINE, INK, QUIET = "#0f1413", "#181f1d", "#2c3633", "#eef3f0", "#a3b1ab"
SERIES_COLOURS = (colours.GOLD, "#6cc3ff", "#7fdcab", "#ff9d8f", "#c9a7ff")

# In pixels.
COLUMN_WIDTH, MARGIN = 984, 48
HEADER_HEIGHT, ROW_HEIGHT, CHART_HEIGHT, FOOTER_HEIGHT = 200, 60, 420, 96
# Chat apps shrink a tall image until it cannot be read, so a long table gets two columns.
MOST_IN_ONE_COLUMN, MOST_ROWS = 30, 100
OVERSAMPLING = 3  # Pillow's lines are jagged, so the chart is drawn larger and then shrunk


def as_png(table: SeasonTable) -> bytes:
    rows, chart = table.rows[:MOST_ROWS], charts.leaders_chart(table)
    columns = 1 if len(rows) <= MOST_IN_ONE_COLUMN else 2
    rows_per_column = math.ceil(len(rows) / columns)
    table_bottom = HEADER_HEIGHT + MARGIN + ROW_HEIGHT * (rows_per_column + 1)
    size = (
        MARGIN + columns * (COLUMN_WIDTH + MARGIN),
        table_bottom + (CHART_HEIGHT + MARGIN) * bool(chart) + FOOTER_HEIGHT,
    )
    picture = _Picture(size, table.season.league)
    picture.header(table)
    for column in range(columns):
        picture.column(
            MARGIN + column * (COLUMN_WIDTH + MARGIN),
            rows[column * rows_per_column :][:rows_per_column],
        )
    if chart:
        picture.chart(chart, table_bottom + MARGIN)
    picture.footer(table)
    return picture.as_png()


class _Picture(Canvas):
    def __init__(self, size: tuple[int, int], league: League) -> None:
        super().__init__(
            size, looks.look_for_pages(league_nights__season__league=league), BACKGROUND
        )
        self.locale, self.right = league.locale, size[0] - MARGIN
        self.accent = colours.palette(SURFACE, self.palette.accent).accent  # readable on the table

    def header(self, table: SeasonTable) -> None:
        self.pen.rectangle((0, 0, self.image.width, HEADER_HEIGHT), self.palette.ground)
        max_width = self.right - MARGIN - self.logo(self.right, 40, (260, HEADER_HEIGHT - 80))
        season = table.season
        self.left_text(MARGIN, 96, season.league.name, 54, self.palette.text, max_width, BOLD)
        self.left_text(
            MARGIN,
            152,
            f"{season.name} · {wording.progress(table)}",
            30,
            self.palette.dim,
            max_width,
        )

    def column(self, x: int, rows: Sequence[Row]) -> None:
        top, end = HEADER_HEIGHT + MARGIN, x + COLUMN_WIDTH
        self.pen.rounded_rectangle((x, top, end, top + ROW_HEIGHT * (len(rows) + 1)), 16, SURFACE)
        self.left_text(x + 120, top + 38, _("Player").upper(), 20, QUIET, 400, BOLD)
        for edge, title in [(320, _("Nights")), (210, _("Wins")), (28, _("Points"))]:
            self.right_text(end - edge, top + 38, title.upper(), 20, QUIET, BOLD)
        for number, row in enumerate(rows, 1):
            give_way()
            y, line = top + ROW_HEIGHT * number, row.line
            if line.rank == 1:
                self.pen.rectangle(
                    (x, y, end, y + ROW_HEIGHT), colours.mix(SURFACE, self.accent, 0.15)
                )
            self.pen.line((x, y, end, y), LINE)
            y, ink = y + 41, self.accent if line.rank == 1 else INK
            self.right_text(x + 88, y, f"{'=' * line.shared}{line.rank}", 30, QUIET)
            self.left_text(x + 120, y, row.player.label, 30, ink, COLUMN_WIDTH - 510, 560)
            self.right_text(end - 320, y, str(line.nights), 30, QUIET)
            self.right_text(end - 210, y, str(line.wins or "–"), 30, QUIET)
            points = wording.points(line.points, self.locale)
            self.right_text(end - 28, y, points, min(30, 270 // len(points)), ink, BOLD)

    def chart(self, chart: charts.LineChart, top: int) -> None:
        self.pen.rounded_rectangle((MARGIN, top, self.right, top + CHART_HEIGHT), 16, SURFACE)
        self.left_text(MARGIN + 28, top + 48, chart.title.upper(), 20, QUIET, COLUMN_WIDTH, BOLD)
        x = (
            MARGIN
            + 40
            + round(max(lettering.width(label, 22) for label in (chart.top, chart.bottom)))
        )
        y, width, height, legend = (
            top + 80,
            self.right - 330 - x,
            CHART_HEIGHT - 140,
            self.right - 300,
        )
        plot = Image.new("RGB", (width * OVERSAMPLING, height * OVERSAMPLING), SURFACE)
        pen, edge = ImageDraw.Draw(plot), 4 * OVERSAMPLING
        for series, ink in reversed(list(zip(chart.series, SERIES_COLOURS, strict=False))):
            give_way()
            points = [
                (
                    edge + across * (plot.width - 2 * edge),
                    edge + (1 - up) * (plot.height - 2 * edge),
                )
                for across, up in series.points
            ]
            pen.line(points, ink, 4 * OVERSAMPLING, "curve")
        give_way()
        self.image.paste(plot.reduce(OVERSAMPLING), (x, y))
        self.pen.line((x, y + height, x + width, y + height), LINE, 2)
        self.right_text(x - 12, y + 14, chart.top, 22, QUIET)
        self.right_text(x - 12, y + height, chart.bottom, 22, QUIET)
        self.left_text(x, y + height + 34, chart.left, 22, QUIET, width)
        self.right_text(x + width, y + height + 34, chart.right, 22, QUIET)
        for number, (series, ink) in enumerate(zip(chart.series, SERIES_COLOURS, strict=False)):
            baseline = y + 14 + 48 * number
            self.pen.rounded_rectangle((legend, baseline - 12, legend + 26, baseline - 6), 3, ink)
            self.left_text(legend + 38, baseline, series.label, 24, INK, 240)

    def footer(self, table: SeasonTable) -> None:
        notes = [] if table.rows else [_("No results yet")]
        if (more := len(table.rows) - MOST_ROWS) > 0:
            notes.append(_("And {count:,} more").format(count=more))
        if table.fund:
            notes.append(_("League fund: {amount}").format(amount=table.fund))
        y = self.image.height - 38
        self.left_text(MARGIN, y, " · ".join(notes), 26, INK, self.right - 240)
        self.right_text(self.right, y, "Shuffle Up", 24, QUIET, BOLD)
