"""What anyone may read: the leagues, a season's standings and nights, and a player's history."""

from math import ceil
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation

from common import plain_pages
from common.iframes import allow_anywhere, allow_in_iframe
from common.page_requests import query_of
from leagues import charts, looks, wording
from leagues.all_time import careers, ranked
from leagues.files import downloads, picture
from leagues.history import History
from leagues.models import League, Season
from leagues.permissions import PUBLIC, Viewer
from leagues.rankings import Rankings
from leagues.views.pages import SeasonVisit, for_anyone, public_page
from live.robots import indexable
from players.directory import searchable
from tournaments.branding import lettering
from tournaments.models import Player
from tournaments.state import audience, defaults

ROWS_ON_A_TV, MOST_ON_A_TV = 20, 100
TURN_SECONDS = 15
NIGHTS_A_PAGE = 25
LEADERS = 3  # on a league's card


@for_anyone
def leagues(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = Paginator(viewer.leagues().order_by("-id"), 9).get_page(request.GET.get("page"))
    newest = dict(Season.objects.filter(league__in=list(page)).values_list("league", "pk"))
    seasons = viewer.seasons().filter(pk__in=newest.values())
    leaders = Rankings(seasons).leaders(LEADERS)
    players = Player.objects.in_bulk(
        [line.player_id for _ranking, lines in leaders.values() for line in lines]
    )
    cards = []
    for season in seasons.order_by("-league"):
        ranking, lines = leaders[season.pk]
        lines.sort(key=lambda line: (line.rank, players[line.player_id].search_key))
        rows = [(line, players[line.player_id]) for line in lines[:LEADERS]]
        cards.append((season, wording.progress_after(season, ranking.nights), rows))
    return render(
        request,
        "leagues/leagues.html",
        {"page": page, "cards": cards, "look": looks.look_for_pages(league_nights__isnull=False)},
    )


@for_anyone
def league(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    """Redirect to the latest season, so that a poster's address stays good from year to year."""
    return redirect(viewer.league(slug).seasons.newest())


@public_page
def standings(visit: SeasonVisit) -> HttpResponse:
    pictured = visit.table.rows[: picture.MOST_ROWS] if visit.viewer.is_staff else []
    undrawn = [row.player for row in pictured if not lettering.can_draw(row.player.label)]
    league = visit.season.league
    # For the latest season, share the league's address, which will lead to the next season too.
    lasting = league if visit.season == league.seasons.newest() else visit.season
    link = lasting.get_absolute_url() if league.public else ""
    chart = charts.leaders_chart(visit.table)
    return visit.show("standings", chart=chart, undrawn=undrawn, link=link, **_searched_rows(visit))


@allow_in_iframe  # by a paired TV
@public_page
def display(visit: SeasonVisit) -> HttpResponse:
    """The standings for a TV. They are the public's, even if staff are signed in on that TV."""
    translation.activate(defaults.regional_terms().language)
    visit = SeasonVisit(visit.request, PUBLIC, visit.season)
    rows = visit.table.rows[:MOST_ON_A_TV]
    pages = ceil(len(rows) / ROWS_ON_A_TV) or 1
    size = ceil(len(rows) / pages) or 1  # equal pages, so that the last is not a single name
    page = Paginator(rows, size).page(int(timezone.now().timestamp() // TURN_SECONDS) % pages + 1)
    column_length = size if size <= ROWS_ON_A_TV // 2 else ceil(size / 2)
    return visit.show(
        "plain_display" if plain_pages.is_wanted(visit.request) else "display",
        refresh=plain_pages.refresh(visit.request),
        page=page,
        columns=[column for column in (page[:column_length], page[column_length:]) if column],
        turn_seconds=TURN_SECONDS,
        link=visit.season.league.get_absolute_url(),
    )


@allow_anywhere
@for_anyone
def embedded(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    """The latest season's standings, for a club's own site. They are always the public's."""
    visit = SeasonVisit(request, PUBLIC, PUBLIC.league(slug).seasons.newest())
    return visit.show("embedded", rows=visit.table.rows[:MOST_ON_A_TV], standalone=True)


@public_page
def grid(visit: SeasonVisit) -> HttpResponse:
    return visit.show("grid", **_searched_rows(visit))


@public_page
def all_time(visit: SeasonVisit) -> HttpResponse:
    words, league = searchable(query_of(visit.request)).split(), visit.season.league
    everyone = found = ranked(league)
    for word in words:
        found = [row for row in found if word in row.search_key]
    page = visit.page_of(found, 50)
    page.object_list = careers(league, visit.viewer, list(page))
    return visit.show("all_time", page=page, is_long=len(everyone) > 20)


@public_page
def download(visit: SeasonVisit, kind: downloads.Kind) -> HttpResponse:
    return downloads.standings(visit.season, kind)


@for_anyone
def history(request: HttpRequest, viewer: Viewer, player_id: int) -> HttpResponse:
    record = History.of(player_id, viewer, is_own=audience.proven_player_id(request) == player_id)
    page: Page[Any] = Paginator(range(record.count), NIGHTS_A_PAGE).get_page(
        request.GET.get("page")
    )
    latest = record.latest(max(page.end_index(), charts.MOST_RESULTS))
    page.object_list = latest[(page.number - 1) * NIGHTS_A_PAGE : page.end_index()]
    # A page has the seasons of its own nights. The first also has those with only a bonus.
    shown = [counted.season_id for played in page for counted in played.counted]
    shown += [
        pk for pk, (line, _players) in record.lines.items() if page.number == 1 and not line.scores
    ]
    seasons = record.seasons(shown)
    context = {
        "history": record,
        "page": page,
        "chart": charts.finishes_chart(latest),
        "seasons": seasons,
        "season_titles": {standing.season.pk: standing.season.title for standing in seasons},
        "viewer": viewer,
    }
    played_in = set(League.objects.filter(seasons__in=list(record.lines)).distinct())
    context["look"] = looks.look_for_pages(league_nights__season__league__in=played_in)
    all_indexable = all(league.public and league.indexable for league in played_in)
    response = render(request, "leagues/history.html", context)
    return indexable(response, all_indexable and not (viewer.actor or record.is_own))


def _searched_rows(visit: SeasonVisit) -> dict[str, Any]:
    words = searchable(query_of(visit.request)).split()
    rows = [row for row in visit.table.rows if all(word in row.player.search_key for word in words)]
    page = visit.page_of(rows, 100)
    return {"page": page, "rows": page.object_list}
