"""The TV. The browser draws the clock; this serves the lists around it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Page
from django.db.models.lookups import IsNull
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from common import plain_pages
from common.iframes import allow_in_iframe
from tables.rules.layout import as_ranges
from tournaments.models import SignUp
from tournaments.pages import slots
from tournaments.pages.plain_clock import PlainClock, Stakes
from tournaments.play.queries import tracked_tables
from tournaments.prizes.views.payouts import bands, deal_lines
from tournaments.rules.display import SALES_FIGURES, Display
from tournaments.state import audience, branding, listings
from tournaments.state.bracket import Bracket
from tournaments.state.delayed import Delayed
from tournaments.state.live_tables import broadcast
from tournaments.state.snapshots import milliseconds, snapshot
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList
from tournaments.web.visits import Visit, public_page

CHOICES = {
    "clock": _("Clock"),
    "seating": _("Seating"),
    "payouts": _("Payouts"),
    "counts": _("Chip counts"),
    "bracket": _("Bracket"),
    "slides": _("Sponsors"),
    "rotation": _("Rotation"),
    "table": _("Live table"),
}
PANELS = ("clock", "seating", "payouts", "counts", "bracket", "slides")
LINES_A_PAGE = 30
PAGE_SIZES = {"seating": 60, "slides": 1, "bracket": 8}
PAIRS_A_PAGE, MOST_IN_A_TREE = 16, 8
MOVES_STAY_UP = timedelta(seconds=90)
REVEAL_STAYS_UP = timedelta(seconds=30)
MOST_MOVES, MOST_PLAIN_MOVES = 20, 10
# A longer seating list would keep the clock and its QR code off the screen for too long.
MOST_SEATED_IN_ROTATION = 120


@allow_in_iframe  # by a paired TV
@public_page
def display(visit: Visit) -> HttpResponse:
    translation.activate(visit.tournament.language)
    visit.standings = visit.standings.for_the_public()  # even if staff are signed in on the TV
    plan = slots.display_for(visit)
    if plain_pages.is_wanted(visit.request):
        return _plain(visit, plan)
    if plan.layout == "stream":
        return _stream(visit, plan)
    query = visit.request.GET
    show = query.get("show", "") if query.get("show") in CHOICES else "clock"
    if show == "payouts" and plan.hide_money:
        show = "clock"
    rotation = [
        name for name in _rotating_panels(visit, show) if name != "payouts" or not plan.hide_money
    ]
    panel = query["panel"] if query.get("panel") in rotation else show
    table = _live_table(visit) if show == "table" else None
    panel = "table" if table else panel if panel in PANELS else "clock"
    if show == "clock" and visit.tournament.flight.ended_at and _lines(visit, "counts").exists():
        panel = "counts"  # the day is over, so show the bags in place of the clock
    if panel in ("slides", "bracket") and not _lines(visit, panel):
        panel = "clock"
    are_pairs = panel == "bracket" and visit.tournament.flight.room.seats_per_table == 2
    page_size = PAIRS_A_PAGE if are_pairs else PAGE_SIZES.get(panel, LINES_A_PAGE)
    page = visit.page_of(_lines(visit, panel), page_size)
    if panel in ("seating", "counts"):
        page.object_list = _delayed(visit, panel).as_seen(page)
    moved = listings.recently_moved(_seating_standings(visit), MOVES_STAY_UP)
    if table and visit.tournament.flight.room.dealt:
        moved = moved.none()  # nobody has to get up, and the list would hide a hand
    if panel == "bracket":
        moved = moved.none()  # it has everybody's table, and the list would hide it
    moved_at = visit.tournament.flight.room.moved_at
    return visit.show(
        "pages/display",
        show=show,
        plan=plan,
        slots=slots.Slots(visit),
        is_preview=slots.is_preview(visit),
        choices=partial(choices, visit, plan),
        panel=panel,
        table=table,
        only_table=None if show == "table" else _only_table(visit),
        page=page,
        dense=panel == "seating" and page.paginator.count > LINES_A_PAGE,
        sections=_sections(visit) if panel == "seating" else [],
        next_url=_keeping_layout(visit, _next_url(visit, show, rotation, panel, page)),
        moved=moved[:MOST_MOVES],
        more_moved=max(0, moved.count() - MOST_MOVES),
        moves_until=milliseconds(moved_at + MOVES_STAY_UP) if moved_at else 0,
        winners=listings.lines(visit.standings, visit.standings.winners[:LINES_A_PAGE]),
        called=_called_alternates(visit),
        **({} if plan.hide_money else _revealed_envelope(visit)),
        **(_bracket(visit, page) if panel == "bracket" else {}),
        look=visit.tournament.look,
        legend=branding.chips(visit.tournament, visit.standings.now),
        ticker=branding.ticker(visit.tournament),
        code=audience.display_code(visit.request, visit.tournament),
    )


def choices(visit: Visit, plan: Display) -> list[tuple[str, Any]]:
    """What a display can be set to, less what this tournament has no use for."""
    look = visit.tournament.look
    is_useful = {
        "payouts": not plan.hide_money,
        "slides": bool(look and look.slides),
        "table": visit.has_hands(),
        "bracket": visit.tournament.has_rounds,
    }
    return [(value, label) for value, label in CHOICES.items() if is_useful.get(value, True)]


def _bracket(visit: Visit, page: Page[int]) -> dict[str, Any]:
    bracket = Bracket(visit.standings)
    if tree := bracket.tree(MOST_IN_A_TREE):
        return {"tree": tree}
    return {"round": bracket.round(bracket.in_play, bracket.matches(bracket.in_play, list(page)))}


def _keeping_layout(visit: Visit, query: str) -> str:
    given = visit.request.GET
    kept = urlencode(
        {name: given[name] for name in ("layout", "slots", "preview") if name in given}
    )
    return f"{query}&{kept}" if query and kept else query


def _stream(visit: Visit, plan: Display) -> HttpResponse:
    """An overlay for a broadcast. The server draws all of it, so that it keeps a table's delay."""
    if tracked_tables(visit.tournament).filter(delay_seconds__gt=0).exists():
        plan = plan.without(SALES_FIGURES)
    clock = PlainClock(snapshot(visit.standings))
    number = visit.number("table") or plan.table
    tracked = tracked_tables(visit.tournament).filter(number=number).first() if number else None
    table = tracked and broadcast.public_state(visit.tournament, tracked)
    return visit.show(
        "pages/stream",
        plan=plan,
        slots=slots.Slots(visit),
        clock=clock,
        state=clock.state,
        stakes=[Stakes.of(table["stakes"])] if table and table["stakes"] else clock.stakes,
        table=table,
        seats=_seats_and_stacks(table) if table else [],
        look=visit.tournament.look,
        code=audience.display_code(visit.request, visit.tournament),
    )


def _seats_and_stacks(table: dict[str, Any]) -> list[dict[str, Any]]:
    """During a hand, a stack is what the player has left behind."""
    in_hand = {player["seat"]: player for player in (table["hand"] or {}).get("players", [])}
    return [in_hand.get(seat["seat"], seat) for seat in table["seats"]]


def _plain(visit: Visit, plan: Display) -> HttpResponse:
    clock = PlainClock(snapshot(visit.standings))
    moved = listings.recently_moved(_seating_standings(visit), MOVES_STAY_UP)
    return visit.show(
        "pages/plain_display",
        clock=clock,
        plan=plan,
        state=clock.state,
        refresh=plain_pages.refresh(visit.request, clock.reload_seconds),
        moved=moved[:MOST_PLAIN_MOVES],
        more_moved=max(0, moved.count() - MOST_PLAIN_MOVES),
    )


def _seating_standings(visit: Visit) -> Standings:
    """The venue's own TVs show seats with no delay, since players must know where to sit."""
    standings = visit.standings
    in_the_room = standings.delayed and audience.is_staff_or_paired_tv(
        visit.request, visit.tournament
    )
    return standings.live if in_the_room else standings


def _called_alternates(visit: Visit) -> list[SignUp]:
    """Alternates who have been called, except any whose re-entry would show a delayed knockout."""
    standings = _seating_standings(visit)
    still_seated = {
        seat.occupant.stint.entry.player_id for seat in standings.delayed.seats.values()
    }
    called = WaitingList(standings).called(4)
    return [alternate for alternate in called if alternate.player_id not in still_seated - {None}]


def _sections(visit: Visit) -> list[tuple[str, str]]:
    """Each section in use, with its tables. A section on every line would crowd out the names."""
    room = visit.tournament.flight.room
    if not room.sections:
        return []
    open_numbers = set(room.tables.filter(size__gt=0).values_list("number", flat=True))
    by_name = defaultdict(list)
    for number, name in sorted(room.sections.items()):
        by_name[name].append(number)
    return [
        (name, as_ranges(tables))
        for name, tables in by_name.items()
        if name and open_numbers & set(tables)
    ]


def _revealed_envelope(visit: Visit) -> dict[str, Any]:
    """The mystery bounty that has just been drawn."""
    recent = visit.tournament.envelopes.filter(drawn_at__gt=visit.standings.now - REVEAL_STAYS_UP)
    envelope = recent.order_by("drawn_at", "id").last() if visit.tournament.has_mystery else None
    if not (envelope and envelope.entry and envelope.drawn_at):
        return {}
    if envelope.entry.pk in visit.standings.delayed.seats:
        return {}
    winners = listings.eliminators(visit.tournament, [envelope.entry])
    by = [winner.label for winner in winners.get(envelope.entry.pk, [])]
    return {
        "envelope": envelope,
        "won_by": by,
        "revealed_until": milliseconds(envelope.drawn_at + REVEAL_STAYS_UP),
    }


def _live_table(visit: Visit) -> dict[str, Any] | None:
    """The table that was asked for, or the first if that has broken, as the public sees it."""
    tables = tracked_tables(visit.tournament)
    table = tables.filter(number=visit.number("table") or 0).first() or tables.first()
    if table is None or visit.standings.has_winner:
        return None
    return broadcast.public_state(visit.tournament, table)


def _only_table(visit: Visit) -> dict[str, Any] | None:
    """With one table left, the clock can say which game of a rotation is being played."""
    room = visit.tournament.flight.room
    tables = list(room.tables.filter(size__gt=0)[:2]) if room.rotation else []
    if len(tables) != 1 or not (room.dealt or tables[0].scored):
        return None
    if tables[0].visible_at(visit.standings.now) > visit.standings.now:
        return None
    return broadcast.public_state(visit.tournament, tables[0])


def _delayed(visit: Visit, panel: str) -> Delayed:
    return (_seating_standings(visit) if panel == "seating" else visit.standings).delayed


def _lines(visit: Visit, panel: str) -> Any:
    delayed = _delayed(visit, panel)
    still_in, seen = delayed.still_in(visit.tournament.field).with_seats(), delayed.columns()
    if panel == "seating":
        return listings.by_name(still_in.filter(IsNull(seen["seen_seat"], False)))
    if panel == "counts":
        return listings.by_standing(
            visit.standings, still_in.filter(IsNull(seen["seen_stack"], False))
        )
    if panel == "bracket" and visit.tournament.has_rounds:
        bracket = Bracket(visit.standings)
        return bracket.match_numbers(bracket.in_play)
    if panel == "slides":
        return visit.tournament.look.slides if visit.tournament.look else []
    if panel == "payouts" and visit.standings.deals:
        return deal_lines(visit.standings)
    return bands(visit.standings.prizes) if panel == "payouts" else []


def _rotating_panels(visit: Visit, show: str) -> Sequence[str]:
    """The panels to show in turn. Between the draw and the start, the clock adds the seating.

    Between rounds, it adds the bracket.
    """
    flight = visit.tournament.flight
    if show == "clock" and flight.round and not visit.tournament.finished_at:
        is_over = visit.standings.players_left == visit.standings.rounds.going_on
        return ("clock", "bracket") if is_over or not flight.clock.running else ()
    if show == "clock" and flight.room.drawn and not (flight.clock_started or flight.room.dealt):
        return ("clock", "seating") if visit.standings.field.left <= MOST_SEATED_IN_ROTATION else ()
    return PANELS if show == "rotation" else ()


def _next_url(visit: Visit, show: str, rotation: Sequence[str], panel: str, page: Page[Any]) -> str:
    """The query string of what to show next: another page, the next panel with content, or none."""
    if page.has_next():
        return f"?show={show}&panel={panel}&page={page.next_page_number()}"
    if panel not in rotation:
        return f"?show={show}" if page.has_previous() else ""
    later = rotation[rotation.index(panel) + 1 :]
    following = next((name for name in later if _lines(visit, name)[:1]), "clock")
    return f"?show={show}&panel={following}"
