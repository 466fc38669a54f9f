"""Pages of live tables and their hands, and the sheets that set up a scored table."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, JsonResponse

from accounts.models import Role
from common.typed import whole_number
from tables.models import Hand
from tournaments.play import histories, player_stats, scored, story
from tournaments.play.histories import MOST_A_FILE, History
from tournaments.play.queries import tracked_tables
from tournaments.state import listings, stars
from tournaments.state.live_tables import broadcast, presence_names
from tournaments.web import charts
from tournaments.web.visits import StaffVisit, Visit, public_page, staff_page

TABLES_A_PAGE = 12


@public_page
def tables(visit: Visit) -> HttpResponse:
    page = visit.page_of(tracked_tables(visit.tournament), TABLES_A_PAGE)
    states = [broadcast.public_state(visit.tournament, table) for table in page]
    return visit.show("play/tables", page=page, tables=states)


@public_page
def table(visit: Visit, number: int) -> HttpResponse:
    state = scored.state_for(visit.viewer, visit.tournament, number)
    hands = histories.visible(visit.tournament, visit.viewer, number)
    return visit.show(
        "play/table",
        table=state,
        as_staff=visit.viewer.works_at_table(visit.tournament, number),
        hands=_listed(visit, histories.with_players(hands).reverse()[:5]),
    )


@public_page
def table_state(visit: Visit, number: int) -> HttpResponse:
    """What a page polls while its socket is down. The API's own route needs a token."""
    presence_names.note(visit.request, visit.tournament, visit.viewer.entry)
    return JsonResponse(scored.state_for(visit.viewer, visit.tournament, number))


@public_page
def hands(visit: Visit) -> HttpResponse:
    visible, filters = _chosen_hands(visit)
    page = visit.page_of(histories.with_players(visible).reverse(), 30)
    files = Paginator(range(page.paginator.count), MOST_A_FILE)
    return visit.show("play/hands", page=page, hands=_listed(visit, page), files=files, **filters)


@public_page
def hands_file(visit: Visit, kind: str) -> HttpResponse:
    part = visit.page_of(_chosen_hands(visit)[0], MOST_A_FILE).object_list
    played = histories.iterate(visit.tournament, part, visit.viewer.device)  # type: ignore[arg-type]
    return histories.download(played, f"{visit.tournament.address}-hands", kind)


@public_page
def hand(visit: Visit, number: int, hand_number: int, kind: str = "") -> HttpResponse:
    tournament = visit.tournament
    history = histories.find(tournament, visit.viewer, number, hand_number)
    if kind:
        name = f"{tournament.address}-table-{number}-hand-{hand_number}"
        return histories.download([history], name, kind)
    later = histories.visible(tournament, visit.viewer, number).filter(number=hand_number + 1)
    aids = histories.may_have_aids(visit.viewer)
    return visit.show(
        "play/hand",
        history=history,
        replayer=history.replayer(with_sums=aids),
        aids=aids,
        size=max(tournament.flight.room.seats_per_table, *history.entries),
        own_seat=history.own_seat,
        has_next=later.exists(),
    )


@public_page
def entry(visit: Visit, entry_id: int) -> HttpResponse:
    tournament = visit.tournament
    player = player_stats.entry_as_seen(visit.standings, entry_id)
    visible = histories.visible(tournament, visit.viewer)
    players_hands = histories.visible(tournament, visit.viewer, entry_id=entry_id)
    seat = player.seat if player.flight_id == tournament.flight.pk else None
    return visit.show(
        "play/entry",
        line=listings.lines(visit.standings, [player])[0],
        story=story.of(visit.standings, player),
        stars=stars.of(visit.request, tournament),
        stars_cookie=stars.cookie_name(tournament),
        chart=charts.stack(player_stats.stacks(player, visible)),
        habits=player_stats.habits(visit.standings, player, visible),
        hands=_listed(visit, histories.with_players(players_hands).reverse()[:10]),
        watchable=seat and tracked_tables(tournament).filter(number=seat.table).exists(),
    )


@staff_page(Role.FLOOR, Role.DEALER)
def scoring_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    """The sheet that starts scoring a table, corrects its stacks, or places its button."""
    visit.actor.require_table(number)
    templates = {"counts": "chips/counts_sheet", "button": "play/button_sheet"}
    template = templates.get(visit.request.GET.get("to", ""), "play/scoring_sheet")
    return visit.show(template, table=visit.table(number))


def _chosen_hands(visit: Visit) -> tuple[QuerySet[Hand], dict[str, Any]]:
    number, entry_id = (_number(visit.request.GET.get(name, "")) for name in ("table", "entry"))
    player = player_stats.entry_as_seen(visit.standings, entry_id) if entry_id else None
    visible = histories.visible(visit.tournament, visit.viewer, number, entry_id)
    return visible, {"number": number, "entry": player}


def _number(text: str) -> int | None:
    number = whole_number(text)
    if text and number is None:
        raise Http404
    return number


def _listed(visit: Visit, records: Any) -> list[History]:
    return [History(visit.tournament, record) for record in records]
