"""The Backups page, and its downloads."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from backups import downloads, rolling, storage
from common.machine_zone import machine_zone
from engine.refusal import Refused


@require_safe
@signed_in
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    return _page(request)


@require_safe
@signed_in
def download(request: HttpRequest, actor: Actor, name: str = "") -> HttpResponse:
    try:
        return downloads.kept(actor, name) if name else downloads.fresh(actor)
    except Refused as refusal:
        return _page(request, str(refusal), status=409)


def _page(request: HttpRequest, refusal: str = "", status: int = 200) -> HttpResponse:
    kept, attempt = storage.kept()[::-1], rolling.last_attempt()
    context = {
        "refusal": refusal,
        "kept": kept,
        "folder": storage.folder(),
        "in_a_venue": bool(settings.REDIS_URL),
        "attempt": attempt,
        "out_of_sight": attempt and attempt.name not in ("", *(backup.name for backup in kept)),
        "minutes": rolling.EVERY.seconds // 60,
    }
    # There is no tournament here to give a time zone, so the page uses the machine's.
    with timezone.override(machine_zone()):
        return render(request, "backups/backups.html", context, status=status)
