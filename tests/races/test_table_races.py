"""Poker actions at once. Only PostgreSQL shows a missing lock, so CI runs these on both."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection, transaction

from tables.models import Hand, HandAction
from tests.support.tables import (
    Dealer,
    check_or_call,
    moment,
    seated_phones,
    shove,
    to_act,
    work,
)
from tests.tournaments.live_tables.test_dealt import is_over, play_until, table_of
from tournaments import database

pytestmark = pytest.mark.django_db(transaction=True)


def together(*jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def sending(phone, table, do):
    api, body = phone.api.holding(phone.api.token), json.dumps(moment(table) | {"do": do})
    return lambda: api.send("POST", f"{phone.game.path}/seat/act", body)


@pytest.fixture
def dealt(night, time):
    game = night(3, dealt=True)
    phones = seated_phones(game)
    game.do("clock/start")
    work()
    return game, phones


def test_a_double_tap_acts_once(dealt):
    game, phones = dealt
    table = table_of(game)
    answers = together(*[sending(to_act(phones, table), table, "call") for _tap in range(4)])
    assert [answer.status_code for answer in answers] == [200] * 4
    assert HandAction.objects.count() == 1


@pytest.mark.parametrize("attempt", range(3))
def test_an_action_racing_the_timer_counts_once(dealt, time, attempt):
    game, phones = dealt
    table = table_of(game)
    phone = to_act(phones, table)
    time.shift(timedelta(seconds=60))
    answer, *_timers = together(sending(phone, table, "call"), work, work)
    (action,) = HandAction.objects.all()
    outcome = (answer.status_code, action.action["do"], action.by, phone.state["sitting_out"])
    assert outcome in [(200, "call", "player", False), (409, "fold", "app", True)]


def test_two_workers_settle_a_bust_once(dealt, time):
    game, phones = dealt
    game.do("clock/pause")
    play_until(game, phones, time, is_over, shove)
    time.shift(timedelta(seconds=7))
    together(work, work, work)
    game.api.check(game.slug)
    assert sum(entry["chips"] or 0 for entry in game.entries) == 30_000


def test_an_add_on_racing_the_end_of_a_hand_loses_no_chip(night):
    game = night(3, add_on_chips=500)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    dealer.fold_round()
    over, buyers = moment(dealer.state), game.at(1)
    buying = [
        lambda pk=pk: game.api.holding(game.api.token).post(
            f"{game.path}/add-ons", {"entry_id": pk}
        )
        for pk in buyers
    ]
    together(lambda: dealer.post("confirm", **over), *buying)
    assert [game.entry(pk)["chips"] for pk in buyers] == [10_450, 10_550, 10_500]


@pytest.mark.venue
def test_a_whole_hand_is_played_while_another_connection_holds_the_tournament(dealt, time, caplog):
    game, phones = dealt

    def play():
        return play_until(game, phones, time, lambda t: t["hand_number"] == 2, check_or_call)

    with transaction.atomic():
        database.lock(game.slug)
        together(play)
    assert Hand.objects.get(number=1).settled_at
    assert HandAction.objects.count() >= 3 * 4 + 2
    assert "Could not" not in caplog.text
