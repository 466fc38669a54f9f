"""A call stays open until it is answered, and at the table where its caller is."""

import pytest

from tests.support.tables import Dealer
from tests.tournaments.floor.helpers import floor_of
from tests.tournaments.floor.test_calls import phone_at, queue


def warn(floor, game):
    floor.do("penalties", entry_id=game.at(1)[1], kind="warning", reason="Phone at the table")


def rule(floor, game):
    floor.do("rulings", table=1, decision="So ruled.")


def call_the_clock(floor, game):
    floor.do("countdowns", table=1)


@pytest.mark.parametrize(
    ("about", "taken_by", "act", "closes"),
    [
        ("chips", None, warn, False),
        ("chips", "them", warn, False),
        ("conduct", None, warn, False),
        ("conduct", "another", warn, False),
        ("conduct", "them", warn, True),
        ("ruling", None, rule, False),
        ("ruling", "another", rule, False),
        ("cards", "them", rule, True),
        ("chips", "them", call_the_clock, False),
        ("clock", None, call_the_clock, True),
    ],
)
def test_only_what_the_floor_came_for_closes_a_call(running, about, taken_by, act, closes):
    game = running()
    floor = floor_of(game)
    call = game.do("calls", table=1, about=about)["id"]
    if taken_by:
        (floor if taken_by == "them" else floor_of(game)).do("calls/claim", call_id=call)
    act(floor, game)
    assert bool(queue(game)) != closes


def test_neither_time_running_out_nor_an_overrule_answers_a_later_call(running, time):
    game = running()
    ruling = game.do("rulings", table=1, decision="So ruled.")["id"]
    game.do("countdowns", table=1)
    game.do("calls/claim", call_id=game.do("calls", table=1, about="chips")["id"])
    time.shift(30)
    game.do("countdowns/time", table=1)
    game.do("rulings/overrule", ruling_id=ruling, decision="Otherwise.", reason="Misheard")
    assert queue(game) == [(1, "chips", "Director")]


def test_a_call_goes_with_its_player_and_comes_back_with_an_undo(running):
    game = running()
    caller = phone_at(game, 1)
    caller.post("call", about="chips")
    moved = game.do("seating/swap", entry_id=caller.id, with_entry_id=game.at(2)[0])
    assert queue(game) == [(2, "chips", None)]
    assert moved["also"] == [f"The call for {caller.name} is now at table 2."]
    assert caller.api.get(f"{game.path}/seat/floor")["called_at"]
    game.undo(moved)
    assert queue(game) == [(1, "chips", None)]


def test_a_player_who_is_moved_to_a_table_that_has_called_keeps_their_own_call(running):
    game = running()
    game.do("calls/claim", call_id=game.do("calls", table=2)["id"])
    caller = phone_at(game, 1)
    caller.post("call", about="chips")
    game.do("seating/swap", entry_id=caller.id, with_entry_id=game.at(2)[0])
    assert caller.post("call", about="conduct")["on_the_way"] is False
    assert queue(game) == [(2, "ruling", "Director"), (2, "conduct", None)]
    caller.post("call/withdraw")
    assert queue(game) == [(2, "ruling", "Director")]


@pytest.fixture
def about_to_break(running):
    game = running(10)
    game.bust(game.at(1)[0])
    return game


def test_a_redraw_takes_a_player_s_call_to_the_final_table(about_to_break):
    game = about_to_break
    caller = phone_at(game, 2)
    caller.post("call")
    game.apply()
    assert game.sizes == {1: 9}
    assert queue(game) == [(1, "ruling", None)]


def test_a_dealer_s_call_closes_with_its_table_and_opens_again_with_an_undo(about_to_break):
    game = about_to_break
    for table in (1, 2):
        Dealer(game, table).night.do("calls", table=table)
    broken = game.do("tables/break", table=2)
    assert queue(game) == [(1, "ruling", None)]
    assert broken["also"] == [
        "Table 2 had called the floor. It has broken, so that call is closed."
    ]
    game.undo(broken)
    assert queue(game) == [(1, "ruling", None), (2, "ruling", None)]


def test_the_call_to_fetch_a_player_from_a_penalty_follows_them(about_to_break):
    game = about_to_break
    away = {"entry_id": game.at(2)[0], "kind": "hands", "amount": 1, "reason": "Stalling"}
    game.do("penalties/count", penalty_id=game.do("penalties", **away)["id"])
    game.do("tables/break", table=2)
    assert queue(game) == [(1, "penalty_over", None)]


def test_a_countdown_does_not_run_out_on_the_next_player_in_that_seat(running):
    game = running()
    slow, other = game.at(1)[:2]
    game.do("countdowns", table=1, seat=game.seats[slow][1])
    game.do("seating/swap", entry_id=other, with_entry_id=game.at(2)[0])
    assert len(game.get("floor")["countdowns"]) == 1
    game.do("seating/swap", entry_id=slow, with_entry_id=game.at(2)[1])
    assert game.get("floor")["countdowns"] == []
