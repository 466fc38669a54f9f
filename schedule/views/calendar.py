"""The public calendar, its feed, and its parts for other sites and calendar apps."""

import re
from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.iframes import allow_anywhere
from common.transactions import reading
from live.addresses import shareable
from live.robots import indexable
from schedule import feed, listings
from schedule.rules.plan import YEARS
from tournaments.web.visits import Visit, public_page

AGENDA_AHEAD = timedelta(weeks=4)
EMBEDDED_AHEAD, MOST_EMBEDDED = timedelta(weeks=13), 30
ICS = "text/calendar; charset=utf-8"


@require_safe
@never_cache
def month(request: HttpRequest) -> HttpResponse:
    with reading():
        now, zone = timezone.now(), listings.room_zone()
        today = now.astimezone(zone).date()
        first = _requested_month(request) or today.replace(day=1)
        days = list(Calendar().itermonthdates(first.year, first.month))
        # A phone shows a list in place of the grid. For the current month the list runs from today
        # for at least four weeks, so that it is not empty near the month's end.
        since, until = first, max(day for day in days if day.month == first.month)
        if first == today.replace(day=1):
            since, until = today, max(until, today + AGENDA_AHEAD)
        by_day = defaultdict(list)
        for item in listings.calendar(days[0], max(days[-1], until), now):
            by_day[item.starts_at.date()].append(item)
    agenda = {day for day in by_day if since <= day <= until}
    beyond = sorted(day for day in agenda if day > days[-1])
    address = shareable(request, reverse("calendar-feed"))
    context = {
        "month": first,
        "previous": first - timedelta(1),
        "next": first + timedelta(31),
        "today": today,
        "zone": zone,
        "weekdays": days[:7],
        "days": [(day, by_day[day]) for day in days + beyond],
        "beyond": beyond,
        "agenda": agenda,
        "month_is_empty": all(day.month != first.month for day in agenda),
        "feed_address": address,
        "webcal": "webcal://" + address.partition("://")[2],
    }
    return indexable(render(request, "schedule/calendar.html", context))  # it names no player


@require_safe
@never_cache
def subscription(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    with reading():
        items = listings.calendar(now.date() - feed.LOOKS_BACK, now.date() + feed.LOOKS_AHEAD, now)
    return HttpResponse(feed.as_ics(items, now, partial(shareable, request)), ICS)


@allow_anywhere
@require_safe
@never_cache
def embedded(request: HttpRequest) -> HttpResponse:
    """The coming events, for a club's own site."""
    now = timezone.now()
    with reading():
        context = {
            "items": listings.upcoming(now, EMBEDDED_AHEAD)[:MOST_EMBEDDED],
            "zone": listings.room_zone(),
        }
        return render(request, "schedule/embedded.html", context)


@public_page
def one_event(visit: Visit) -> HttpResponse:
    """One flight as a file for a calendar app."""
    item = listings.item_of(visit.tournament)
    if item is None:
        raise Http404
    content = feed.as_ics(
        [item], visit.standings.now, partial(shareable, visit.request), is_feed=False
    )
    disposition = content_disposition_header(True, f"{visit.tournament.address}.ics")
    return HttpResponse(content, ICS, headers={"Content-Disposition": disposition})


def _requested_month(request: HttpRequest) -> date | None:
    match = re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])", request.GET.get("month", ""))
    return date(int(match[1]), int(match[2]), 1) if match and int(match[1]) in YEARS else None
