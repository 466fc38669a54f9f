"""Checking a browser's push subscription, and storing what it wants to hear of."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from pydantic import BaseModel, Field

from accounts.models import Role
from common.field_types import Name
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import language
from tournaments.alerts import push
from tournaments.desk.phones import phone_of
from tournaments.models import Pass, Subscription, Tournament
from tournaments.state import audience

MOST_IN_A_FLIGHT = 50_000
MOST_FOR_A_PASS = 10


class Keys(BaseModel):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Offer(BaseModel):
    """A browser's PushSubscription."""

    endpoint: str = Field(max_length=2000, pattern=r"^[!-~]+$")
    keys: Keys
    section: Name | None = Field(
        default=None, description="For the floor's calls and moves. Empty for the whole room"
    )


def check(offer: Offer) -> None:
    if not settings.PUSH_IS_ON:
        raise Refused(_("This server has no https address, so it cannot reach a locked phone."))
    if not push.is_a_push_service(offer.endpoint):
        raise Invalid(_("This browser’s push service is not one that this server sends to."))
    if not push.can_encrypt_for(push.Browser(offer.endpoint, **dict(offer.keys))):
        raise Invalid(_("This browser’s key is not valid."))


def follow_pass(offer: Offer, held: Pass | None) -> None:
    """Follow every event of this pass's player. With no proven pass, stop doing so."""
    if held and held.proven:
        _store(offer, {"flight": None}, {"player_pass_id": held.pk})
        newest_first = Subscription.objects.filter(player_pass=held).order_by("-id")
        for spare in newest_first[MOST_FOR_A_PASS:]:
            spare.delete()
    else:
        Subscription.objects.filter(endpoint=offer.endpoint, flight=None).delete()


def follow_flight(
    offer: Offer, request: HttpRequest, tournament: Tournament, stars: list[int]
) -> None:
    """Follow the sender's own seat, reply and floor work, and the players with these numbers."""
    viewer = audience.viewer(request, tournament)
    entry = viewer.entry and tournament.entries.get(pk=viewer.entry.id)
    sign_up = phone_of(request, tournament).sign_up_in(tournament.flight)
    interests: dict[str, Any] = {
        "number": entry.number if entry else None,
        "sign_up_id": sign_up and sign_up.pk,
        "stars": stars,
    }
    actor = viewer.actor
    if not (actor and actor.may(Role.FLOOR, scope=tournament.address)):
        interests |= {"user_id": None, "link_id": None}
    elif offer.section is not None:
        interests |= {"user_id": actor.user_id, "link_id": actor.link_id, "section": offer.section}
    _store(offer, {"flight": tournament.flight}, interests)


def _store(offer: Offer, scope: dict[str, Any], interests: dict[str, Any]) -> None:
    """Most pages change nothing, and then nothing is written."""
    values = interests | dict(offer.keys) | {"language": language()}
    in_scope = Subscription.objects.filter(**scope)
    rows = in_scope.filter(endpoint=offer.endpoint)
    if (stored := rows.values(*values).first()) is None:
        if scope["flight"] and in_scope.count() >= MOST_IN_A_FLIGHT:
            raise Refused(_("Too many phones have asked for alerts."))
        Subscription.objects.create(endpoint=offer.endpoint, **scope, **values)
    elif stored != values:
        rows.update(**values)
