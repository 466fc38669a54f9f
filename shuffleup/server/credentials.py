"""Finding the credentials in a request, and looking up the priority that valid ones give it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest

from accounts import actors
from accounts.models import ApiToken, StaffLink, tournament_slug_of
from common.bulk import batches
from screens import polling
from screens.models import Tv
from shuffleup.server.request_priority import Credential, Priority
from tournaments.models import Entry, Pass, SignUp
from tournaments.state import audience

SESSION, TOKEN, TV, PLAYER, AT_SEAT = "session", "token", "tv", "player", "at seat"
MOST_COOKIES = 20  # a phone keeps a cookie for each tournament of the last fortnight
SECRET = r"([\w~-]{1,100})"
COOKIE = re.compile(rf"(shuffleup_\w{{1,30}})={SECRET}", re.ASCII)
PLAYER_COOKIE = re.compile(r"shuffleup_(?:player|sign_up(?:_[0-9]+[a-z])?)_([0-9]{1,9})")
BEARER = re.compile(rf"bearer +{SECRET}(\.?)", re.ASCII | re.IGNORECASE)
LINK_PATH = re.compile(rf"/(link|p)/{SECRET}", re.ASCII)
TOURNAMENT_PATH = re.compile(r"/(?:api/v1/tournaments|t)/([\w-]{1,100})(/seat(?:/|$))?", re.ASCII)


def in_request(scope: Any) -> list[Credential]:
    """The request's credentials, unchecked. This runs on the event loop for every request."""
    route = TOURNAMENT_PATH.match(scope["path"])
    player = AT_SEAT if route and route[2] else PLAYER
    credentials = []
    if link := LINK_PATH.fullmatch(scope["path"]):
        credentials.append(Credential(TOKEN if link[1] == "link" else PLAYER, link[2]))
    if bearer := BEARER.match(_header(scope, b"authorization")):
        slug = tournament_slug_of(route[1]) if route else ""
        credentials.append(
            Credential(player, bearer[1], slug) if bearer[2] else Credential(TOKEN, bearer[1])
        )
    cookies = dict(COOKIE.findall(_header(scope, b"cookie")))
    for kind, name in (
        (SESSION, settings.SESSION_COOKIE_NAME),
        (TV, polling.COOKIE),
        (player, audience.LASTING_COOKIE),
    ):
        if name in cookies:
            credentials.append(Credential(kind, cookies[name]))
    passes = [
        (match[1], secret)
        for name, secret in cookies.items()
        if (match := PLAYER_COOKIE.fullmatch(name))
    ]
    return credentials + [Credential(player, secret, pk) for pk, secret in passes[-MOST_COOKIES:]]


def priorities_of(credentials: Collection[Credential]) -> dict[Credential, Priority]:
    """The priority of each valid credential. Made-up ones add no query, however many there are."""
    priorities: dict[Credential, Priority] = {}
    for batch in batches(credentials):
        secrets = defaultdict(set)
        for credential in batch:
            secrets[credential.kind].add(credential.secret)
        valid = {(SESSION, key): Priority.STAFF for key in _staff_sessions(secrets[SESSION])}
        valid |= {(TOKEN, token): Priority.STAFF for token in _staff_tokens(secrets[TOKEN])}
        valid |= {(TV, secret): Priority.ROOM for secret in _paired_tvs(secrets[TV])}
        for secret, finished in _players([c for c in batch if c.kind in (PLAYER, AT_SEAT)]):
            valid[PLAYER, secret] = Priority.ROOM
            valid[AT_SEAT, secret] = Priority.ROOM if finished else Priority.STAFF
        priorities |= {c: valid[c.kind, c.secret] for c in batch if (c.kind, c.secret) in valid}
    return priorities


def _header(scope: Any, wanted: bytes) -> str:
    return b"; ".join(value for name, value in scope["headers"] if name == wanted).decode("latin-1")


def _staff_sessions(keys: set[str]) -> Iterator[str]:
    for key in Session.objects.filter(pk__in=keys).values_list("pk", flat=True) if keys else ():
        request = HttpRequest()
        request.COOKIES[settings.SESSION_COOKIE_NAME] = key
        if actors.from_session(request):
            yield key


def _staff_tokens(tokens: set[str]) -> Iterator[str]:
    if tokens:
        by_digest = {actors.digest(token): token for token in tokens}
        issued = ApiToken.objects.filter(digest__in=by_digest, user__is_active=True)
        yield from (by_digest[digest] for digest in issued.values_list("digest", flat=True))
        links = StaffLink.objects.in_force().filter(secret__in=tokens)
        yield from links.values_list("secret", flat=True)


def _paired_tvs(secrets: set[str]) -> Iterator[str]:
    if secrets:
        by_digest = {actors.digest(secret): secret for secret in secrets}
        paired = Tv.objects.filter(device__in=by_digest).values_list("device", flat=True)
        yield from (by_digest[digest] for digest in paired)


def _players(passes: list[Credential]) -> Iterator[tuple[str, bool]]:
    """The valid private links and passes, each with whether its tournament has finished."""
    room_passes = {
        c: number[1] for c in passes if (number := audience.ROOM_PASS.fullmatch(c.secret))
    }
    if links := {credential.secret for credential in passes if credential not in room_passes}:
        columns = "secret", "tournament__finished_at"
        sold = SignUp.objects.filter(secret__in=links, entry__void=False, vouched=True).values_list(
            *columns
        )
        rows = Entry.objects.filter(secret__in=links).values_list(*columns).union(sold, all=True)
        yield from ((secret, bool(finished_at)) for secret, finished_at in rows)
        playing = Entry.objects.still_in().filter(
            player=OuterRef("player"), tournament__finished_at=None
        )
        lasting = Pass.objects.filter(secret__in=links, proven=True).annotate(
            is_over=~Exists(playing)
        )
        yield from lasting.values_list("secret", "is_over")
    if room_passes:
        # A cookie names its tournament by id, and a token by the slug in the path.
        named = {credential.tournament for credential in room_passes}
        ids = [name for name in named if name.isdecimal() and len(name) < 10]
        entries = Entry.objects.filter(
            Q(tournament__in=ids) | Q(tournament__slug__in=named),
            tournament__room_code=True,
            tournament__finished_at=None,
            number__in=set(room_passes.values()),
        )
        first_entries = {
            (entry.tournament_id, entry.number): entry for entry in entries.order_by("-id")
        }
        yield from ((audience.room_pass(first), False) for first in first_entries.values())
