"""The public's access. A private link is swapped for a cookie that holds its secret."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts import actors
from tournaments.models import Entry, Tournament

PASS_LASTS = timedelta(days=14)


def may_watch(request: HttpRequest, tournament: Tournament) -> bool:
    if tournament.public:
        return True
    if constant_time_compare(_pass(request, "watch", tournament), tournament.watch_secret):
        return True
    actor = actors.from_header(request) or actors.from_session(request)
    return bool(actor and actor.works_at(tournament.slug)) or bool(own_entry(request, tournament))


def own_entry(request: HttpRequest, tournament: Tournament) -> Entry | None:
    """The latest entry of the player whose link this browser opened."""
    secret = _pass(request, "player", tournament)
    if not (secret and secret.isprintable()):
        return None
    return tournament.entries.with_seats().filter(secret=secret).order_by("void", "-id").first()


def give_pass(response: HttpResponse, kind: str, tournament: Tournament, secret: str) -> None:
    response.set_cookie(
        f"shuffleup_{kind}_{tournament.pk}",
        secret,
        max_age=PASS_LASTS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def invitation(tournament: Tournament, page: str = "follow") -> str:
    """The path to hand to someone who has never seen this tournament."""
    if tournament.public:
        return reverse(page, args=[tournament.slug])
    return reverse(f"watch-{page}", args=[tournament.watch_secret])


def _pass(request: HttpRequest, kind: str, tournament: Tournament) -> str:
    return request.COOKIES.get(f"shuffleup_{kind}_{tournament.pk}", "")
