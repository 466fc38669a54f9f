"""Pairing TVs and looking after them. Share and the console post their own forms here too."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from itertools import chain
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.actors import Actor
from accounts.views.decorators import signed_in
from common import typed
from common.page_requests import caller_of_form
from common.transactions import reading
from screens import codes, tvs
from screens.models import LOBBY, Tv
from screens.views.forms import Choices, PairingForm, TvForm, flight_choices, flight_label
from tournaments.models import Tournament
from tournaments.state.lookups import find

RETURNS_TO = ("console", "share")


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def every_tv(request: HttpRequest, actor: Actor) -> HttpResponse:
    paired, tournament = tvs.visible_to(actor), _came_from(request, actor)
    offered = _listing_first(tournament, flight_choices(actor))
    posted, tv_id = None, typed.whole_number(request.POST.get("tv", ""))
    if request.method == "POST":
        posted = _posted_form(request, tv_id, paired, offered)
        message, back = _save(request, actor, posted, tv_id), request.POST.get("back", "")
        if message:
            messages.success(request, message)
        if tournament and back in RETURNS_TO:
            for error in chain(*posted.errors.values()):
                messages.error(request, str(error))
            return redirect(back, tournament.address)
        if message and back == "links":
            return redirect(back)
        if message:
            return redirect(request.path + (f"?for={tournament.address}" if tournament else ""))
    with reading():
        rows = [(tv, posted if tv.pk == tv_id else form_for(tv, offered)) for tv in paired]
        if posted and tv_id is not None and all(tv.pk != tv_id for tv in paired):
            messages.error(request, tvs.NOT_YOURS)  # that TV has no form to show the error
        scanned = request.GET.get("code", "")[:40]
        initial = {"code": scanned, "show": "clock" if offered else LOBBY}
        blank = PairingForm(initial=initial, tournaments=offered)
        context = {
            "rows": rows,
            "pairing": posted if isinstance(posted, PairingForm) else blank,
            "pairing_first": scanned or not rows or isinstance(posted, PairingForm),
            "scanned": scanned,
            "tournament_to_return_to": tournament,
        }
        return render(request, "screens/tvs.html", context, status=422 if posted else 200)


def _came_from(request: HttpRequest, actor: Actor) -> Tournament | None:
    """The tournament whose page linked here, or the one that a staff link is limited to."""
    address = request.GET.get("for") or actor.scope
    with suppress(Http404):
        if address and actor.works_at(address):
            return find(address)
    return None


def _listing_first(tournament: Tournament | None, offered: Choices) -> Choices:
    """The choices with this tournament first, even if it is over."""
    return ({tournament.address: flight_label(tournament)} if tournament else {}) | offered


def _posted_form(
    request: HttpRequest, tv_id: int | None, paired: Iterable[Tv], offered: Choices
) -> TvForm:
    if tv_id is None:
        return PairingForm(request.POST, tournaments=offered)
    for tv in paired:
        if tv.pk == tv_id:
            return form_for(tv, offered, request.POST)
    return TvForm(request.POST, tournaments=offered)


def form_for(tv: Tv, offered: Choices, data: Any = None) -> TvForm:
    initial = {"name": tv.name, "show": tv.show, "table": tv.table}
    choices = _listing_first(tv.tournament, offered)
    initial["tournament"] = next(iter(choices), "")
    return TvForm(data, initial=initial, tournaments=choices, auto_id=f"tv-{tv.pk}-%s")


def _save(request: HttpRequest, actor: Actor, form: TvForm, tv_id: int | None) -> str:
    """Pair, change or forget a TV, and return the message. A refusal is put on the form."""

    def work() -> dict[str, Any]:
        if isinstance(form, PairingForm):
            return {"message": tvs.sentence_for(tvs.pair(actor, form.body))}
        assert tv_id is not None
        if "forget" in request.POST:
            return {"message": tvs.forget(actor, tv_id)}
        return {"message": tvs.sentence_for(tvs.change(actor, tv_id, form.body))}

    with form.showing_failures(), codes.limiting_guesses(actor) if tv_id is None else nullcontext():
        if form.is_valid():
            return str(caller_of_form(request, actor).once(work)["message"])
    return ""
