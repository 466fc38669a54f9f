import pytest
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder

from backups import contents, restoring, storage
from tests.backups.helpers import Unpacked, everything, refusal, run
from tests.backups.keep_one import KEPT

pytestmark = pytest.mark.postgresql

BEFORE_CARDS = ("migrate", "tournaments", "0012")  # the next one indexes member numbers


@pytest.mark.parametrize("restoring_it", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_migration_follows_a_backup_of_the_old_schema_which_a_restore_migrates_again(
    transactional_db, api, night, monkeypatch, restoring_it
):
    api.post("/players", {"name": "Card Holder", "member_number": "00123"})
    game = night(3)
    made_afresh = ("epoch", "room_secret")  # by the restore, and by a later migration
    before, newest = everything(made_afresh), contents.migrations()
    try:
        run(*BEFORE_CARDS, "--no-backup", "--skip-checks")
        with connection.cursor() as cursor:
            cursor.execute("UPDATE tournaments_player SET member_key = ''")
        assert storage.kept() == []
        with monkeypatch.context() as disk:
            disk.setattr(storage, "SPARE_BYTES", 2**62)
            assert "nearly full. Nothing was changed." in refusal("migrate", "--skip-checks")
        assert ("tournaments", "0013_keys_of_member_numbers") not in contents.migrations()
    finally:
        said = run("migrate", "--skip-checks")
    (kept,) = storage.kept()
    assert (kept.reason, str(kept.path) in said) == ("before-migration", True)
    assert Unpacked(kept.path.read_bytes()).rows("tournaments_player")[0]["member_key"] == ""

    if restoring_it:
        game.bust(game.ids[0])
        run("restore", kept.path, "--replace")
    assert (everything(made_afresh), contents.migrations()) == (before, newest)
    assert [each["name"] for each in api.get("/players?card=123")["items"]] == ["Card Holder"]
    assert game.enter("Next")["players_left"] == 4


@pytest.mark.slow
def test_data_of_a_later_version_is_kept_whole_when_an_earlier_backup_replaces_it(
    transactional_db, api, file
):
    run("backup", file)
    before = everything()
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE tournaments_cashgame (id integer, stakes text)")
        cursor.execute("INSERT INTO tournaments_cashgame VALUES (1, '1/2')")
    MigrationRecorder(connection).record_applied("tournaments", "9999_cash_games")

    run("restore", file, "--replace")
    assert (everything(), "tournaments_cashgame" in contents.tables()) == (before, False)
    (kept,) = storage.kept()
    assert Unpacked(kept.path.read_bytes()).rows("tournaments_cashgame") == [
        {"id": 1, "stakes": "1/2"}
    ]
    assert "a newer version" in refusal("restore", kept.path)


@pytest.mark.slow
def test_a_migration_that_fails_during_a_restore_leaves_everything_as_it_was(
    transactional_db, night, file, monkeypatch
):
    def fail(*arguments):
        raise OperationalError("disk I/O error")

    game = night(3)
    before, newest = everything(but=()), contents.migrations()
    older = Unpacked((KEPT / "0.1.0.shuffleup").read_bytes())
    older.manifest["migrations"].remove(["tournaments", "0013_keys_of_member_numbers"])
    file.write_bytes(older.packed())
    monkeypatch.setattr(restoring._Upgrade, "to_this_version", fail)
    assert "disk I/O error. Nothing was changed." in refusal("restore", file, "--replace")
    assert (everything(but=()), contents.migrations()) == (before, newest)
    assert game.enter("Next")["players_left"] == 4
