"""The credentials that a request carries, and the rank that real ones give it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.http import HttpRequest

from accounts import actors
from accounts.models import ApiToken, StaffLink, event_of
from common.bulk import batches
from screens import attendance
from screens.models import Tv
from shuffleup.server.ranks import Credential, Rank
from tournaments.models import Entry
from tournaments.state import audience

SESSION, TOKEN, TV, PLAYER, AT_SEAT = "session", "token", "tv", "player", "at seat"
MOST_COOKIES = 20  # a phone keeps one for each tournament of the last fortnight
SECRET = r"([\w~-]{1,100})"
COOKIE = re.compile(rf"(shuffleup_\w{{1,30}})={SECRET}", re.ASCII)
PLAYER_COOKIE = re.compile(r"shuffleup_player_([0-9]{1,9})")
BEARER = re.compile(rf"bearer +{SECRET}(\.?)", re.ASCII | re.IGNORECASE)
LINK_PATH = re.compile(rf"/(link|p)/{SECRET}", re.ASCII)
TOURNAMENT_PATH = re.compile(r"/(?:api/v1/tournaments|t)/([\w-]{1,100})(/seat(?:/|$))?", re.ASCII)


def carried_by(scope: Any) -> list[Credential]:
    """Whether or not they are real. This runs on the event loop for every request."""
    at = TOURNAMENT_PATH.match(scope["path"])
    player = AT_SEAT if at and at[2] else PLAYER
    found = []
    if link := LINK_PATH.fullmatch(scope["path"]):
        found.append(Credential(TOKEN if link[1] == "link" else PLAYER, link[2]))
    if bearer := BEARER.match(_header(scope, b"authorization")):
        slug = event_of(at[1]) if at else ""
        found.append(
            Credential(player, bearer[1], slug) if bearer[2] else Credential(TOKEN, bearer[1])
        )
    cookies = dict(COOKIE.findall(_header(scope, b"cookie")))
    for kind, name in ((SESSION, settings.SESSION_COOKIE_NAME), (TV, attendance.COOKIE)):
        if name in cookies:
            found.append(Credential(kind, cookies[name]))
    passes = [(of[1], cookies[name]) for name in cookies if (of := PLAYER_COOKIE.fullmatch(name))]
    return found + [Credential(player, secret, pk) for pk, secret in passes[-MOST_COOKIES:]]


def _header(scope: Any, wanted: bytes) -> str:
    return b"; ".join(value for name, value in scope["headers"] if name == wanted).decode("latin-1")


def ranks_of(credentials: Collection[Credential]) -> dict[Credential, Rank]:
    """Of those that are real. Made-up ones add no query, however many there are."""
    ranks: dict[Credential, Rank] = {}
    for some in batches(credentials):
        secrets = defaultdict(set)
        for each in some:
            secrets[each.kind].add(each.secret)
        real = {(SESSION, key): Rank.STAFF for key in _staff_sessions(secrets[SESSION])}
        real |= {(TOKEN, token): Rank.STAFF for token in _staff_tokens(secrets[TOKEN])}
        real |= {(TV, secret): Rank.ROOM for secret in _paired_tvs(secrets[TV])}
        for secret, finished in _players([c for c in some if c.kind in (PLAYER, AT_SEAT)]):
            real[PLAYER, secret] = Rank.ROOM
            real[AT_SEAT, secret] = Rank.ROOM if finished else Rank.STAFF
        ranks |= {c: real[c.kind, c.secret] for c in some if (c.kind, c.secret) in real}
    return ranks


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
    """Real links and room passes, each with whether its tournament has finished."""
    picked = {c: number[1] for c in passes if (number := audience.ROOM_PASS.fullmatch(c.secret))}
    if links := {each.secret for each in passes if each not in picked}:
        rows = Entry.objects.filter(secret__in=links).values_list(
            "secret", "tournament__finished_at"
        )
        yield from ((secret, bool(finished_at)) for secret, finished_at in rows)
    if picked:
        # A cookie names its tournament by id, and a token by the slug in the path.
        named = {each.tournament for each in picked}
        ids = [name for name in named if name.isdecimal() and len(name) < 10]
        entries = Entry.objects.filter(
            Q(tournament__in=ids) | Q(tournament__slug__in=named),
            tournament__room_code=True,
            tournament__finished_at=None,
            number__in=set(picked.values()),
        )
        firsts = {(each.tournament_id, each.number): each for each in entries.order_by("-id")}
        yield from ((audience.room_pass(first), False) for first in firsts.values())
