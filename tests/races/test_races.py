"""Two people at once. Only PostgreSQL shows a missing lock, so CI runs these on both."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection, transaction

from tests.support.api import Api
from tournaments import database
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(game, *requests, key=None):
    """The statuses, in order of size."""
    together = Barrier(len(requests))

    def send(request):
        action, body = request
        together.wait()
        try:
            headers = {"Idempotency-Key": key} if key else None
            api = Api(game.api.token)
            return api.send("POST", f"{game.path}/{action}", json.dumps(body), headers).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        statuses = sorted(pool.map(send, requests))
    game.api.check(game.slug)
    return statuses


def test_busts_of_different_players_all_succeed(night):
    game = night(12)
    assert at_once(game, *[("busts", {"entry_ids": [pk]}) for pk in game.ids[:6]]) == [200] * 6
    assert sorted(game.places.values()) == [7, 8, 9, 10, 11, 12]


def test_one_player_is_busted_once(night):
    game = night(6)
    assert at_once(game, *[("busts", {"entry_ids": game.ids[:1]})] * 4) == [200, 409, 409, 409]


def test_a_double_tap_has_one_effect(night):
    game = night(3)
    assert at_once(game, *[("entries", {})] * 4, key="tap") == [201] * 4
    assert game.state["entries"] == 4


def test_late_entrants_get_seats_of_their_own(night):
    game = night(8)
    assert at_once(game, *[("entries", {})] * 6) == [201] * 6
    assert game.sizes == {1: 7, 2: 7}


def test_next_level_pressed_twice_moves_once(night):
    game = night()
    assert at_once(game, *[("clock/jump", {"position": 1, "from_position": 0})] * 2) == [200, 409]


def test_a_break_is_applied_once(night):
    game = night(19)
    game.bust(game.ids[0])
    assert at_once(game, *[("seating/apply", {"proposal_id": "break-3"})] * 2) == [200, 409]


def test_reading_does_not_wait_for_a_writer(night):
    game = night(2)

    def read():
        try:
            return Api(game.api.token).get(game.path)["name"]
        finally:
            connection.close()

    with transaction.atomic(), ThreadPoolExecutor(1) as pool:
        database.lock(game.slug)
        Tournament.objects.update(name="Not committed")
        assert pool.submit(read).result() == "Friday"


@pytest.mark.venue
def test_a_command_gives_up_on_a_lock_that_is_held_too_long(night, monkeypatch):
    game = night()
    monkeypatch.setattr(database, "LOCK_SECONDS", 1)
    with transaction.atomic():
        database.lock(game.slug)
        assert at_once(game, ("entries", {})) == [409]


def test_a_saved_command_survives_a_failure_to_publish(night, monkeypatch):
    def unreachable(*arguments):
        raise ConnectionError

    game = night()
    monkeypatch.setattr("tournaments.commands.frame.publish", unreachable)
    monkeypatch.setattr("tournaments.wakeups.schedule", unreachable)
    assert game.do("clock/start")["status"] == game.state["status"] == "running"
