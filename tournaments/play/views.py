"""Live tables and their hands, for anyone who may follow the tournament."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, JsonResponse

from common.typed import whole
from tables import time_and_random
from tables.models import DelayedFrame, Hand, Table
from tournaments.models import Tournament
from tournaments.play import histories, scored
from tournaments.play.histories import MOST_A_FILE, History
from tournaments.state import listings
from tournaments.state.live_tables import broadcast, presence_names
from tournaments.web import charts
from tournaments.web.visits import Visit, public_page

TABLES_A_PAGE = 12


def tracked(tournament: Tournament) -> QuerySet[Table]:
    """With any that has broken since what the public is watching."""
    room, now = tournament.flight.room, time_and_random.now()
    if room.dealt:
        return room.tables.filter(size__gt=0).order_by("number")
    catching_up = DelayedFrame.objects.filter(table__room=room, visible_at__gt=now).values("table")
    return room.tables.filter(Q(size__gt=0) | Q(pk__in=catching_up), scored=True).order_by("number")


@public_page
def tables(visit: Visit) -> HttpResponse:
    page = visit.page_of(tracked(visit.tournament), TABLES_A_PAGE)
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
    found, chosen = _chosen_hands(visit)
    page = visit.page_of(histories.with_players(found).reverse(), 30)
    files = Paginator(range(page.paginator.count), MOST_A_FILE)
    return visit.show("play/hands", page=page, hands=_listed(visit, page), files=files, **chosen)


@public_page
def hands_file(visit: Visit, kind: str) -> HttpResponse:
    part = visit.page_of(_chosen_hands(visit)[0], MOST_A_FILE).object_list
    each = histories.each_of(visit.tournament, part, visit.viewer.device)  # type: ignore[arg-type]
    return histories.download(each, f"{visit.tournament.address}-hands", kind)


@public_page
def hand(visit: Visit, number: int, hand_number: int, kind: str = "") -> HttpResponse:
    tournament = visit.tournament
    found = histories.one(tournament, visit.viewer, number, hand_number)
    if kind:
        name = f"{tournament.address}-table-{number}-hand-{hand_number}"
        return histories.download([found], name, kind)
    later = histories.visible(tournament, visit.viewer, number).filter(number=hand_number + 1)
    aids = histories.may_have_aids(visit.viewer)
    return visit.show(
        "play/hand",
        history=found,
        replayer=found.replayer(with_sums=aids),
        aids=aids,
        size=max(tournament.flight.room.seats_per_table, *found.entries),
        own_seat=found.own_seat,
        has_next=later.exists(),
    )


@public_page
def entry(visit: Visit, entry_id: int) -> HttpResponse:
    tournament = visit.tournament
    found = histories.entry_as_seen(visit.standings, entry_id)
    seen = histories.visible(tournament, visit.viewer)
    own = histories.visible(tournament, visit.viewer, entry_id=entry_id)
    seat = found.seat if found.flight_id == tournament.flight.pk else None
    return visit.show(
        "play/entry",
        line=listings.lines(visit.standings, [found])[0],
        chart=charts.stack(histories.stacks(found, seen)),
        habits=histories.habits(visit.standings, found, seen),
        hands=_listed(visit, histories.with_players(own).reverse()[:10]),
        watchable=seat and tracked(tournament).filter(number=seat.table).exists(),
    )


def _chosen_hands(visit: Visit) -> tuple[QuerySet[Hand], dict[str, Any]]:
    number, entry_id = (_number(visit.request.GET.get(name, "")) for name in ("table", "entry"))
    player = histories.entry_as_seen(visit.standings, entry_id) if entry_id else None
    found = histories.visible(visit.tournament, visit.viewer, number, entry_id)
    return found, {"number": number, "entry": player}


def _number(text: str) -> int | None:
    number = whole(text)
    if text and number is None:
        raise Http404
    return number


def _listed(visit: Visit, found: Any) -> list[History]:
    return [History(visit.tournament, each) for each in found]
