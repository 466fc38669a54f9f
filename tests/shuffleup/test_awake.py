"""wakepy's own switches stand in for a desktop: tests/settings.py makes it succeed."""

import subprocess
import sys
from datetime import timedelta

import pytest
import wakepy
from django.utils import timezone

from shuffleup.server import awake
from tests.support import ROOT, eventually
from tests.support.api import level
from tournaments import tasks
from tournaments.clock import activity


def in_use():
    return activity.any_clock_in_use(timezone.now())


def test_a_clock_is_in_use_from_its_start_through_a_dinner_break_to_the_finish(time, night):
    game = night(2, levels=[level(100, 5 * 3600)])
    assert not in_use()
    game.do("clock/start")
    time.shift(timedelta(hours=3))
    assert in_use()
    game.do("clock/pause")
    time.shift(timedelta(minutes=90))
    assert in_use()
    time.shift(timedelta(hours=1))
    assert not in_use()
    game.do("clock/start")
    game.do("registration/close")
    game.bust(game.ids[0])
    assert not in_use()


def test_a_clock_left_at_its_last_zero_is_in_use_only_while_people_play_on(time, night):
    game = night(3, levels=[level(100)])
    game.do("clock/start")
    time.shift(timedelta(minutes=11))
    tasks.sweep()
    time.shift(timedelta(hours=3))
    tasks.sweep()  # which logs an outage
    assert not in_use()
    game.bust(game.ids[0])
    assert in_use()


@pytest.fixture
def clocks(monkeypatch):
    """A list: a clock is in use while it holds anything."""
    running = []
    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.005)
    monkeypatch.setattr(activity, "any_clock_in_use", lambda now: bool(running))
    return running


@pytest.mark.filterwarnings("error::wakepy.core.mode.ThreadSafetyWarning")
def test_sleep_is_held_off_while_a_clock_is_in_use_and_let_go_at_exit(clocks, caplog):
    caplog.set_level("INFO")  # where wakepy says why it failed
    said = []
    with awake.while_clocks_run(said.append):
        clocks.append("Friday")
        assert eventually(wakepy.global_modes)[0].active
        clocks.clear()
        eventually(lambda: wakepy.modecount() == 0)
        clocks.append("Saturday")
        eventually(wakepy.modecount)
    assert (wakepy.modecount(), said) == (0, [])


def test_a_computer_that_cannot_be_kept_awake_is_told_so_once(monkeypatch, clocks):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    said = []
    clocks.append("Friday")
    with awake.while_clocks_run(said.append):
        eventually(lambda: said)
    assert said == [awake.CANNOT_STAY_AWAKE]


def test_serve_prints_the_tv_s_address_and_serves_on_where_it_cannot_stay_awake(laptop):
    laptop.options["env"]["WAKEPY_FORCE_FAILURE"] = "1"
    laptop.options["env"].pop("WAKEPY_FAKE_SUCCESS")
    server = laptop.serve()
    api = laptop.api(server)
    api.post(f"/tournaments/{api.post('/tournaments', {'name': 'Friday'})['slug']}/clock/start")
    server.wait_for(awake.CANNOT_STAY_AWAKE)
    assert server.http.get(server.printed("On a TV")).status_code == 200
    assert server.stop() == 0


@pytest.mark.slow
def test_starting_imports_no_heavy_library_that_it_may_never_need():
    serve = "import sys, shuffleup.asgi, shuffleup.management.commands.serve"
    check = f"{serve}; sys.exit(bool({{'numpy', 'openpyxl', 'wakepy'}} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
