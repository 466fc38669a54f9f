"""The Backups page, and its downloads."""

import tzlocal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.access import signed_in
from backups import downloads, rolling, shelf
from engine.refusal import Refused


@require_safe
@signed_in
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    return _page(request, downloads.obstacle())


@require_safe
@signed_in
def download(request: HttpRequest, actor: Actor, name: str = "") -> HttpResponse:
    try:
        return downloads.kept(actor, name) if name else downloads.fresh(actor)
    except Refused as refusal:
        return _page(request, str(refusal), status=409)


def _page(request: HttpRequest, obstacle: str, status: int = 200) -> HttpResponse:
    context = {
        "obstacle": obstacle,
        "kept": shelf.kept()[::-1],
        "folder": shelf.folder(),
        "rolling": rolling.is_on(),
        "attempt": rolling.last_attempt,
        "minutes": rolling.EVERY.seconds // 60,
    }
    with timezone.override(tzlocal.get_localzone()):  # no tournament says which, so the machine's
        return render(request, "backups/backups.html", context, status=status)
