"""Rolling backups by real workers, on PostgreSQL and Redis."""

import psycopg
import pytest
from celery import Celery

from tests.backups.helpers import Unpacked, hurry
from tests.support import eventually
from tests.support.api import Night

pytestmark = pytest.mark.venue

WAITING = (
    "SELECT COUNT(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def send(venue, task):
    """As beat would, a minute later."""
    variables = venue.options["env"]
    prefix = f"shuffleup:{variables['DATABASE_URL'].rpartition('/')[2]}:"
    with Celery(broker=variables["REDIS_URL"], set_as_current=False) as sender:
        sender.conf.broker_transport_options = {"global_keyprefix": prefix}
        sender.send_task(task)


def test_a_worker_rolls_while_it_keeps_time_and_a_web_process_lists_the_backup(venue):
    api, url = venue.api(venue.serve()), venue.options["env"]["DATABASE_URL"]
    venue.worker()
    levels = [{"small_blind": n, "big_blind": 2 * n, "seconds": 1} for n in (25, 50)]
    game = Night.create(api, 2)
    game.do("structure", levels=levels)
    with psycopg.connect(url) as slow, psycopg.connect(url, autocommit=True) as watcher:
        slow.execute("LOCK TABLE accounts_storedanswer")  # which holds up the backup, and `tidy`
        for _beat in range(3):
            send(venue, "backups.tasks.roll")
        send(venue, "accounts.tasks.tidy")
        eventually(lambda: watcher.execute(WAITING).fetchone() == (2,))
        game.do("clock/start")
        eventually(
            lambda: [
                each for each in game.items("events") if "Level 2 started" in each["description"]
            ]
        )
        assert watcher.execute(WAITING).fetchone() == (2,)
        assert api.get("/backups")["items"] == []
    (kept,) = eventually(lambda: api.get("/backups")["items"])
    content = api.send("GET", f"/backups/{kept['name']}").content
    assert len(Unpacked(content).rows("tournaments_entry")) == 2


def test_two_workers_take_one_backup_by_themselves_and_a_failure_reaches_the_web(venue):
    hurry(venue)
    api = venue.api(venue.serve())
    (in_the_way := venue.folder / "data" / "backups").touch()
    for _both in range(2):
        venue.worker()
    assert "cannot be written to" in eventually(lambda: api.get("/backups")["failure"])
    in_the_way.unlink()
    eventually(lambda: api.get("/backups")["items"], 60)
    api.post("/players", {"name": "A Change"})
    for _beat in range(6):
        send(venue, "backups.tasks.roll")
    for worker in venue.processes[1:]:
        assert worker.stop() == 0
    listed = api.get("/backups")
    assert (len(listed["items"]), listed["failure"]) == (1, None)
