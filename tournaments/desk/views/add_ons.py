"""The page for selling add-ons to the whole room."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments.desk.commands.add_ons import add_ons_by_entry
from tournaments.web.visits import StaffVisit, staff_page

TABLES_PER_PAGE = 12


@staff_page(Role.CASHIER)
def add_ons(visit: StaffVisit) -> HttpResponse:
    """A checklist of every seat, table by table, for selling add-ons during the break."""
    page = visit.page_of_tables(visit.room.tables, TABLES_PER_PAGE)
    bought = add_ons_by_entry(visit.tournament)
    tables = [
        (
            table.view.number,
            [(s.number, s.entry, bought.get(s.entry.pk, 0)) for s in table.seats if s.entry],
        )
        for table in visit.room.draw(list(page), with_names=True)
    ]
    return visit.show("desk/add_ons", page=page, tables=tables, tab="desk")
