"""The server's own clock is set back an hour. Nothing may wait for that hour to pass again."""

import pytest

from tables.models import DelayedFrame
from tests.support.api import level
from tests.support.tables import Dealer, seated_phones, work
from tournaments import tasks

HOUR = 3600


@pytest.mark.parametrize("noticed_by", ["the sweep", "a command"])
def test_the_clock_and_a_penalty_keep_their_places(night, time, noticed_by):
    game = night(4)
    game.do("clock/start")
    game.do("penalties", entry_id=game.ids[0], kind="time", amount=5, reason="Stalling")
    time.shift(20)
    tasks.sweep()
    time.shift(-HOUR)
    tasks.sweep() if noticed_by == "the sweep" else game.enter()
    time.shift(10)
    tasks.sweep()
    assert game.clock == (1, 570, True)
    assert [event["data"]["seconds"] for event in game.logged("time_went_back")] == [HOUR]
    assert game.logged("outage_noticed") == []
    game.do("clock/pause")
    assert game.get("floor")["penalties"][0]["ms_left"] == 270_000


def test_a_level_that_has_just_begun_does_not_begin_again(night, time):
    game = night(levels=[level(100, 20), level(200), level(400)])
    game.do("clock/start")
    time.shift(20)
    game.enter()
    time.shift(-HOUR)
    game.enter()
    assert game.clock == (2, 600, True)
    time.shift(600)
    game.enter()
    assert [event["data"]["level"] for event in game.logged("level_started")] == [1, 2, 3]


def test_a_pause_that_is_undone_afterwards_does_not_stop_the_clock(night, time):
    game = night()
    game.do("clock/start")
    time.shift(20)
    paused = game.do("clock/pause")
    time.shift(-HOUR)
    game.undo(paused)
    time.shift(10)
    assert game.clock == (1, 570, True)


def test_machines_that_differ_by_a_little_are_left_alone(night, time):
    game = night()
    game.do("clock/start")
    time.shift(-3)
    game.enter()
    assert game.logged("time_went_back") == []


def test_a_dealt_turn_starts_again(night, time):
    game = night(3, dealt=True)
    seated_phones(game)
    game.do("clock/start")
    work()
    before = game.get("tables/1")
    time.shift(-HOUR)
    tasks.sweep()
    table = game.get("tables/1")
    assert table["hand"] == before["hand"]
    assert table["deadline_ms"] - table["server_time_ms"] == 60_000


def test_a_delayed_table_is_shown_neither_early_nor_an_hour_late(night, time, client):
    game = night(3)
    game.do("clock/start")
    dealer = Dealer(game).start(5000, 5000, 5000)
    game.do("tables/delay", table=1, seconds=300)
    dealer.deal()

    def hand_on_show():
        return client.get(f"/t/{game.slug}/tables/1/state").json()["hand_number"]

    time.shift(-HOUR)
    assert hand_on_show() == 0
    tasks.sweep()
    on_show, *_between, waiting = DelayedFrame.objects.order_by("id")
    assert (waiting.visible_at - on_show.visible_at).total_seconds() == 300
    time.shift(299)
    assert hand_on_show() == 0
    time.shift(1)
    assert hand_on_show() == 1
