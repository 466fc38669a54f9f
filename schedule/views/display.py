"""The TV in the lobby: a clock for each flight that is running, and what starts next."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common import plain_pages
from common.iframes import allow_in_iframe
from common.transactions import reading
from schedule import listings
from tournaments.clock import activity
from tournaments.models import Look, Tournament, Upload
from tournaments.pages.plain_clock import PlainClock
from tournaments.state import defaults
from tournaments.state.snapshots import snapshot
from tournaments.state.standings import Standings

MOST_CLOCKS = 12
TURN_SECONDS = 20  # how often the page refreshes, and shows the next clocks if not all fit
LOOKS_AHEAD = timedelta(days=45)
NEXT_BESIDE_CLOCKS, NEXT_ALONE = 3, 6


@dataclass(frozen=True, slots=True)
class Clock(PlainClock):
    flight: Tournament


@allow_in_iframe  # by a paired TV
@require_safe
@never_cache
def lobby_display(request: HttpRequest) -> HttpResponse:
    with reading():
        translation.activate(defaults.regional_terms().language)
        now, zone = timezone.now(), listings.room_zone()
        running, starting = _running(now), listings.starting(now, LOOKS_AHEAD)
        turns = ceil(len(running) / MOST_CLOCKS) or 1
        tick = int(now.timestamp() // TURN_SECONDS)
        turn, look = tick % turns, _look(request)
        today = now.astimezone(zone).date()
        context = {
            "clocks": running[turn::turns],
            "turn": turn + 1,
            "turns": turns,
            "turn_seconds": TURN_SECONDS,
            "starting": list(islice(starting, NEXT_BESIDE_CLOCKS if running else NEXT_ALONE)),
            "now": now,
            "zone": zone,
            "today": today,
            "tomorrow": today + timedelta(1),
            "calendar_path": reverse("calendar"),
            "look": look,
            "slide": _slide(look, tick) if look and not running else None,
        }
        if plain_pages.is_wanted(request):
            context["refresh"] = plain_pages.refresh(request)
            return render(request, "schedule/plain_display.html", context)
        return render(request, "schedule/display.html", context)


def _look(request: HttpRequest) -> Look | None:
    """The look named in the address, or the first. Only looks marked for the lobby are used."""
    offered = {str(look.pk): look for look in Look.objects.filter(in_lobby=True)}
    return offered.get(request.GET.get("look", "")) or next(iter(offered.values()), None)


def _slide(look: Look, tick: int) -> Upload | None:
    """A slide on every other tick, so that slides alternate with the list of what starts next."""
    number, is_a_slide = divmod(tick, 2)
    return look.slides[number % len(look.slides)] if is_a_slide and look.slides else None


def _running(now: datetime) -> list[Clock]:
    listed = Tournament.objects.filter(public=True, archived=False)
    flights = activity.unfinished(listed, now).running.order_by("tournament", "day", "letter")
    playing = (flight.tournament.in_flight(flight.pk) for flight in flights)
    clocks = [Clock(snapshot(Standings(tournament)), tournament) for tournament in playing]
    return [clock for clock in clocks if clock.state["status"] == "running"]
