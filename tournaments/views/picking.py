"""Where the room's code leads: a phone says whose it is."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel

from tournaments import audience, failures
from tournaments.commands import frame
from tournaments.database import find, reading
from tournaments.home import picking
from tournaments.models import Entry
from tournaments.rules.fields import Id, Name
from tournaments.views.pages import Visit

NAMES_A_PAGE = 100


class Choice(BaseModel):
    entry_id: Id | None = None
    name: Name = ""


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: HttpRequest, slug: str) -> HttpResponse:
    if not audience.may_watch(request, tournament := find(slug)):
        raise Http404
    fault = ""
    if request.method == "POST":
        try:
            return _become(Visit(request, tournament))
        except failures.EXPECTED as failure:
            fault = failures.sentence_for(failure)
    elif "again" not in request.GET and audience.own_entry(request, tournament):
        return redirect("player", tournament.address)
    elif not tournament.room_code:
        return redirect(tournament)
    with reading():
        return _choices(Visit(request, find(slug)), fault)


def _choices(visit: Visit, fault: str) -> HttpResponse:
    event = visit.tournament
    page = visit.page_of(picking.named(event, visit.query), NAMES_A_PAGE)
    return visit.show(
        "home/pick",
        status=422 if fault else 200,
        fault=fault,
        page=page,
        choices=[(each, picking.is_taken(each, visit.viewer.device)) for each in page],
        nameless=picking.nameless(event)[:NAMES_A_PAGE],
        must_say_where=picking.must_say_where(event),
    )


def _become(visit: Visit) -> HttpResponse:
    event, form = visit.tournament, visit.request.POST
    choice = Choice.model_validate(
        {name: form[name] for name in Choice.model_fields if form.get(name)}
    )
    picked: list[Entry] = []
    if "name" in form:
        frame.unasked(
            event.address,
            lambda run: picked.append(picking.introduce(run, choice.name, choice.entry_id)),
        )
    else:
        picked.append(picking.pick(event, choice.entry_id or 0, visit.viewer.device))
    response = redirect("player", event.address)
    if audience.pass_for(visit.request, "player", event) != picked[0].secret:  # which does more
        audience.give_pass(response, "player", event, audience.room_pass(picked[0]))
    return response
