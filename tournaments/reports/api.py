"""Routes for reports across tournaments."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query

from accounts.http import actor_of
from accounts.models import Role
from tournaments.reports import downloads, report
from tournaments.reports.report import Report, Scope
from tournaments.web.routers import house_router


@house_router.get("/reports/summary", response=Report, tags=["reports"])
def get_report(request: HttpRequest, scope: Query[Scope]) -> Any:
    """Report on the tournaments between two dates, or in a festival, or both.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return report.make(scope)


@house_router.get("/reports/exports/{name}", tags=["reports"])
def download_report(request: HttpRequest, name: str, scope: Query[Scope]) -> HttpResponse:
    """Download that report.

    `summary.csv` has a row for each event, and `totals.csv` and `cashiers.csv` have the rest.
    `summary.xlsx` has all three. `press.csv` has the paid places of the public events.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return downloads.download(report.make(scope), name)
