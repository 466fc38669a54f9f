"""The section that a device works, which it remembers for every event on one floor plan."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import quote, unquote

from django.http import HttpResponse

from tournaments.views.pages import StaffVisit

REMEMBERED = timedelta(days=365)


def named(visit: StaffVisit, name: str) -> str:
    return name if name in visit.tournament.flight.room.sections.values() else ""


def chosen(visit: StaffVisit) -> str:
    return named(visit, visit.request.GET.get("section", _remembered(visit)))


def in_use(visit: StaffVisit) -> set[str | None]:
    of = visit.tournament.flight.room.sections
    return {of.get(table.number) for table in visit.room.tables}


def show(
    visit: StaffVisit, template: str, waiting: Mapping[str | None, int], **context: Any
) -> HttpResponse:
    """A page of `visit.room.section`, with a button for each section and what is waiting there."""
    section, open_ones = visit.room.section, in_use(visit)
    offered = open_ones | {section} if section or len(open_ones) > 1 else set()
    names = visit.tournament.flight.room.sections.values()
    buttons = {name: waiting.get(name, 0) for name in names if name in offered}
    response = visit.show(template, sections=buttons, **context)
    if section != _remembered(visit) and "X-Refresh" not in visit.request.headers:
        response.set_cookie(
            _cookie(visit), quote(section), REMEMBERED, httponly=True, samesite="Lax"
        )
    return response


def _cookie(visit: StaffVisit) -> str:
    return f"section-{visit.tournament.flight.room.floor_plan_id}"


def _remembered(visit: StaffVisit) -> str:
    return unquote(visit.request.COOKIES.get(_cookie(visit), ""))
