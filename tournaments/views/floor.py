"""The floor person's pages: moves, the room, and sheets for a table, a bust and a move."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import Role
from tables import seating, stock
from tables.rules.countdown import SECONDS
from tables.rules.layout import as_ranges
from tables.rules.room import SIZES
from tournaments import floor_plans, listings, rooms
from tournaments.directory import name_key
from tournaments.floor import moves
from tournaments.floor.board import Board
from tournaments.models import Entry
from tournaments.rules import member_cards
from tournaments.views import home, sections
from tournaments.views.pages import MOVES_STAY_LISTED, StaffVisit, staff_page
from tournaments.views.room import fullness

SLIPS_A_PAGE = 120
MOST_UNSEATED_SHOWN = 30
DELAYS = {minutes * 60: minutes for minutes in (1, 2, 5, 10, 15, 30, 60)}


@staff_page(Role.FLOOR)
def floor(visit: StaffVisit) -> HttpResponse:
    section, waiting = sections.chosen(visit), _waiting(visit)
    visit.room.section = section
    return sections.show(
        visit,
        "floor",
        _by_section(visit, waiting),
        board=Board(visit.standings, section=section) if section else visit.board,
        moved=_recently_moved(visit, section)[:30],
        elsewhere=sum(not (tables is None or visit.room.shows(*tables)) for tables in waiting),
    )


def _waiting(visit: StaffVisit) -> list[set[int] | None]:
    """The tables that each call, move or break is at. None for a redraw, which is at all."""
    due = (each for each in visit.room.everywhere if not each.put_off)
    return [
        *({call.table} for call in visit.board.calls),
        *(None if each.redraw else {each.table, each.to or each.table} for each in due),
    ]


def _by_section(visit: StaffVisit, waiting: list[set[int] | None]) -> Counter[str | None]:
    of, in_use = visit.tournament.flight.room.sections, sections.in_use(visit)
    return Counter(
        name for at in waiting for name in (in_use if at is None else {of.get(n) for n in at})
    )


def _recently_moved(visit: StaffVisit, section: str) -> QuerySet[Entry]:
    """To or from the section, and wherever they went if this person has to send them there."""
    if not section:
        return visit.just_moved
    own = [n for n, name in visit.tournament.flight.room.sections.items() if name == section]
    made = moves.steps(visit.tournament).filter(
        user=visit.actor.user_id,
        link=visit.actor.link_id,
        at__gt=visit.standings.now - MOVES_STAY_LISTED,
    )
    return visit.just_moved.filter(
        Q(stint__occupant__table__number__in=own)
        | Q(stint__occupant__moved_from_table__in=own)
        | Q(stint__occupant__moved_at__in=made.values("at"))
    )


@staff_page(Role.FLOOR)
def room(visit: StaffVisit) -> HttpResponse:
    own = visit.tournament.flight.room
    page = visit.page_of_tables(visit.room.tables, size=12)
    fixed = visit.tournament.field.still_in().filter(stint__occupant__fixed_seat__isnull=False)
    blocked = seating.blocked_seats(own)
    return visit.show(
        "seating",
        page=page,
        tables=visit.room.draw(list(page), with_names=True),
        fixed=listings.by_name(fixed.with_seats())[:100],
        blocked=[(table, seat) for table, seats in blocked.items() for seat in sorted(seats)],
        resized=sorted((int(table), size) for table, size in own.table_sizes.items())[:100],
        sizes=SIZES,
        late_seats_left=rooms.late_seats_left(visit.tournament.flight),
        **_plan_now(visit),
    )


def _plan_now(visit: StaffVisit) -> dict[str, Any]:
    """Which of the event's tables are free, and who has the rest."""
    own = visit.tournament.flight.room
    if own.floor_plan is None:
        return {}
    closed = {spot.number for spot in stock.chosen(own)} - {t.number for t in visit.room.tables}
    by_event = defaultdict(list)
    for each in floor_plans.tables_now(visit.actor, own.floor_plan):
        if each.table.number in closed:
            by_event[each.event].append(each.table.number)
    free = as_ranges(by_event.pop("", []))
    taken = [(event, as_ranges(numbers)) for event, numbers in by_event.items()]
    return {"plan": own.floor_plan, "free": free, "taken": taken}


@staff_page()
def every_move(visit: StaffVisit) -> HttpResponse:
    page = visit.page_of(moves.steps(visit.tournament).order_by("-sequence"), size=15)
    found = moves.slips(visit.tournament, page).items()
    steps = [
        (step, slips, any(each.is_current for each in slips)) for step, slips in found if slips
    ]
    return visit.show("room/moves", page=page, steps=steps)


@staff_page()
def move_slips(visit: StaffVisit, event_id: int) -> HttpResponse:
    step = get_object_or_404(visit.tournament.flight.events, pk=event_id)
    return _print(visit, moves.slips(visit.tournament, [step])[step])


@staff_page()
def recent_slips(visit: StaffVisit) -> HttpResponse:
    moved = _recently_moved(visit, sections.named(visit, visit.request.GET.get("section", "")))
    routes = ((entry, entry.occupant.moved_from, entry.seat) for entry in moved)
    return _print(visit, [moves.Slip(e, origin, to) for e, origin, to in routes if origin and to])


def _print(visit: StaffVisit, slips: list[moves.Slip]) -> HttpResponse:
    current = [slip for slip in slips if slip.is_current]
    page = visit.page_of(current, SLIPS_A_PAGE)
    return visit.show("print/move_slips", page=page, stale=len(slips) - len(current))


@staff_page()
def bust_matches(visit: StaffVisit) -> HttpResponse:
    found = listings.by_name(listings.find(visit.tournament, visit.query).still_in())
    matches = list(found[:8]) if visit.query else []
    exact = [e for e in matches if name_key(e.name) == name_key(visit.query)]
    exact = exact or [e for e in matches if not _is_part_of_a_number(visit.query, e)]
    picked = exact[0] if len(exact) == 1 else None
    table = visit.room.table_typed(visit.query)
    if table:
        if picked and picked.player:  # table 117 was as likely meant as member 117
            picked = None
        seated = [seat.entry for seat in table.seats if seat.entry]
        matches = list(dict.fromkeys([*([picked] if picked else []), *seated, *matches]))
    return visit.show("parts/bust_matches", matches=matches, picked=picked, table=table)


def _is_part_of_a_number(query: str, entry: Entry) -> bool:
    """A slow scanner types a card and presses Enter, and member 101 is not member 1012."""
    if not entry.player or listings.SEAT_TYPED.fullmatch(query):
        return False
    return member_cards.is_a_code(query) and member_cards.key(query) != entry.player.member_key


@staff_page(Role.FLOOR)
def table_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    table = visit.table(number)
    row = visit.tournament.flight.room.tables.get(number=number)
    return visit.show(
        "sheets/table",
        table=table,
        held=row.held,
        delay=row.delay_seconds,
        delays=DELAYS,
        sizes=SIZES,
    )


@staff_page(*Role)
def bust_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    visit.actor.require_table(entry.seat.table if entry.seat else None)
    asks_who_won = (
        visit.tournament.bounty_minor and not entry.seat and "in_full" not in visit.request.GET
    )
    alike = visit.tally.unseated.blank if asks_who_won else []
    if alike and "rebuy" not in visit.request.GET:
        return home.winner_sheet(visit, entry)
    others = visit.tournament.field.still_in().with_seats().exclude(pk=entry.pk)
    at_table = others.filter(stint__occupant__table=entry.occupant.table_id)
    others = at_table.order_by("stint__occupant__seat") if entry.seat else listings.by_name(others)
    if "rebuy" in visit.request.GET:
        visit.actor.require(Role.CASHIER, scope=visit.tournament.address)
        others = others.exclude(pk__in=alike)[:MOST_UNSEATED_SHOWN]
        return visit.show("sheets/rebuy", entry=entry, others=others, has_nameless=bool(alike))
    return visit.show("sheets/bust", entry=entry, others=others[:MOST_UNSEATED_SHOWN])


@staff_page(Role.FLOOR)
def move_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    tables = {str(table.number): table for table in visit.room.tables}
    if not tables:
        raise Http404
    shortest = min(tables.values(), key=fullness)
    chosen = tables.get(visit.request.GET.get("table", ""), shortest)
    return visit.show("sheets/move", entry=entry, table=visit.table(chosen.number))


@staff_page(Role.FLOOR)
def announce_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("sheets/announce", lengths=(1, 2, 5, 15, 60))


@staff_page(Role.FLOOR)
def tools_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("sheets/floor_tools")


@staff_page(Role.FLOOR)
def countdown_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    return visit.show("sheets/countdown", table=visit.table(number), seconds=SECONDS)


@staff_page()
def seat_list(visit: StaffVisit) -> HttpResponse:
    entries = visit.tournament.field.still_in().with_seats()
    by_table = visit.request.GET.get("by") == "table"
    if by_table:
        entries = entries.order_by("stint__occupant__table__number", "stint__occupant__seat")
    else:
        entries = listings.by_name(entries)
    return visit.show("print/seat_list", page=visit.page_of(entries, 2000), by_table=by_table)
