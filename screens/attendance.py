"""A paired TV reports in every other second, and goes on by itself once its night is over."""

from datetime import datetime, timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.actors import digest
from screens.models import LOBBY, OFF_AFTER, STANDINGS, Tv
from tournaments.clock import activity
from tournaments.models import Flight, Tournament
from tournaments.state import audience

COOKIE = "shuffleup_tv"
NOTED_EVERY = OFF_AFTER / 3
A_NIGHT = timedelta(hours=12)


def secret_of(request: HttpRequest) -> str:
    secret = request.COOKIES.get(COOKIE, "")
    usable = len(secret) >= audience.SHORTEST_DEVICE and secret.isascii() and secret.isprintable()
    return secret if usable else ""


def is_sent_to(request: HttpRequest, event: Tournament) -> bool:
    """Its own cookie is its pass, so forgetting a TV or sending it elsewhere shuts it out."""
    there = Tv.objects.filter(flight__tournament=event).exclude(show=LOBBY)
    return bool(secret := secret_of(request)) and there.filter(device=digest(secret)).exists()


def report_in(device: str) -> Tv | None:
    tv = Tv.objects.select_related("flight__tournament").filter(device=device).first()
    now = timezone.now()
    if tv is None or now - tv.seen_at < NOTED_EVERY:
        return tv
    if tv.flight and tv.show != LOBBY and now - tv.sent_at > A_NIGHT:
        was, tv.flight = tv.flight, _tonight(tv, tv.flight, now)
        if tv.show == STANDINGS and tv.flight != was:
            tv.show = "clock"  # they were put up at the end of the last night
    # Unless staff have sent it somewhere since it was read.
    Tv.objects.filter(pk=tv.pk, sent_at=tv.sent_at).update(
        seen_at=now, flight=tv.flight, show=tv.show
    )
    return tv


def _tonight(tv: Tv, flight: Flight, now: datetime) -> Flight | None:
    """The event's next flight, or the series' next night. None if there is nothing left to show."""
    event = flight.tournament
    if not _is_over(flight, now):
        return flight
    if flight.ended_at and not (event.finished_at or event.archived):
        return next((each for each in event.all_flights if not each.ended_at), flight)
    nights = Tournament.objects.filter(archived=False, night__series__nights__tournament=event)
    later = nights.filter(starts_at__gt=event.starts_at or now)
    if not tv.sent_by_the_house:
        later = later.filter(public=True)
    due = later.filter(starts_at__range=(now - A_NIGHT, now + A_NIGHT), finished_at=None)
    if night := due.order_by("starts_at").first():
        return night.flight
    return flight if nights.exists() or not (event.finished_at or event.archived) else None


def _is_over(flight: Flight, now: datetime) -> bool:
    """Many a night is never finished: people go home, and the clock runs out."""
    event = flight.tournament
    began = flight.clock_started or (flight.scheduled_at or now) < now - A_NIGHT
    if not (began or flight.ended_at or event.finished_at or event.archived):
        return False
    last = activity.last_at(flight)
    return last is None or now - last > A_NIGHT
