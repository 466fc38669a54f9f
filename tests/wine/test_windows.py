"""The portable zip and a clone's start.cmd, as a host would use them."""

import shutil
import socket
import struct
from urllib.parse import urlsplit

import pytest

from tests.support import ROOT, eventually
from tests.support.api import Night, RemoteApi, level
from tests.support.servers import next_state

pytestmark = pytest.mark.xdist_group("wine")

START = "Start Shuffle Up.cmd"
ON_LOOPBACK = ("--host", "127.0.0.1", "--port", "0")


@pytest.fixture(scope="module")
def unzipped(windows, built_zip):
    return windows.unzip(built_zip, "Poker (Łódź) 1")


@pytest.fixture(autouse=True)
def no_window_shows_a_crash(windows):
    yield
    windows.cut_the_power()
    assert [window.log for window in windows.windows if "Traceback" in window.output] == []


def command(windows, folder, *arguments):
    return windows.run("cmd", "/c", "call", "shuffleup.cmd", *arguments, cwd=folder)


def test_a_night_survives_a_power_cut_an_upgrade_and_a_restore(windows, built_zip, unzipped):
    server = windows.double_click(unzipped / START, *ON_LOOPBACK).wait_until_ready(300)
    assert r"AppData\Local\shuffleup" in server.output
    opened = urlsplit(eventually(windows.opened.read_text).strip())
    assert (opened.port, opened.path) == (server.port, server.printed("Set up"))
    assert "password" in server.http.get(opened.path).text

    token = command(windows, unzipped, "token", "Director").strip()
    levels = [level(100, seconds=3), level(200), level(400)]
    night = Night.create(RemoteApi(token, server.http), 12, levels=levels)
    with server.socket(night.slug) as display:
        night.do("clock/start")
        next_state(display, lambda state: state["clock"]["level"] == 2)  # sent by the worker
    for entry_id in night.ids[:4]:
        night.bust(entry_id)
    places = night.places

    windows.cut_the_power()
    newer = windows.unzip(built_zip, "Poker 2")
    server = windows.double_click(newer / START, *ON_LOOPBACK).wait_until_ready(300)
    night = night.by(RemoteApi(token, server.http))
    assert (night.places, night.clock[0], night.clock[2]) == (places, 2, True)
    assert sorted(places.values()) == [9, 10, 11, 12]
    deal = night.api.post("/calc/icm", {"stacks": [3, 1], "prizes_minor": [700, 300]})
    assert deal["values_minor"] == [600, 400]  # by numpy
    night.apply()
    command(windows, newer, "backup", r"C:\night.shuffleup")
    for entry_id in night.ids[:-1]:
        night.bust(entry_id)
    night.do("registration/close")
    assert sorted(night.places.values()) == list(range(1, 13))
    assert night.state["status"] == "finished"
    link = night.api.post("/staff/links", {"label": "Host", "role": "director"})
    for page in (f"/t/{night.slug}/console", f"/t/{night.slug}/display", "/backups"):
        opened = server.http.get(f"{link['path']}?next={page}", follow_redirects=True)
        assert (opened.status_code, opened.url.path) == (200, page)
    in_german = server.http.get(f"/t/{night.slug}/results", headers={"Accept-Language": "de"})
    assert "Ergebnisse" in in_german.text
    assert night.api.send("GET", "/backups/now").content.startswith(b"PK")
    command(windows, newer, "verify")

    windows.cut_the_power()
    command(windows, newer, "restore", r"C:\night.shuffleup", "--replace")
    server = windows.double_click(newer / START, *ON_LOOPBACK).wait_until_ready(300)
    assert night.by(RemoteApi(token, server.http)).places == places
    command(windows, newer, "verify")


def test_phones_are_still_let_in_after_others_hang_up(windows, unzipped):
    data = r"C:\Łódź ♠"  # the code page has neither Ł nor ♠
    server = windows.double_click(unzipped / START, *ON_LOOPBACK, SHUFFLEUP_DATA=data)
    server.wait_until_ready(300)
    assert r"\u0141" in server.output
    for _ in range(20):  # each is reset, most of them before the server has accepted them
        with socket.create_connection(("127.0.0.1", server.port), 30) as leaving:
            leaving.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        with socket.create_connection(("127.0.0.1", server.port), 30) as phone:
            phone.sendall(b"GET /time HTTP/1.0\r\n\r\n")
            assert b" 200 " in phone.recv(100)


def test_a_double_click_inside_the_zip_says_to_unzip_it(windows, unzipped):
    alone = shutil.copy(unzipped / START, windows.drive / START)
    window = windows.double_click(alone)
    window.wait_for("Press any key")
    assert "Unzip this first" in window.output


def test_start_cmd_falls_back_to_python_and_waits_after_an_error(windows, unzipped):
    scripts = shutil.copytree(ROOT / "scripts", windows.drive / "clone" / "scripts")
    window = windows.double_click(scripts / "start.cmd")
    window.wait_for("Press any key")
    assert "needs Python 3.11 to 3.15" in window.output

    (scripts / "prepare.py").write_text("import sys; sys.exit(f'Run by {sys.executable}')")
    window = windows.double_click(scripts / "start.cmd", WINEPATH=rf"C:\{unzipped.name}\python")
    window.wait_for("Press any key")
    assert "Run by C:" in window.output
