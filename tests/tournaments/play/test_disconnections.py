"""A dealt table waits while none of its players can be heard."""

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from tables.models import Occupant
from tests.support.tables import answer_pings, check_or_call, seated_phones, to_act, work
from tests.tournaments.play.test_dealt import table_of
from tournaments import tasks

WI_FI = "192.168.1.20"


@pytest.fixture
def wait(time):
    """Lets the worker run, while the entries given answer pings from a phone or the laptop."""

    def run(seconds, phones=(), laptop=()):
        for _sweep in range(seconds // 5):
            time.shift(5)
            answer_pings(WI_FI, pk__in=phones)
            answer_pings(pk__in=laptop)
            tasks.sweep()

    return run


def sitting_out():
    return Occupant.objects.filter(sitting_out=True, stint__entry__bot=False).count()


def test_nobody_is_timed_out_and_play_resumes_with_a_whole_turn(dealt, wait, director):
    game, _phones = dealt()
    before = table_of(game)
    wait(45, game.ids)
    wait(400)
    table = table_of(game)
    assert (table["hand"], table["unheard"], table["deadline_ms"]) == (before["hand"], True, None)
    assert "none of its players is connected" in director.get(f"/t/{game.slug}/floor").text

    wait(5, game.ids[:1])
    table = table_of(game)
    assert (table["hand"], table["unheard"], sitting_out()) == (before["hand"], False, 0)
    assert table["deadline_ms"] - table["server_time_ms"] == 60_000
    assert game.get("floor")["unheard"] == []


def test_an_outage_in_the_last_seconds_of_a_turn_folds_nobody(dealt, wait):
    game, _phones = dealt()
    wait(55, game.ids)
    wait(30)
    assert (table_of(game)["action_number"], sitting_out()) == (0, 0)


def test_acting_releases_it_at_once_and_costs_no_time_bank(dealt, wait):
    game, phones = dealt()
    wait(120)
    assert not to_act(phones, table_of(game)).act("call")["table"]["unheard"]
    assert not Occupant.objects.filter(bank_used_ms__gt=0).exists()


def test_one_who_walks_away_from_the_others_is_timed_out(dealt, wait):
    game, phones = dealt()
    gone = to_act(phones, table_of(game))
    wait(65, set(game.ids) - {gone.id})
    assert (gone.state["sitting_out"], sitting_out()) == (True, 1)


def test_a_page_that_polls_is_heard_and_a_follower_s_is_not(dealt, wait):
    game, _phones = dealt()
    browser = Client()
    for heard in (False, True):
        wait(20)
        browser.get(f"/t/{game.slug}/tables/1/state")
        tasks.sweep()
        assert table_of(game)["unheard"] is not heard
        browser.get(game.entries[0]["link"])


@pytest.mark.slow
def test_a_host_who_plays_on_the_laptop_is_no_sign_that_the_wi_fi_works(dealt, wait):
    game, _phones = dealt()
    host, *guests = game.ids
    wait(10, guests, laptop=[host])
    wait(200, laptop=[host])
    cache.clear()  # the host restarts the app
    tasks.restart_turns()
    wait(400, laptop=[host])
    assert (table_of(game)["unheard"], sitting_out()) == (True, 0)


def test_the_floor_plays_on_without_guests_who_have_gone_home(dealt, wait):
    game, phones = dealt()
    host, *guests = game.ids
    wait(10, guests, laptop=[host])
    assert "not waiting" in game.refused("tables/play-on", table=1)
    wait(30, laptop=[host])
    assert "plays on without" in game.do("tables/play-on", table=1)["message"]
    assert [each.state["sitting_out"] for each in phones] == [False, True, True]
    wait(70, laptop=[host])
    assert (table_of(game)["unheard"], table_of(game)["hand_number"] > 1) == (False, True)


def test_a_game_that_everybody_has_left_is_let_alone_until_one_is_back(dealt, wait):
    game, _phones = dealt()
    wait(30)
    assert (table_of(game)["unheard"], tasks._quiet_tables(timezone.now())) == (True, [])
    wait(5, game.ids[:1])
    assert not table_of(game)["unheard"]


@pytest.mark.slow
def test_a_table_cannot_dodge_the_blinds_by_going_dark(dealt, wait):
    game, _phones = dealt(4, seats_per_table=3)
    game.do("tables/hold", table=1)
    wait(600)  # the whole room's outage is not counted against it
    wait(295, game.at(1))
    assert (table_of(game, 2)["unheard"], sitting_out()) == (True, 0)
    wait(15, game.at(1))
    assert (table_of(game, 2)["unheard"], sitting_out()) == (False, 1)


def test_bots_play_on_until_they_come_to_a_person(night, wait):
    game = night(1, dealt=True, draw=False, buy_in_minor=0, fee_minor=0)
    game.do("entries/bots", count=2)
    game.do("draw")
    (phone,) = seated_phones(game)
    game.do("clock/start")
    work()
    wait(90)
    table = table_of(game)
    assert (table["unheard"], to_act([phone], table), sitting_out()) == (True, phone, 0)
    phone.act(**check_or_call(table["hand"]))
    phone.post("wishes", sitting_out=True)
    wait(120)
    assert table_of(game)["hand_number"] > table["hand_number"]
