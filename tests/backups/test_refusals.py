import errno
import io
import os
import zipfile
from contextlib import suppress
from random import Random

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

from backups import archive, saving, storage
from tests.backups.helpers import Unpacked, a_backup, everything, refusal, run, sealed
from tests.backups.keep_one import KEPT
from tournaments.models import Player

GOOD = (KEPT / "0.1.0.shuffleup").read_bytes()


def why_not(content):
    with pytest.raises(archive.BackupError) as refused:
        archive.Reader(io.BytesIO(content))
    return str(refused.value)


def test_a_flipped_bit_is_noticed_anywhere_in_the_file():
    for at in [*range(100), *range(100, len(GOOD), 11), *range(len(GOOD) - 150, len(GOOD))]:
        flipped = GOOD[:at] + bytes([GOOD[at] ^ 1 << at % 8]) + GOOD[at + 1 :]
        assert why_not(flipped).startswith("The backup is damaged")


def test_a_file_cut_short_says_so():
    for length in [*range(46, len(GOOD), 101), len(GOOD) - 1]:
        assert "its end is missing" in why_not(GOOD[:length])


def test_other_files_are_not_backups():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as workbook:
        workbook.writestr("manifest.json", "{}")
    assert "is empty" in why_not(b"")
    for content in (b"x", b"name\nAda\n", b"SQLite format 3\0" + bytes(4096), other.getvalue()):
        assert why_not(content) == "The file is not a Shuffle Up backup."


def test_a_broken_zip_with_a_checksum_that_matches_is_still_refused_in_words():
    rng, outcomes = Random(1), set()
    for _try in range(150):
        broken = bytearray(GOOD)
        for at in rng.sample(range(len(GOOD) - 100), 2):
            broken[at] = rng.randrange(256)
        try:
            backup = archive.Reader(io.BytesIO(sealed(bytes(broken))))
            for table in backup.manifest.tables:
                list(backup.rows(table))
        except archive.BackupError as error:
            outcomes.add(str(error))
    assert "The backup is damaged: a part of it cannot be read." in outcomes


def test_a_file_that_would_unpack_to_far_too_much_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(archive, "ALWAYS_UNPACKS", archive.MB)
    monkeypatch.setattr(archive, "MOST_GROWTH", 50)
    archive.Reader(io.BytesIO(GOOD))
    bomb = Unpacked(GOOD)
    bomb.members["tables/tournaments_player.jsonl"] = b" " * 4 * archive.MB
    assert "far more than any backup of its size" in why_not(bomb.packed())
    assert "packed in an unknown way" in why_not(Unpacked(GOOD).packed(zipfile.ZIP_BZIP2))


def test_a_backup_from_a_newer_version_is_refused_before_anything_is_asked(api, file):
    later = Unpacked(GOOD)
    later.manifest["version"] = "9.0"
    later.manifest["migrations"].append(["tournaments", "9999_cash_games"])
    file.write_bytes(later.packed())
    assert "a newer version of Shuffle Up (9.0). Upgrade this one" in refusal("restore", file)
    later.members[archive.LABEL], later.manifest = b"2", {"laid out": "differently"}
    assert "a newer version" in why_not(later.packed())


def test_a_restore_that_fails_half_way_leaves_everything_as_it_was(night, api, file):
    night(3)
    good = a_backup()
    last = api.post("/players", {"name": "After The Backup"})["id"]
    before = everything(but=())

    def tampered(change):
        change(backup := Unpacked(good))
        file.write_bytes(backup.packed())
        said = refusal("restore", file, "--replace")
        assert said.endswith("Nothing was changed.")
        return said

    def entry(**values):
        return tampered(lambda backup: backup.change("tournaments_entry", **values))

    stints = "tables/tournaments_stint.jsonl"
    assert "refuses its rows" in entry(player_id=last + 1000)
    assert "refuses its rows" in entry(number=2**70)
    assert "refuses its rows" in entry(secret=None)
    assert "row 1 of tournaments_entry has a value of the wrong kind" in entry(created_at="soon")
    assert "should have 3 rows, and has 0" in tampered(lambda b: b.members.update({stints: b""}))
    assert "does not fit its columns" in tampered(lambda b: b.members.update({stints: b"[1]"}))
    assert "a part of it is missing" in tampered(lambda b: b.members.pop(stints))
    assert "(tables_hand)" in tampered(lambda b: b.manifest["tables"].pop("tables_hand"))
    assert "its list of contents" in tampered(lambda b: b.manifest.pop("tables"))
    assert everything(but=()) == before
    assert api.post("/players", {"name": "Next"})["id"] == last + 1


def test_existing_data_is_replaced_only_when_asked_and_can_be_had_back(api, file):
    run("backup", file)
    api.post("/players", {"name": "After The Backup"})
    assert "already holds data. To replace it, add --replace" in refusal("restore", file)
    assert (Player.objects.count(), storage.kept()) == (1, [])

    said = run("restore", file, "--replace")
    (kept,) = storage.kept()
    assert (Player.objects.count(), kept.reason, str(kept.path) in said) == (
        0,
        "before-restore",
        True,
    )
    run("restore", kept.path, "--replace")
    assert Player.objects.get().name == "After The Backup"


@pytest.mark.parametrize(("typed", "players"), [("yes\n", 0), ("\n", 1), ("", 1)])
def test_a_terminal_is_asked(api, file, monkeypatch, typed, players):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    run("backup", file)
    api.post("/players", {"name": "After The Backup"})
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    monkeypatch.setattr("sys.stdout", screen := Terminal())
    with suppress(CommandError):
        call_command("restore", file)
    assert "Replace it with 0 tournaments and 0 players, as of" in screen.getvalue()
    assert Player.objects.count() == players


def test_data_that_cannot_be_kept_is_not_replaced(api, file, monkeypatch):
    run("backup", file)
    api.post("/players", {"name": "After The Backup"})
    monkeypatch.setattr(storage, "SPARE_BYTES", 2**62)
    assert "The disk is nearly full. Nothing was changed." in refusal("restore", file, "--replace")
    assert Player.objects.count() == 1


def test_data_that_a_server_is_using_is_not_replaced(db, file, settings):
    file.write_bytes(GOOD)
    if connection.vendor == "sqlite":
        in_use = FileLock(settings.DATA_FOLDER / "serve.lock")
    else:
        name, url = connection.settings_dict["NAME"], settings.DATABASE_URL
        in_use = psycopg.connect(url, dbname=name, application_name="shuffleup worker")
    with in_use:
        assert "Shuffle Up is already running" in refusal("restore", file, "--replace")


def test_a_path_that_will_not_do_is_explained(api, tmp_path):
    assert "There is no" in refusal("restore", tmp_path / "missing")
    assert "is not a file" in refusal("restore", tmp_path)
    assert "No such file or directory" in refusal("backup", tmp_path / "missing" / "night")


def test_a_backup_replaces_only_an_earlier_one(api, file):
    file.write_text("name\nAda\n")
    assert "is not a Shuffle Up backup. Choose another name." in refusal("backup", file)
    assert file.read_text() == "name\nAda\n"
    file.write_text("")
    assert "in place of" not in run("backup", file)
    assert "in place of an earlier backup" in run("backup", file)
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600


def test_a_folder_gets_a_dated_file(api, time, tmp_path):
    run("backup", tmp_path)
    assert [each.name for each in tmp_path.glob("*.*")] == ["backup-2026-03-06-200000.shuffleup"]


def test_a_backup_of_nothing_is_queried_and_replaces_no_other(db, file):
    assert "holds no data. Are SHUFFLEUP_DATA and DATABASE_URL" in run("backup", file)
    assert "Restored 0 tournaments" in run("restore", file)
    file.write_bytes(GOOD)
    assert "The earlier backup was left as it is" in refusal("backup", file)
    assert file.read_bytes() == GOOD


def test_a_backup_that_fails_leaves_the_earlier_one_and_no_half_a_file(api, file, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_bytes(GOOD)
    monkeypatch.setattr(saving.os, "fsync", full)
    assert refusal("backup", file).endswith(": No space left on device.")
    assert [each.read_bytes() for each in file.parent.iterdir() if each.is_file()] == [GOOD]
