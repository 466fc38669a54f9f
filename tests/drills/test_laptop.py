"""One process on SQLite, whose disk fills, whose clock is set, and whose lid is shut.

Only the child is touched: it has its own limit on the size of files, and its own idea of the time.
"""

import signal
import sys
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, press, toast
from tests.drills import night
from tests.drills.crew import Crew
from tests.support import ROOT, eventually, missing
from tests.support.servers import Installation
from tests.support.services import free_port

resource = pytest.importorskip("resource")
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]

HOUR = 3600


class Laptop(Installation):
    ahead = 0

    def __init__(self, folder):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        super().__init__(
            folder,
            (sys.executable, "-m", "tests.drills.under_faketime"),
            PYTHONPATH=str(ROOT),
            LD_PRELOAD=str(library or missing("Needs libfaketime.")),
            FAKETIME_TIMESTAMP_FILE=str(folder / "time"),
            FAKETIME_CACHE_DURATION="1",
            FAKETIME_DONT_FAKE_MONOTONIC="1",
            NO_FAKE_STAT="1",
        )
        self.step_the_clock(0)

    def step_the_clock(self, seconds):
        self.ahead += seconds
        (self.folder / "next").write_text(f"{self.ahead:+}")
        (self.folder / "next").replace(self.folder / "time")

    def limit_files(self, size):
        """No write may reach further into a file than this."""
        limits = (size, resource.RLIM_INFINITY)
        resource.prlimit(self.server.child.pid, resource.RLIMIT_FSIZE, limits)

    def is_whole_again(self, game, console):
        eventually(lambda: self.server.http.get("/healthz?strict").status_code == 200)
        night.shows_the_truth(console, game)
        night.the_worker_changes_the_level(game)
        game.do("clock/pause")  # or the next drill's step would be this game's too


@pytest.fixture(scope="module")
def home(tmp_path_factory, set_up_once):
    with Laptop(tmp_path_factory.mktemp("laptop")) as laptop:
        laptop.server = laptop.copy_of(set_up_once).serve(port=free_port())
        yield laptop
        laptop.verify()  # every drill's tournament, in one run


@pytest.fixture
def game(home):
    return night.running(home.api(home.server))


@pytest.fixture
def console(home, game, device):
    return night.open_console(device(home.server, LAPTOP), game)


def test_writes_fail(home, game, console):
    with Crew(game) as crew:
        home.limit_files(16 * 1024)  # room for its log, and for no commit
        try:
            eventually(lambda: len(crew.refusals) >= 2)
            press(console, "Pause")
            expect(toast(console)).to_contain_text("cannot write to its disk")
            assert game.state["clock"]["running"]
        finally:
            home.limit_files(resource.RLIM_INFINITY)
        press(console, "Pause")
        expect(toast(console)).to_contain_text("The clock paused")
        press(console, "Resume")
        crew.works_on()
    for each in crew.refusals:
        assert (each["saved"], "saved nothing" in each["detail"]) == (False, True)
    assert len(game.logged("clock_paused")) == 1
    assert "The disk failed" in home.server.output
    home.is_whole_again(game, console)


def test_the_clock_is_set_back_an_hour(home, game, console):
    before = game.do("clock/set", seconds=900)
    with Crew(game) as crew:
        home.step_the_clock(-HOUR)
        eventually(lambda: game.logged("time_went_back"))
        crew.works_on()
    (noticed,) = game.logged("time_went_back")
    assert noticed["data"]["seconds"] == pytest.approx(HOUR, abs=30)

    def played_since(state):
        return state["clock"]["remaining_ms"] - game.state["clock"]["remaining_ms"]

    assert 0 < played_since(before) < 300_000
    now = game.state
    eventually(lambda: played_since(now) > 500)  # it has not stood still to wait for the hour
    # Nor has beat: only its sweep can notice this.
    home.step_the_clock(60)
    eventually(lambda: game.logged("outage_noticed"))
    home.is_whole_again(game, console)


def put_the_clock_back(game, console, before):
    """An hour has gone by in a moment. The level that it passed is logged, once."""
    expect(console.locator("#outage")).to_contain_text("The server was away for 1:0")
    assert (night.levels_logged(game), game.clock[0]) == ([1, 2], 2)
    press(console, "Put the clock back")
    expect(console.locator("#outage")).to_be_hidden()
    level, seconds, running = game.clock
    assert (level, running) == (1, True)
    assert before - 300 < seconds <= before
    game.do("clock/jump", position=1, from_position=0)


def test_the_clock_is_set_on_an_hour(home, game, console):
    game.do("clock/set", seconds=900)
    with Crew(game) as crew:
        home.step_the_clock(HOUR)
        eventually(lambda: game.logged("outage_noticed"))
        crew.works_on()
    put_the_clock_back(game, console, 900)
    home.is_whole_again(game, console)


def test_the_lid_is_shut_for_an_hour(home, game, console):
    game.do("clock/set", seconds=900)
    impatient = httpx.Client(base_url=home.server.http.base_url, trust_env=False, timeout=2)
    # They give up and try again, so each command is waiting more than once when it wakes.
    with impatient, Crew(game, impatient) as crew:
        home.server.child.send_signal(signal.SIGSTOP)
        try:
            home.step_the_clock(HOUR)
            gave_up = len(crew.failures)
            eventually(lambda: len(crew.failures) >= gave_up + 3)
        finally:
            home.server.child.send_signal(signal.SIGCONT)
        crew.works_on()
    put_the_clock_back(game, console, 900)
    home.is_whole_again(game, console)


def test_the_process_is_killed(home, game, console):
    with Crew(game) as crew:
        home.server.kill()
        expect(console.locator(".link-state")).to_contain_text("Cannot reach the server")
        home.server = home.serve(port=home.server.port)
        crew.works_on()
    home.is_whole_again(game, console)
