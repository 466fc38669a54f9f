"""A player's own page across events, and what lets a phone put it on its home screen."""

from django.conf import settings
from django.contrib import messages
from django.core.validators import validate_email
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.actors import SYSTEM
from accounts.callers import Caller
from common import failures
from common.transactions import reading
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import language
from leagues import looks
from me.overview import Overview
from players import directory
from players.directory import PlayerDetails
from schedule.listings import room_zone
from tournaments.identity import access, consent
from tournaments.links import passes
from tournaments.models import Pass
from tournaments.state import audience

MOST_RESULTS = 10


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def me(request: HttpRequest) -> HttpResponse:
    held = audience.lasting_pass(request)
    if request.method == "POST":
        response = redirect("me")
        with failures.as_toast(request):
            _change(request, response, held)
        return response
    with reading():
        overview = Overview(request, held, timezone.now())
        history = overview.history
        context = {
            "held": held,
            "me": overview,
            "results": history.latest_results(MOST_RESULTS) if history else [],
            "seasons": history.seasons()[-MOST_RESULTS:] if history else [],
            "look": looks.look_for_pages(),
            "zone": room_zone(),
            "mail_is_on": settings.MAIL_IS_ON,
            "consent": overview.player and consent.of(overview.player),
        }
        page = render(request, "me/me.html", context)
    if held:
        passes.keep(page, held)  # for another year
    return page


@never_cache
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """It starts at the pass's link, since an iPhone's home screen may keep cookies of its own."""
    held, look = audience.lasting_pass(request), looks.look_for_pages()
    app = {
        "id": reverse("me"),
        "name": look.name if look else "Shuffle Up",
        "start_url": held.get_absolute_url() if held else reverse("me"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#0f1413",
        "theme_color": look.background if look else "#0b2e21",
        "icons": [{"src": static("icon.png"), "sizes": "512x512", "type": "image/png"}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


def _change(request: HttpRequest, response: HttpResponse, held: Pass | None) -> None:
    action = request.POST.get("do")
    if action == "forget":
        passes.forget(request, response)
    elif not (held and held.proven):
        raise Refused(_("That needs your own link, or a pass from the staff."))
    elif action == "revoke":
        with transaction.atomic():
            access.revoke_passes(Caller(SYSTEM), held.player)
            renewed = Pass.objects.create(player=held.player, proven=True, entry=held.entry)
        passes.forget(request, response)
        passes.keep(response, renewed)
        messages.success(request, _("Only this phone is known as you now."))
    elif action == "mail":
        email = PlayerDetails(email=request.POST.get("email", "")).email
        validate_email(email)
        with transaction.atomic():
            consent.change(directory.save(held.player, email=email), True, language())
    elif action == "no-mail":
        consent.change(held.player, agrees=False)
