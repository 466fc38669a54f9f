import pytest
from django.core.paginator import Paginator
from django.template.loader import render_to_string

from tests.access.markup import Markup
from tournaments.desk.views import add_ons
from tournaments.home_game.views import host


def fields_of(response, action):
    forms = Markup(response.text).forms
    return next(set(fields) for _method, to, fields in forms if to and to.endswith(action))


def test_a_long_add_on_sheet_sells_with_no_table_to_go_to(director, night, monkeypatch):
    monkeypatch.setattr(add_ons, "TABLES_PER_PAGE", 1)
    game = night(12, seats_per_table=3, add_on_chips=500)
    page = director.get(f"/t/{game.slug}/add-ons")
    assert "Go to table" in page.text
    typed = {name for name in fields_of(page, "do/add-ons/many") if not name.startswith("expected")}
    assert typed == {"entry_ids", "method"}


def test_a_long_list_of_names_is_saved_with_no_page_to_go_to(director, night, monkeypatch):
    monkeypatch.setattr(host, "MOST_BUTTONS", 1)
    game = night()
    game.do("head-count/entries", count=4)
    page = director.get(f"/t/{game.slug}/players/names")
    assert "Go to page" in page.text
    assert fields_of(page, "do/entries/names") == {f"names-{game.ids[0]}", "re_entries"}


@pytest.mark.parametrize(("by_table", "sent"), [(False, "page table=3"), (True, "table")])
def test_going_to_a_page_keeps_the_table_whose_hands_are_listed(rf, by_table, sent):
    context = {"page": Paginator(range(9), 1).page(2), "by_table": by_table}
    context["request"] = rf.get("/", {"table": 3, "page": 2})
    elements = Markup(render_to_string("components/go_to.html", context)).elements
    fields = [
        f"{each['name']}={each.get('value', '')}".rstrip("=")
        for tag, each in elements
        if tag == "input"
    ]
    assert sorted(fields) == sent.split()
