import os
from datetime import UTC, datetime, timedelta

import pytest
from django.conf import settings
from django.db import connection

from accounts.models import Guess
from backups import rolling, saving, storage, tasks
from tests.backups.helpers import Unpacked, refusal, run
from tests.support.api import Api
from tournaments.models import Player
from tournaments.tasks import sweep

MINUTE = timedelta(minutes=1)


def names():
    return [each.name.removesuffix(".shuffleup") for each in storage.kept()]


def after(time, minutes):
    time.shift(minutes * MINUTE)
    tasks.roll()
    return len(storage.kept())


def test_beat_runs_it():
    assert tasks.roll.name in [each["task"] for each in settings.CELERY_BEAT_SCHEDULE.values()]


def test_one_is_taken_every_ten_minutes_but_only_if_something_has_changed(night, time):
    game = night(3)
    game.do("clock/start")
    assert after(time, 0) == 1
    time.shift(timedelta(seconds=5))
    sweep()  # notes where the clock is, which is no change
    assert after(time, 10) == 1
    game.bust(game.ids[0])
    assert (after(time, 9), after(time, 1)) == (1, 2)
    assert names() == ["rolling-2026-03-06-200000", "rolling-2026-03-06-202005"]
    entries = Unpacked(storage.kept()[-1].path.read_bytes()).rows("tournaments_entry")
    assert sum(bool(each["busted_at"]) for each in entries) == 1


def test_none_is_taken_of_an_empty_installation(db, time):
    assert after(time, 0) == 0
    Api.director()
    assert after(time, 10) == 1


def test_a_web_process_with_another_data_folder_says_so(director, time, settings, tmp_path):
    after(time, 0)
    settings.REDIS_URL = settings.REDIS_URL or "redis://127.0.0.1"
    assert "is not in this web process" not in director.get("/backups").text
    settings.DATA_FOLDER = tmp_path
    assert "200000.shuffleup, is not in this web process" in director.get("/backups").text


def test_a_path_that_ends_in_a_separator_is_a_folder(api, time, tmp_path):
    folder = tmp_path / "not" / "there"
    for _run in range(2):
        run("backup", f"{folder}{os.sep}")
        time.shift(15 * MINUTE)
    first, second = sorted(folder.iterdir())
    assert (first.name[-16:], second.name[-16:]) == ("200000.shuffleup", "201500.shuffleup")
    assert "is a file, not a folder" in refusal("backup", f"{first}{os.sep}")


def test_one_that_has_been_damaged_is_taken_again(api, time):
    after(time, 0)
    storage.kept()[0].path.write_bytes(b"")
    assert after(time, 10) == 2


def test_they_are_thinned_out_and_other_files_are_left(api, time):
    storage.folder().mkdir()
    for other in ("mine.shuffleup", "rolling-2026-99-99-000000.shuffleup", ".backup-old.part"):
        (storage.folder() / other).touch()
        os.utime(storage.folder() / other, (0, 0))
    for n in range(9):
        api.post("/players", {"name": f"Player {n}"})
        after(time, 10)
    assert [name[-6:-2] for name in names()] == ["2040", "2050", "2100", "2110", "2120", "2130"]
    assert {each.name for each in storage.folder().iterdir()} - {
        k.name for k in storage.kept()
    } == {
        "mine.shuffleup",
        "rolling-2026-99-99-000000.shuffleup",
    }


def test_two_years_of_friday_nights_leave_the_last_of_each_hour_night_and_month():
    kept, first = set(), datetime(2026, 1, 2, 19, tzinfo=UTC)
    for week in range(104):
        for n in range(24):
            now = first + timedelta(weeks=week) + 10 * n * MINUTE
            kept = storage.worth_keeping(kept | {now}, storage.Reason.ROLLING)
            assert now in kept
            assert len(kept) <= 44
    assert {now - timedelta(weeks=n) for n in range(14)} <= kept
    assert {now - timedelta(hours=n) for n in range(4)} <= kept
    assert len({(at.year, at.month) for at in kept}) == 12


def test_a_clock_that_is_put_back_neither_stops_them_nor_loses_any(api, time):
    after(time, 0)
    api.post("/players", {"name": "Ada"})
    assert (after(time, -600), after(time, 10)) == (2, 2)


def test_a_full_disk_is_shown_to_the_director_until_it_has_room(night, director, time, caplog):
    game = night(3)
    with pytest.MonkeyPatch.context() as disk:
        disk.setattr(storage, "SPARE_BYTES", 2**62)
        assert (after(time, 0), after(time, 2)) == (0, 0)
        assert game.api.get("/backups")["failure"] == "The disk is nearly full"
        for path in ("/backups", f"/t/{game.slug}/console"):
            assert "failed.</b> The disk is nearly full." in director.get(path).text
        assert director.get("/backups/now").status_code == 200
    assert caplog.text.count("Could not take a rolling backup") == 1
    assert (after(time, 2), rolling.failure()) == (1, "")
    assert "backup failed" not in director.get(f"/t/{game.slug}/console").text


def test_a_folder_that_cannot_be_made_is_shown_too(api, time):
    storage.folder().touch()
    assert after(time, 0) == 0
    assert api.get("/backups")["failure"].startswith("The backups folder cannot be written to")


@pytest.mark.django_db(transaction=True)
def test_an_idle_installation_is_neither_written_out_nor_read(night, time, monkeypatch):
    game = night(3)
    assert after(time, 0) == 1
    with monkeypatch.context() as idle:
        idle.delattr(saving, "draft")
        Guess.objects.create()  # no backup holds these
        assert (after(time, 10), rolling.failure()) == (1, "")
        if connection.vendor == "sqlite":  # other tests write to the same PostgreSQL server
            idle.delattr(saving, "fingerprint")
            assert (after(time, 10), rolling.failure()) == (1, "")
    Player.objects.update(notes="Changed without a command")
    assert after(time, 10) == 2
    game.bust(game.ids[0])
    assert after(time, 10) == 3
