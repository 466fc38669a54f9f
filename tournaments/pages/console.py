"""The director's console and Share page, and the page that each role starts on."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject

from accounts.forms import LinkForm
from accounts.models import Role
from tournaments.branding.views import layout
from tournaments.links.queries import Links
from tournaments.models import Entry
from tournaments.pages import display
from tournaments.prizes import deal_quotes
from tournaments.rules import structure
from tournaments.rules.clock import face
from tournaments.state import audience, statements
from tournaments.state.snapshots import SEAT_COLUMNS
from tournaments.state.standings import Standings
from tournaments.web.log_lines import latest
from tournaments.web.visits import MOVES_STAY_LISTED, StaffVisit, staff_page

STATIONS = {Role.DIRECTOR: "console", Role.FLOOR: "floor", Role.CASHIER: "desk"}
MOST_TO_PAY = 8
MOVE_COLUMNS = (
    *("tournament", "number", "bot", "player__name", "player__nickname", "player__namesake"),
    *(f"stint__occupant__{name}" for name in SEAT_COLUMNS),
)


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
        moved=_just_moved(visit),
        awaits_a_deal=_awaits_a_deal(visit.standings),
        **_to_pay(visit),
    )


@staff_page(Role.DIRECTOR)
def share(visit: StaffVisit) -> HttpResponse:
    tournament = visit.tournament
    links = Links(tournament, visit.actor)
    return visit.show(
        "pages/share",
        follow_path=audience.invitation(tournament),
        display_path=audience.invitation(tournament, "display"),
        choices=display.choices(visit, tournament.terms.display),
        editor=layout.editor_context(tournament),
        links=links.staff,
        room_code_path=links.room_code_path,
        link_form=LinkForm(initial={"scope": tournament.slug}),
    )


def _just_moved(visit: StaffVisit) -> list[Entry]:
    moved_at = visit.tournament.flight.room.moved_at
    if not moved_at or moved_at < visit.standings.now - MOVES_STAY_LISTED:
        return []
    return list(visit.just_moved.only(*MOVE_COLUMNS)[:10])


def _awaits_a_deal(standings: Standings) -> bool:
    """Whether a deal has been proposed, and could still be made."""
    if standings.has_winner or standings.players_left > deal_quotes.MOST_PLAYERS:
        return False
    proposed = deal_quotes.proposed_deal(standings)
    return proposed is not None and not deal_quotes.is_void(standings, proposed)


def _to_pay(visit: StaffVisit) -> dict[str, Any]:
    """Who is owed or owes, for a host with no cage. A tab is settled up at the end instead."""
    tournament, standings = visit.tournament, visit.standings
    nobody_is_out = standings.players_left == standings.entries
    if not tournament.is_informal or tournament.on_tab or nobody_is_out:
        return {}
    owed = [balance for balance in statements.balances(standings) if balance.balance_minor]
    return {
        "to_pay": statements.to_statements(tournament, owed[:MOST_TO_PAY]),
        "more_to_pay": len(owed[MOST_TO_PAY:]),
    }


def _seat_claims(visit: StaffVisit) -> dict[str, int]:
    """For a dealt tournament: how many players there are, and how many have claimed a seat."""
    return visit.tournament.field.still_in().aggregate(
        bots=Count("id", filter=Q(bot=True)),
        people=Count("id", filter=Q(bot=False)),
        taken=Count("stint__occupant__claimed_at"),
    )
