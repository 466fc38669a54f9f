"""What happens when a paired TV polls: it is noted as on, and moves on once its night is over."""

from datetime import datetime, timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.actors import digest
from screens.models import LOBBY, OFF_AFTER, STANDINGS, Tv
from tournaments.clock import activity
from tournaments.models import Flight, Tournament
from tournaments.state import audience

COOKIE = "shuffleup_tv"
SAVE_SEEN_EVERY = OFF_AFTER / 3
A_NIGHT = timedelta(hours=12)


def secret_of(request: HttpRequest) -> str:
    """The secret in a TV's cookie, or an empty string if it has none that is well formed."""
    secret = request.COOKIES.get(COOKIE, "")
    usable = len(secret) >= audience.SHORTEST_DEVICE and secret.isascii() and secret.isprintable()
    return secret if usable else ""


def is_tv_sent_to(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether the request comes from a TV that staff have sent to this tournament.

    That lets it watch an unlisted tournament, until it is forgotten or sent elsewhere.
    """
    sent_here = Tv.objects.filter(flight__tournament=tournament).exclude(show=LOBBY)
    return bool(secret := secret_of(request)) and sent_here.filter(device=digest(secret)).exists()


def poll(device: str) -> Tv | None:
    """Note that this device is on, and return its Tv if it is paired."""
    tv = Tv.objects.select_related("flight__tournament").filter(device=device).first()
    now = timezone.now()
    if tv is None or now - tv.seen_at < SAVE_SEEN_EVERY:
        return tv
    if tv.flight and tv.show != LOBBY and now - tv.sent_at > A_NIGHT:
        previous, tv.flight = tv.flight, _flight_to_show(tv, tv.flight, now)
        if tv.show == STANDINGS and tv.flight != previous:
            tv.show = "clock"  # the standings were for the end of the last night
    # Matching `sent_at` keeps this from undoing a change that staff made since the row was read.
    Tv.objects.filter(pk=tv.pk, sent_at=tv.sent_at).update(
        seen_at=now, flight=tv.flight, show=tv.show
    )
    return tv


def _flight_to_show(tv: Tv, flight: Flight, now: datetime) -> Flight | None:
    """This flight until it is over, then the tournament's next or the series' next night.

    Returns None if there is nothing left to show.
    """
    tournament = flight.tournament
    if not _is_over(flight, now):
        return flight
    if flight.ended_at and not (tournament.finished_at or tournament.archived):
        return next((other for other in tournament.all_flights if not other.ended_at), flight)
    nights = Tournament.objects.filter(archived=False, night__series__nights__tournament=tournament)
    later = nights.filter(starts_at__gt=tournament.starts_at or now)
    if not tv.sent_by_the_house:
        later = later.filter(public=True)
    due = later.filter(starts_at__range=(now - A_NIGHT, now + A_NIGHT), finished_at=None)
    if night := due.order_by("starts_at").first():
        return night.flight
    return (
        flight if nights.exists() or not (tournament.finished_at or tournament.archived) else None
    )


def _is_over(flight: Flight, now: datetime) -> bool:
    """Whether a flight has been idle for a night. Many are abandoned without being finished."""
    tournament = flight.tournament
    began = flight.clock_started or (flight.scheduled_at or now) < now - A_NIGHT
    if not (began or flight.ended_at or tournament.finished_at or tournament.archived):
        return False
    last = activity.last_at(flight)
    return last is None or now - last > A_NIGHT
