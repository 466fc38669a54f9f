"""Importing a structure from a file or pasted text."""

from dataclasses import replace

from django.http import HttpResponse

from accounts.models import Role
from common import failures, typed
from tournaments.rules import structure
from tournaments.setup.commands.structure import NewStructure, set_structure
from tournaments.setup.files.structures import STRUCTURE, read_structure
from tournaments.setup.views.structure_table import structure_table
from tournaments.web.imports import Importing
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.DIRECTOR)
def import_structure(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("setup/import_structure", tab="structure")
    importing, form, tournament = (
        Importing(visit.request, STRUCTURE),
        visit.request.POST,
        visit.tournament,
    )
    try:
        rows = read_structure(grid := importing.open())
        level_seconds, break_seconds = (
            typed.seconds(form.get("minutes", "")),
            typed.seconds(form.get("break", "")),
        )
        levels = [
            replace(row, seconds=row.seconds or (break_seconds if row.is_break else level_seconds))
            for row in rows
        ]
        if importing.is_confirmed:
            caller = importing.caller(visit.actor)
            answer = set_structure(caller, tournament.address, NewStructure.of(levels))
            return importing.done(visit.done(answer, "station"))
    except failures.EXPECTED as failure:
        return importing.refusal(failure)
    return visit.show(
        "setup/structure_preview",
        **structure_table(levels),
        importing=importing,
        levels=sum(not row.is_break for row in levels),
        warnings=grid.warnings.as_list()
        + structure.warnings(levels, tournament.chip_values, tournament.starting_chips),
    )
