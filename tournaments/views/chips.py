"""The chip race and the chip audit."""

from typing import Any

from django.http import HttpResponse

from accounts.models import Role
from tournaments import failures
from tournaments.commands.chip_races import races_of
from tournaments.floor import bodies
from tournaments.floor.audit import audit_of
from tournaments.live_tables.table import read
from tournaments.models import ChipChange, Sale
from tournaments.rules import chip_race
from tournaments.rules.chip_race import Race
from tournaments.views import floor_forms
from tournaments.views.pages import StaffVisit, staff_page

MOST_TO_TAP = 5
TABLES_A_PAGE = 50


@staff_page(Role.FLOOR)
def audit(visit: StaffVisit) -> HttpResponse:
    found, kinds = audit_of(visit.tournament), dict(Sale.choices + ChipChange.choices)
    return visit.show(
        "floor/audit",
        audit=found,
        by=abs(found.difference),
        issued=[
            (label, chips)
            for kind, label in kinds.items()
            if (chips := found.issued_by_kind.get(kind))
        ],
        page=visit.page_of_tables(found.tables, TABLES_A_PAGE, "table"),
    )


@staff_page(Role.FLOOR)
def races(visit: StaffVisit) -> HttpResponse:
    shown = _chips(visit)
    raced = {each.table for each in races_of(visit.tournament, shown["chip"])}
    page = visit.page_of_tables(visit.room.tables, TABLES_A_PAGE)
    return visit.show(
        "floor/races",
        page=page,
        tables=[(table.number, table.number in raced) for table in page],
        left=sum(table.number not in raced for table in visit.room.tables),
        **shown,
    )


@staff_page(Role.FLOOR, Role.DEALER)
def race(visit: StaffVisit, number: int) -> HttpResponse:
    """The form fetches this page again as it is filled in, for what to do next."""
    visit.actor.require_table(number)
    live, shown = read(visit.tournament, number), _chips(visit)
    chip, to_chip = shown["chip"], shown["to_chip"]
    # An exact stack says how many odd chips it must have at least.
    exact = {seat: (who.chips or 0) % to_chip // chip for seat, who in live.occupants.items()}
    try:
        typed = floor_forms.race(visit.request.GET)["odd"] or exact
        body = bodies.Race(table=number, chip=chip, to_chip=to_chip, odd=typed)
        shown["race"] = Race(chip, to_chip, body.odd, visit.tournament.race_rounds_up)
    except failures.EXPECTED as failure:
        shown["fault"] = failures.sentence_for(failure)
    most = Race(chip, to_chip, {}).most_odd if chip < to_chip else 0
    return visit.show(
        "floor/race",
        number=number,
        seats=[(seat, name, exact[seat]) for seat, name in live.names.items()],
        counts=range(most + 1) if most <= MOST_TO_TAP else None,
        done=next(
            (each for each in races_of(visit.tournament, chip) if each.table == number), None
        ),
        **shown,
    )


def _chips(visit: StaffVisit) -> dict[str, Any]:
    """The chips that are asked for, or else those of the colour-up that is due."""
    tournament, now = visit.tournament, visit.standings.now
    levels, position = tournament.levels, tournament.flight.clock_at(now).position
    in_play = tournament.chips_at(now)
    due = chip_race.due(levels, position)
    values = sorted({*chip_race.denominations(tournament.chip_values, levels, 0), *in_play, *due})
    chip = visit.number("chip") or min(due or in_play)
    to_chip = visit.number("to_chip") or next((each for each in values if each > chip), chip)
    warning = chip_race.still_needed(chip, to_chip, levels, position)
    return {"values": values, "chip": chip, "to_chip": to_chip, "warning": warning}
