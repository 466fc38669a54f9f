"""Ticking regulars in at the door."""

from django.http import HttpResponse

from accounts.models import Role
from common.field_types import one_line
from tournaments.desk.attendance import Attendance
from tournaments.desk.commands.purchases import bonus_at
from tournaments.desk.regulars import DIRECTORY, LAST_SEVERAL, Regulars
from tournaments.web.visits import StaffVisit, staff_page

MOST_LISTED = 400
MOST_OTHERS = 60
MOST_MATCHES = 12


@staff_page(Role.CASHIER)
def tick_in(visit: StaffVisit) -> HttpResponse:
    source = one_line(visit.request.GET.get("from", "")[:100])
    regulars = Regulars(visit.standings, visit.actor, source)
    directory_fits = regulars.directory_fits(MOST_LISTED)
    if source == DIRECTORY or not (source or regulars.choices):
        source = regulars.source = DIRECTORY if directory_fits else ""
    listed = list(regulars.players[: MOST_LISTED + 1])
    replies = regulars.replies(MOST_LISTED)
    replied = [reply.player for reply in replies if reply.player]
    is_cut_short, listed = len(listed) > MOST_LISTED, listed[:MOST_LISTED]
    return visit.show(
        "desk/tick_in",
        tab="desk",
        choices=list(dict.fromkeys(regulars.choices + regulars.sources)),
        several=len(regulars.last_several),
        last_several=LAST_SEVERAL,
        directory=DIRECTORY if directory_fits else "",
        source=source or "".join(tournament.slug for tournament in regulars.sources),
        replies=[(reply, reply.may_be_one_of(listed)) for reply in replies],
        attendance=Attendance(visit.standings),
        regulars=regulars.describe([player for player in listed if player not in replied]),
        cut_short=is_cut_short,
        others=regulars.describe(regulars.others([*listed, *replied], MOST_OTHERS)),
        bonus=bonus_at(visit.tournament, visit.standings.now),
        free_seats=_free_seats(visit),
    )


@staff_page(Role.CASHIER)
def matches(visit: StaffVisit) -> HttpResponse:
    regulars = Regulars(visit.standings, visit.actor)
    players = list(regulars.like(visit.query)[: MOST_MATCHES + 1])
    shown = regulars.describe(players[:MOST_MATCHES])
    return visit.show("desk/door_matches", regulars=shown, more=len(players) > MOST_MATCHES)


def _free_seats(visit: StaffVisit) -> int | None:
    """Empty seats at the open tables. When there are none, the next entry opens a table."""
    if not visit.tournament.flight.room.drawn:
        return None
    return sum(table.capacity - table.players for table in visit.room.tables)
