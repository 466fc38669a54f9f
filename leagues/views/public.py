"""What anyone may read: the leagues, a season's standings and nights, and a player's history."""

from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common.iframes import allow_in_iframe
from common.page_requests import query_of
from leagues import charts, looks
from leagues.files import downloads, lettering, picture
from leagues.history import History
from leagues.permissions import PUBLIC, Viewer
from leagues.season import SeasonTable
from leagues.views.pages import SeasonVisit, for_anyone, public_page
from live.robots import indexable
from players.directory import searchable

ROWS_ON_A_TV, MOST_ON_A_TV = 20, 100
TURN_SECONDS = 15


@for_anyone
def leagues(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listed = viewer.leagues().prefetch_related("seasons").order_by("-id")
    page = Paginator(listed, 9).get_page(request.GET.get("page"))
    tables = [SeasonTable(list(league.seasons.all())[-1], viewer) for league in page]
    return render(
        request,
        "leagues/leagues.html",
        {"page": page, "tables": tables, "look": looks.look_for_pages(league_nights__isnull=False)},
    )


@for_anyone
def league(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    """Redirect to the latest season, so that a poster's address stays good from year to year."""
    return redirect(viewer.league(slug).seasons.latest("id"))


@public_page
def standings(visit: SeasonVisit) -> HttpResponse:
    pictured = visit.table.rows[: picture.MOST_ROWS] if visit.viewer.is_staff else []
    undrawn = [row.player for row in pictured if not lettering.can_draw(row.player.label)]
    league = visit.season.league
    # For the latest season, share the league's address, which will lead to the next season too.
    lasting = league if visit.season == league.seasons.latest("id") else visit.season
    link = lasting.get_absolute_url() if league.public else ""
    chart = charts.leaders_chart(visit.table)
    return visit.show("standings", chart=chart, undrawn=undrawn, link=link, **_searched_rows(visit))


@allow_in_iframe  # by a paired TV
@public_page
def display(visit: SeasonVisit) -> HttpResponse:
    """The standings for a TV. They are the public's, even if staff are signed in on that TV."""
    visit = SeasonVisit(visit.request, PUBLIC, visit.season)
    rows = visit.table.rows[:MOST_ON_A_TV]
    pages = ceil(len(rows) / ROWS_ON_A_TV) or 1
    size = ceil(len(rows) / pages) or 1  # equal pages, so that the last is not a single name
    page = Paginator(rows, size).page(int(timezone.now().timestamp() // TURN_SECONDS) % pages + 1)
    column_length = size if size <= ROWS_ON_A_TV // 2 else ceil(size / 2)
    return visit.show(
        "display",
        page=page,
        columns=[column for column in (page[:column_length], page[column_length:]) if column],
        turn_seconds=TURN_SECONDS,
        link=visit.season.league.get_absolute_url(),
    )


@public_page
def grid(visit: SeasonVisit) -> HttpResponse:
    return visit.show("grid", **_searched_rows(visit))


@public_page
def download(visit: SeasonVisit, kind: downloads.Kind) -> HttpResponse:
    return downloads.standings(visit.season, kind)


@for_anyone
def history(request: HttpRequest, viewer: Viewer, player_id: int) -> HttpResponse:
    record = History.of(player_id, viewer)
    page = Paginator(record.appearances[::-1], 50).get_page(request.GET.get("page"))
    context = {
        "history": record,
        "page": page,
        "chart": charts.finishes_chart(record),
        "viewer": viewer,
    }
    played_in = {standing.season.league for standing in record.seasons}
    context["look"] = looks.look_for_pages(league_nights__season__league__in=played_in)
    all_indexable = all(league.public and league.indexable for league in played_in)
    response = render(request, "leagues/history.html", context)
    return indexable(response, all_indexable and not viewer.actor)


def _searched_rows(visit: SeasonVisit) -> dict[str, Any]:
    words = searchable(query_of(visit.request)).split()
    rows = [row for row in visit.table.rows if all(word in row.player.search_key for word in words)]
    page = visit.page_of(rows, 100)
    return {"page": page, "rows": page.object_list}
