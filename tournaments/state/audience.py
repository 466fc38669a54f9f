"""Who may watch a tournament, and which player a request comes from.

Opening a private link gives the browser a pass: a cookie that holds the link's secret. Each kind of
pass, such as "player", "watch" or "room", has one cookie for each tournament. A player's lasting
pass, which is a `Pass`, has one cookie for all of them.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import actors, guesses
from accounts.actors import Actor
from accounts.models import Role, new_secret
from tournaments.models import Entry, Flight, Pass, SignUp, Tournament

PASS_LASTS = timedelta(days=14)
A_YEAR = timedelta(days=365)
LASTING_COOKIE = "shuffleup_pass"
DEVICE_COOKIE = "shuffleup_device"
SHORTEST_DEVICE = 16  # characters in a device's token
ROOM_PASS = re.compile(r"([0-9]{1,6})~[0-9a-f]+")
# Higher packages append checks that let more viewers in, as `screens` does for a paired TV.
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
    """The current entry of the player whose pass a request has.

    Every poker action reads this, so it is a few columns and not a model.
    """

    id: int
    occupant: int
    table: int | None
    seat: int | None
    picked: bool = False  # the phone only picked or typed the name, which proves no identity


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is behind a request: a member of staff, a player, both, or nobody known."""

    actor: Actor | None = None
    entry: OwnEntry | None = None
    device: str = ""  # a digest of the device's token

    def works_at_table(self, tournament: Tournament, number: int) -> bool:
        """Whether the viewer is the floor or this table's dealer, who see it with no delay."""
        actor = self.actor
        if not (actor and actor.may(Role.FLOOR, Role.DEALER, scope=tournament.address)):
            return False
        return actor.table in (None, number)


class DisplayCode(NamedTuple):
    path: str
    is_room_code: bool = False


def viewer(request: HttpRequest, tournament: Tournament) -> Viewer:
    """Identify the viewer by the bearer token if there is one, and otherwise by cookies."""
    if not actors.bearer_token(request):
        entry, device = own_entry(request, tournament), request.COOKIES.get(DEVICE_COOKIE, "")
        return Viewer(actors.from_session(request), entry, _device_digest(device))
    # A player's token is their link's secret or their pass's, a dot, and a token that their
    # device chose.
    secret, dot, device = actors.bearer_token(request).partition(".")
    if dot and (entry := _entry_with(secret, tournament) or _entry_by_pass(secret, tournament)):
        return Viewer(None, entry, _device_digest(device))
    if not dot and (actor := actors.from_token(secret)):
        return Viewer(actor)
    guesses.note_wrong_guess(request, secret)
    return Viewer()


def may_watch(request: HttpRequest, tournament: Tournament) -> bool:
    return (
        tournament.public
        or _was_invited(request, tournament)
        or viewer(request, tournament).entry is not None
        or is_staff_or_paired_tv(request, tournament)
    )


def may_pick(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether the viewer may pick a player's name: staff, or somebody who scanned the room code."""
    return tournament.room_code and (
        _has_pass(request, "room", tournament, tournament.room_secret)
        or _works_at(request, tournament)
    )


def is_staff_or_paired_tv(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether the request is from the tournament's staff, or from a TV that they paired with it."""
    return _works_at(request, tournament) or any(
        check(request, tournament) for check in ACCESS_CHECKS
    )


def recheck_seconds(request: HttpRequest, tournament: Tournament) -> float | None:
    """Return how often an open socket's access is checked again.

    Players and guests can number thousands, so they are checked less often than staff and TVs.
    """
    if tournament.public:
        return None
    return 60 if _was_invited(request, tournament) or viewer(request, tournament).entry else 5


def own_entry(request: HttpRequest, tournament: Tournament) -> OwnEntry | None:
    entry = (
        _entry_with(offered := pass_for(request, "player", tournament), tournament)
        or _entry_by_pass(request.COOKIES.get(LASTING_COOKIE, ""), tournament)
        or _entry_by_sign_up(request, tournament)
    )
    if entry is None:
        guesses.note_wrong_guess(request, offered)
    return entry


def lasting_pass(request: HttpRequest) -> Pass | None:
    return pass_with(request.COOKIES.get(LASTING_COOKIE, ""))


def pass_with(secret: str) -> Pass | None:
    if not (secret and secret.isprintable()):
        return None
    return Pass.objects.in_force().select_related("player").filter(secret=secret).first()


def proven_player_id(request: HttpRequest) -> int | None:
    held = lasting_pass(request)
    return held.player_id if held and held.proven else None


def has_invitation(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether the request came by the host's link, or by the room code."""
    return _has_pass(request, "watch", tournament, tournament.watch_secret) or (
        tournament.room_code and _has_pass(request, "room", tournament, tournament.room_secret)
    )


def give_pass(response: HttpResponse, kind: str, tournament: Tournament, secret: str) -> None:
    now = timezone.now()
    until_the_day = max(now, tournament.scheduled_at or now) - now
    set_cookie(response, f"shuffleup_{kind}_{tournament.pk}", secret, until_the_day + PASS_LASTS)


def take_pass(response: HttpResponse, kind: str, tournament: Tournament) -> None:
    response.delete_cookie(f"shuffleup_{kind}_{tournament.pk}", samesite="Lax")


def mark_device(request: HttpRequest, response: HttpResponse) -> None:
    """Give the browser a device token, or renew the one that it has.

    The token shows which browser has a name or a dealt seat. Unlike a link, it is never printed.
    """
    device = request.COOKIES.get(DEVICE_COOKIE, "")
    is_valid = len(device) >= SHORTEST_DEVICE and device.isprintable()
    set_cookie(response, DEVICE_COOKIE, device if is_valid else new_secret(), A_YEAR)


def invitation(tournament: Tournament, page: str = "follow") -> str:
    """Return the path to give to somebody who has never seen this tournament."""
    if tournament.public:
        return reverse(page, args=[tournament.address])
    return _link_to_flight(tournament, f"watch-{page}", tournament.watch_secret)


def poster_invitation(tournament: Tournament) -> str:
    """Return the path in the host's invitation. It has the secret even for a public tournament,
    because a reply that came by it is trusted more."""
    return _link_to_flight(tournament, "invitation", tournament.watch_secret)


def room_invitation(tournament: Tournament) -> str:
    """Return the path in the room code. No page that a stranger can open may show it."""
    return _link_to_flight(tournament, "room-link", tournament.room_secret)


def display_code(request: HttpRequest, tournament: Tournament) -> DisplayCode | None:
    """Return the QR code for this viewer's display. It never has a secret that they do not have."""
    if tournament.public and not tournament.room_code:
        return DisplayCode(invitation(tournament))
    is_trusted = is_staff_or_paired_tv(request, tournament)
    if is_trusted and tournament.room_code:
        return DisplayCode(room_invitation(tournament), is_room_code=True)
    if (
        is_trusted
        or tournament.public
        or _has_pass(request, "watch", tournament, tournament.watch_secret)
    ):
        return DisplayCode(invitation(tournament))
    return None


def room_pass(first: Entry) -> str:
    """Return the pass for a phone that picked a player's name, given that player's first entry.

    It allows less than the player's link, and does not reveal the link. It stops working when the
    link is replaced, when the name is freed, and when another phone picks the name.
    """
    proof = actors.digest(f"room {first.secret} {first.picked_by} {first.access_revision}")
    return f"{first.number}~{proof}"


def pass_for(request: HttpRequest, kind: str, tournament: Tournament) -> str:
    """Return the secret in the request's pass of this kind, or ""."""
    secret = request.COOKIES.get(f"shuffleup_{kind}_{tournament.pk}", "")
    return secret if secret.isprintable() else ""  # PostgreSQL raises on a NUL


def sign_up_kind(flight: Flight) -> str:
    """The kind of pass for a sign-up. A phone can have one for each flight."""
    return "sign_up" if flight.is_first else f"sign_up_{flight.day}{flight.letter}"


def sign_up_secrets(request: HttpRequest, tournament: Tournament) -> list[str]:
    secrets = (
        pass_for(request, sign_up_kind(flight), tournament) for flight in tournament.all_flights
    )
    return list(filter(None, secrets))


def set_cookie(response: HttpResponse, name: str, value: str, lasts: timedelta) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=lasts, httponly=True, samesite="Lax", secure=secure)


def _was_invited(request: HttpRequest, tournament: Tournament) -> bool:
    if has_invitation(request, tournament):
        return True
    listed = tournament.sign_ups.filter(removed=False)
    if (secrets := sign_up_secrets(request, tournament)) and listed.filter(
        secret__in=secrets
    ).exists():
        return True
    return bool(player := proven_player_id(request)) and listed.filter(player=player).exists()


def _has_pass(request: HttpRequest, kind: str, tournament: Tournament, secret: str) -> bool:
    """Whether the request has a pass with this secret. A wrong pass counts as a guess."""
    if constant_time_compare(offered := pass_for(request, kind, tournament), secret):
        return True
    guesses.note_wrong_guess(request, offered)
    return False


def _works_at(request: HttpRequest, tournament: Tournament) -> bool:
    actor = actors.from_request(request)
    return actor is not None and actor.works_at(tournament.address)


def _link_to_flight(tournament: Tournament, name: str, secret: str) -> str:
    query = {} if tournament.flight.is_first else {"flight": tournament.flight.pk}
    return reverse(name, args=[secret], query=query)


def _entry_with(secret: str, tournament: Tournament) -> OwnEntry | None:
    """Find the current entry for a link's secret or a room pass, preferring one in this flight."""
    if not (secret and secret.isprintable()):
        return None
    if picked := ROOM_PASS.fullmatch(secret):
        first = tournament.entries.first_of(int(picked[1])) if tournament.room_code else None
        valid = first and constant_time_compare(secret, room_pass(first))
        entry = _entry_with(first.secret, tournament) if first and valid else None
        return entry._replace(picked=True) if entry else None
    # Filter by the secret alone, so that the query planner uses that column's index.
    rows = [row for row in _OWN_ENTRIES.filter(secret=secret) if row[0] == tournament.pk]
    here = [OwnEntry(*row[2:]) for row in rows if row[1] == tournament.flight.pk]
    elsewhere = (OwnEntry(row[2], row[3], table=None, seat=None) for row in rows)
    return here[0] if here else next(elsewhere, None)


def _entry_by_pass(secret: str, tournament: Tournament) -> OwnEntry | None:
    held = pass_with(secret)
    if not (held and held.proven):
        return None
    entry = tournament.entries.valid().filter(player=held.player_id).first()
    return _entry_with(entry.secret, tournament) if entry else None


def _entry_by_sign_up(request: HttpRequest, tournament: Tournament) -> OwnEntry | None:
    """Anybody can reply in any name, so a reply from a phone gives no more than a picked name."""
    secrets = sign_up_secrets(request, tournament)
    sold = SignUp.objects.filter(tournament=tournament, secret__in=secrets, entry__void=False)
    for link, by_phone in (
        sold.filter(vouched=True).values_list("entry__secret", "by_phone") if secrets else ()
    ):
        if entry := _entry_with(link, tournament):
            return entry._replace(picked=by_phone)
    return None


def _device_digest(device: str) -> str:
    return actors.digest(device) if len(device) >= SHORTEST_DEVICE else ""
