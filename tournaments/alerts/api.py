"""Subscribing to a tournament's alerts from a client that has a token."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from pydantic import BaseModel, Field

from common.field_types import NO_EXTRA_FIELDS, Id
from tournaments.alerts import push, subscribing
from tournaments.state import stars
from tournaments.web.player_routes import player_router, sender_of


class PushKey(BaseModel):
    key: str | None = Field(description="Null if this server has no https address")


class NewSubscription(subscribing.Offer):
    model_config = NO_EXTRA_FIELDS

    expires: float | None = Field(default=None, alias="expirationTime", description="Ignored")
    stars: list[Id] = Field(
        default=[], max_length=stars.MOST, description="The `number` of each player to follow"
    )


@player_router.get("/{slug}/alerts", response=PushKey)
def get_push_key(request: HttpRequest, slug: str) -> Any:
    """Read the `applicationServerKey` with which to make a Web Push subscription.

    Who may: director, floor, cashier, dealer, player.
    """
    return PushKey(key=push.public_key() if settings.PUSH_IS_ON else None)


@player_router.post("/{slug}/alerts", response=PushKey)
def subscribe_to_alerts(request: HttpRequest, slug: str, body: NewSubscription) -> Any:
    """Send alerts to a Web Push subscription: the sender's own, and the busts of its `stars`.

    Posting the same `endpoint` again replaces its stars. To stop, unsubscribe in the browser.

    Who may: director, floor, cashier, dealer, player.
    """
    subscribing.check(body)
    subscribing.follow_flight(body, request, sender_of(request).tournament, body.stars)
    return get_push_key(request, slug)
