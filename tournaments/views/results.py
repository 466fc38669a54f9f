"""Results: a public page that prints, the staff's page that corrects them, and a CSV file."""

from typing import Any

from django.http import HttpResponse

from tournaments import downloads, listings
from tournaments.views import charts
from tournaments.views.pages import StaffVisit, Visit, public_page, staff_page


@public_page
def results(visit: Visit) -> HttpResponse:
    return visit.show("results", **_placed(visit, 500))


@staff_page()
def places(visit: StaffVisit) -> HttpResponse:
    return visit.show("places", **_placed(visit, 100))


@public_page
def results_csv(visit: Visit) -> HttpResponse:
    return downloads.results_csv(visit.standings)


def _placed(visit: Visit, page_size: int) -> dict[str, Any]:
    entries = visit.tournament.entries.with_seats()
    placed = (
        entries.standing() if visit.standings.has_winner else visit.standings.delayed.out(entries)
    )
    page = visit.page_of(listings.by_standing(placed), page_size)
    knockouts = listings.eliminators(visit.tournament, list(page))
    lines = listings.lines(visit.standings, page)
    return {
        "page": page,
        "rows": [(line, knockouts.get(line.entry.pk, [])) for line in lines],
        "chart": charts.players_left(visit.standings),
    }
