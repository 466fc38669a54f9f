"""What anyone may read: the leagues, a season's standings and nights, and a player's history."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues import charts
from leagues.files import downloads, lettering, picture
from leagues.history import History
from leagues.season import SeasonTable
from leagues.sight import Sight
from leagues.views.pages import SeasonVisit, for_anyone, public_page
from tournaments.directory import searchable
from tournaments.views.pages import query_of


@for_anyone
def leagues(request: HttpRequest, sight: Sight) -> HttpResponse:
    listed = sight.leagues().prefetch_related("seasons").order_by("-id")
    page = Paginator(listed, 9).get_page(request.GET.get("page"))
    tables = [SeasonTable(list(league.seasons.all())[-1], sight) for league in page]
    return render(request, "leagues/leagues.html", {"page": page, "tables": tables})


@for_anyone
def league(request: HttpRequest, sight: Sight, slug: str) -> HttpResponse:
    """An address that can stay on a poster from one season to the next."""
    return redirect(sight.league(slug).seasons.latest("id"))


@public_page
def standings(visit: SeasonVisit) -> HttpResponse:
    pictured = visit.table.rows[: picture.MOST_ROWS] if visit.sight.is_staff else []
    undrawn = [row.player for row in pictured if not lettering.can_draw(row.player.label)]
    return visit.show("standings", chart=charts.race(visit.table), undrawn=undrawn, **_rows(visit))


@public_page
def grid(visit: SeasonVisit) -> HttpResponse:
    return visit.show("grid", **_rows(visit))


def _rows(visit: SeasonVisit) -> dict[str, Any]:
    words = searchable(query_of(visit.request)).split()
    found = [r for r in visit.table.rows if all(word in r.player.search_key for word in words)]
    page = visit.page_of(found, 100)
    return {"page": page, "rows": page.object_list}


@public_page
def download(visit: SeasonVisit, kind: downloads.Kind) -> HttpResponse:
    return downloads.standings(visit.season, kind)


@for_anyone
def history(request: HttpRequest, sight: Sight, player_id: int) -> HttpResponse:
    found = History.of(player_id, sight)
    page = Paginator(found.appearances[::-1], 50).get_page(request.GET.get("page"))
    context = {"history": found, "page": page, "chart": charts.form(found), "sight": sight}
    return render(request, "leagues/history.html", context)
