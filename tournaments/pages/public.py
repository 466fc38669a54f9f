"""Pages for players and followers. They show names and seats, and nothing private."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import STAFF
from tournaments.desk.commands import phone_rebuys
from tournaments.floor.board import Board
from tournaments.home_game import reporting
from tournaments.models import Entry, Report
from tournaments.pages.own_money import OwnMoney
from tournaments.play.seat import seat_state
from tournaments.prizes.views.payouts import bands, prize_table
from tournaments.setup.views.structure_table import structure_table
from tournaments.state import audience, branding, listings, mystery
from tournaments.state.snapshots import seat_note
from tournaments.web import charts
from tournaments.web.log_lines import latest
from tournaments.web.visits import StaffVisit, Visit, public_page


@public_page
def follow(visit: Visit) -> HttpResponse:
    delayed = visit.standings.delayed
    entries = listings.find(visit.tournament, visit.query, public=True, delayed=delayed)
    page = visit.page_of(listings.by_standing(entries, delayed))
    return visit.show("pages/follow", page=page, lines=listings.lines(visit.standings, page))


@public_page
def prizes(visit: Visit) -> HttpResponse:
    return visit.show(
        "pages/prizes", **prize_table(visit), sealed=bands(mystery.sealed(visit.standings))
    )


@public_page
def blinds(visit: Visit) -> HttpResponse:
    levels = visit.tournament.levels
    legend = branding.chips(visit.tournament, visit.standings.now)
    return visit.show(
        "pages/blinds",
        **structure_table(levels),
        rotation=visit.tournament.flight.room.rotation,
        chart=charts.blinds(levels),
        legend=legend,
    )


@public_page
def player(visit: Visit) -> HttpResponse:
    own_entry = audience.own_entry(visit.request, visit.tournament)
    if own_entry is None:
        return _redirect_without_entry(visit)
    visit.standings = visit.standings.live  # no delay, since it shows only its own player
    entry = visit.tournament.entries.with_seats().get(pk=own_entry.id)
    *others, current = _own_entries(visit, entry)
    if current.flight_id != entry.flight_id and phone_rebuys.is_awaited(entry, visit.standings.now):
        others, current = [], entry  # their table is waiting to hear of a rebuy
    if (there := visit.tournament.in_flight(current.flight_id)).flight != visit.tournament.flight:
        return redirect("player", there.address)
    line = listings.lines(visit.standings, [entry])[0]
    board = (
        Board(visit.standings, own_entry.table, entry_id=own_entry.id) if own_entry.table else None
    )
    context: dict[str, Any] = {
        "entry": entry,
        "line": line,
        "board": board,
        "other_flights": listings.lines(
            visit.standings, [other for other in others if other.flight_id != entry.flight_id]
        ),
        "account": OwnMoney(visit.standings, entry, own_entry.picked),
        "may_report": {
            what.value: not reporting.why_cannot_report(
                visit.tournament, entry, what, visit.standings.now
            )
            for what in Report
        },
    }
    if (host := visit.viewer.actor) and host.may(*STAFF, scope=visit.tournament.address):
        visit = StaffVisit(visit.request, visit.tournament, host)
        context["log"] = latest(visit, 3)
    if not visit.tournament.flight.room.dealt or visit.tournament.flight.ended_at:
        return visit.show(
            "pages/player", seat=seat_note(entry, visit.tournament.flight.room), **context
        )
    seat = seat_state(visit.tournament, own_entry, visit.viewer.device).model_dump(mode="json")
    response = visit.show("pages/play", own_seat=seat, **context)
    audience.mark_device(visit.request, response)
    return response


def _redirect_without_entry(visit: Visit) -> HttpResponse:
    request, tournament = visit.request, visit.tournament
    if not audience.pass_for(request, "player", tournament):
        return redirect(tournament)
    response = redirect(
        "pick" if audience.may_pick(request, tournament) else "follow", tournament.address
    )
    if "X-Refresh" not in request.headers:  # the page load that follows a refresh does this
        message = _("This phone no longer follows a player. Ask the staff if that is wrong.")
        messages.error(request, message)
        audience.take_pass(response, "player", tournament)
    return response


def _own_entries(visit: Visit, entry: Entry) -> list[Entry]:
    """The player's entries in all flights, with the one that they are playing now last."""
    if not visit.tournament.has_flights:
        return [entry]
    entries = visit.tournament.entries.valid().filter(number=entry.number)
    started = {flight.pk for flight in visit.tournament.all_flights if flight.clock_started}

    def is_at_a_table(candidate: Entry) -> tuple[bool, bool]:
        """A stack in play ranks highest, then one bought for a later flight, then a bag."""
        playing = candidate.is_in and candidate.bag is None
        return playing, playing and candidate.flight_id in started

    return sorted(entries.with_seats().current_last(), key=is_at_a_table) or [entry]
