"""What is said when a part fails. tests/drills makes them fail for real."""

import errno
import logging
import sqlite3
import subprocess
import sys

import psycopg
import pytest
import redis
from django.db import OperationalError, connection
from django.test import Client

from shuffleup import outages
from shuffleup.outages import Outage
from shuffleup.server import health
from tests.support.racing import giving


def lost(*arguments, **more):
    raise OperationalError("lost") from psycopg.OperationalError("the connection is lost")


def sqlite_error(code):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    return error


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (psycopg.errors.AdminShutdown(), Outage.DATABASE),
        (psycopg.errors.TooManyConnections(), Outage.DATABASE),
        (psycopg.errors.DiskFull(), Outage.DISK),
        (sqlite_error(sqlite3.SQLITE_IOERR_WRITE), Outage.DISK),
        (sqlite_error(sqlite3.SQLITE_FULL), Outage.DISK),
        (OSError(errno.ENOSPC, "No space left on device"), Outage.DISK),
        (redis.ConnectionError(), Outage.BROKER),
        (psycopg.errors.UniqueViolation(), None),
        (psycopg.errors.DeadlockDetected(), None),
        (sqlite_error(sqlite3.SQLITE_ERROR), None),
        (FileNotFoundError(errno.ENOENT, "No such file"), None),
    ],
)
def test_only_an_outage_loses_its_traceback(failure, cause):
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(failure), failure, None)})
    outages.InOneLine().filter(record)
    assert (outages.cause_of(failure), record.exc_info is None) == (cause, bool(cause))


def test_a_page_says_why_and_comes_back_by_itself(db):
    with connection.execute_wrapper(lost):
        page = Client(raise_request_exception=False).get("/")
    assert (page.status_code, page["Refresh"]) == (503, "3")
    assert "cannot reach its database" in page.text


def test_a_fault_of_our_own_is_still_a_500(db):
    with connection.execute_wrapper(lambda *arguments: 1 / 0):
        assert Client(raise_request_exception=False).get("/").status_code == 500


@pytest.mark.django_db(transaction=True)
def test_a_command_never_says_that_nothing_was_saved_when_something_was(night, monkeypatch):
    game = night()
    with connection.execute_wrapper(lost):
        before = giving(game, "entries", "tap")().json()
    assert (before["saved"], game.state["entries"]) == (False, 0)

    with monkeypatch.context() as patch:
        patch.setattr("ninja.NinjaAPI.create_response", lost)
        after, keyless = giving(game, "entries", "tap")().json(), giving(game, "entries")().json()
    assert (after["saved"], keyless["saved"], game.state["entries"]) == (None, None, 2)
    assert "will not be done twice" in after["detail"]
    assert "Look at the log" in keyless["detail"]
    assert giving(game, "entries", "tap")().json()["entries"] == 1


def test_a_laptops_worker_is_gone_when_its_heartbeat_is(
    client, db, settings, monkeypatch, django_assert_num_queries
):
    settings.REDIS_URL = ""
    with django_assert_num_queries(0):
        health.note_heartbeat()
    assert client.get("/healthz?strict").json()["worker"] == "ok"
    monkeypatch.setattr(health, "SILENT_SECONDS", 0)
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["worker"]) == (200, "gone")
    assert client.get("/healthz?strict").status_code == 503


@pytest.mark.slow
def test_a_running_server_caches_no_module_that_a_full_disk_could_cut_short(tmp_path):
    (tmp_path / "late.py").write_text("")
    serve = "import shuffleup.asgi; from shuffleup.management.commands.serve import web_server"
    script = f"import sys; sys.dont_write_bytecode = False; {serve}; web_server(); import late"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert [each.name for each in tmp_path.iterdir()] == ["late.py"]
