import pytest

from tests.support.api import LEVELS, level, pause
from tournaments import tasks
from tournaments.models import Flight


@pytest.fixture
def game(night, time):
    game = night(4)
    game.do("clock/start")
    return game


def levels_logged(game):
    return [event["data"]["level"] for event in game.logged("level_started")]


def test_a_new_clock_waits_on_level_one(night):
    assert (night().clock, night().state["status"]) == ((1, 600, False), "registering")


def test_starting_logs_the_first_level_and_resuming_does_not(game):
    game.do("clock/pause")
    assert game.do("clock/start")["status"] == "running"
    assert levels_logged(game) == [1]


def test_a_paused_clock_shows_the_same_time_a_minute_later(game, time):
    game.do("clock/set", seconds=754)
    game.do("clock/pause")
    time.shift(60)
    assert game.clock == (1, 754, False)


def test_there_are_no_toggles(game):
    assert game.refused("clock/start") == "The clock is already running."
    game.do("clock/pause")
    assert game.refused("clock/pause") == "The clock is not running."


def test_during_a_break_the_level_is_the_last_one_played(game, time):
    time.shift(1250)
    assert game.clock == (2, 250, True)
    assert game.state["clock"]["on_break"]


def test_time_is_added_and_taken(game):
    game.do("clock/add", seconds=120)
    game.do("clock/add", seconds=-30)
    assert game.clock == (1, 690, True)


def test_taking_more_time_than_is_left_starts_the_next_level(game):
    game.do("clock/add", seconds=-9999)
    assert (game.clock, levels_logged(game)) == ((2, 600, True), [1, 2])


def test_two_people_pressing_next_level_move_it_once(game):
    game.do("clock/jump", position=1, from_position=0)
    assert "Level 2" in game.refused("clock/jump", position=1, from_position=0)
    assert game.do("clock/jump", level=4)["clock"]["position"] == 4
    assert "no such level" in game.refused("clock/jump", level=5)


def test_the_sweep_logs_each_missed_level_once(game, time):
    time.shift(10_000)
    tasks.sweep()
    tasks.sweep()
    assert levels_logged(game) == [1, 2, 3, 4]
    assert len(game.logged("break_started")) == 1
    assert game.clock == (4, 0, True)


def test_a_stale_or_repeated_task_does_nothing(game, time):
    flight = Flight.objects.get()
    game.do("clock/add", seconds=1)
    time.shift(601)
    tasks.change_level(flight.pk, flight.clock_revision)
    assert levels_logged(game) == [1]
    flight.refresh_from_db()
    tasks.change_level(flight.pk, flight.clock_revision)
    version = game.state["version"]
    tasks.change_level(flight.pk, flight.clock_revision)
    assert (levels_logged(game), game.state["version"]) == ([1, 2], version)


def test_registration_closes_on_time_with_no_worker_and_can_reopen(night, time):
    game = night(2, levels=[level(100, ends_registration=True), level(200)])
    game.do("clock/start")
    time.shift(600)
    assert game.refused("entries", name="Too Late") == "Registration is closed."
    game.do("registration/reopen")
    assert game.enter("Too Late")["entries"] == 3
    assert len(game.logged("registration_ended")) == len(game.logged("registration_reopened")) == 1


def test_one_player_left_wins_when_registration_runs_out(night, time):
    game = night(2, levels=[level(100, ends_registration=True), level(200), level(400)])
    game.do("clock/start")
    assert game.bust(game.ids[0])["status"] == "running"
    time.shift(5000)
    tasks.sweep()
    assert (game.state["status"], game.clock) == ("finished", (2, 600, False))


def test_the_clock_pauses_where_the_structure_says(night, time):
    game = night(levels=[level(100, end_of_day=True), level(200)])
    game.do("clock/start")
    time.shift(3000)
    tasks.sweep()
    assert (game.clock, levels_logged(game)) == ((2, 600, False), [1])
    game.do("clock/start")
    assert levels_logged(game) == [1, 2]


def test_editing_the_structure_keeps_the_time_left(game, time):
    time.shift(700)
    game.do("structure", levels=[level(100), level(300, 1200), level(600)])
    assert (game.clock, levels_logged(game)) == ((2, 500, True), [1, 2])


def test_the_clock_follows_its_row_when_an_earlier_one_is_removed(game, time):
    time.shift(700)
    answer = game.do("structure", levels=LEVELS[1:], origins=[1, 2, 3, 4])
    assert (answer["clock"]["position"], answer["clock"]["remaining_ms"]) == (0, 500_000)


def test_the_row_on_the_clock_cannot_be_removed(game, time):
    time.shift(1250)
    assert "Break after level 2" in game.refused("structure", levels=[level(100), level(200)])
    assert "Jump to another" in game.refused(
        "structure", levels=[level(100), pause()], origins=[0, None]
    )


def test_an_edit_made_from_an_old_structure_is_refused(game):
    revision = game.get("structure")["revision"]
    game.do("structure", levels=LEVELS[:2], from_revision=revision)
    assert "Someone else" in game.refused("structure", levels=LEVELS, from_revision=revision)


def test_after_an_outage_the_clock_can_be_put_back(game, time):
    time.shift(20)
    tasks.sweep()
    time.shift(900)
    game.enter("First Back")  # a command before the sweep must not hide the outage
    tasks.sweep()
    assert [event["data"]["seconds"] for event in game.logged("outage_noticed")] == [900]
    assert game.clock == (2, 280, True)
    game.undo(game.do("clock/put-back"))
    game.do("clock/put-back")
    assert game.clock == (1, 580, True)
    assert "no outage" in game.refused("clock/put-back")


def test_an_outage_can_be_let_stand(game, time):
    time.shift(100)
    tasks.sweep()
    game.do("clock/keep")
    assert game.clock == (1, 500, True)
    assert "no outage" in game.refused("clock/keep")


def test_a_long_pause_is_no_outage(game, time):
    game.do("clock/pause")
    time.shift(5000)
    game.do("clock/start")
    tasks.sweep()
    assert game.logged("outage_noticed") == []


def test_a_jump_made_before_the_start_survives_an_edit(night):
    game = night()
    game.do("clock/jump", level=3)
    game.do("structure", levels=[*LEVELS, level(1600)])
    assert game.clock == (3, 600, False)
