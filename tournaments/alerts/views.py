"""How a page subscribes to alerts, and the service worker that shows them."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from common import failures
from engine.refusal import Invalid
from engine.translation import gettext as _
from tournaments.alerts import subscribing
from tournaments.state import audience, stars
from tournaments.state.lookups import find


@csrf_exempt  # another site cannot post JSON, and a token would make every follower's page differ
@require_POST
@never_cache
def subscribe(request: HttpRequest, slug: str = "") -> HttpResponse:
    """Store what this browser follows, going by its cookies. Each page that opens sends it."""
    tournament = find(slug) if slug else None
    if tournament and not audience.may_watch(request, tournament):
        raise Http404
    try:
        if request.content_type != "application/json":
            raise Invalid(_("Send JSON."))
        offer = subscribing.Offer.model_validate_json(request.body)
        subscribing.check(offer)
        subscribing.follow_pass(offer, audience.lasting_pass(request))
        if tournament:
            subscribing.follow_flight(offer, request, tournament, stars.of(request, tournament))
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
