"""Creating a tournament, and its settings afterwards."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common.page_requests import caller_of_form
from engine.translation import gettext as _
from engine.translation import sentences
from tournaments.models import Look, SavedStructure, Tournament
from tournaments.rules import structure
from tournaments.rules.presets import PAYOUT_UNIT_MINOR, PRESETS
from tournaments.rules.structure import Structure
from tournaments.rules.terms import Terms
from tournaments.setup.commands.settings import Settings, change_settings, create_tournament
from tournaments.setup.forms.design import DesignForm
from tournaments.setup.forms.terms import TermsForm
from tournaments.setup.summary import summary_of
from tournaments.setup.views import browser_locale
from tournaments.setup.views.designer import remember_case
from tournaments.state import defaults
from tournaments.state.lookups import find
from tournaments.web.visits import StaffVisit, staff_page

MOST_WARNINGS_IN_A_TOAST = 2


@signed_in
def new_tournament(request: HttpRequest, actor: Actor) -> HttpResponse:
    return new_tournament_page(request, actor, create_tournament, "tournaments/setup/new.html")


def new_tournament_page(
    request: HttpRequest,
    actor: Actor,
    create: Callable[..., dict[str, Any]],
    template: str,
    **more: Any,
) -> HttpResponse:
    """Show and save the New tournament form.

    `create` takes the same arguments as `create_tournament`. A league passes one that also adds the
    new tournament to a season.
    """
    actor.require(Role.DIRECTOR)
    recent = list(Tournament.objects.order_by("-id")[:50])
    original = find(request.GET.get("copy", "")) if request.GET.get("copy") else None
    preset = request.GET.get("preset", "") if request.GET.get("preset") in PRESETS else "home"
    if original:
        terms = original.terms_for_a_copy
        levels = original.shared_levels
    else:
        habits = defaults.regional_terms(browser_locale.guess(request)).model_dump(
            exclude_unset=True
        )
        terms = defaults.preset_terms(preset).model_copy(update=habits)
        terms.look_id = Look.default_id()
        levels = PRESETS[preset].levels
    designed = DesignForm(request.GET)
    if designed.is_valid():
        terms, levels = _fitted_to_design(terms, designed), designed.design.levels

    saved = {str(row.pk): row for row in SavedStructure.objects.order_by("name")}
    if chosen := saved.get(request.POST.get("structure", "")):
        levels = structure.from_json(chosen.structure)
    form = TermsForm(terms, request.POST or None)
    if form.is_valid():
        with form.showing_failures():
            caller, unit = caller_of_form(request, actor), None if original else PAYOUT_UNIT_MINOR
            answer = create(caller, form.body, levels, original, unit)
            _warn_of_structure(request, levels, form.body)
            if designed.is_valid():
                remember_case(request, designed.body)
            return redirect("console", answer["slug"])
    context = {
        "form": form,
        "presets": PRESETS,
        "preset": "" if original else preset,
        "original": original,
        "designed": designed if designed.is_valid() else None,
        "way_back": urlencode({"then": f"{request.path}?preset={preset}"}),
        "recent": recent,
        "saved": saved.values(),
        "chosen": chosen,
        "guess_zone": not (recent or request.POST),
    }
    return render(request, template, context | more, status=422 if form.errors else 200)


@staff_page(Role.DIRECTOR)
def settings(visit: StaffVisit) -> HttpResponse:
    form = TermsForm(visit.tournament.terms, visit.request.POST or None)
    if visit.actor.scope:
        form.hide_unlisted_targets()
    if form.is_valid():
        with form.showing_failures():
            old, new = form.initial_terms, form.body
            changes = {name: value for name, value in new if value != getattr(old, name)}
            answer = change_settings(visit.caller, visit.tournament.address, Settings(**changes))
            if changes.keys() & {"denominations", "starting_chips"}:
                _warn_of_structure(visit.request, visit.tournament.levels, new)
            if 0 < (changes.get("max_players") or 0) < visit.standings.players_left:
                warning = _("{count} players are in already, which is over the cap. They all stay.")
                messages.error(visit.request, warning.format(count=visit.standings.players_left))
            return visit.done(answer, "settings")
    status = 422 if form.errors else 200
    return visit.show("setup/settings", status, form=form, summary=summary_of(visit.tournament))


def _fitted_to_design(terms: Terms, designed: DesignForm) -> Terms:
    """The terms with the design's chips, and the re-entries, rebuys and add-ons it assumes."""
    requested = designed.body
    fitted = {
        "starting_chips": requested.starting_chips,
        "denominations": designed.design.denominations,
        "max_reentries": (terms.max_reentries or None) if requested.reentries else 0,
        "max_rebuys": (terms.max_rebuys or None) if requested.rebuys else 0,
        "rebuy_chips": requested.rebuy_chips,
        "add_on_chips": requested.add_on if requested.add_ons else 0,
    }
    return terms.model_copy(update=fitted)


def _warn_of_structure(request: HttpRequest, levels: Structure, terms: Terms) -> None:
    """Show the structure's first warnings as an error toast, which stays until it is closed."""
    if warnings := structure.warnings(levels, terms.denominations, terms.starting_chips):
        template = _("Check the structure. {warnings}")
        if (more := len(warnings) - MOST_WARNINGS_IN_A_TOAST) > 0:
            template = sentences(template, _("The Structure page lists {more} more."))
        first = " ".join(warnings[:MOST_WARNINGS_IN_A_TOAST])
        messages.error(request, template.format(warnings=first, more=more))
