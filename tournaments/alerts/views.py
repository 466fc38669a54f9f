"""How a browser subscribes to alerts, and the service worker that shows them."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from accounts.models import Role
from common import failures
from common.field_types import Name
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import language
from tournaments.alerts import push
from tournaments.desk.views.joining import phone_of
from tournaments.models import Subscription, Tournament
from tournaments.state import audience, stars
from tournaments.state.lookups import find

MOST_IN_A_FLIGHT = 50_000
MOST_FOR_A_PASS = 10


class Keys(BaseModel):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Offer(BaseModel):
    """A browser's PushSubscription. The floor's page adds its section, which may be empty."""

    endpoint: str = Field(max_length=2000, pattern=r"^[!-~]+$")
    keys: Keys
    section: Name | None = None


@csrf_exempt  # another site cannot post JSON, and a token would make every follower's page differ
@require_POST
@never_cache
def subscribe(request: HttpRequest, slug: str = "") -> HttpResponse:
    """Store what this browser follows, going by its cookies. Each page that opens sends it."""
    tournament = find(slug) if slug else None
    if tournament and not audience.may_watch(request, tournament):
        raise Http404
    try:
        offer = _checked_offer(request)
        _follow_pass(request, offer)
        if tournament:
            _store(offer, {"flight": tournament.flight}, _interests(request, tournament, offer))
    except failures.EXPECTED as failure:
        answer = {"detail": failures.sentence_for(failure)}
        return JsonResponse(answer, status=failures.status_of(failure))
    return HttpResponse(status=204)


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A static file's address changes with each release, and a subscription would end with it."""
    script = (settings.PACKAGE / "static" / "alerts" / "worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


def _checked_offer(request: HttpRequest) -> Offer:
    if not settings.PUSH_IS_ON:
        raise Refused(_("This server has no https address, so it cannot reach a locked phone."))
    if request.content_type != "application/json":
        raise Invalid(_("Send JSON."))
    offer = Offer.model_validate_json(request.body)
    if not push.is_a_push_service(offer.endpoint):
        raise Invalid(_("This browser’s push service is not one that this server sends to."))
    if not push.can_encrypt_for(push.Browser(offer.endpoint, **dict(offer.keys))):
        raise Invalid(_("This browser’s key is not valid."))
    return offer


def _follow_pass(request: HttpRequest, offer: Offer) -> None:
    held = audience.lasting_pass(request)
    if held and held.proven:
        _store(offer, {"flight": None}, {"player_pass_id": held.pk})
        newest_first = Subscription.objects.filter(player_pass=held).order_by("-id")
        for spare in newest_first[MOST_FOR_A_PASS:]:
            spare.delete()
    else:
        Subscription.objects.filter(endpoint=offer.endpoint, flight=None).delete()


def _interests(request: HttpRequest, tournament: Tournament, offer: Offer) -> dict[str, Any]:
    viewer = audience.viewer(request, tournament)
    entry = viewer.entry and tournament.entries.get(pk=viewer.entry.id)
    sign_up = phone_of(request, tournament).sign_up_in(tournament.flight)
    interests: dict[str, Any] = {
        "number": entry.number if entry else None,
        "sign_up_id": sign_up and sign_up.pk,
        "stars": stars.of(request, tournament),
    }
    actor = viewer.actor
    if not (actor and actor.may(Role.FLOOR, scope=tournament.address)):
        return interests | {"user_id": None, "link_id": None}
    if offer.section is None:
        return interests
    return interests | {
        "user_id": actor.user_id,
        "link_id": actor.link_id,
        "section": offer.section,
    }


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
