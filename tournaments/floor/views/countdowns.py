"""The sheet that calls the clock on a player."""

from django.http import HttpResponse

from accounts.models import Role
from tables.rules.countdown import SECONDS
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.FLOOR)
def countdown_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    return visit.show("floor/countdown_sheet", table=visit.table(number), seconds=SECONDS)
