"""Importing past results. The same form is posted to preview and then to confirm."""

from itertools import chain

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from common import failures
from common.transactions import reading
from engine.refusal import Invalid
from engine.translation import gettext as _
from leagues import changes, imports
from leagues.files.results import LEAGUE_RESULTS
from leagues.models import Season
from leagues.views.forms import ImportForm
from leagues.views.pages import Done, SeasonVisit, director_page
from tournaments.web.imports import Importing, people_to_show


@director_page
def import_results(visit: SeasonVisit) -> HttpResponse:
    request, season = visit.request, visit.season
    if request.method != "POST":
        batches = season.imports.prefetch_related("nights").order_by("-id")
        base = "leagues/season_base.html"
        return visit.show("import", base=base, form=ImportForm(), batches=batches)
    importing = Importing(request, LEAGUE_RESULTS, scope=str(season.league_id))
    form = ImportForm(request.POST)
    try:
        grid = importing.open()
        if not form.is_valid():
            raise Invalid(" ".join(str(error) for error in chain(*form.errors.values())))
        nights = imports.read(season, grid, form.body)
        if importing.is_confirmed:
            assert visit.viewer.actor is not None
            caller = importing.caller(visit.viewer.actor)
            counts = imports.store(caller, season, nights, importing.matches)
            message = _(
                "Nights added: {nights_added}. Replaced: {nights_replaced}. "
                "New players: {players_added}."
            )
            messages.success(request, message.format(**counts))
            return importing.done(redirect(season))
        with reading():
            plan = imports.Plan(season, nights, importing.matches)
            plan.warn(grid.warnings)
            context = {"plan": plan, "people": people_to_show(plan.people), "importing": importing}
            context["warnings"] = grid.warnings.as_list()
            return render(request, "leagues/parts/plan.html", context)
    except failures.EXPECTED as failure:
        return importing.refusal(failure)


@director_page
def remove_import(visit: SeasonVisit, import_id: int) -> HttpResponse:
    back = visit.address("season-import")

    def remove(season: Season) -> Done:
        changes.remove_import(changes.get_or_missing(season.imports.all(), import_id))
        return back, _("The import was removed.")

    return (visit.posted("remove") and visit.attempt(remove)) or redirect(back)
