"""The structure editor."""

import re
from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse, QueryDict

from accounts.models import Role
from common import failures, typed
from common.field_types import one_line
from common.forms.edits import revision_sent
from common.revisions import Stale
from engine.refusal import Invalid
from engine.stakes import AnteKind, Betting
from tournaments.models import SavedStructure
from tournaments.rules import forecast, structure
from tournaments.rules.structure import Level
from tournaments.setup.commands.structure import NewStructure, set_structure
from tournaments.setup.forecasts import expected_entries, expected_seats
from tournaments.web import charts
from tournaments.web.visits import StaffVisit, staff_page

GAMES = (
    *("Hold’em", "Pot-Limit Omaha", "Omaha Hi-Lo", "Razz", "Seven-Card Stud", "Stud Hi-Lo"),
    *("2-7 Triple Draw", "Short Deck"),
)
AMOUNTS = ("small_blind", "big_blind", "ante", "bring_in")
TEXT_FIELDS = (*AMOUNTS, "minutes", "colour_up", "ante_kind", "betting", "game", "limits", "note")


@staff_page(Role.DIRECTOR)
def editor(visit: StaffVisit) -> HttpResponse:
    tournament, form = visit.tournament, visit.request.POST
    rows = [
        _editor_row(str(position), level) for position, level in enumerate(tournament.shared_levels)
    ]
    error = None
    if visit.request.method == "POST":
        caller, rows = visit.caller, list(_posted_rows(form))
        # A row's key is its position in the saved structure. When somebody else's save is being
        # replaced, those positions mean nothing, so every row counts as new.
        if "replace" in form:
            rows = [row | {"key": f"new{position}"} for position, row in enumerate(rows)]
        try:
            # A row that the editor added has a key such as "new3".
            origins = [typed.whole_number(row["key"]) for row in rows]
            answer = set_structure(
                caller,
                tournament.address,
                NewStructure.of(
                    _read_levels(rows),
                    origins=origins if any(origin is not None for origin in origins) else None,
                    apply_now="apply_now" in form,
                    from_revision=typed.whole_number(revision_sent(form) or ""),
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
        games=GAMES,
        revision=str(tournament.structure_revision),
        new_level=_editor_row("KEY", Level(1200)),
        new_break=_editor_row("KEY", Level(600, is_break=True)),
        warnings=tournament.structure_warnings,
        saved=SavedStructure.objects.order_by("name") if visit.actor.runs_the_house else [],
        **_outlook(visit),
    )


def _outlook(visit: StaffVisit) -> dict[str, Any]:
    """The forecast for the present field, or for the number of entries in the address."""
    tournament, standings = visit.tournament, visit.standings
    entries = max(2, visit.number("entries") or expected_entries(standings))
    is_actual = entries == standings.entries
    chips = standings.chips_in_play if is_actual else entries * tournament.starting_chips
    finish = forecast.outlook(tournament.levels, chips, expected_seats(standings, entries))
    return {
        "entries": entries,
        **charts.outlook(tournament.levels, tournament.starting_chips, finish),
    }


def _editor_row(key: str, level: Level) -> dict[str, Any]:
    return {
        "key": key,
        "is_break": level.is_break,
        "small_blind": level.small_blind if level.big_blind else "",
        "big_blind": level.big_blind or "",
        "ante": level.ante or "",
        "ante_kind": level.ante_kind.value,
        "betting": level.betting.value,
        "game": level.game,
        "limits": "/".join(map(str, level.limits)),
        "bring_in": level.bring_in or "",
        "note": level.note,
        "minutes": typed.minutes(level.seconds),
        "colour_up": "; ".join(map(str, level.colour_up)),
    } | {flag: getattr(level, flag) for flag in structure.FLAGS}


def _posted_rows(form: QueryDict) -> Iterator[dict[str, Any]]:
    for key in form.getlist("row"):
        texts = {name: form.get(f"{name}-{key}", "").strip() for name in TEXT_FIELDS}
        ticks = {name: f"{name}-{key}" in form for name in ("is_break", *structure.FLAGS)}
        yield {"key": key, **texts, **ticks}


def _read_levels(rows: list[dict[str, Any]]) -> list[Level]:
    outline = [Level(0, is_break=row["is_break"]) for row in rows]
    levels = []
    for position, row in enumerate(rows):
        try:
            levels.append(_read_level(row))
        except Invalid as fault:
            raise Invalid(f"{structure.row_name(outline, position)}: {fault}") from None
    return levels


def _read_level(row: dict[str, Any]) -> Level:
    stakes = {name: typed.chips(row[name] or "0") for name in AMOUNTS}
    is_stud = not stakes["big_blind"]
    return Level.from_json(
        {
            **stakes,
            **{flag: row[flag] for flag in structure.FLAGS},
            "break": row["is_break"],
            "seconds": typed.seconds(row["minutes"]),
            "ante_kind": row["ante_kind"]
            if row["ante_kind"] in list(AnteKind) and not is_stud
            else None,
            "game": one_line(row["game"]),
            "limits": [
                typed.chips(bet) for bet in re.split(r"[/–-]", row["limits"]) if bet.strip()
            ],
            "note": one_line(row["note"]),
            "betting": row["betting"] if row["betting"] in list(Betting) else None,
            "colour_up": [
                typed.chips(chip) for chip in re.split(r";|, | ", row["colour_up"]) if chip
            ],
        }
    ).tidied()
