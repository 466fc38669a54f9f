"""The public's access. A private link is swapped for a cookie that holds its secret."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts import actors, guesses
from accounts.actors import Actor
from accounts.models import Role, new_secret
from tournaments.models import Entry, Tournament

PASS_LASTS = timedelta(days=14)
DEVICE_COOKIE = "shuffleup_device"
SHORTEST_DEVICE = 16
ROOM_PASS = re.compile(r"([0-9]{1,6})~[0-9a-f]+")
# Packages above this one let in their own, as `screens` does a TV.
ACCESS_CHECKS: list[Callable[[HttpRequest, Tournament], bool]] = []
_OWN_ENTRIES = (
    Entry.objects.current_last()
    .reverse()
    .values_list(
        *("tournament", "stint__flight", "id", "stint__occupant"),
        *("stint__occupant__table__number", "stint__occupant__seat"),
    )
)


class OwnEntry(NamedTuple):
    """The current entry of the player whose link somebody holds. Every poker action reads it."""

    id: int
    occupant: int
    table: int | None
    seat: int | None
    picked: bool = False  # from the room's code, which is no proof of being that player


@dataclass(frozen=True, slots=True)
class Viewer:
    actor: Actor | None = None
    entry: OwnEntry | None = None
    device: str = ""  # a digest

    def works_at_table(self, tournament: Tournament, number: int) -> bool:
        """Then they see it with no delay."""
        actor = self.actor
        if not (actor and actor.may(Role.FLOOR, Role.DEALER, scope=tournament.address)):
            return False
        return actor.table in (None, number)


def viewer(request: HttpRequest, tournament: Tournament) -> Viewer:
    """By the bearer token if there is one, and else by cookies."""
    if not actors.bearer_token(request):
        entry, device = own_entry(request, tournament), request.COOKIES.get(DEVICE_COOKIE, "")
        return Viewer(actors.from_session(request), entry, _digest(device))
    # A player's token is the secret in their link, a dot, and one of their device's choosing.
    secret, dot, device = actors.bearer_token(request).partition(".")
    if dot and (entry := _entry_with(secret, tournament)):
        return Viewer(None, entry, _digest(device))
    if not dot and (actor := actors.from_token(secret)):
        return Viewer(actor)
    guesses.wrong(request, secret)
    return Viewer()


def may_watch(request: HttpRequest, tournament: Tournament) -> bool:
    return (
        tournament.public
        or _was_invited(request, tournament)
        or viewer(request, tournament).entry is not None
        or belongs_to_the_house(request, tournament)
    )


def may_pick(request: HttpRequest, tournament: Tournament) -> bool:
    """Only somebody who is in the room can have scanned its code."""
    return tournament.room_code and (
        _holds(request, "room", tournament, tournament.room_secret)
        or _works_at(request, tournament)
    )


def _was_invited(request: HttpRequest, tournament: Tournament) -> bool:
    signed_up = pass_for(request, "sign_up", tournament)
    return (
        _holds(request, "watch", tournament, tournament.watch_secret)
        or (tournament.room_code and _holds(request, "room", tournament, tournament.room_secret))
        or (
            bool(signed_up) and tournament.sign_ups.filter(secret=signed_up, removed=False).exists()
        )
    )


def _holds(request: HttpRequest, kind: str, tournament: Tournament, secret: str) -> bool:
    if constant_time_compare(held := pass_for(request, kind, tournament), secret):
        return True
    guesses.wrong(request, held)
    return False


def _works_at(request: HttpRequest, tournament: Tournament) -> bool:
    actor = actors.from_request(request)
    return actor is not None and actor.works_at(tournament.address)


def belongs_to_the_house(request: HttpRequest, tournament: Tournament) -> bool:
    """A browser of its staff, or a TV that they have sent to it."""
    return _works_at(request, tournament) or any(
        each(request, tournament) for each in ACCESS_CHECKS
    )


def recheck_seconds(request: HttpRequest, tournament: Tournament) -> float | None:
    """How often an open socket must show its link again. The public can be thousands."""
    if tournament.public:
        return None
    return 60 if _was_invited(request, tournament) or viewer(request, tournament).entry else 5


def own_entry(request: HttpRequest, tournament: Tournament) -> OwnEntry | None:
    entry = _entry_with(held := pass_for(request, "player", tournament), tournament)
    if entry is None:
        guesses.wrong(request, held)
    return entry


def give_pass(response: HttpResponse, kind: str, tournament: Tournament, secret: str) -> None:
    set_cookie(response, f"shuffleup_{kind}_{tournament.pk}", secret, PASS_LASTS)


def take_pass(response: HttpResponse, kind: str, tournament: Tournament) -> None:
    response.delete_cookie(f"shuffleup_{kind}_{tournament.pk}", samesite="Lax")


def mark_device(request: HttpRequest, response: HttpResponse) -> None:
    """A secret that no slip shows, by which a browser holds a name or a dealt seat."""
    device = request.COOKIES.get(DEVICE_COOKIE, "")
    kept = len(device) >= SHORTEST_DEVICE and device.isprintable()
    set_cookie(response, DEVICE_COOKIE, device if kept else new_secret(), timedelta(days=365))


def invitation(tournament: Tournament, page: str = "follow") -> str:
    """The path to hand to someone who has never seen this tournament."""
    if tournament.public:
        return reverse(page, args=[tournament.address])
    return _in_its_flight(tournament, f"watch-{page}", tournament.watch_secret)


def room_invitation(tournament: Tournament) -> str:
    """Where the room's code leads. No page that a stranger can open may show it."""
    return _in_its_flight(tournament, "room-link", tournament.room_secret)


def _in_its_flight(tournament: Tournament, name: str, secret: str) -> str:
    query = {} if tournament.flight.is_first else {"flight": tournament.flight.pk}
    return reverse(name, args=[secret], query=query)


class DisplayCode(NamedTuple):
    path: str
    is_the_rooms: bool = False


def display_code(request: HttpRequest, tournament: Tournament) -> DisplayCode | None:
    """The QR code on this viewer's display. It tells nobody a secret that they were not given."""
    if tournament.public and not tournament.room_code:
        return DisplayCode(invitation(tournament))
    ours = belongs_to_the_house(request, tournament)
    if ours and tournament.room_code:
        return DisplayCode(room_invitation(tournament), is_the_rooms=True)
    if ours or tournament.public or _holds(request, "watch", tournament, tournament.watch_secret):
        return DisplayCode(invitation(tournament))
    return None


def room_pass(first: Entry) -> str:
    """Made from a player's first entry. It does less than their link, and tells nothing of it.

    It ends when that link is replaced, when the name is freed, and when another phone picks it.
    """
    proof = actors.digest(f"room {first.secret} {first.picked_by} {first.access_revision}")
    return f"{first.number}~{proof}"


def pass_for(request: HttpRequest, kind: str, tournament: Tournament) -> str:
    secret = request.COOKIES.get(f"shuffleup_{kind}_{tournament.pk}", "")
    return secret if secret.isprintable() else ""  # PostgreSQL raises on a NUL


def _entry_with(secret: str, tournament: Tournament) -> OwnEntry | None:
    if not (secret and secret.isprintable()):
        return None
    if picked := ROOM_PASS.fullmatch(secret):
        first = tournament.entries.first_of(int(picked[1])) if tournament.room_code else None
        valid = first and constant_time_compare(secret, room_pass(first))
        own = _entry_with(first.secret, tournament) if first and valid else None
        return own._replace(picked=True) if own else None
    # By the secret alone, which leads the planner to its index.
    rows = [row for row in _OWN_ENTRIES.filter(secret=secret) if row[0] == tournament.pk]
    here = [OwnEntry(*row[2:]) for row in rows if row[1] == tournament.flight.pk]
    elsewhere = (OwnEntry(row[2], row[3], table=None, seat=None) for row in rows)
    return here[0] if here else next(elsewhere, None)


def _digest(device: str) -> str:
    return actors.digest(device) if len(device) >= SHORTEST_DEVICE else ""


def set_cookie(response: HttpResponse, name: str, value: str, lasts: timedelta) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=lasts, httponly=True, samesite="Lax", secure=secure)
