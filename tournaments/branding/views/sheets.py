"""The floor's sheets for an announcement and for tonight's ticker."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.FLOOR)
def ticker_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("branding/ticker_sheet")


@staff_page(Role.FLOOR)
def announce_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("branding/announce_sheet", lengths=(1, 2, 5, 15, 60))
