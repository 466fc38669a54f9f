"""Where the room's code leads: a phone says whose it is."""

from contextlib import suppress
from typing import Literal

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel

from common import failures
from common.field_types import Id, Name
from common.transactions import reading
from tournaments.home_game import picking
from tournaments.log import runner
from tournaments.log.run import Run
from tournaments.models import Tournament
from tournaments.state import audience, nameless
from tournaments.state.lookups import find
from tournaments.web.visits import Visit

NAMES_A_PAGE = 100
NAMED = "named"  # the cookie of a phone that typed its name, which has the id of that event


class Choice(BaseModel):
    entry_id: Id | Literal["in"] | None = None  # “in” for any who is still in
    name: Name = ""


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: HttpRequest, slug: str) -> HttpResponse:
    if not audience.may_watch(request, tournament := find(slug)):
        raise Http404
    stays = request.method != "POST" and "again" not in request.GET
    if stays and audience.own_entry(request, tournament):
        return redirect("player", tournament.address)
    if not tournament.room_code:
        return redirect(tournament)
    if not audience.may_pick(request, tournament):
        with reading():
            return Visit(request, find(slug)).show("home_game/scan_first", status=403)
    fault = ""
    if request.method == "POST":
        try:
            return _become(Visit(request, tournament))
        except failures.EXPECTED as failure:
            fault = failures.sentence_for(failure)
    with reading():
        response = _choices(Visit(request, find(slug)), fault)
    audience.mark_device(request, response)
    return response


def _choices(visit: Visit, fault: str) -> HttpResponse:
    event = visit.tournament
    page = visit.page_of(picking.named(event, visit.query), NAMES_A_PAGE)
    earlier = _earlier(visit, event)
    unnamed = picking.Unnamed(event, earlier)
    taken = picking.taken(event, page, visit.viewer.device)
    return visit.show(
        "home_game/pick",
        status=422 if fault else 200,
        fault=fault,
        page=page,
        choices=[(each, each.number in taken) for each in page],
        any_taken=bool(taken),
        unnamed=unnamed,
        listed=nameless.choices(visit.standings, list(unnamed.listed[:NAMES_A_PAGE])),
        earlier=earlier,
    )


def _become(visit: Visit) -> HttpResponse:
    event, form = visit.tournament, visit.request.POST
    choice = Choice.model_validate(
        {name: form[name] for name in Choice.model_fields if form.get(name)}
    )
    entry_id = None if choice.entry_id == "in" else choice.entry_id
    device, still_in = visit.viewer.device, choice.entry_id == "in"
    response = redirect("player", event.address)

    def become(run: Run) -> None:
        earlier = _earlier(visit, run.tournament)
        if "name" in form:
            entry, named = picking.introduce(run, choice.name, entry_id, still_in, device, earlier)
            audience.give_pass(response, NAMED, event, _signer(event).sign(str(named.pk)))
        else:
            entry = picking.pick(run, entry_id or 0, device, earlier)
        if audience.pass_for(visit.request, "player", event) != entry.secret:  # which does more
            audience.give_pass(response, "player", event, picking.pass_for(entry))

    runner.run_as_system(event.address, become)
    return response


def _earlier(visit: Visit, event: Tournament) -> picking.Naming | None:
    with suppress(signing.BadSignature):
        event_id = int(_signer(event).unsign(audience.pass_for(visit.request, NAMED, event)))
        own = audience.own_entry(visit.request, event)
        return picking.Naming.find(event, event_id, own.id) if own else None
    return None


def _signer(event: Tournament) -> signing.Signer:
    """A restore can give an event's id to another, and changes the epoch."""
    return signing.Signer(salt=f"{NAMED} {event.pk} {event.epoch}")
