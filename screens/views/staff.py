"""Pairing TVs and looking after them. Share and the console post their own forms here too."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.actors import Actor
from accounts.views.access import signed_in
from common.transactions import reading
from screens import codes, tvs
from screens.models import LOBBY, Tv
from screens.views.forms import Choices, OrdersForm, PairingForm, label_of, open_to
from tournaments.models import Tournament
from tournaments.state.lookups import find
from tournaments.web.visits import caller_of_form

RETURNS_TO = ("console", "share")


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def every_tv(request: HttpRequest, actor: Actor) -> HttpResponse:
    own, event = tvs.of(actor), _came_from(request, actor)
    offered = _with(event, open_to(actor))
    posted, tv_id = None, _tv_id(request)
    if request.method == "POST":
        posted = _bound(request, tv_id, own, offered)
        if message := _carry_out(request, actor, posted, tv_id):
            messages.success(request, message)
            back = request.POST.get("back", "")
            if back == "links":
                return redirect(back)
            if event and back in RETURNS_TO:
                return redirect(back, event.address)
            return redirect(request.path + (f"?for={event.address}" if event else ""))
    with reading():
        rows = [(tv, posted if tv.pk == tv_id else _form_for(tv, offered)) for tv in own]
        if posted and tv_id is not None and all(tv.pk != tv_id for tv in own):
            messages.error(request, tvs.NOT_YOURS)  # its form is not on the page to say so
        scanned = request.GET.get("code", "")[:40]
        initial = {"code": scanned, "show": "clock" if offered else LOBBY}
        blank = PairingForm(initial=initial, tournaments=offered)
        context = {
            "rows": rows,
            "pairing": posted if isinstance(posted, PairingForm) else blank,
            "pairing_first": scanned or not rows or isinstance(posted, PairingForm),
            "scanned": scanned,
            "event": event,
        }
        return render(request, "screens/tvs.html", context, status=422 if posted else 200)


def _came_from(request: HttpRequest, actor: Actor) -> Tournament | None:
    address = request.GET.get("for") or actor.scope
    with suppress(Http404):
        if address and actor.works_at(address):
            return find(address)
    return None


def _tv_id(request: HttpRequest) -> int | None:
    text = request.POST.get("tv", "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 14 else None


def _with(event: Tournament | None, offered: Choices) -> Choices:
    """This one first, even if it is over."""
    return ({event.address: label_of(event)} if event else {}) | offered


def _bound(
    request: HttpRequest, tv_id: int | None, own: Iterable[Tv], offered: Choices
) -> OrdersForm:
    if tv_id is None:
        return PairingForm(request.POST, tournaments=offered)
    if tv := next((each for each in own if each.pk == tv_id), None):
        return _form_for(tv, offered, request.POST)
    return OrdersForm(request.POST, tournaments=offered)


def _form_for(tv: Tv, offered: Choices, data: Any = None) -> OrdersForm:
    initial = {"name": tv.name, "show": tv.show, "table": tv.table}
    choices = _with(tv.tournament, offered)
    initial["tournament"] = next(iter(choices), "")
    return OrdersForm(data, initial=initial, tournaments=choices, auto_id=f"tv-{tv.pk}-%s")


def _carry_out(request: HttpRequest, actor: Actor, form: OrdersForm, tv_id: int | None) -> str:
    """What was done. If nothing was, the form says why."""

    def work() -> dict[str, Any]:
        if isinstance(form, PairingForm):
            return {"message": tvs.sentence_for(tvs.pair(actor, form.body))}
        assert tv_id is not None
        if "forget" in request.POST:
            return {"message": tvs.forget(actor, tv_id)}
        return {"message": tvs.sentence_for(tvs.change(actor, tv_id, form.body))}

    with form.showing_failures(), codes.guessing(actor) if tv_id is None else nullcontext():
        if form.is_valid():
            return str(caller_of_form(request, actor).once(work)["message"])
    return ""
