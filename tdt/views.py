"""The page for The Tournament Director's files.

Its script sends the files one at a time, for progress. Each comes back as its nights, signed, and
the form posts those for a preview and again to confirm. So nothing is stored before then.
"""

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.page_requests import caller_of_form
from common.transactions import reading
from common.uploads import file_or_text
from engine.refusal import Invalid
from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from tdt import contents, setups, uploads
from tdt.importing import Plan
from tdt.nights import Night
from tournaments.branding.uploads import file_content
from tournaments.rules.terms import Terms
from tournaments.setup.forms.terms import TermsForm
from tournaments.setup.views import browser_locale
from tournaments.state import defaults
from tournaments.web.imports import chosen_players, people_to_show

SALT = "tdt night"
REGIONAL = ("currency", "time_zone")


@signed_in
def import_files(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    if request.method != "POST":
        form = TermsForm(_regional_terms(request), None)
        context = {"regional": [form[name] for name in REGIONAL], "most_mb": uploads.ZIP_MB}
        return render(request, "tdt/import.html", context | {"guess_zone": not defaults.newest()})
    try:
        nights, public = _posted_nights(request), "public" in request.POST
        plan = Plan(nights, _regional_terms(request), public, chosen_players(request))
        if "confirm" in request.POST:
            counts = plan.store(Caller.of(request, actor, request.POST.urlencode().encode()))
            message = _(
                "Nights added: {nights_added}. Replaced: {nights_replaced}. "
                "New players: {players_added}."
            )
            messages.success(request, message.format(**counts))
            return HttpResponseClientRedirect(redirect("leagues")["Location"])
        with reading():
            people = people_to_show(plan.people)
            return render(request, "tdt/plan.html", {"plan": plan, "people": people})
    except failures.EXPECTED as failure:
        refusal = {"message": failures.sentence_for(failure)}
        template = "tournaments/web/import_refusal.html"
        return render(request, template, refusal, status=failures.status_of(failure))


@require_POST
@signed_in
def read_file(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    name = request.GET.get("name", "")
    try:
        nights = uploads.nights_in(file_content(request), name)
    except (Unreadable, Invalid) as fault:
        nights = [Night(file=name[:200], unreadable=str(fault))]
    as_json = (night.model_dump(mode="json", exclude_defaults=True) for night in nights)
    return JsonResponse({"nights": [signing.dumps(it, salt=SALT, compress=True) for it in as_json]})


@require_POST
@signed_in
def start_tournament(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    with failures.as_toast(request):
        file = contents.read(file_or_text(request, _("Choose a .tdt file.")))
        caller = caller_of_form(request, actor)
        answer = setups.start_tournament(caller, file, _regional_terms(request))
        messages.success(request, _("The tournament was created. Check its settings."))
        if answer["warnings"]:  # as an error, which stays until it is closed
            messages.error(request, " ".join(answer["warnings"]))
        return redirect("settings", answer["slug"])
    return redirect("tdt")


def _regional_terms(request: HttpRequest) -> Terms:
    usual = defaults.regional_terms(browser_locale.guess(request)).model_dump(exclude_unset=True)
    return Terms.model_validate(usual | {n: request.POST[n] for n in REGIONAL if n in request.POST})


def _posted_nights(request: HttpRequest) -> list[Night]:
    signed = request.POST.get("nights", "").split()
    if not 0 < len(signed) <= uploads.MOST_FILES:
        raise Invalid(_("Choose from 1 to {most:,} .tdt files.").format(most=uploads.MOST_FILES))
    try:
        return [Night.model_validate(signing.loads(night, salt=SALT)) for night in signed]
    except signing.BadSignature:
        raise Invalid(
            _("This page is out of date. Reload it, and choose the files again.")
        ) from None
