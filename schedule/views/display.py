"""The TV in the lobby: a clock for each flight that is running, and what starts next."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.iframes import may_be_framed
from common.transactions import reading
from schedule import listings
from tournaments.clock import activity
from tournaments.models import Look, Tournament, Upload
from tournaments.state.snapshots import snapshot
from tournaments.state.standings import Standings

MOST_CLOCKS = 12
TURN_SECONDS = 20  # how often the page fetches itself, and turns to the next clocks if it must
LOOKS_AHEAD = timedelta(days=45)
NEXT_BESIDE_CLOCKS, NEXT_ALONE = 3, 6


@dataclass(frozen=True, slots=True)
class Clock:
    flight: Tournament
    state: dict[str, Any]

    @property
    def head_count(self) -> tuple[int, int]:
        """Players left, and entries."""
        own = self.state["flight"]
        counted = own if own and own["stands_alone"] else self.state
        return counted["players_left"], counted["entries"]


@may_be_framed  # by a paired TV
@require_safe
@never_cache
def lobby_display(request: HttpRequest) -> HttpResponse:
    with reading():
        now, zone = timezone.now(), listings.room_zone()
        running, starting = _running(now), listings.starting(now, LOOKS_AHEAD)
        turns = ceil(len(running) / MOST_CLOCKS) or 1
        beat = int(now.timestamp() // TURN_SECONDS)
        turn, look = beat % turns, _look(request)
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
            "slide": _slide(look, beat) if look and not running else None,
        }
        return render(request, "schedule/display.html", context)


def _look(request: HttpRequest) -> Look | None:
    """The one asked for, or the first. Any that is not meant for the lobby stays private."""
    offered = {str(each.pk): each for each in Look.objects.filter(in_lobby=True)}
    return offered.get(request.GET.get("look", "")) or next(iter(offered.values()), None)


def _slide(look: Look, beat: int) -> Upload | None:
    """Slides take turns with what is coming up."""
    number, is_a_slide = divmod(beat, 2)
    return look.slides[number % len(look.slides)] if is_a_slide and look.slides else None


def _running(now: datetime) -> list[Clock]:
    listed = Tournament.objects.filter(public=True, archived=False)
    flights = activity.unfinished(listed, now).running.order_by("tournament", "day", "letter")
    playing = (each.tournament.in_flight(each.pk) for each in flights)
    clocks = [Clock(each, snapshot(Standings(each))) for each in playing]
    return [clock for clock in clocks if clock.state["status"] == "running"]
