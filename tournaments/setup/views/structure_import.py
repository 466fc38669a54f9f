"""Importing a structure from a file or pasted text."""

from dataclasses import replace

from django.http import HttpResponse

from accounts.callers import Caller
from accounts.models import Role
from common import failures, typed
from tournaments.rules import structure
from tournaments.setup.commands.structure import NewStructure, set_structure
from tournaments.setup.files.structures import read_structure
from tournaments.setup.views.structure_table import structure_table
from tournaments.web.imports import redirect_when_done, show_unreadable, uploaded_or_pasted
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.DIRECTOR)
def import_structure(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("setup/import_structure", tab="structure")
    form = visit.request.POST
    try:
        data = uploaded_or_pasted(visit)
        file = read_structure(data)
        level_seconds, break_seconds = (
            typed.seconds(form.get("minutes", "")),
            typed.seconds(form.get("break", "")),
        )
        levels = [
            replace(row, seconds=row.seconds or (break_seconds if row.is_break else level_seconds))
            for row in file.levels
        ]
        if "confirm" in form:
            caller = Caller.of(
                visit.request, visit.actor, data + b"%d %d" % (level_seconds, break_seconds)
            )
            return redirect_when_done(
                visit, set_structure(caller, visit.tournament.address, NewStructure.of(levels))
            )
    except failures.EXPECTED as failure:
        return show_unreadable(visit, failure)
    # The reader's warnings assume an ordinary set of chips. Swap them for this tournament's.
    generic = structure.warnings(file.levels)
    warnings = [warning for warning in file.warnings if warning not in generic]
    return visit.show(
        "setup/structure_preview",
        **structure_table(levels),
        levels=sum(not row.is_break for row in levels),
        warnings=warnings + structure.warnings(levels, visit.tournament.chip_values),
    )
