"""Giving a phone its lasting pass.

A pass is proven only by a player's own link or by staff. A name that was picked or typed gives a
pass that remembers the name, and opens nothing.
"""

from contextlib import suppress
from urllib.parse import quote, unquote

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts import actors
from accounts.models import StaffLink
from tournaments.models import Entry, Pass
from tournaments.state import audience
from tournaments.state.audience import A_YEAR, LASTING_COOKIE, PASS_LASTS

NAME_COOKIE = "shuffleup_name"  # what a phone with no pass typed in its last reply
PERSONAL_COOKIES = (LASTING_COOKIE, NAME_COOKIE, "shuffleup_player_", "shuffleup_sign_up_")


def remember(
    request: HttpRequest, response: HttpResponse, entry: Entry, picked: bool, switch: bool = False
) -> None:
    """Have the phone known as this entry's player from now on.

    A proven pass is replaced only if its holder has agreed to `switch`.
    """
    held = None if switch else audience.lasting_pass(request)
    if held and held.proven:
        return keep(response, held)
    first = entry.tournament.entries.valid().first_of(entry.number)
    if first is None or first.player_id is None or (not picked and actors.from_session(request)):
        return None  # staff open players' links to help them, and do not become them
    wanted = {
        "player_id": first.player_id,
        "entry": first,
        "proven": not picked and link_proves(first),
    }
    with suppress(DatabaseError):  # the page matters more, and its next load tries again
        keep(response, Pass.objects.filter(**wanted).first() or Pass.objects.create(**wanted))
    return None


def link_proves(entry: Entry) -> bool:
    """Whether whoever holds this entry's link may be taken for its player at every event."""
    tournament = entry.tournament
    if tournament.finished_at and timezone.now() - tournament.finished_at > PASS_LASTS:
        return False  # an old slip may have been thrown away
    # Staff with a link for one tournament can open its players' links, and sell one in any name.
    if StaffLink.objects.within(tournament.slug).filter(table=None).exists():
        return False
    namings = tournament.events.filter(touches__thing=f"name:{entry.number}", undone_by=None)
    return not namings.filter(data__by_phone=True).exists()


def keep(response: HttpResponse, held: Pass) -> None:
    audience.set_cookie(response, LASTING_COOKIE, held.secret, A_YEAR)


def forget(request: HttpRequest, response: HttpResponse) -> None:
    """Take from the phone everything that says who its owner is."""
    for name in request.COOKIES:
        if name.startswith(PERSONAL_COOKIES) and name.isascii() and name.isidentifier():
            response.delete_cookie(name, samesite="Lax")


def typed_name(request: HttpRequest) -> str:
    return unquote(request.COOKIES.get(NAME_COOKIE, ""))[:100]


def keep_typed_name(response: HttpResponse, name: str) -> None:
    audience.set_cookie(response, NAME_COOKIE, quote(name), A_YEAR)
