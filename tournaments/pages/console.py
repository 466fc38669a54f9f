"""The director's console and Share page, and the page that each role starts on."""

from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject

from accounts.forms import LinkForm
from accounts.models import Role
from tournaments.links.queries import Links
from tournaments.pages import display
from tournaments.rules import structure
from tournaments.rules.clock import face
from tournaments.state import audience
from tournaments.web.log_lines import latest
from tournaments.web.visits import StaffVisit, staff_page

STATIONS = {Role.DIRECTOR: "console", Role.FLOOR: "floor", Role.CASHIER: "desk"}


@staff_page(*Role)
def station(visit: StaffVisit) -> HttpResponse:
    """Send a member of staff to the main page for their role."""
    if visit.actor.table:
        return redirect("dealer", visit.tournament.address, visit.actor.table)
    return redirect(STATIONS[visit.actor.role], visit.tournament.address)


@staff_page(Role.DIRECTOR)
def console(visit: StaffVisit) -> HttpResponse:
    outage = visit.tournament.flight.outage
    if outage:
        outage = {
            "lasted": face(outage["seconds"] * 1000),
            "row": structure.row_name(visit.tournament.levels, outage["position"]),
            "time": face(outage["remaining_ms"]),
        }
    return visit.show(
        "pages/console",
        log=latest(visit, 6),
        outage=outage,
        seat_claims=SimpleLazyObject(lambda: _seat_claims(visit)),
        moved=visit.just_moved[:10],
    )


@staff_page(Role.DIRECTOR)
def share(visit: StaffVisit) -> HttpResponse:
    tournament = visit.tournament
    links = Links(tournament, visit.actor)
    return visit.show(
        "pages/share",
        follow_path=audience.invitation(tournament),
        display_path=audience.invitation(tournament, "display"),
        choices=display.CHOICES.items(),
        links=links.staff,
        room_code_path=links.room_code_path,
        link_form=LinkForm(initial={"scope": tournament.slug}),
    )


def _seat_claims(visit: StaffVisit) -> dict[str, int]:
    """For a dealt tournament: how many players there are, and how many have claimed a seat."""
    return visit.tournament.field.still_in().aggregate(
        bots=Count("id", filter=Q(bot=True)),
        people=Count("id", filter=Q(bot=False)),
        taken=Count("stint__occupant__claimed_at"),
    )
