"""Formatting for the league pages, and the links from a tournament to its seasons."""

import json
from decimal import Decimal
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from common import money
from engine.translation import gettext as _
from leagues import wording
from leagues.permissions import PUBLIC, Viewer
from leagues.rules.scoring import TieBreak
from leagues.season import Row, SeasonTable, amounts
from tournaments.models import Tournament

register = template.Library()
register.filter("rules", wording.rules)
register.filter("progress", wording.progress)


@register.filter
def points(value: Decimal | None, locale: str) -> str:
    return "" if value is None else wording.points(value, locale)


@register.filter
def tie_break(how: TieBreak) -> str:
    return str(wording.TIE_BREAKS[how])


@register.filter
def filling(formula: str) -> str:
    """Return the `data-fill` value of a button that puts this formula in the form."""
    return json.dumps({"formula": formula})


@register.filter
def in_each_currency(by_currency: dict[str, int], locale: str) -> str:
    return amounts(by_currency, locale)


@register.simple_tag
def amount(minor: int, currency: str, locale: str) -> str:
    return money.show(minor, currency, locale) if minor and currency else ""


@register.simple_tag
def grid_cells(row: Row, locale: str) -> SafeString:
    """Draw a row's cells here, since a loop in the template is too slow for thousands of them."""
    cells = []
    for cell in row.cells:
        shown = "" if cell is None else wording.points(cell.score.points, locale)
        if cell and cell.dropped:
            shown = format_html('<s>{}</s><span class="unseen"> {}</span>', shown, _("dropped"))
        elif cell and cell.score.result.place == 1:
            shown = format_html('<mark>{}</mark><span class="unseen"> {}</span>', shown, _("won"))
        cells.append((shown,))
    return format_html_join("", "<td>{}</td>", cells)


@register.inclusion_tag("leagues/parts/links.html", takes_context=True)
def league_links(context: Context) -> dict[str, Any]:
    """Buttons from a tournament's page to the standings of the seasons that it counts towards."""
    viewer, tournament = Viewer(context["actor"] or None), context["tournament"]
    return {"seasons": viewer.seasons().filter(nights__tournament=tournament)}


@register.simple_tag
def league_leaders(tournament: Tournament) -> dict[str, Any]:
    """The top of the newest public season that the tournament counts towards, if there is one."""
    season = PUBLIC.seasons().filter(nights__tournament=tournament).last()
    rows = SeasonTable(season, PUBLIC).rows[:5] if season else []
    return {"league": season and season.league, "rows": rows}
