"""The dealer's screen, its sheets, and the links that open it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from accounts import staff
from accounts.models import Role, StaffLink
from tournaments.floor.board import Board
from tournaments.live_tables import scored
from tournaments.live_tables.table import read
from tournaments.views import typed
from tournaments.views.pages import StaffVisit, staff_page

MOST_LINKS = 2000


@staff_page(Role.FLOOR, Role.DEALER)
def dealer(visit: StaffVisit, number: int) -> HttpResponse:
    visit.actor.require_table(number)
    live = read(visit.tournament, number)
    if live.room.dealt:
        raise Http404
    return visit.show(
        "dealer",
        number=number,
        board=Board(visit.standings, number),
        table=visit.room.table(number, with_names=True),
        live=scored.staff_state(live).model_dump(mode="json") if live.table.scored else None,
        left=visit.just_moved.filter(stint__occupant__moved_from_table=number)[:10],
    )


@staff_page(Role.FLOOR, Role.DEALER)
def scoring_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    """Starting to score, correcting stacks, or placing the button."""
    visit.actor.require_table(number)
    asked = visit.request.GET.get("to")
    sheet = asked if asked in ("counts", "button") else "scoring"
    return visit.show(f"sheets/{sheet}", table=visit.table(number))


@require_POST
@staff_page(Role.FLOOR)
def link_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    slug = visit.tournament.address
    if visit.room.table(number) is None:
        raise Http404
    if old := typed.whole(visit.request.POST.get("revoke", "")):
        link = get_object_or_404(StaffLink, pk=old, scope=slug, table=number)
        staff.revoke_links(visit.actor, [link])
    return visit.show(
        "sheets/dealer_link", link=staff.dealers_links(visit.actor, slug, [number])[0]
    )


@require_POST
@staff_page(Role.FLOOR)
def links(visit: StaffVisit) -> HttpResponse:
    numbers = [table.number for table in visit.room.tables[:MOST_LINKS]]
    made = staff.dealers_links(visit.actor, visit.tournament.address, numbers)
    return visit.show("print/dealer_links", links=made)
