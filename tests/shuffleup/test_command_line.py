import re
from pathlib import Path

import pytest

from tests.support import eventually
from tests.support.api import Night
from tests.support.servers import Installation


def test_a_first_start_prints_a_set_up_link_and_keeps_a_secret_key(new_laptop):
    laptop = new_laptop
    first = laptop.serve()
    assert first.http.get(first.printed("Set up")).status_code == 200
    assert "DEBUG" not in first.http.get("/no-such-page").text
    key = (laptop.folder / "data" / "secret-key").read_text()
    assert first.stop() == 0
    assert len(laptop.token.split()) == 1
    second = laptop.serve()
    assert second.printed("Set up") == first.printed("Set up")
    assert second.http.get(second.printed("Set up")).status_code == 200
    assert (laptop.folder / "data" / "secret-key").read_text() == key


def test_a_data_folder_in_use_refuses_a_second_server_and_a_migration(laptop):
    server = laptop.serve()
    for arguments in (["serve", "--host", "127.0.0.1", "--port", "0"], ["migrate"]):
        refused = laptop.run(*arguments)
        assert (refused.returncode, "already running" in refused.stderr) == (1, True)
    del laptop.token  # making another is welcome
    assert Night.create(laptop.api(server), 3).state["entries"] == 3
    laptop.verify()


def test_a_port_in_use_is_explained(laptop):
    refused = laptop.run(
        "serve", "--demo", "--host", "127.0.0.1", "--port", str(laptop.serve().port)
    )
    assert "Choose another with --host or --port" in refused.stderr


def test_a_worker_without_redis_is_explained(laptop):
    assert "needs REDIS_URL" in laptop.run("worker").stderr


def test_a_database_url_that_is_not_postgresql_is_explained(tmp_path):
    refused = Installation(tmp_path, DATABASE_URL="mysql://x").run("verify")
    assert refused.stderr.startswith("DATABASE_URL must look like")


@pytest.mark.slow
def test_the_demo_is_in_mid_play_and_touches_no_real_data(tmp_path):
    with Installation(tmp_path, DATABASE_URL="unusable", REDIS_URL="unusable") as laptop:
        server = laptop.serve("--demo")
        console = server.http.get(server.printed("Console"), follow_redirects=True)
        assert "Due now" in console.text
        assert "shuffleup_session" not in server.http.cookies  # a real game's
        assert "9 in" in server.http.get(server.printed("Home game"), follow_redirects=True).text
        state = server.http.get("/api/v1/tournaments/friday-deepstack-demo").json()
        assert state["clock"]["running"]
        assert 1 < state["players_left"] < state["entries"]
        bots = server.printed("Live table") + "/state"
        version = server.http.get(bots).json()["version"]
        eventually(lambda: server.http.get(bots).json()["version"] > version + 1)
        assert "own-seat" in server.http.get(server.printed("Play"), follow_redirects=True).text
        festival = server.printed("Festival")
        assert "Running now" in server.http.get(festival).text
        assert "Opener" in server.http.get(f"{festival}/results").text
        assert "Quarter-final" in server.http.get(server.printed("Bracket")).text
        scratch = Path(re.search(r"Data +(.+)", server.output)[1].strip())
        server.stop()
    assert not scratch.exists()
    assert not (tmp_path / "data").exists()


def test_a_folder_that_the_console_cannot_spell_and_an_unknown_zone_stop_nothing(laptop):
    data = (laptop.folder / "data").rename(laptop.folder / "Łódź")
    laptop.options["env"] |= {
        "SHUFFLEUP_DATA": str(data),
        "PYTHONIOENCODING": "cp1252",
        "TZ": "Nowhere-2",  # two hours east of Greenwich
    }
    server = laptop.serve()
    assert r"\u0141" in server.output
    link = laptop.api(server).post("/staff/links", {"label": "Host", "role": "director"})
    page = server.http.get(f"{link['path']}?next=/backups", follow_redirects=True)
    assert (page.status_code, page.url.path) == (200, "/backups")
    assert laptop.serve("--demo").printed("Console")


def test_open_shows_the_set_up_page_in_the_browser(new_laptop):
    opened = new_laptop.folder / "opened"
    opened.touch()
    new_laptop.options["env"]["BROWSER"] = f"sh -c 'echo $0 > {opened}' %s"
    server = new_laptop.serve("--open")
    address = eventually(opened.read_text).strip()
    assert address == f"http://127.0.0.1:{server.port}{server.printed('Set up')}"
