"""Choosing which section of the room to work. A cookie remembers it for each floor plan."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import quote, unquote

from django.db.models import Q, QuerySet
from django.http import HttpResponse

from tournaments.models import Entry
from tournaments.seating import moves
from tournaments.web.visits import MOVES_STAY_LISTED, StaffVisit

REMEMBERED = timedelta(days=365)


def named(visit: StaffVisit, name: str) -> str:
    """The name if the room has such a section, or else "", which means the whole room."""
    return name if name in visit.tournament.flight.room.sections.values() else ""


def chosen(visit: StaffVisit) -> str:
    return named(visit, visit.request.GET.get("section", _remembered(visit)))


def in_use(visit: StaffVisit) -> set[str | None]:
    section_of = visit.tournament.flight.room.sections
    return {section_of.get(table.number) for table in visit.room.tables}


def show(
    visit: StaffVisit, template: str, waiting: Mapping[str | None, int], **context: Any
) -> HttpResponse:
    """Render a page for one section, with a button and a count of waiting work for each section."""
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


def recently_moved(visit: StaffVisit, section: str) -> QuerySet[Entry]:
    """Players who just moved to or from the section, and any others whom this person moved."""
    if not section:
        return visit.just_moved
    numbers = [
        number for number, name in visit.tournament.flight.room.sections.items() if name == section
    ]
    own_moves = moves.move_events(visit.tournament).filter(
        user=visit.actor.user_id,
        link=visit.actor.link_id,
        at__gt=visit.standings.now - MOVES_STAY_LISTED,
    )
    return visit.just_moved.filter(
        Q(stint__occupant__table__number__in=numbers)
        | Q(stint__occupant__moved_from_table__in=numbers)
        | Q(stint__occupant__moved_at__in=own_moves.values("at"))
    )


def _cookie(visit: StaffVisit) -> str:
    return f"section-{visit.tournament.flight.room.floor_plan_id}"


def _remembered(visit: StaffVisit) -> str:
    return unquote(visit.request.COOKIES.get(_cookie(visit), ""))
