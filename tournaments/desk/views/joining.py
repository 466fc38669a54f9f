"""Replying from a phone and waiting there for a seat, and the desk's sheet for a sign-up."""

import re
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel

from accounts import guesses
from accounts.models import new_secret
from common import failures
from common.field_types import Email, Name
from common.transactions import reading
from tournaments.desk import customers
from tournaments.desk.attendance import Attendance
from tournaments.desk.commands import replies
from tournaments.desk.phones import phone_of
from tournaments.desk.regulars import Regulars
from tournaments.links import passes
from tournaments.log import runner
from tournaments.models import Reply, SignUp, Tournament
from tournaments.state import audience
from tournaments.state.lookups import find
from tournaments.state.waiting import WaitingList
from tournaments.web.visits import StaffVisit, Visit, staff_page

MOST_ALIKE = 6


class OwnReply(BaseModel):
    answer: Reply = Reply.IN
    name: Name = ""
    email: Email = ""


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, slug: str) -> HttpResponse:
    if not audience.may_watch(request, tournament := find(slug)):
        raise Http404
    fault = ""
    if request.method == "POST":
        try:
            return _reply(request, tournament)
        except failures.EXPECTED as failure:
            fault = failures.sentence_for(failure)
    with reading(), tournament.as_written_here():
        visit = Visit(request, find(slug))
        context = reply_card(visit)
        if context["has_entered"] and not fault:
            return redirect("player", tournament.address)
        return visit.show("desk/join", status=422 if fault else 200, fault=fault, **context)


def reply_card(visit: Visit) -> dict[str, Any]:
    """The context for the template `desk/reply.html`."""
    phone = phone_of(visit.request, visit.tournament)
    sign_up, attendance = phone.sign_up_in(visit.tournament.flight), Attendance(visit.standings)
    own = visit.viewer.entry
    is_here = own is not None and visit.tournament.field.valid().filter(pk=own.id).exists()
    return {
        "has_entered": is_here and not (sign_up and sign_up.entry_id is None),
        "place": sign_up and attendance.waiting_list.place_of(sign_up),
        "answers": Reply.choices,
        "attendance": attendance,
        "known": phone.player_pass and phone.player_pass.player,
        "typed_name": passes.typed_name(visit.request),
        "secret": new_secret(),  # the form carries it, so that a second tap adds nobody
    }


@never_cache
def open_sign_up_link(request: HttpRequest, secret: str) -> HttpResponse:
    sign_up = SignUp.objects.filter(secret=secret, removed=False).first()
    if sign_up is None:
        guesses.note_wrong_guess(request, secret)
        raise Http404
    tournament = sign_up.tournament.in_flight(sign_up.flight_id)
    response = redirect("join", tournament.address)
    audience.give_pass(response, audience.sign_up_kind(tournament.flight), tournament, secret)
    return response


@staff_page()
def sign_up_sheet(visit: StaffVisit, sign_up_id: int) -> HttpResponse:
    sign_up = get_object_or_404(visit.tournament.flight.sign_ups, pk=sign_up_id)
    place = WaitingList(visit.standings).place_of(sign_up)
    (customer,) = customers.waiting_customers(visit.standings, visit.actor, [place])
    alike = Regulars(visit.standings, visit.actor).like(sign_up.name if sign_up.by_phone else "")
    return visit.show(
        "desk/sign_up_sheet", place=customer.place, ticket=customer.ticket, alike=alike[:MOST_ALIKE]
    )


def _reply(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, phone = request.POST, phone_of(request, tournament)
    given = OwnReply.model_validate({k: form[k] for k in OwnReply.model_fields if k in form})
    response = redirect("follow" if "poster" in form else "join", tournament.address)
    if phone.sign_up_in(tournament.flight) is None:
        offered = form.get("secret", "")
        secret = offered if re.fullmatch(r"[\w-]{16,40}", offered, re.ASCII) else new_secret()
        phone = phone_of(request, tournament, secret)
        audience.give_pass(response, audience.sign_up_kind(tournament.flight), tournament, secret)
    runner.run_as_system(
        tournament.address,
        lambda run: replies.reply_by_phone(run, phone, given.answer, given.name, given.email),
    )
    if given.name:
        passes.keep_typed_name(response, given.name)
    return response
