"""Poker actions at once. Only PostgreSQL shows a missing lock, so the controls run there."""

from datetime import timedelta

import pytest
from django.db import transaction

from tables.models import Hand, HandAction
from tests.support.racing import Race, controlled, giving, posting
from tests.support.tables import (
    Dealer,
    check_or_call,
    moment,
    seated_phones,
    shove,
    to_act,
    work,
)
from tests.tournaments.play.test_dealt import is_over, play_until, table_of
from tournaments.state import lookups

pytestmark = pytest.mark.django_db(transaction=True)


def sending(phone, table, do):
    return posting(phone.api, f"{phone.game.path}/seat/act", moment(table) | {"do": do})


@pytest.fixture
def dealt(night, time):
    game = night(3, dealt=True)
    phones = seated_phones(game)
    game.do("clock/start")
    work()
    return game, phones


@controlled
def test_a_double_tap_acts_once(dealt, race):
    game, phones = dealt
    table = table_of(game)
    taps = [sending(to_act(phones, table), table, "call") for _tap in range(3)]
    assert race.statuses(*taps) == [200] * 3
    assert HandAction.objects.count() == 1


@controlled
@pytest.mark.parametrize("first", ["player", "timer"])
def test_an_action_racing_the_timer_counts_once(dealt, time, race, first, caplog):
    game, phones = dealt
    table = table_of(game)
    phone = to_act(phones, table)
    time.shift(timedelta(seconds=60))
    jobs = [sending(phone, table, "call"), work]
    (answer,) = filter(None, race(*(jobs if first == "player" else jobs[::-1])))
    assert "Could not" not in caplog.text
    (action,) = HandAction.objects.all()
    outcome = (answer.status_code, action.action["do"], action.by, phone.state["sitting_out"])
    assert outcome in [(200, "call", "player", False), (409, "fold", "app", True)]


@controlled
def test_two_workers_settle_a_bust_once(dealt, time, race, caplog):
    game, phones = dealt
    game.do("clock/pause")
    play_until(game, phones, time, is_over, shove)
    time.shift(timedelta(seconds=7))
    race(work, work)
    assert "Could not" not in caplog.text
    game.api.check(game.slug)
    assert sum(entry["chips"] or 0 for entry in game.entries) == 30_000


@controlled
def test_an_add_on_racing_the_end_of_a_hand_loses_no_chip(night, race):
    game = night(3, add_on_chips=500)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    dealer.fold_round()
    over, buyers = moment(dealer.state), game.at(1)
    buying = [giving(game, "add-ons", entry_id=pk) for pk in buyers]
    race(*buying, posting(dealer.night.api, f"{dealer.path}/confirm", over))
    assert [game.entry(pk)["chips"] for pk in buyers] == [10_450, 10_550, 10_500]


@pytest.mark.venue
def test_a_whole_hand_is_played_while_another_connection_holds_the_tournament(dealt, time, caplog):
    game, phones = dealt

    def play():
        return play_until(game, phones, time, lambda t: t["hand_number"] == 2, check_or_call)

    with transaction.atomic():
        lookups.lock(game.slug)
        Race(locking=True)(play)
    assert Hand.objects.get(number=1).settled_at
    assert HandAction.objects.count() >= 3 * 4 + 2
    assert "Could not" not in caplog.text
