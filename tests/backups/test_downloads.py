import io

import pytest
from django.test import Client

from backups import archive, saving, storage
from tests.backups.helpers import Unpacked
from tests.support.api import Api
from tests.support.tables import seated_phones, work


@pytest.fixture
def kept(api, time):
    return storage.keep(storage.Reason.MIGRATION)


def test_a_director_downloads_a_new_backup_or_a_kept_one(night, director, kept):
    game = night(3)
    assert 'href="/backups"' in director.get("/").text
    assert f'href="/backups/{kept.name}"' in director.get("/backups").text
    assert game.api.get("/backups")["items"] == [
        {
            "name": "before-migration-2026-03-06-200000.shuffleup",
            "reason": "before-migration",
            "made_at": "2026-03-06T20:00:00Z",
            "bytes": kept.path.stat().st_size,
        }
    ]
    for get in (director.get, lambda path: game.api.send("GET", path)):
        new = get("/backups/now")
        assert new["Content-Disposition"].endswith('"backup-2026-03-06-200000.shuffleup"')
        assert "no-store" in new["Cache-Control"]
        sheets = archive.Reader(io.BytesIO(new.content)).manifest.tables
        assert sheets["tournaments_entry"].rows == 3
        assert get(f"/backups/{kept.name}").content == kept.path.read_bytes()


def test_only_a_director_of_the_whole_house_may(night, browser_of, kept):
    slug = night().slug
    paths = ("/backups", "/backups/now", f"/backups/{kept.name}")
    for role, scope in (("director", slug), ("floor", ""), ("cashier", "")):
        browser, api = browser_of(role, scope), Api.by_link(role, scope)
        assert 'href="/backups"' not in browser.get("/").text
        for path in paths:
            assert (browser.get(path).status_code, api.send("GET", path).status_code) == (403, 403)
    for path in paths:
        assert (Client().get(path).status_code, Api("").send("GET", path).status_code) == (302, 401)


def test_no_other_file_can_be_named(api, kept, settings):
    (settings.DATA_FOLDER / "secret-key").write_text("secret")
    (storage.folder() / "notes.txt").write_text("notes")
    for name in ("notes.txt", "..", "..%2Fsecret-key", "..%5Csecret-key", "%00", kept.name + "x"):
        assert api.send("GET", f"/backups/{name}").status_code == 404


def test_one_is_downloaded_while_a_dealt_hand_is_in_play_and_has_no_deck_for_it(night, director):
    game = night(2, dealt=True)
    seated_phones(game)
    game.do("clock/start")
    work()
    (hand,) = Unpacked(director.get("/backups/now").content).rows("tables_hand")
    assert hand["deck"] == saving.NO_DECK
