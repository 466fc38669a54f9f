"""Signing up from a phone and waiting there for a seat, and the desk's sheet for a sign-up."""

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

PASS = "sign_up"  # the kind of cookie that keeps a sign-up's secret on its phone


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
        sign_up = (
            tournament.flight.sign_ups.filter(secret=secret, removed=False)
            .select_related("entry")
            .first()
        )
        if sign_up and sign_up.entry and not sign_up.entry.void:
            return redirect(sign_up.entry)
        place = (
            waiting.place_of(visit.standings, sign_up) if sign_up and not sign_up.entry else None
        )
        return visit.show(
            "desk/join", status=422 if fault else 200, place=place, fault=fault, secret=new_secret()
        )


@never_cache
def open_sign_up_link(request: HttpRequest, secret: str) -> HttpResponse:
    sign_up = SignUp.objects.filter(secret=secret, removed=False).first()
    if sign_up is None:
        guesses.note_wrong_guess(request, secret)
        raise Http404
    tournament = sign_up.tournament.in_flight(sign_up.flight_id)
    response = redirect("join", tournament.address)
    audience.give_pass(response, PASS, tournament, secret)
    return response


@staff_page()
def sign_up_sheet(visit: StaffVisit, sign_up_id: int) -> HttpResponse:
    sign_up = get_object_or_404(visit.tournament.flight.sign_ups, pk=sign_up_id)
    place = waiting.place_of(visit.standings, sign_up)
    (customer,) = customers.waiting_customers(visit.standings, visit.actor, [place])
    return visit.show("desk/sign_up_sheet", place=customer.place, ticket=customer.ticket)


def _sign_up_or_withdraw(visit: Visit, current_secret: str) -> HttpResponse:
    form, slug = visit.request.POST, visit.tournament.address
    response = redirect("join", slug)
    if "withdraw" in form:
        runner.run_as_system(slug, lambda run: sign_ups.withdraw_by_phone(run, current_secret))
        # Their sign-up may have been all that let them see a private tournament.
        if not audience.may_watch(visit.request, visit.tournament):
            messages.success(visit.request, _("You have left the list."))
            return redirect("lobby")
    elif not visit.tournament.flight.sign_ups.waiting().filter(secret=current_secret).exists():
        offered = form.get("secret", "")
        secret = offered if re.fullmatch(r"[\w-]{16,40}", offered, re.ASCII) else new_secret()
        details = Alternate(name=form.get("name", ""), email=form.get("email", ""))
        runner.run_as_system(
            slug, lambda run: sign_ups.sign_up_by_phone(run, details.name, details.email, secret)
        )
        audience.give_pass(response, PASS, visit.tournament, secret)
    return response
