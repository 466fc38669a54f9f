"""Importing past results. The same form is posted to preview and then to confirm."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.callers import Caller
from common import failures
from common.transactions import reading
from common.uploads import file_or_text
from engine.refusal import Invalid
from leagues import changes, imports
from leagues.models import Season
from leagues.views.forms import ImportForm
from leagues.views.pages import Done, SeasonVisit, director_page

MOST_PREVIEWED = 300


@director_page
def import_results(visit: SeasonVisit) -> HttpResponse:
    request = visit.request
    form = ImportForm(request.POST if "text" in request.POST else None)
    batches = visit.season.imports.prefetch_related("nights").order_by("-id")
    template = "parts/plan" if "preview" in request.POST else "import"
    if not form.is_bound:
        return visit.show("import", form=form, batches=batches)
    try:
        if not form.is_valid():
            raise Invalid(
                " ".join(str(error) for errors in form.errors.values() for error in errors)
            )
        data = file_or_text(request, _("Paste some text or choose a file."))
        spreadsheet = imports.read(visit.season, data, form.body)
        if visit.posted("import"):
            assert visit.viewer.actor is not None
            # No idempotency key is needed: importing the same file again changes nothing.
            counts = imports.store(Caller(visit.viewer.actor), visit.season, spreadsheet, form.body)
            message = _(
                "Nights added: {nights_added}. Replaced: {nights_replaced}. "
                "New players: {players_added}."
            )
            messages.success(request, message.format(**counts))
            return redirect(visit.season)
        with reading():
            plan = imports.Plan(visit.season, spreadsheet, form.body.chosen)
            people, more = plan.people[:MOST_PREVIEWED], len(plan.people[MOST_PREVIEWED:])
            return visit.show(
                template, form=form, batches=batches, plan=plan, people=people, more=more
            )
    except failures.EXPECTED as failure:
        return visit.show(
            template, form=form, batches=batches, message=failures.sentence_for(failure)
        )


@director_page
def remove_import(visit: SeasonVisit, import_id: int) -> HttpResponse:
    back = visit.address("season-import")

    def remove(season: Season) -> Done:
        changes.remove_import(changes.get_or_missing(season.imports.all(), import_id))
        return back, _("The import was removed.")

    return (visit.posted("remove") and visit.attempt(remove)) or redirect(back)
