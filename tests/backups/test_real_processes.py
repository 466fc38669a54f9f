"""What only real processes show."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.backups.helpers import Unpacked, hurry
from tests.backups.keep_one import KEPT
from tests.support import eventually
from tests.support.api import Night
from tests.support.servers import Installation, Process


def test_a_backup_taken_while_staff_act_restores_elsewhere(laptop, tmp_path_factory, file):
    game = Night.create(laptop.api(laptop.serve()), 20)
    game.do("clock/start")
    game.do("clock/pause")  # or a slow restore would log an outage
    sold = 0
    with ThreadPoolExecutor(1) as terminal:
        backing_up = terminal.submit(laptop.run, "backup", file)
        while not backing_up.done():
            game.bust(game.enter(f"Walk-in {sold}")["id"])
            sold += 1
    assert backing_up.result().returncode == 0, backing_up.result().stderr

    with Installation(tmp_path_factory.mktemp("elsewhere")) as other:
        assert other.run("restore", file).returncode == 0
        other.verify()
        other.token = laptop.token
        restored = game.by(other.api(other.serve()))
        assert 20 < restored.state["entries"] <= 20 + sold
        events = restored.items("events")
        assert events == game.items("events")[: len(events)]


def test_a_laptop_takes_a_rolling_backup_by_itself(laptop):
    hurry(laptop)
    api = laptop.api(laptop.serve())
    (kept,) = eventually(lambda: api.get("/backups")["items"], 60)
    assert api.send("GET", f"/backups/{kept['name']}").content.startswith(b"PK")


def test_a_damaged_database_is_explained_and_is_set_aside_by_a_restore(laptop, file):
    database = laptop.folder / "data" / "shuffleup.sqlite3"
    database.write_bytes(wreck := b"not a database" + database.read_bytes()[14:])
    good = KEPT / "0.1.0.shuffleup"
    assert "is damaged. To go back to a backup, run:" in laptop.run("verify").stderr
    assert "file is not a database" in laptop.run("backup", file).stderr
    assert "holds a damaged database. To replace it" in laptop.run("restore", good).stderr

    file.write_bytes(Unpacked(good.read_bytes()).change("accounts_user", role=None).packed())
    assert "Nothing was changed" in laptop.run("restore", file, "--replace").stderr
    assert (database.read_bytes(), list(database.parent.glob("backups/*"))) == (wreck, [])

    assert laptop.run("restore", good, "--replace").returncode == 0
    laptop.verify()
    (aside,) = database.parent.glob("backups/damaged-*/shuffleup.sqlite3")
    assert aside.read_bytes() == wreck


def test_a_restore_that_is_killed_leaves_a_folder_that_takes_another(new_laptop):
    good, database = KEPT / "0.1.0.shuffleup", new_laptop.folder / "data" / "shuffleup.sqlite3"
    restoring = new_laptop.start(Process, *new_laptop.program, "restore", good)
    eventually(lambda: database.exists() and is_being_written(database))
    restoring.kill()
    assert "Restored" not in restoring.output
    assert "Restored 9 tournaments" in new_laptop.run("restore", good).stdout


def test_writes_that_fail_cost_neither_the_earlier_backup_nor_the_data(laptop, file):
    def up_to(size):
        laptop.options["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, [size] * 2)

    resource = pytest.importorskip("resource")
    assert laptop.run("restore", KEPT / "0.1.0.shuffleup", "--replace").returncode == 0
    assert laptop.run("backup", file).returncode == 0
    earlier = file.read_bytes()
    with closing(sqlite3.connect(laptop.folder / "data" / "shuffleup.sqlite3")) as database:
        before = list(database.iterdump())  # held open, so that no command need write to read

        up_to(len(earlier) // 2)
        assert laptop.run("backup", file).stderr.endswith(": File too large.\n")
        assert (file.read_bytes(), list(file.parent.glob(".*"))) == (earlier, [])
        up_to(4 * len(earlier))
        said = laptop.run("restore", file, "--replace").stderr
        assert said.endswith("Cannot restore: disk I/O error. Nothing was changed.\n")
        assert list(database.iterdump()) == before


def is_being_written(path):
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            if database.execute("PRAGMA journal_mode").fetchone() == ("wal",):
                database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False
