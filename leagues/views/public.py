"""What anyone may read: the leagues, a season's standings and nights, and a player's history."""

from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common.iframes import may_be_framed
from leagues import charts, looks
from leagues.files import downloads, lettering, picture
from leagues.history import History
from leagues.permissions import PUBLIC, Sight
from leagues.season import SeasonTable
from leagues.views.pages import SeasonVisit, for_anyone, public_page
from live.robots import indexable
from players.directory import searchable
from tournaments.web.visits import query_of

ROWS_ON_A_TV, MOST_ON_A_TV = 20, 100
TURN_SECONDS = 15


@for_anyone
def leagues(request: HttpRequest, sight: Sight) -> HttpResponse:
    listed = sight.leagues().prefetch_related("seasons").order_by("-id")
    page = Paginator(listed, 9).get_page(request.GET.get("page"))
    tables = [SeasonTable(list(league.seasons.all())[-1], sight) for league in page]
    return render(
        request,
        "leagues/leagues.html",
        {"page": page, "tables": tables, "look": looks.worn(league_nights__isnull=False)},
    )


@for_anyone
def league(request: HttpRequest, sight: Sight, slug: str) -> HttpResponse:
    """An address that can stay on a poster from one season to the next."""
    return redirect(sight.league(slug).seasons.latest("id"))


@public_page
def standings(visit: SeasonVisit) -> HttpResponse:
    pictured = visit.table.rows[: picture.MOST_ROWS] if visit.sight.is_staff else []
    undrawn = [row.player for row in pictured if not lettering.can_draw(row.player.label)]
    league = visit.season.league
    # The league's own address goes on to the next season.
    lasting = league if visit.season == league.seasons.latest("id") else visit.season
    link = lasting.get_absolute_url() if league.public else ""
    chart = charts.race(visit.table)
    return visit.show("standings", chart=chart, undrawn=undrawn, link=link, **_rows(visit))


@may_be_framed  # by a paired TV
@public_page
def display(visit: SeasonVisit) -> HttpResponse:
    """For a TV. It counts what the public would see, whoever is signed in there."""
    visit = SeasonVisit(visit.request, PUBLIC, visit.season)
    rows = visit.table.rows[:MOST_ON_A_TV]
    turns = ceil(len(rows) / ROWS_ON_A_TV) or 1
    size = ceil(len(rows) / turns) or 1  # even, so that the last turn is not one name
    page = Paginator(rows, size).page(int(timezone.now().timestamp() // TURN_SECONDS) % turns + 1)
    down = size if size <= ROWS_ON_A_TV // 2 else ceil(size / 2)
    return visit.show(
        "display",
        page=page,
        columns=[column for column in (page[:down], page[down:]) if column],
        turn_seconds=TURN_SECONDS,
        link=visit.season.league.get_absolute_url(),
    )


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
    its_leagues = {each.season.league for each in found.campaigns}
    context["look"] = looks.worn(league_nights__season__league__in=its_leagues)
    all_agree = all(each.public and each.indexable for each in its_leagues)
    response = render(request, "leagues/history.html", context)
    return indexable(response, all_agree and not sight.actor)
