"""A festival's public pages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.page_requests import query_of
from festivals import overview
from festivals.overview import Overview
from leagues import looks
from leagues.permissions import Viewer
from leagues.views.pages import for_anyone
from live.robots import indexable
from players.directory import searchable
from tournaments.pages import lobby

MOST_IN_ONE_COLUMN = 28  # lines of the schedule, on paper
PLAYERS_A_PAGE = 100


@for_anyone
def schedule(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    seen = Overview(overview.find(viewer, slug), viewer)
    lines = len(seen.starts) + len(seen.days)
    return show(
        request,
        seen,
        "schedule",
        cards=[lobby.card(event, viewer.actor) for event in seen.running],
        paper_columns=min(3, 1 + (lines > MOST_IN_ONE_COLUMN) + (lines > 70)),
    )


@for_anyone
def results(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    return show(request, Overview(overview.find(viewer, slug), viewer), "results")


@for_anyone
def leaderboard(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    seen, query = Overview(overview.find(viewer, slug), viewer), query_of(request)
    wanted = searchable(query)
    rows = [row for row in seen.leaderboard if wanted in searchable(row.player.label)]
    page = Paginator(rows, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    return show(request, seen, "leaderboard", page=page, query=query)


def show(
    request: HttpRequest, seen: Overview, page_name: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"festival": seen.festival, "seen": seen}
    context["look"] = looks.look_for_pages(festival=seen.festival)
    response = render(request, f"festivals/{page_name}.html", context, status=status)
    may_be_listed = all(event.public and event.indexable for event in seen.events)
    return indexable(response, may_be_listed and bool(seen.events) and not seen.viewer.actor)
