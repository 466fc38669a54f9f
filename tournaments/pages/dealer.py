"""The dealer's screen, and the links that open it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from accounts import staff
from accounts.models import Role, StaffLink
from common import typed
from tournaments.floor.board import Board
from tournaments.play import scored
from tournaments.state.live_tables.table import read
from tournaments.state.shot_clock import ShotClock
from tournaments.web.visits import StaffVisit, staff_page

MOST_LINKS = 2000


@staff_page(Role.FLOOR, Role.DEALER)
def dealer(visit: StaffVisit, number: int) -> HttpResponse:
    visit.actor.require_table(number)
    live = read(visit.tournament, number)
    if live.room.dealt:
        raise Http404
    return visit.show(
        "pages/dealer",
        number=number,
        shot_clock=ShotClock.of(visit.standings),
        board=Board(visit.standings, number),
        table=visit.room.table(number, with_names=True),
        live=scored.staff_state(live).model_dump(mode="json") if live.table.scored else None,
        left=visit.just_moved.filter(stint__occupant__moved_from_table=number)[:10],
    )


@require_POST
@staff_page(Role.FLOOR)
def link_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    slug = visit.tournament.address
    if visit.room.table(number) is None:
        raise Http404
    if old := typed.whole_number(visit.request.POST.get("revoke", "")):
        link = get_object_or_404(StaffLink, pk=old, scope=slug, table=number)
        staff.revoke_links(visit.actor, [link])
    return visit.show(
        "pages/dealer_link_sheet", link=staff.dealers_links(visit.actor, slug, [number])[0]
    )


@require_POST
@staff_page(Role.FLOOR)
def links(visit: StaffVisit) -> HttpResponse:
    numbers = [table.number for table in visit.room.tables[:MOST_LINKS]]
    dealer_links = staff.dealers_links(visit.actor, visit.tournament.address, numbers)
    return visit.show("pages/print_dealer_links", links=dealer_links)
