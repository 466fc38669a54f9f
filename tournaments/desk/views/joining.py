"""Signing up from a phone, and waiting there for a seat."""

import re

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guesses
from accounts.models import new_secret
from common import failures
from common.transactions import reading
from tournaments.desk import customers, waiting
from tournaments.desk.commands import sign_ups
from tournaments.desk.commands.sign_ups import Alternate
from tournaments.log import runner
from tournaments.models import SignUp
from tournaments.state import audience
from tournaments.state.lookups import find
from tournaments.web.visits import StaffVisit, Visit, staff_page

PASS = "sign_up"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, slug: str) -> HttpResponse:
    if not audience.may_watch(request, tournament := find(slug)):
        raise Http404
    secret, fault = audience.pass_for(request, PASS, tournament), ""
    if request.method == "POST":
        try:
            return _sign_up_or_withdraw(Visit(request, tournament), secret)
        except failures.EXPECTED as failure:
            fault = failures.sentence_for(failure)
    with reading():
        visit = Visit(request, find(slug))
        own = (
            tournament.flight.sign_ups.filter(secret=secret, removed=False)
            .select_related("entry")
            .first()
        )
        if own and own.entry and not own.entry.void:
            return redirect(own.entry)
        place = waiting.place_of(visit.standings, own) if own and not own.entry else None
        return visit.show(
            "desk/join", status=422 if fault else 200, place=place, fault=fault, secret=new_secret()
        )


def _sign_up_or_withdraw(visit: Visit, held: str) -> HttpResponse:
    form, slug = visit.request.POST, visit.tournament.address
    response = redirect("join", slug)
    if "withdraw" in form:
        runner.run_as_system(slug, lambda run: sign_ups.withdraw_by_phone(run, held))
        if not audience.may_watch(visit.request, visit.tournament):  # the list was their way in
            messages.success(visit.request, _("You have left the list."))
            return redirect("lobby")
    elif not visit.tournament.flight.sign_ups.waiting().filter(secret=held).exists():
        offered = form.get("secret", "")
        secret = offered if re.fullmatch(r"[\w-]{16,40}", offered, re.ASCII) else new_secret()
        who = Alternate(name=form.get("name", ""), email=form.get("email", ""))
        runner.run_as_system(
            slug, lambda run: sign_ups.sign_up_by_phone(run, who.name, who.email, secret)
        )
        audience.give_pass(response, PASS, visit.tournament, secret)
    return response


@never_cache
def open_sign_up_link(request: HttpRequest, secret: str) -> HttpResponse:
    own = SignUp.objects.filter(secret=secret, removed=False).first()
    if own is None:
        guesses.wrong(request, secret)
        raise Http404
    tournament = own.tournament.in_flight(own.flight_id)
    response = redirect("join", tournament.address)
    audience.give_pass(response, PASS, tournament, secret)
    return response


@staff_page()
def sign_up_sheet(visit: StaffVisit, sign_up_id: int) -> HttpResponse:
    found = get_object_or_404(visit.tournament.flight.sign_ups, pk=sign_up_id)
    place = waiting.place_of(visit.standings, found)
    (own,) = customers.signed_up(visit.standings, visit.actor, [place])
    return visit.show("desk/sign_up_sheet", place=own.place, ticket=own.ticket)
