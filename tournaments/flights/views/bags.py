"""Bagging, the tags that go with it, and the public lists of who is through."""

from django.db.models import Count, Q, Sum
from django.http import Http404, HttpResponse

from accounts.models import Role
from tournaments.flights import bag_lists
from tournaments.flights.bag_lists import Order
from tournaments.models import Phase
from tournaments.web.visits import StaffVisit, Visit, public_page, staff_page

ORDERS: tuple[Order, ...] = ("name", "table", "chips")


@staff_page(Role.FLOOR)
def bagging(visit: StaffVisit) -> HttpResponse:
    playing = visit.tournament.flight.stints.filter(live=True)
    tables = playing.values("occupant__table__number").annotate(
        players=Count("id"), bags=Count("bag"), chips=Sum("bag")
    )
    rows = [row | {"table": row["occupant__table__number"]} for row in tables.order_by()]
    # Tables with players still to bag come first, so the last few in a big room are easy to find.
    rows.sort(key=lambda row: (row["bags"] == row["players"], row["table"] or 0))
    field, issued = visit.standings.field, visit.standings.chips_in_play
    return visit.show(
        "flights/bagging",
        page=visit.page_of(rows),
        field=field,
        to_bag=field.left - field.bags,
        over=field.bagged_chips - issued,
        tab="floor",
    )


@staff_page(Role.FLOOR, Role.DEALER)
def bags_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    """Bag a table's chips or, on the next day, report a wrong bag.

    Table 0 means unseated players.
    """
    visit.actor.require_table(number)
    where = Q(stint__occupant__table__number=number) if number else Q(stint__occupant__table=None)
    at_table = visit.tournament.field.still_in().filter(where)
    entries = list(at_table.with_seats().order_by("stint__occupant__seat", "id")[:200])
    if not entries:
        raise Http404
    bagging = visit.tournament.flight.phase is Phase.BAGGING
    return visit.show(
        f"flights/{'bags' if bagging else 'opened_bag'}", number=number, entries=entries
    )


@staff_page(Role.FLOOR)
def tags(visit: StaffVisit) -> HttpResponse:
    entries = visit.tournament.field.still_in().with_seats()
    by_seat = entries.order_by("stint__occupant__table__number", "stint__occupant__seat", "id")
    return visit.show("flights/tags", page=visit.page_of(by_seat, 120))


@public_page
def through(visit: Visit) -> HttpResponse:
    tournament, by = visit.tournament, _order(visit)
    delayed = visit.standings.delayed
    page = visit.page_of(bag_lists.stints(tournament, by, visit.query, delayed), 500)
    return visit.show(
        "flights/through",
        page=page,
        rows=bag_lists.listed(tournament, list(page), delayed),
        by=by,
        seats=bag_lists.lists_seats(tournament),
    )


@public_page
def through_csv(visit: Visit) -> HttpResponse:
    return bag_lists.download(visit.tournament, _order(visit), visit.standings.delayed)


def _order(visit: Visit) -> Order:
    usual: Order = "name" if bag_lists.lists_seats(visit.tournament) else "chips"
    return next((order for order in ORDERS if order == visit.request.GET.get("by")), usual)
