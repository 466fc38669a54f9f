import pytest

from tests.support.api import level, pause
from tests.support.tables import Dealer, shove, to_act, to_next_deadline, work
from tests.tournaments.floor.helpers import rule
from tournaments import tasks


@pytest.fixture
def bubble(running):
    """Three tables, with eleven left and ten paid from a pool of 1,200.00."""

    def start(**terms):
        game = running(12, seats_per_table=4, **terms)
        prizes = [40_000, 25_000, 15_000, 10_000, 7_000, 6_000, 5_000, 4_500, 4_000 - 1, 3_500 + 1]
        game.do("payouts", mode="amounts", amounts_minor=prizes)
        game.do("registration/close")
        assert not game.get("floor")["offers_hand_for_hand"]
        game.bust(game.at(3)[0])
        assert game.get("floor")["offers_hand_for_hand"]
        return game

    return start


def grid(game):
    return [each["finished"] for each in game.get("floor")["hand_for_hand"]["tables"]]


def release(game):
    return game.do("hand-for-hand/release", hand=game.state["hand_for_hand"], all_finished=True)


def results(game, *players):
    return [(game.entry(pk)["place"], game.entry(pk)["prize_minor"]) for pk in players]


def test_a_three_table_bubble_with_busts_on_two_tables_pays_exactly_the_pool(bubble):
    game = bubble()
    game.do("hand-for-hand/start")
    release(game)
    one, two = game.at(1)[0], game.at(2)[0]
    Dealer(game, 1).night.bust(one)
    assert results(game, one) == [(11, None)]
    assert game.bust(two)["finishes"][0]["tied"]
    assert sorted(results(game, one, two)) == [(10, 1750), (10, 1751)]
    assert game.do("hand-for-hand/end")["in_the_money"]
    while len(game.ids) > 1:
        game.bust(game.ids[0])
    assert game.state["status"] == "finished"
    assert (
        sum(each["prize_minor"] or 0 for each in game.entries)
        == game.state["prize_pool_minor"]
        == 120_000
    )


def test_three_who_bust_on_the_bubble_hand_share_the_last_prize(running):  # TDA RP-8-A
    game = running(52)
    game.do("payouts", mode="amounts", amounts_minor=[30_000, *[10_000] * 49])
    game.do("hand-for-hand/start")
    out = [game.at(table)[0] for table in (1, 2, 3)]
    game.bust(*out)
    assert sorted(results(game, *out)) == [(50, 3333), (50, 3333), (50, 3334)]


def test_one_table_s_busts_are_ranked_by_stack_unless_the_floor_ties_them(bubble):
    game = bubble()
    game.do("hand-for-hand/start")
    (short, deep, *_), other = game.at(1), game.at(2)[0]
    elsewhere = game.bust(other)
    game.bust(short, deep)
    assert results(game, short, deep, other) == [(11, None), (9, 3750), (9, 3750)]
    tied = game.do("hand-for-hand/ties", all_tie=True)
    assert results(game, short, deep, other) == [(9, 2500)] * 3
    game.undo(tied)
    game.undo(elsewhere)
    assert results(game, short, deep, other) == [(11, None), (10, 3501), (None, None)]


def test_busts_on_different_hands_do_not_tie(bubble):
    game = bubble()
    game.do("hand-for-hand/start")
    first, second = game.at(1)[0], game.at(2)[0]
    game.bust(first)
    released = release(game)
    game.bust(second)
    assert results(game, first, second) == [(11, None), (10, 3501)]
    assert "play has gone on" in game.cannot_undo(released)


def test_two_minutes_come_off_after_each_hand_and_none_in_between(bubble, time):  # WSOP rule 126-c
    game = bubble()
    game.do("hand-for-hand/start")
    time.shift(500)
    assert game.clock == (1, 600, False)
    assert "only as hands are played" in game.refused("clock/start")
    release(game)
    assert game.clock == (1, 480, False)
    released = release(game)
    assert (game.clock, released["hand_for_hand"]) == ((1, 360, False), 3)
    assert "moved on to hand 3" in game.refused("hand-for-hand/release", hand=2)
    assert (game.undo(released)["hand_for_hand"], game.clock) == (2, (1, 480, False))
    game.do("hand-for-hand/report", table=1, hand=2)
    game.do("hand-for-hand/end")
    assert game.clock == (1, 360, True)


def test_levels_go_on_rising_and_a_break_runs_in_real_time(bubble, time):
    game = bubble(levels=[level(100, 90), level(200, 150), pause(300), level(400)])
    game.do("hand-for-hand/start")
    release(game)
    assert (game.clock, len(game.logged("level_started"))) == ((2, 120, False), 2)
    assert release(game)["clock"]["on_break"]
    assert game.refused("hand-for-hand/release", hand=2) == "The break is not over."
    time.shift(420)
    tasks.sweep()
    assert game.clock == (3, 600, False)
    assert (release(game)["hand_for_hand"], game.clock) == (3, (3, 600, False))


def test_the_next_hand_waits_for_every_table(bubble):
    game = bubble()
    game.do("hand-for-hand/start")
    Dealer(game, 2).night.do("hand-for-hand/report", table=2, hand=1)
    assert grid(game) == [False, True, False]
    assert game.refused("hand-for-hand/release", hand=1) == "Still playing: table 1 and 3."
    for table in (1, 3):
        game.do("hand-for-hand/report", table=table, hand=1)
    game.do("hand-for-hand/release", hand=1)
    assert grid(game) == [False] * 3


def test_a_scored_table_counts_the_hand_under_way_and_holds_and_reports_by_itself(bubble):
    game = bubble()
    dealer = Dealer(game).start(1000, 2000, 3000, 4000)
    dealer.deal()
    game.do("hand-for-hand/start")
    assert "reports by itself" in game.refused("hand-for-hand/report", table=1, hand=1)
    assert "table 1." in game.refused("hand-for-hand/release", hand=1, all_finished=True)
    dealer.play("f f f")
    assert grid(game)[0]
    assert "waiting for the other tables" in dealer.deal(409)["detail"]
    release(game)
    dealer.deal()
    game.do("rulings", **rule(game, do="redeal"))
    assert not grid(game)[0]
    dealer.deal()
    dealer.play("4000 c f f")
    dealer.act("award", seats=[4])
    assert not grid(game)[0]  # until its bust is on record
    dealer.confirm()
    assert grid(game)[0]


def test_a_dealt_room_releases_its_own_hands_until_the_money(dealt, time):
    game, phones = dealt(6, seats_per_table=3, levels=[level(100, 3600)])
    game.do("payouts", mode="amounts", amounts_minor=[30_000, 10_000, 8_000, 7_000, 5_000])
    game.do("hand-for-hand/start")

    def play_out(number, decide):
        while phone := to_act(phones, table := game.get(f"tables/{number}")):
            phone.act(**decide(table["hand"]))

    play_out(1, lambda hand: {"do": "fold"})
    time.shift(4)
    work()
    assert (game.get("tables/1")["notice"], grid(game)) == (
        "Hand-for-hand: waiting for the other tables",
        [True, False],
    )
    play_out(2, lambda hand: {"do": "fold"})
    time.shift(4)
    work()
    assert [game.get(f"tables/{n}")["hand_number"] for n in (1, 2)] == [2, 2]
    assert (game.state["hand_for_hand"], game.clock) == (2, (1, 3480, False))
    play_out(1, shove)
    play_out(2, shove)
    while game.state["hand_for_hand"]:
        to_next_deadline(time)
    # Two went out at each table, with stacks that the first hand's blinds had made unequal.
    assert (sorted(game.places.values()), game.clock[2]) == ([3, 3, 5, 5], True)
    game.api.check(game.slug)


def test_a_dealt_all_in_gets_no_cards_while_another_table_is_betting(dealt, time):
    game, phones = dealt(6, seats_per_table=3, turn_seconds=600, levels=[level(100, 3600)])
    game.do("hand-for-hand/start")
    while phone := to_act(phones, table := game.get("tables/1")):
        phone.act(**shove(table["hand"]))
    for _each in range(5):
        to_next_deadline(time)
    waiting = game.get("tables/1")
    assert (waiting["hand"]["boards"], "Hand-for-hand" in waiting["notice"]) == ([[]], True)
    while phone := to_act(phones, game.get("tables/2")):
        phone.act("fold")
    to_next_deadline(time)
    dealing = game.get("tables/1")
    assert (len(dealing["hand"]["boards"][0]), dealing["notice"]) == (3, "")


def test_a_disqualification_or_a_corrected_place_is_not_ranked_with_the_hand(bubble):
    game = bubble()
    game.do("hand-for-hand/start")
    out, barred, later = game.at(1)[0], game.at(2)[0], game.at(2)[1]
    game.bust(out)
    game.do("penalties", entry_id=barred, kind="disqualification", amount=100, reason="Abuse")
    assert results(game, out, barred) == [(11, None), (10, 3501)]
    game.do("busts/reorder", entry_id=out, place=12)
    game.bust(later)
    assert [place for place, _prize in results(game, out, later)] == [12, 9]


def test_a_pause_stops_dealt_tables_and_time_penalties(dealt, time):
    game, phones = dealt(4, seats_per_table=3)
    game.do("hand-for-hand/start")
    game.do("penalties", entry_id=phones[0].id, kind="time", amount=5, reason="Abuse")
    assert game.do("clock/pause")["play_paused"]
    for _ in range(8):
        to_next_deadline(time)
    assert (game.state["hand_for_hand"], game.get("floor")["penalties"][0]["ms_left"]) == (
        1,
        300_000,
    )
    assert not game.do("clock/start")["play_paused"]
    work()
    assert game.state["hand_for_hand"] == 2


def test_a_break_that_is_jumped_to_runs(bubble):
    game = bubble()
    game.do("hand-for-hand/start")
    assert game.do("clock/jump", position=2)["clock"]["running"]
