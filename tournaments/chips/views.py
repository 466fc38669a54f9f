"""The chip race and the chip audit."""

from collections import Counter
from typing import Any

from django.db.models import Q
from django.http import HttpResponse

from accounts.models import Role
from common import failures, typed
from tournaments.chips.audit import table_counts, totals_of
from tournaments.chips.commands.races import ChipRace, races_of
from tournaments.models import ChipChange, Sale
from tournaments.rules import chip_race
from tournaments.rules.chip_race import Race
from tournaments.seating.views import sections
from tournaments.state.live_tables.table import read
from tournaments.web.visits import StaffVisit, staff_page

MOST_TO_TAP = 5
TABLES_A_PAGE = 50


@staff_page(Role.FLOOR)
def audit(visit: StaffVisit) -> HttpResponse:
    totals, kinds = totals_of(visit.tournament), dict(Sale.choices + ChipChange.choices)
    in_play = [table for table in visit.room.tables if table.players]
    page = visit.page_of_tables(in_play, TABLES_A_PAGE)
    shown = visit.tournament.flight.room.tables.filter(number__in=[table.number for table in page])
    counts = table_counts(visit.tournament, Q(table__in=shown))
    if page.number == 1 and visit.standings.field.left > sum(table.players for table in in_play):
        counts = table_counts(visit.tournament, Q(table=None)) + counts
    return visit.show(
        "chips/audit",
        audit=totals,
        by=abs(totals.difference),
        issued=[
            (label, chips)
            for kind, label in kinds.items()
            if (chips := totals.issued_by_kind.get(kind))
        ],
        page=page,
        counts=counts,
    )


@staff_page(Role.FLOOR)
def races(visit: StaffVisit) -> HttpResponse:
    context = _race_context(visit)
    raced = {done.table for done in races_of(visit.tournament, context["chip"])}
    section_of = visit.tournament.flight.room.sections
    left = Counter(
        section_of.get(table.number) for table in visit.room.tables if table.number not in raced
    )
    visit.room.section = sections.chosen(visit)
    page = visit.page_of_tables(visit.room.in_section, TABLES_A_PAGE)
    return sections.show(
        visit,
        "chips/races",
        left,
        page=page,
        tables=[(table.number, table.number in raced) for table in page],
        left=left[visit.room.section] if visit.room.section else left.total(),
        **context,
    )


@staff_page(Role.FLOOR, Role.DEALER)
def race(visit: StaffVisit, number: int) -> HttpResponse:
    """One table's race. The form refetches this page as it is filled in, to show the next step."""
    visit.actor.require_table(number)
    live, context = read(visit.tournament, number), _race_context(visit)
    chip, to_chip = context["chip"], context["to_chip"]
    # An exact stack gives the least number of odd chips that the player can have.
    exact = {
        seat: (occupant.chips or 0) % to_chip // chip for seat, occupant in live.occupants.items()
    }
    try:
        odd = dict(typed.keyed("odd", visit.request.GET)) or exact
        body = ChipRace.model_validate(
            {"table": number, "chip": chip, "to_chip": to_chip, "odd": odd}
        )
        context["race"] = Race(chip, to_chip, body.odd, visit.tournament.race_rounds_up)
    except failures.EXPECTED as failure:
        context["fault"] = failures.sentence_for(failure)
    most = Race(chip, to_chip, {}).most_odd if chip < to_chip else 0
    return visit.show(
        "chips/race",
        number=number,
        seats=[(seat, name, exact[seat]) for seat, name in live.names.items()],
        counts=range(most + 1) if most <= MOST_TO_TAP else None,
        done=next(
            (done for done in races_of(visit.tournament, chip) if done.table == number), None
        ),
        **context,
    )


def _race_context(visit: StaffVisit) -> dict[str, Any]:
    """Use the chips in the query string, or else those of the colour-up that is due."""
    tournament, now = visit.tournament, visit.standings.now
    levels, position = tournament.levels, tournament.flight.clock_at(now).position
    in_play = tournament.chips_at(now)
    due = chip_race.due(levels, position)
    values = sorted({*chip_race.denominations(tournament.chip_values, levels, 0), *in_play, *due})
    chip = visit.number("chip") or min(due or in_play)
    to_chip = visit.number("to_chip") or next((value for value in values if value > chip), chip)
    warning = chip_race.still_needed(chip, to_chip, levels, position)
    return {"values": values, "chip": chip, "to_chip": to_chip, "warning": warning}
