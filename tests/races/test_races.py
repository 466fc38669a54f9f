"""Two people at once. Only PostgreSQL shows a missing lock, so the controls run there."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, transaction

from accounts.models import StoredAnswer
from common import transactions
from tests.support.api import Api, level
from tests.support.racing import Race, controlled, giving, posting
from tournaments import tasks
from tournaments.models import Flight, Tournament
from tournaments.state import lookups

pytestmark = pytest.mark.django_db(transaction=True)


@controlled
def test_busts_of_different_players_all_succeed(night, race):
    game = night(6)
    busts = [giving(game, "busts", entry_ids=[pk]) for pk in game.ids[:3]]
    assert race.statuses(*busts) == [200] * 3
    assert sorted(game.places.values()) == [4, 5, 6]
    game.api.check(game.slug)


@controlled
def test_one_player_is_busted_once(night, race):
    game = night(6)
    taps = [giving(game, "busts", entry_ids=game.ids[:1]) for _tap in range(3)]
    first, *late = sorted(race(*taps), key=lambda answer: answer.status_code)
    assert [each.status_code for each in (first, *late)] == [200, 409, 409]
    assert all("is already out: Director" in each.json()["detail"] for each in late)
    game.api.check(game.slug)


@pytest.fixture
def keys_unique_while_locking(race):
    """A key's lock is its unique index, so the control goes without that too."""
    dropped = [] if race.locking else StoredAnswer._meta.constraints
    with connection.schema_editor() as editor:
        for constraint in dropped:
            editor.remove_constraint(StoredAnswer, constraint)
    yield
    StoredAnswer.objects.all().delete()
    with connection.schema_editor() as editor:
        for constraint in dropped:
            editor.add_constraint(StoredAnswer, constraint)


@controlled
def test_a_double_tap_has_one_effect(api, race, keys_unique_while_locking):
    taps = [posting(api, "/players", {"name": "Ada"}, "tap") for _tap in range(3)]
    assert race.statuses(*taps) == [201] * 3
    assert api.get("/players")["count"] == 1


def test_a_second_tap_gets_the_first_answer_whether_or_not_it_would_be_refused(night):
    game = night(3)
    for action, body, status in (("entries", {}, 201), ("busts", {"entry_ids": game.ids[:1]}, 200)):
        taps = [giving(game, action, action, **body) for _tap in range(3)]
        assert Race(locking=True).statuses(*taps) == [status] * 3
    assert (game.state["entries"], game.state["players_left"]) == (4, 3)
    game.api.check(game.slug)


@controlled
def test_late_entrants_get_seats_of_their_own(night, race):
    game = night(8)
    assert race.statuses(*[giving(game, "entries") for _desk in range(4)]) == [201] * 4
    assert game.sizes == {1: 6, 2: 6}
    game.api.check(game.slug)


@controlled
def test_next_level_pressed_twice_moves_once(night, race):
    game = night()
    presses = [giving(game, "clock/jump", position=1, from_position=0) for _press in range(2)]
    assert race.statuses(*presses) == [200, 409]


@controlled
def test_a_break_is_applied_once(night, race):
    game = night(19)
    game.bust(game.ids[0])
    breaks = [giving(game, "seating/apply", proposal_id="break-3") for _floor in range(2)]
    assert race.statuses(*breaks) == [200, 409]
    game.api.check(game.slug)


@controlled
def test_a_level_that_the_worker_and_a_command_both_find_due_is_logged_once(night, time, race):
    game = night(3, levels=[level(100, 20), level(200)])
    game.do("clock/start")
    time.shift(21)
    task = partial(tasks.change_level, *Flight.objects.values_list("pk", "clock_revision").get())
    _nothing, answer = race(task, giving(game, "entries"))
    assert answer.status_code == 201
    assert [event["data"]["level"] for event in game.logged("level_started")] == [1, 2]


def test_reading_does_not_wait_for_a_writer(night):
    game = night(2)

    def read():
        try:
            return Api(game.api.token).get(game.path)["name"]
        finally:
            connection.close()

    with transaction.atomic(), ThreadPoolExecutor(1) as pool:
        lookups.lock(game.slug)
        Tournament.objects.update(name="Not committed")
        assert pool.submit(read).result() == "Friday"


@pytest.mark.venue
def test_a_command_gives_up_on_a_lock_that_is_held_too_long(night, monkeypatch):
    game = night()
    monkeypatch.setattr(transactions, "LOCK_SECONDS", 1)
    with transaction.atomic():
        lookups.lock(game.slug)
        assert Race(locking=True).statuses(giving(game, "entries")) == [409]


@pytest.mark.venue
def test_a_process_that_freezes_in_a_command_loses_its_lock(night, monkeypatch):
    game = night()
    with monkeypatch.context() as patch:
        patch.setattr(transactions, "SILENT_SECONDS", 1)
        frozen = connection.copy()
        patch.setattr(transactions, "connection", frozen)
        frozen.set_autocommit(False)
        transactions.limit_lock_waits()
        frozen.cursor().execute("SELECT id FROM tournaments_tournament FOR UPDATE")
    try:
        assert game.enter()["entries"] == 1
    finally:
        frozen.close()


def test_a_saved_command_survives_a_failure_to_publish(night, monkeypatch):
    def unreachable(*arguments):
        raise ConnectionError

    game = night()
    monkeypatch.setattr("tournaments.log.publishing.publish", unreachable)
    monkeypatch.setattr("tournaments.state.wakeups.schedule", unreachable)
    assert game.do("clock/start")["status"] == game.state["status"] == "running"
