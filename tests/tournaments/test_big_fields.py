"""The work that a big field costs, counted. benchmarks/main_event.py times it."""

import json
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.main_event import PAGES
from common import bulk
from tournaments.log import facts
from tournaments.models import Event

MOST_QUERIES = {"bust": 24, "undo": 45, "register": 35, "proposal": 10, "entries": 10}
MOST_QUERIES["tick-in"] = 26
MOST_QUERIES_FOR_A_PAGE = 25


@contextmanager
def counting(counts, name):
    with CaptureQueriesContext(connection) as captured:
        yield
    # Only queries that name a table are counted, since the rest differ between the databases.
    statements = [query["sql"] for query in captured]
    counts[name] = sum('"' in sql and "SAVEPOINT" not in sql for sql in statements)


def queries_for_a_night(game, browser):
    counts, (first, second) = {}, game.ids[:2]
    game.bust(first)  # by name the first, so that only the first page of a list has a place
    with counting(counts, "bust"):
        bust = game.bust(second)
    with counting(counts, "proposal"):
        game.get("seating/proposal")
    with counting(counts, "undo"):
        game.undo(bust)
    with counting(counts, "register"):
        game.enter(f"Late Comer {game.slug}")
    with counting(counts, "entries"):
        game.get("entries")
    for page in PAGES.split():
        path = f"/t/{game.slug}/{page.format(entry=second)}".replace("jun", "guest")
        with counting(counts, page):
            assert browser.get(path).status_code == 200
    return counts


def test_neither_queries_nor_the_snapshot_grow_with_the_field(unchecked_night, director):
    small, big = unchecked_night(207), unchecked_night(900)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # earlier tests' rollbacks can leave it sure of empty tables
    for game in (small, big):
        game.do("clock/start")
    counts = queries_for_a_night(small, director)
    assert queries_for_a_night(big, director) == counts
    for name, count in counts.items():
        assert count <= MOST_QUERIES.get(name, MOST_QUERIES_FOR_A_PAGE), name
    assert len(json.dumps(big.state)) < len(json.dumps(small.state)) + 50


def test_a_big_room_is_gone_through_by_table_number(unchecked_night, director):
    game = unchecked_night(630, add_on_chips=5000)

    def page(path):
        return director.get(f"/t/{game.slug}/{path}")

    for path, shown in [
        ("seating?table=13", (13, 24)),
        ("seating?table=12", (1, 12)),
        ("seating?table=9999", (61, 70)),
        ("seating?table=13&page=3", (25, 36)),
        ("add-ons?table=40", (37, 48)),
        ("chips/race?table=51", (51, 70)),
        ("chips/audit?table=51", (51, 70)),
    ]:
        listed = page(path).context["page"]
        assert (listed.start_index(), listed.end_index()) == shown
    assert "<option" not in page("rule?table=66").text.partition("<main")[2]
    sheet = page(f"sheets/move/{game.ids[0]}?table=66").text
    assert sheet.count("<option") == 25
    assert '<option value="66" selected>' in sheet
    assert "too many to list" in page("settle-up").text


def test_paging_by_ids_keeps_the_order_and_loses_nobody(unchecked_night, director):
    game = unchecked_night(120)
    pages = [director.get(f"/t/{game.slug}/players?page={n}").context["page"] for n in (1, 2, 3)]
    keys = [entry.player.search_key for page in pages for entry in page]
    assert (keys, len(set(keys))) == (sorted(keys), 120)


def test_no_page_reads_an_event_s_data_once_for_each_of_its_ledger_rows(unchecked_night, director):
    game = unchecked_night(3)
    with CaptureQueriesContext(connection) as captured:
        for page in ("ledger", "receipts", "cage", "cage/exports/ledger.csv"):
            assert director.get(f"/t/{game.slug}/{page}").status_code == 200
    joined = [each["sql"] for each in captured if 'JOIN "tournaments_event"' in each["sql"]]
    assert joined
    assert not [sql for sql in joined if '"data"' in sql and "ledger" in sql.partition("WHERE")[0]]


def test_a_big_draw_is_read_once_and_not_taken_for_another(monkeypatch, unchecked_night):
    monkeypatch.setattr(facts, "A_BIG_DRAW", 2)
    unchecked_night(3)
    draw, again = (Event.objects.get(kind="seats_drawn") for _reader in range(2))
    assert facts.fact_of(draw) is facts.fact_of(again)
    again.at, again.data["seats"]["tables"] = again.at + timedelta(days=1), []
    assert (len(facts.fact_of(draw).seats.tables), facts.fact_of(again).seats.tables) == (1, ())


def test_rows_written_in_bulk_keep_their_text_their_order_and_their_ids(night, monkeypatch):
    monkeypatch.setattr(bulk, "ROWS_A_STATEMENT", 2)
    names = ["Ada \\N Ashby", "Bram \\t Birch", "Cleo 100% O'Corvo", "Dov Élan", "Esme Frost"]
    game = night()
    game.api.post(f"{game.path}/entries/import", "\n".join(["name", *names]).encode())
    game.do("draw")
    game.enter("Finn Gale")
    assert [each["name"] for each in game.entries] == [*names, "Finn Gale"]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="It is about PostgreSQL")
def test_postgresql_knows_of_an_import_without_waiting_for_autovacuum(
    unchecked_night, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        unchecked_night(bulk.ROWS_A_STATEMENT + 7, draw=False)
    with connection.cursor() as cursor:
        cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'tournaments_entry'")
        assert cursor.fetchone() == (bulk.ROWS_A_STATEMENT + 7,)
