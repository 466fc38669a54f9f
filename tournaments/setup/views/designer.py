"""The structure designer: for one tournament, or on its own for the library."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.field_types import one_line
from common.page_requests import caller_of_form
from engine.stakes import AnteKind
from engine.translation import gettext as _
from tournaments.models import Sale
from tournaments.rules import chip_race, forecast, structure
from tournaments.rules.designer.request import MOST_VALUES, DesignRequest
from tournaments.rules.terms import Terms
from tournaments.setup.commands.structure import NewStructure, save_for_reuse, set_structure
from tournaments.setup.forecasts import expected_entries, expected_seats
from tournaments.setup.forms.design import CLOSING_MINUTES, DesignForm, design_query
from tournaments.setup.views.structure_table import structure_table
from tournaments.state import defaults
from tournaments.state.standings import Standings
from tournaments.web import charts
from tournaments.web.visits import StaffVisit, staff_page

CASE_IN_SESSION = "chip_case"  # a tournament keeps its chips' values, but not how many there are
WAY_BACK = re.compile(r"(/[\w-]+)+\?preset=\w+", re.ASCII)
HOME_CASE = (25, 100, 500, 1000, 5000)
HOME_GAME = {"players": 18, "starting_chips": 10_000, "registration_minutes": "first_break"}


@signed_in
def for_the_house(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    case = _last_case(request) or dict.fromkeys(HOME_CASE)
    form = DesignForm(
        request.GET if "players" in request.GET else design_query(HOME_GAME, 240, case, None)
    )
    name, error = one_line(request.POST.get("name", ""))[:100], None
    if request.method == "POST" and form.is_valid():
        try:
            caller_of_form(request, actor).once(
                lambda: {"id": save_for_reuse(actor, name, form.design.levels).pk}
            )
            remember_case(request, form.body)
            message = _("Saved as {name}. Choose it for any new tournament.")
            messages.success(request, message.format(name=name))
            return redirect(request.get_full_path())
        except failures.EXPECTED as failure:
            error = failure
    context = _context(form, Terms(locale=defaults.regional_terms().locale), error)
    context |= {"name": name, "then": _way_back(request)}
    return render(request, "tournaments/setup/designer.html", context, status=_status(error))


@staff_page(Role.DIRECTOR)
def for_a_tournament(visit: StaffVisit) -> HttpResponse:
    request, tournament, error = visit.request, visit.tournament, None
    form = DesignForm(request.GET if "players" in request.GET else _query_from_tournament(visit))
    if request.method == "POST" and form.is_valid():
        try:
            answer = set_structure(
                visit.caller,
                tournament.address,
                NewStructure.of(
                    form.design.levels,
                    starting_chips=form.body.starting_chips,
                    denominations=form.design.denominations,
                ),
            )
            remember_case(request, form.body)
            return visit.done(answer, "structure")
        except failures.EXPECTED as failure:
            error = failure
    context = _context(form, tournament.terms, error)
    if form.is_valid():
        context["warnings"] = [*form.design.warnings, *_mismatches(form.body, visit.standings)]
    return visit.show("setup/design", status=_status(error), tab="structure", **context)


def remember_case(request: HttpRequest, requested: DesignRequest) -> None:
    """Keep the chip case in the session, so that the next design starts from it."""
    request.session[CASE_IN_SESSION] = [
        (value, requested.counts.get(value)) for value in requested.denominations
    ]


def _way_back(request: HttpRequest) -> str:
    """The New tournament page that linked here, which may be a league's, or an empty string."""
    then = request.GET.get("then", "")
    return then if WAY_BACK.fullmatch(then) else ""


def _last_case(request: HttpRequest) -> dict[int, int | None]:
    return dict(request.session.get(CASE_IN_SESSION, ()))


def _status(error: Exception | None) -> int:
    # An impossible design is still 200, because a live page reloads itself on any other status.
    return failures.status_of(error) if error else 200


def _context(form: DesignForm, terms: Terms, error: Exception | None) -> dict[str, Any]:
    context = {"form": form, "error": failures.sentence_for(error) if error else ""}
    if not form.is_valid():
        return context
    design, requested, starts = form.design, form.body, form.cleaned_data["starts"]
    return context | {
        **structure_table(design.levels),
        **charts.outlook(design.levels, requested.starting_chips, design.outlook),
        "design": design,
        "warnings": design.warnings,
        "terms": terms.model_copy(update={"starting_chips": requested.starting_chips}),
        "starts_at": starts and timezone.make_aware(datetime.combine(timezone.localdate(), starts)),
        "unused": [value for value in requested.denominations if value not in design.denominations],
    }


def _query_from_tournament(visit: StaffVisit) -> QueryDict:
    """Starting values from the tournament's terms, its field so far and its present structure."""
    tournament, standings = visit.tournament, visit.standings
    levels, entries = tournament.levels, expected_entries(standings)
    playing = [level for level in levels if not level.is_break]
    antes = [level.ante > 0 and level.ante_kind is AnteKind.BIG_BLIND for level in playing]
    sold, seats = standings.extras, expected_seats(standings, entries)
    values = {
        "players": entries,
        "starting_chips": tournament.starting_chips,
        "reentries": tournament.max_reentries != 0 and entries // 4,
        "rebuys": tournament.max_rebuys != 0 and max(entries // 3, sold[Sale.REBUY]),
        "rebuy_chips": tournament.rebuy_chips,
        "add_ons": tournament.add_on_chips and max(entries * 2 // 3, sold[Sale.ADD_ON]),
        "add_on_chips": tournament.add_on_chips,
        "seats": tournament.seat_minor and seats,
        "ante_from_level": any(antes) and antes.index(True) + 1,
        "betting": playing[0].betting.value,
    }
    seconds = forecast.outlook(levels, entries * tournament.starting_chips, seats).seconds
    minutes = 30 * min(24, max(2, round(seconds / 1800)))
    counts = _last_case(visit.request)
    chips = tournament.chip_values or counts or chip_race.denominations((), levels, 0)[:MOST_VALUES]
    return design_query(
        values | {"registration_minutes": _nearest_closing(levels, minutes)},
        minutes,
        {value: counts.get(value) for value in chips},
        timezone.localtime(tournament.scheduled_at).time() if tournament.scheduled_at else None,
    )


def _nearest_closing(levels: Sequence[structure.Level], minutes: int) -> int | str | None:
    """The form's nearest choice to where registration closes now."""
    position = next((n for n, row in enumerate(levels) if row.ends_registration), None)
    if position is None:
        return None
    if levels[position].is_break and not any(row.is_break for row in levels[:position]):
        return "first_break"
    closes = forecast.ends_of(levels)[position] / 60
    return min((n for n in CLOSING_MINUTES if n < minutes), key=lambda n: abs(n - closes))


def _mismatches(requested: DesignRequest, standings: Standings) -> Iterator[str]:
    """Warnings for what the design assumes but the tournament's settings do not allow."""
    tournament = standings.tournament
    if requested.reentries and tournament.max_reentries == 0:
        yield _("This design counts on re-entries. Allow them in Settings.")
    rebuy = tournament.rebuy_chips or requested.starting_chips
    if requested.rebuys and (tournament.max_rebuys == 0 or requested.rebuy != rebuy):
        message = _("This design counts on rebuys of {chips:,}. Offer them in Settings.")
        yield message.format(chips=requested.rebuy)
    if requested.add_ons and requested.add_on != tournament.add_on_chips:
        message = _("This design counts on add-ons of {chips:,}. Offer them in Settings.")
        yield message.format(chips=requested.add_on)
    if tournament.flight.clock_started:
        yield _("Play has begun. The clock would keep its level number and the time left in it.")
