"""The sheet that sets the clock."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments.rules import structure
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.DIRECTOR)
def clock_sheet(visit: StaffVisit) -> HttpResponse:
    levels = visit.tournament.levels
    rows = [(structure.row_name(levels, position), level) for position, level in enumerate(levels)]
    return visit.show("clock/clock_sheet", rows=rows)
