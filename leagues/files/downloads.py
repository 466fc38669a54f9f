"""The standings as a file. A file gets passed on, so it shows only what the public would see."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Literal

from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from engine.translation import gettext as _
from leagues import charts
from leagues.files.picture import as_png
from leagues.models import Season
from leagues.permissions import PUBLIC
from leagues.season import SeasonTable
from spreadsheets.export import as_csv

Kind = Literal["png", "html", "csv"]
_LOADS_A_FILE = re.compile(r"[\w-]+:[^;{}]*url\([^;{}]*;")


def standings(season: Season, kind: Kind) -> HttpResponse:
    locale = season.league.locale
    formats: dict[Kind, tuple[str, Callable[[SeasonTable], bytes]]] = {
        "png": ("image/png", as_png),
        "html": ("text/html; charset=utf-8", _as_page),
        "csv": ("text/csv; charset=utf-8", lambda table: as_csv(_csv_rows(table), locale)),
    }
    content_type, make = formats[kind]
    name = f"{season.league.slug}-{slugify(season.name) or season.pk}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(make(SeasonTable(season, PUBLIC)), content_type, headers=headers)


def _csv_rows(table: SeasonTable) -> Iterator[Sequence[object]]:
    nights = [f"{night.name} {night.date or ''}".strip() for night in table.counted]
    totals = [_("Total"), _("Nights"), _("Wins"), _("Knockouts"), _("Bonus"), _("Dropped")]
    yield [_("Rank"), _("Player"), *totals, *nights]
    for row in table.rows:
        line = row.line
        dropped = sum(
            (score.points for score in line.scores if score.night in line.dropped), Decimal(0)
        )
        yield [
            *(line.rank, row.player.label, _plain(line.points), line.nights, line.wins),
            *map(_plain, (line.knockouts, line.bonus, dropped)),
            *(_plain(cell.score.points) if cell else "" for cell in row.cells),
        ]


def _plain(number: Decimal) -> Decimal:
    """Drop trailing zeros: 68 and 7.5, not 68.00 and 7.50."""
    return Decimal(f"{number.normalize():f}")


def _as_page(table: SeasonTable) -> bytes:
    context = {
        "table": table,
        "season": table.season,
        "league": table.season.league,
        "rows": table.rows,
        "chart": charts.leaders_chart(table),
        "standalone": True,
        "styles": _styles("common/base", "common/components", "leagues/leagues"),
        "print_styles": _styles("common/print"),
    }
    return render_to_string("leagues/standalone.html", context).encode()


@cache
def _styles(*names: str) -> str:
    """Join the app's stylesheets, leaving out any declaration that would load another file."""
    folder = settings.PACKAGE / "static"
    css = "".join((folder / f"{name}.css").read_text(encoding="utf-8") for name in names)
    return _LOADS_A_FILE.sub("", css)
