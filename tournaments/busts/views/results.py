"""Results: a public page that prints, the staff's page that corrects them, and a CSV file."""

from typing import Any

from django.http import HttpResponse

from tournaments.busts import results_file
from tournaments.state import listings
from tournaments.web import charts
from tournaments.web.visits import StaffVisit, Visit, public_page, staff_page


@public_page
def results(visit: Visit) -> HttpResponse:
    return visit.show("busts/results", **_results_context(visit, 500))


@staff_page()
def places(visit: StaffVisit) -> HttpResponse:
    return visit.show("busts/places", **_results_context(visit, 100))


@public_page
def results_csv(visit: Visit) -> HttpResponse:
    return results_file.results_csv(visit.standings)


def _results_context(visit: Visit, page_size: int) -> dict[str, Any]:
    entries = visit.tournament.entries.with_seats()
    placed = entries.valid() if visit.standings.has_winner else visit.standings.delayed.out(entries)
    page = visit.page_of(listings.by_standing(visit.standings, placed), page_size)
    knockouts = listings.eliminators(visit.tournament, list(page))
    lines = listings.lines(visit.standings, page)
    return {
        "page": page,
        "rows": [(line, knockouts.get(line.entry.pk, [])) for line in lines],
        "chart": charts.players_left(visit.standings),
    }
