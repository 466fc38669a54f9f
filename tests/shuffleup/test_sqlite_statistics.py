"""SQLite's planner gets real statistics, however the database has grown."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import connection, transaction

from backups import archive, restoring, saving
from shuffleup.sqlite import base, statistics
from tournaments.models import Entry, Player, Tournament

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.sqlite,
]
LIMITS = count(1_000_000)


@pytest.fixture(autouse=True)
def no_statistics(transactional_db):
    def forget():
        execute("DROP TABLE IF EXISTS sqlite_stat1")
        connection.close()

    forget()
    yield
    forget()


@pytest.fixture
def small_scale(monkeypatch):
    """Twenty rows stand for a thousand."""
    monkeypatch.setattr(statistics, "SAMPLE_ROWS", 20)
    monkeypatch.setattr(statistics, "ROWS_BETWEEN_ANALYSES", 20)
    monkeypatch.setattr(base, "_rows_until_analysis", 20)


def execute(sql, *parameters):
    with connection.cursor() as cursor:
        return cursor.execute(sql, parameters).fetchall()


def analysed_tables():
    return {table for (table,) in execute("SELECT tbl FROM sqlite_stat1")}


def searches_of_the_whole_field():
    """Of some searches for a few rows, the columns whose index the planner would not use."""
    tournament = Tournament.objects.get()
    searches = {
        "entry_id": tournament.ledger.filter(entry__in=[1, 2]),
        "player_id": tournament.entries.filter(player=1),
        "number": tournament.entries.filter(number__in=[1, 2]).order_by("id"),
    }
    limit = next(LIMITS)  # SQLite would answer a repeated EXPLAIN from its old plan
    return [name for name, rows in searches.items() if f"{name}=?" not in rows[:limit].explain()]


def test_an_import_gives_good_plans_to_a_connection_that_was_already_open(unchecked_night):
    game = unchecked_night()
    roster = "\n".join(["name", *(f"Guest {number}" for number in range(1100))])
    with ThreadPoolExecutor(1) as other_thread:
        try:
            assert other_thread.submit(searches_of_the_whole_field).result()
            game.api.post(f"{game.path}/entries/import", roster.encode())
            assert other_thread.submit(searches_of_the_whole_field).result() == []
        finally:
            other_thread.submit(lambda: connection.close())


def test_one_sale_after_another_gives_good_plans(unchecked_night, small_scale):
    game = unchecked_night()
    assert searches_of_the_whole_field()
    for number in range(30):
        game.enter(f"Guest {number}")
    assert searches_of_the_whole_field() == []


def test_a_restored_database_has_good_plans(unchecked_night, small_scale, tmp_path):
    unchecked_night(30)
    with (path := tmp_path / "backup").open("w+b") as file:
        saving.write(file)
    execute("DROP TABLE sqlite_stat1")
    connection.close()
    assert searches_of_the_whole_field()
    with archive.opened(path) as backup:
        restoring.restore(backup)
    assert searches_of_the_whole_field() == []


def test_a_small_table_is_given_no_statistics(unchecked_night, small_scale):
    unchecked_night(30)
    assert Entry._meta.db_table in analysed_tables()
    assert Tournament._meta.db_table not in analysed_tables()


def test_a_process_s_first_write_clears_the_fixed_figures_of_release_0_1(monkeypatch):
    execute("ANALYZE sqlite_master")
    table = Entry._meta.db_table
    plan = f"EXPLAIN QUERY PLAN SELECT * FROM {table} WHERE tournament_id = 1 AND number = 1"
    without_statistics = execute(plan)
    for (index,) in execute("SELECT name FROM pragma_index_list(%s)", table):
        execute(
            "INSERT INTO sqlite_stat1 VALUES (%s, %s, '1000000 1000000 1000000 1000000')",
            table,
            index,
        )
    execute("ANALYZE sqlite_master")
    assert execute(f"{plan} /* planned again */") != without_statistics
    assert analysed_tables() == {table}
    monkeypatch.setattr(base, "_rows_until_analysis", 0)  # as in a new process
    with transaction.atomic():
        Player.objects.create(name="Dana")
    assert analysed_tables() == set()
    assert execute(f"{plan} /* and again */") == without_statistics
