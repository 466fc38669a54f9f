"""The TV. The browser draws the clock; this serves the lists around it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.db.models.lookups import IsNull
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from common.iframes import allow_in_iframe
from tables.rules.layout import as_ranges
from tournaments.desk import waiting
from tournaments.play.queries import tracked_tables
from tournaments.prizes.views.payouts import bands
from tournaments.state import audience, branding, listings
from tournaments.state.delayed import Delayed
from tournaments.state.live_tables import broadcast
from tournaments.state.snapshots import milliseconds
from tournaments.state.standings import Standings
from tournaments.web.visits import Visit, public_page

CHOICES = {
    "clock": _("Clock"),
    "seating": _("Seating"),
    "payouts": _("Payouts"),
    "counts": _("Chip counts"),
    "slides": _("Sponsors"),
    "rotation": _("Rotation"),
    "table": _("Live table"),
}
PANELS = ("clock", "seating", "payouts", "counts", "slides")
LINES_A_PAGE = 30
PAGE_SIZES = {"seating": 60, "slides": 1}
MOVES_STAY_UP = timedelta(seconds=90)
REVEAL_STAYS_UP = timedelta(seconds=30)
MOST_MOVES = 20
# A longer seating list would keep the clock and its QR code off the screen for too long.
MOST_SEATED_IN_ROTATION = 120


class DealLine(NamedTuple):
    label: str
    prize_minor: int


@allow_in_iframe  # by a paired TV
@public_page
def display(visit: Visit) -> HttpResponse:
    visit.standings = visit.standings.for_the_public()  # even if staff are signed in on the TV
    query = visit.request.GET
    show = query.get("show", "") if query.get("show") in CHOICES else "clock"
    rotation = _rotating_panels(visit, show)
    panel = query["panel"] if query.get("panel") in rotation else show
    table = _live_table(visit) if show == "table" else None
    panel = "table" if table else panel if panel in PANELS else "clock"
    if show == "clock" and visit.tournament.flight.ended_at and _lines(visit, "counts").exists():
        panel = "counts"  # the day is over, so show the bags in place of the clock
    if panel == "slides" and not _lines(visit, panel):
        panel = "clock"
    page = visit.page_of(_lines(visit, panel), PAGE_SIZES.get(panel, LINES_A_PAGE))
    if panel in ("seating", "counts"):
        page.object_list = _delayed(visit, panel).as_seen(page)
    moved = listings.recently_moved(_seating_standings(visit), MOVES_STAY_UP)
    if table and visit.tournament.flight.room.dealt:
        moved = moved.none()  # nobody has to get up, and the list would hide a hand
    moved_at = visit.tournament.flight.room.moved_at
    return visit.show(
        "pages/display",
        show=show,
        choices=CHOICES.items(),
        panel=panel,
        table=table,
        only_table=None if show == "table" else _only_table(visit),
        page=page,
        dense=panel == "seating" and page.paginator.count > LINES_A_PAGE,
        sections=_sections(visit) if panel == "seating" else [],
        next_url=_next_url(visit, show, rotation, panel, page),
        top_prizes=bands(visit.standings.prizes)[:6],
        moved=moved[:MOST_MOVES],
        more_moved=max(0, moved.count() - MOST_MOVES),
        moves_until=milliseconds(moved_at + MOVES_STAY_UP) if moved_at else 0,
        winners=listings.lines(visit.standings, visit.standings.winners[:LINES_A_PAGE]),
        called=_called_alternates(visit),
        **_revealed_envelope(visit),
        look=visit.tournament.look,
        legend=branding.chips(visit.tournament, visit.standings.now),
        ticker=branding.ticker(visit.tournament),
        code=audience.display_code(visit.request, visit.tournament),
    )


def _seating_standings(visit: Visit) -> Standings:
    """The venue's own TVs show seats with no delay, since players must know where to sit."""
    standings = visit.standings
    in_the_room = standings.delayed and audience.is_staff_or_paired_tv(
        visit.request, visit.tournament
    )
    return standings.live if in_the_room else standings


def _called_alternates(visit: Visit) -> list[waiting.Waiting]:
    """Alternates who have been called, except any whose re-entry would show a delayed knockout."""
    standings = _seating_standings(visit)
    still_seated = {
        seat.occupant.stint.entry.player_id for seat in standings.delayed.seats.values()
    }
    called = (alternate for alternate in waiting.alternates(standings, 4) if alternate.called)
    return [
        alternate
        for alternate in called
        if alternate.sign_up.player_id not in still_seated - {None}
    ]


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


def _deal_lines(visit: Visit) -> list[DealLine]:
    shares, left = visit.standings.deal_shares, visit.standings.deals[-1].left_minor
    entries = visit.tournament.entries.select_related("player").in_bulk(shares)
    lines = [DealLine(entries[pk].label, amount) for pk, amount in shares.most_common()]
    return lines + [DealLine(str(_("To the winner")), left)] * bool(left)


def _delayed(visit: Visit, panel: str) -> Delayed:
    return (_seating_standings(visit) if panel == "seating" else visit.standings).delayed


def _lines(visit: Visit, panel: str) -> Any:
    delayed = _delayed(visit, panel)
    still_in, seen = delayed.still_in(visit.tournament.field).with_seats(), delayed.columns()
    if panel == "seating":
        return listings.by_name(still_in.filter(IsNull(seen["seen_seat"], False)))
    if panel == "counts":
        return listings.by_standing(still_in.filter(IsNull(seen["seen_stack"], False)), delayed)
    if panel == "slides":
        return visit.tournament.look.slides if visit.tournament.look else []
    if panel == "payouts" and visit.standings.deals:
        return _deal_lines(visit)
    return bands(visit.standings.prizes) if panel == "payouts" else []


def _rotating_panels(visit: Visit, show: str) -> Sequence[str]:
    """The panels to show in turn. Between the draw and the start, the clock adds the seating."""
    flight = visit.tournament.flight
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
