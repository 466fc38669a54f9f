"""Real processes, real Celery, and kill -9."""

import time

import pytest

from tests.support import eventually
from tests.support.api import Night, level
from tests.support.servers import next_state


def levels_logged(game):
    return [event["data"]["level"] for event in game.logged("level_started")]


def sleep_until(server_time_ms):
    time.sleep(max(0, server_time_ms / 1000 - time.time()))


def test_after_kill_9_every_command_is_there_and_missed_levels_are_logged_once(laptop):
    server = laptop.serve()
    game = Night.create(
        laptop.api(server), 12, levels=[level(100), level(200, 1), level(400, 1), level(800)]
    )
    game.do("clock/start")
    game.bust(game.ids[0])
    entries = game.entries
    last = game.do("clock/set", seconds=2)
    server.kill()
    sleep_until(last["server_time_ms"] + 4200)

    for _restart in range(2):
        server = laptop.serve()
        game = game.by(laptop.api(server))
        state = game.state
        assert game.entries == entries
        assert levels_logged(game) == [1, 2, 3, 4]
        elapsed = state["server_time_ms"] - last["server_time_ms"]
        assert state["clock"]["remaining_ms"] == pytest.approx(604_000 - elapsed, abs=2)
        server.kill()
    laptop.verify()


def test_a_level_change_scheduled_before_a_crash_is_pushed_after_it(laptop):
    server = laptop.serve()
    game = Night.create(laptop.api(server), levels=[level(100, 8), level(200)])
    game.do("clock/start")
    server.kill()
    server = laptop.serve()
    with server.socket(game.slug) as socket:
        next_state(socket, lambda state: state["clock"]["level"] == 2)
    assert levels_logged(game.by(laptop.api(server))) == [1, 2]


@pytest.mark.smoke
def test_the_embedded_worker_changes_each_level(laptop):
    server = laptop.serve()
    game = Night.create(laptop.api(server), levels=[level(100, 1), level(200, 1), level(400)])
    with server.socket(game.slug) as socket:
        game.do("clock/start")
        next_state(socket, lambda state: state["clock"]["level"] == 3)
    assert levels_logged(game) == [1, 2, 3]


@pytest.mark.venue
def test_a_worker_on_redis_changes_the_level_for_every_web_process(venue):
    venue.worker()
    one, other = venue.serve(), venue.serve()
    game = Night.create(venue.api(one), 4, levels=[level(100, 1), level(200, 1), level(400)])
    with one.socket(game.slug) as near, other.socket(game.slug) as far:
        next_state(near), next_state(far)
        game.do("clock/start")
        for socket in (near, far):
            next_state(socket, lambda state: state["clock"]["level"] == 3)
    assert levels_logged(game.by(venue.api(other))) == [1, 2, 3]
    venue.verify()


@pytest.mark.venue
def test_only_the_worker_keeps_time_in_a_venue_and_it_catches_up_once(venue):
    worker, server = venue.worker(), venue.serve()
    game = Night.create(venue.api(server), levels=[level(100), level(200, 1), level(400)])
    game.do("clock/start")
    worker.kill()
    sleep_until(game.do("clock/set", seconds=1)["server_time_ms"] + 2200)
    assert (game.clock[0], levels_logged(game)) == (3, [1])
    worker = venue.worker()
    eventually(lambda: levels_logged(game) != [1])
    assert levels_logged(game) == [1, 2, 3]
    assert worker.stop() == 0
