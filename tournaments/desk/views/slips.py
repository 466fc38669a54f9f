"""Printing seat slips."""

from django.http import HttpResponse

from tournaments.state import listings
from tournaments.web.visits import StaffVisit, staff_page


@staff_page()
def slips(visit: StaffVisit) -> HttpResponse:
    """Seat slips for one entry, for those who have just moved, or for everyone."""
    params = visit.request.GET
    entries = listings.by_name(visit.tournament.field.still_in().with_seats())
    if "moved" in params:
        entries = visit.just_moved
    elif "entry" in params:
        entries = entries.filter(pk=visit.number("entry") or 0)
    page = visit.page_of(entries, 120)
    receipts = listings.receipts(visit.tournament).filter(event__undone_by=None).order_by("number")
    receipt = receipts.filter(entry=page[0]).first() if "entry" in params and page else None
    return visit.show("desk/print_slips", page=page, moved="moved" in params, receipt=receipt)
