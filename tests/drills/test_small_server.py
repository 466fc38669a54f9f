"""One process on SQLite behind Caddy, started as deploy/small/shuffleup.service says."""

import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, press, toast
from tests.drills import night
from tests.support import ROOT, eventually
from tests.support.api import RemoteApi
from tests.support.servers import Installation, Server
from tests.support.services import HOST, Caddy, program

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]

MB = 1024 * 1024


class Club:
    def __init__(self, held, folder):
        self.proxy = held.enter_context(Caddy())
        changes = {
            "https://poker.example.com": self.proxy.url,
            "/var/lib/shuffleup": str(folder / "data"),
            "/opt/shuffleup/bin": str(Path(sys.executable).parent),
            "--port 8000": f"--port {self.proxy.web_port}",
        }
        self.unit = (ROOT / "deploy" / "small" / "shuffleup.service").read_text()
        for example, here in changes.items():
            assert example in self.unit
            self.unit = self.unit.replace(example, here)
        variables = dict(re.findall(r"(?m)^Environment=(\w+)=(.*)", self.unit))
        self.app = held.enter_context(Installation(folder, **variables))
        self.start()
        self.http = held.enter_context(self.client())
        self.api = RemoteApi(self.app.token, self.http)

    def start(self):
        command = shlex.split(re.search(r"(?m)^ExecStart=(.*)", self.unit)[1])
        self.web = self.app.start(Server, *command).wait_until_ready()

    def client(self, address="127.0.0.1"):
        def name_the_host(request):
            request.extensions["sni_hostname"] = HOST

        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.proxy.port}",
            headers={"Host": f"{HOST}:{self.proxy.port}"},
            event_hooks={"request": [name_the_host]},
            transport=httpx.HTTPTransport(verify=self.proxy.trust, local_address=address),
            trust_env=False,
            timeout=60,
        )


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with ExitStack() as held:
        yield (running := Club(held, tmp_path_factory.mktemp("club")))
        running.app.verify()


def test_systemd_accepts_the_unit(club, tmp_path):
    (unit := tmp_path / "shuffleup.service").write_text(club.unit)
    done = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_everything_is_on_https_and_qr_codes_point_there(club):
    assert f"{club.proxy.url}/setup/" in club.web.output
    assert club.http.get(club.web.printed("Set up")).status_code == 200
    page = club.http.get("/calendar")
    assert f"{club.proxy.url}/calendar.ics" in page.text
    assert page.headers["Content-Encoding"] == "gzip"
    assert "Strict-Transport-Security" in page.headers
    plain = f"http://127.0.0.1:{club.proxy.plain_port}/tv"
    sent_on = httpx.get(plain, headers={"Host": HOST}, trust_env=False).headers["Location"]
    assert re.fullmatch(rf"https://{HOST}(:\d+)?/tv", sent_on)


def test_a_client_cannot_choose_its_address(club):
    def guess(client, number):
        form = {"username": "Director", "password": "mistyped"}
        form["csrfmiddlewaretoken"] = client.get("/login").cookies["shuffleup_csrf"]
        headers = {"Origin": club.proxy.url, "X-Forwarded-For": f"127.0.1.{number}"}
        return client.post("/login", data=form, headers=headers).status_code

    with club.client("127.0.0.2") as guesser, club.client("127.0.0.3") as director:
        assert [guess(guesser, number) for number in range(8)][-1] == 429
        assert guess(director, 1) == 200


def test_the_proxy_passes_the_largest_upload(club):
    look = club.api.post("/looks", {"name": "House"})["id"]
    assert club.api.send("POST", f"/looks/{look}/logo", bytes(25 * MB)).status_code == 422


def test_a_night_goes_on_through_a_kill_and_is_backed_up(club, device):
    game = night.running(club.api)
    console = device(club.proxy, LAPTOP, ignore_https_errors=True)
    night.open_console(console, game, club.proxy.url)
    press(console, "Pause")
    expect(toast(console)).to_contain_text("The clock paused")
    game.do("clock/start")

    club.web.kill()
    referrer = {"Referer": f"{club.proxy.url}/link/confidential"}
    down = club.http.get("/p/confidential", headers=referrer)
    assert (down.status_code, down.headers["Refresh"]) == (502, "3")
    club.start()
    assert "confidential" not in club.proxy.process.output
    night.the_worker_changes_the_level(game)
    night.shows_the_truth(console, game)
    kept = eventually(lambda: club.api.get("/backups")["items"], 150)
    assert kept[0]["reason"] == "rolling"
