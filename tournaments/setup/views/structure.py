"""The structure editor, and structures saved for reuse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.callers import Caller
from accounts.models import Role
from common import failures, typed
from common.field_types import one_line
from common.forms.edits import revision_sent
from common.revisions import Stale
from engine.refusal import Invalid
from engine.stakes import AnteKind, Betting
from tournaments.models import SavedStructure
from tournaments.rules import forecast, structure
from tournaments.rules.structure import Level, Structure
from tournaments.setup.commands.structure import NewStructure, save_for_reuse, set_structure
from tournaments.setup.files.structures import read_structure
from tournaments.state.standings import Standings
from tournaments.web import charts
from tournaments.web.imports import leave_with, offered_file, show_unreadable
from tournaments.web.visits import StaffVisit, staff_page

TEXT_FIELDS = ("small_blind", "big_blind", "ante", "minutes", "colour_up", "ante_kind", "betting")
MOST_WARNINGS_IN_A_TOAST = 2


@dataclass(frozen=True, slots=True)
class StructureRow:
    level: Level
    number: int
    starts_after: int  # seconds of play


def structure_table(levels: Structure) -> dict[str, Any]:
    """The context of parts/structure_table.html."""
    rows, elapsed, number = [], 0, 0
    for level in levels:
        number += not level.is_break
        rows.append(StructureRow(level, number, elapsed))
        elapsed += level.seconds
    antes = {level.ante_kind for level in levels if level.ante}
    return {"rows": rows, "only_big_blind_antes": antes == {AnteKind.BIG_BLIND}}


def expected_entries(standings: Standings) -> int:
    """Those so far, or before there is a field, the cap or two full tables."""
    if standings.entries > 1:
        return standings.entries
    event = standings.tournament
    seats = event.flight.room.seats_per_table
    return event.max_players or (2 if seats == 2 else 2 * seats)


def expected_seats(standings: Standings, entries: int) -> int:
    """How many are left at the end: one, but for a satellite."""
    event = standings.tournament
    bought = event.seat_minor and entries * event.buy_in_minor // event.seat_minor
    return max(1, min(entries - 1, max(standings.seats, bought)))


def warn(request: HttpRequest, levels: Structure, denominations: list[int]) -> None:
    """On a page that does not list the structure's warnings. An error's toast stays until read."""
    if found := structure.warnings(levels, denominations):
        said = _("Check the structure. {warnings}")
        if (more := len(found) - MOST_WARNINGS_IN_A_TOAST) > 0:
            said += " " + _("The Structure page lists {more} more.")
        first = " ".join(found[:MOST_WARNINGS_IN_A_TOAST])
        messages.error(request, said.format(warnings=first, more=more))


@staff_page(Role.DIRECTOR)
def editor(visit: StaffVisit) -> HttpResponse:
    tournament, form = visit.tournament, visit.request.POST
    rows = [
        _as_typed(str(position), level) for position, level in enumerate(tournament.shared_levels)
    ]
    error = None
    if visit.request.method == "POST":
        caller, rows = visit.caller, list(_typed_rows(form))
        if "replace" in form:  # the positions in the keys are those of a structure that has gone
            rows = [row | {"key": f"new{position}"} for position, row in enumerate(rows)]
        try:
            # A row that the editor added has a key such as "new3".
            origins = [typed.whole(row["key"]) for row in rows]
            answer = set_structure(
                caller,
                tournament.address,
                NewStructure.of(
                    _levels(rows),
                    origins=origins if any(each is not None for each in origins) else None,
                    from_revision=typed.whole(revision_sent(form) or ""),
                ),
            )
            return visit.done(answer, "structure")
        except failures.EXPECTED as failure:
            error = failure
    return visit.show(
        "setup/structure",
        status=failures.status_of(error) if error else 200,
        fault=failures.sentence_for(error) if error else "",
        stale=isinstance(error, Stale),
        rows=rows,
        revision=str(tournament.structure_revision),
        new_level=_as_typed("KEY", Level(1200)),
        new_break=_as_typed("KEY", Level(600, is_break=True)),
        warnings=structure.warnings(tournament.levels, tournament.chip_values),
        saved=SavedStructure.objects.order_by("name") if visit.actor.runs_the_house else [],
        **_outlook(visit),
    )


def _outlook(visit: StaffVisit) -> dict[str, Any]:
    """For the field as it stands, or for one that the director asks about."""
    event, standings = visit.tournament, visit.standings
    entries = max(2, visit.number("entries") or expected_entries(standings))
    as_it_stands = entries == standings.entries
    chips = standings.chips_in_play if as_it_stands else entries * event.starting_chips
    finish = forecast.outlook(event.levels, chips, expected_seats(standings, entries))
    return {"entries": entries, **charts.outlook(event.levels, event.starting_chips, finish)}


@require_POST
@staff_page(Role.DIRECTOR)
def library(visit: StaffVisit) -> HttpResponse:
    """Save this tournament's structure under a name, or use or delete a saved one."""
    visit.actor.require(Role.DIRECTOR)
    caller, form, slug = visit.caller, visit.request.POST, visit.tournament.address
    try:
        if "name" in form:
            name = one_line(form.get("name", ""))[:100]
            save_for_reuse(visit.actor, name, visit.tournament.shared_levels)
            messages.success(visit.request, _("Saved as {name}.").format(name=name))
            return redirect("structure", slug)
        saved = get_object_or_404(SavedStructure, pk=typed.whole(form.get("saved", "")))
        if "delete" not in form:
            answer = set_structure(
                caller, slug, NewStructure.of(structure.from_json(saved.structure))
            )
            return visit.done(answer, "structure")
        saved.delete()
        messages.success(visit.request, _("Deleted {name}.").format(name=saved.name))
    except failures.EXPECTED as failure:
        messages.error(visit.request, failures.sentence_for(failure))
    return redirect("structure", slug)


def _as_typed(key: str, level: Level) -> dict[str, Any]:
    return {
        "key": key,
        "is_break": level.is_break,
        "small_blind": level.small_blind if level.big_blind else "",
        "big_blind": level.big_blind or "",
        "ante": level.ante or "",
        "ante_kind": level.ante_kind.value,
        "betting": level.betting.value,
        "minutes": typed.minutes(level.seconds),
        "colour_up": "; ".join(map(str, level.colour_up)),
    } | {flag: getattr(level, flag) for flag in structure.FLAGS}


def _typed_rows(form: QueryDict) -> Iterator[dict[str, Any]]:
    for key in form.getlist("row"):
        texts = {name: form.get(f"{name}-{key}", "").strip() for name in TEXT_FIELDS}
        ticks = {name: f"{name}-{key}" in form for name in ("is_break", *structure.FLAGS)}
        yield {"key": key, **texts, **ticks}


def _levels(rows: list[dict[str, Any]]) -> list[Level]:
    outline = [Level(0, is_break=row["is_break"]) for row in rows]
    levels = []
    for position, row in enumerate(rows):
        try:
            levels.append(_level(row))
        except Invalid as fault:
            raise Invalid(f"{structure.row_name(outline, position)}: {fault}") from None
    return levels


def _level(row: dict[str, Any]) -> Level:
    stakes = {name: typed.chips(row[name] or "0") for name in ("small_blind", "big_blind", "ante")}
    return Level.from_json(
        {
            **stakes,
            **{flag: row[flag] for flag in structure.FLAGS},
            "break": row["is_break"],
            "seconds": typed.seconds(row["minutes"]),
            "ante_kind": row["ante_kind"] if row["ante_kind"] in list(AnteKind) else None,
            "betting": row["betting"] if row["betting"] in list(Betting) else None,
            "colour_up": [
                typed.chips(chip) for chip in re.split(r";|, | ", row["colour_up"]) if chip
            ],
        }
    )


@staff_page(Role.DIRECTOR)
def import_structure(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("setup/import_structure", tab="structure")
    form = visit.request.POST
    try:
        data = offered_file(visit)
        sheet = read_structure(data)
        level, pause = typed.seconds(form.get("minutes", "")), typed.seconds(form.get("break", ""))
        levels = [
            replace(row, seconds=row.seconds or (pause if row.is_break else level))
            for row in sheet.levels
        ]
        if "confirm" in form:
            caller = Caller.of(visit.request, visit.actor, data + b"%d %d" % (level, pause))
            return leave_with(
                visit, set_structure(caller, visit.tournament.address, NewStructure.of(levels))
            )
    except failures.EXPECTED as failure:
        return show_unreadable(visit, failure)
    # The reader judged the levels by an ordinary set of chips, and this event may have its own.
    by_the_reader = structure.warnings(sheet.levels)
    warnings = [said for said in sheet.warnings if said not in by_the_reader]
    return visit.show(
        "setup/structure_preview",
        **structure_table(levels),
        levels=sum(not row.is_break for row in levels),
        warnings=warnings + structure.warnings(levels, visit.tournament.chip_values),
    )
