"""The public calendar, and its feed."""

import re
from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.transactions import reading
from live.network import shareable
from live.robots import indexable
from schedule import feed, listings
from schedule.rules.plan import YEARS

AGENDA_AHEAD = timedelta(weeks=4)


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
    return HttpResponse(
        feed.as_ics(items, now, partial(shareable, request)), "text/calendar; charset=utf-8"
    )


def _requested_month(request: HttpRequest) -> date | None:
    match = re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])", request.GET.get("month", ""))
    return date(int(match[1]), int(match[2]), 1) if match and int(match[1]) in YEARS else None
