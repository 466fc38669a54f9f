"""Pages for players and followers. They show names and seats, and nothing private."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.gzip import gzip_page

from accounts.models import STAFF
from common.failures import Missing
from engine.translation import gettext as _
from tournaments.chips import own_counts
from tournaments.desk.commands import phone_rebuys
from tournaments.floor.board import Board
from tournaments.home_game import reporting
from tournaments.links import passes
from tournaments.models import Entry, Report
from tournaments.pages import cards, players_list
from tournaments.pages.own_money import OwnMoney
from tournaments.pages.own_stack import OwnStack
from tournaments.play.player_stats import entry_as_seen
from tournaments.play.seat import seat_state
from tournaments.prizes.views.payouts import bands, prize_table
from tournaments.setup.views.structure_table import structure_table
from tournaments.state import audience, branding, listings, mystery
from tournaments.state.lookups import find
from tournaments.state.shot_clock import ShotClock
from tournaments.state.snapshots import seat_note
from tournaments.web import charts
from tournaments.web.log_lines import latest
from tournaments.web.visits import StaffVisit, Visit, public_page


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
def result_card(visit: Visit, entry_id: int) -> HttpResponse:
    (line,) = listings.lines(visit.standings, [entry_as_seen(visit.standings, entry_id)])
    if line.finish is None or line.entry.void:
        raise Missing(_("That player has no result yet."))
    return HttpResponse(cards.result(visit.standings, line), "image/png")


@gzip_page  # a first visit must stay light, and the built-in server sends other pages raw
def player(request: HttpRequest, slug: str) -> HttpResponse:
    """The page is drawn from a read-only snapshot, so the phone gets its pass afterwards."""
    response = _player_page(request, slug=slug)
    if response.status_code == 200 and "X-Refresh" not in request.headers:
        tournament = find(slug)
        if own := audience.own_entry(request, tournament):
            passes.remember(request, response, tournament.entries.get(pk=own.id), own.picked)
    return response


@public_page
def _player_page(visit: Visit) -> HttpResponse:
    own_entry = audience.own_entry(visit.request, visit.tournament)
    if own_entry is None:
        return _redirect_without_entry(visit)
    others_as_seen = players_list.starred(visit)
    if own_entry.table and not visit.tournament.flight.room.dealt:
        others_as_seen["neighbours"] = listings.at_table(visit.standings, own_entry.table)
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
    context: dict[str, Any] = others_as_seen | {
        "may_count": not own_counts.why_cannot_report(visit.tournament, entry),
        "stack": OwnStack.of(visit.standings, entry),
        "shot_clock": ShotClock.of(visit.standings),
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
