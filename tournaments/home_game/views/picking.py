"""The page that the room code leads to, where a player picks or types their name."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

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
from tournaments.links import passes
from tournaments.log import runner
from tournaments.log.run import Run
from tournaments.models import Entry, Tournament
from tournaments.state import audience, nameless
from tournaments.state.lookups import find
from tournaments.web.visits import Visit

NAMES_PER_PAGE = 100
NAMED = "named"  # the cookie in which a phone that typed a name keeps the id of that event


class Choice(BaseModel):
    entry_id: Id | Literal["in"] | None = None  # “in” means any nameless entry that is still in
    name: Name = ""


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: HttpRequest, slug: str) -> HttpResponse:
    if not audience.may_watch(request, tournament := find(slug)):
        raise Http404
    is_plain_visit = request.method != "POST" and "again" not in request.GET
    if is_plain_visit and audience.own_entry(request, tournament):
        return redirect("player", tournament.address)
    if not tournament.room_code:
        return redirect(tournament)
    if not audience.may_pick(request, tournament):
        with reading():
            return Visit(request, find(slug)).show("home_game/scan_first", status=403)
    fault = ""
    if is_plain_visit and (known := _entry_of_known_name(request, tournament)):
        with suppress(*failures.EXPECTED):
            return _apply_choice(Visit(request, tournament), {"entry_id": str(known.pk)})
    if request.method == "POST":
        try:
            return _apply_choice(Visit(request, tournament), request.POST)
        except failures.EXPECTED as failure:
            fault = failures.sentence_for(failure)
    with reading():
        response = _show_choices(Visit(request, find(slug)), fault)
    audience.mark_device(request, response)
    return response


def _show_choices(visit: Visit, fault: str) -> HttpResponse:
    tournament = visit.tournament
    page = visit.page_of(picking.named_entries(tournament, visit.query), NAMES_PER_PAGE)
    earlier = _earlier_naming(visit, tournament)
    unnamed = picking.Unnamed(tournament, earlier)
    held = audience.lasting_pass(visit.request)
    taken = picking.taken_numbers(tournament, page, visit.viewer.device)
    return visit.show(
        "home_game/pick",
        status=422 if fault else 200,
        fault=fault,
        page=page,
        choices=[(entry, entry.number in taken) for entry in page],
        any_taken=bool(taken),
        unnamed=unnamed,
        listed=nameless.choices(visit.standings, list(unnamed.listed[:NAMES_PER_PAGE])),
        earlier=earlier,
        known=held.player if held and "again" not in visit.request.GET else None,
    )


def _entry_of_known_name(request: HttpRequest, tournament: Tournament) -> Entry | None:
    """Tonight's entry for the name that this phone had before, unless another phone has it."""
    held, device = audience.lasting_pass(request), audience.viewer(request, tournament).device
    entries = tournament.entries.valid().with_seats()
    entry = entries.filter(player=held.player).last() if held else None
    return entry if entry and not picking.taken_numbers(tournament, [entry], device) else None


def _apply_choice(visit: Visit, form: Mapping[str, Any]) -> HttpResponse:
    tournament = visit.tournament
    choice = Choice.model_validate(
        {name: form[name] for name in Choice.model_fields if form.get(name)}
    )
    entry_id = None if choice.entry_id == "in" else choice.entry_id
    device, still_in = visit.viewer.device, choice.entry_id == "in"
    response = redirect("player", tournament.address)

    def apply(run: Run) -> None:
        earlier = _earlier_naming(visit, run.tournament)
        if "name" in form:
            entry, named = picking.type_name(run, choice.name, entry_id, still_in, device, earlier)
            audience.give_pass(response, NAMED, tournament, _signer(tournament).sign(str(named.pk)))
        else:
            entry = picking.pick_name(run, entry_id or 0, device, earlier)
        # A phone that has the player's private link keeps it, since a room pass allows less.
        if audience.pass_for(visit.request, "player", tournament) != entry.secret:
            audience.give_pass(response, "player", tournament, picking.room_pass_for(entry))
        passes.remember(visit.request, response, entry, picked=True)

    runner.run_as_system(tournament.address, apply)
    return response


def _earlier_naming(visit: Visit, tournament: Tournament) -> picking.Naming | None:
    """The name that this phone typed earlier, if it still stands."""
    with suppress(signing.BadSignature):
        event_id = int(
            _signer(tournament).unsign(audience.pass_for(visit.request, NAMED, tournament))
        )
        entry = audience.own_entry(visit.request, tournament)
        return picking.Naming.find(tournament, event_id, entry.id) if entry else None
    return None


def _signer(tournament: Tournament) -> signing.Signer:
    """A restore can reuse an event's id. It also changes the epoch, which voids old signatures."""
    return signing.Signer(salt=f"{NAMED} {tournament.pk} {tournament.epoch}")
