from datetime import timedelta

import pytest

from tables.models import Hand, HandAction
from tests.support.api import level, pause
from tests.support.tables import (
    Phone,
    answer_pings,
    check_or_call,
    moment,
    positions,
    seated_phones,
    shove,
    stacks,
    to_act,
    to_next_deadline,
    work,
)
from tournaments import tasks


def table_of(game, number=1):
    return game.get(f"tables/{number}")


def play_until(game, phones, time, done, choose=shove, number=1):
    for _step in range(500):
        if done(table := table_of(game, number)):
            game.api.check(game.slug)
            return table
        if phone := to_act(phones, table):
            phone.post("act", **moment(table), **choose(table["hand"]))
        else:
            to_next_deadline(time)
    pytest.fail("it never happened")


def is_over(table):
    return table["hand"] and table["hand"]["phase"] == "over"


def fold(hand):
    return {"do": "fold"}


def test_three_players_play_to_a_winner(dealt, time):
    game, phones = dealt()
    game.do("registration/close")
    table = play_until(game, phones, time, lambda table: "over" in table["notice"])
    (winner,) = table["seats"]
    assert (winner["stack"], game.places[winner["entry_id"]]) == (30_000, 1)
    assert all(entry["eliminated_by"] for entry in game.entries if entry["place"] > 1)
    bust = game.logged("players_busted")[-1]
    assert "its cards were seen" in game.cannot_undo({"event_id": bust["id"]})


def test_only_the_player_to_act_may_and_only_legally(dealt):
    game, phones = dealt()
    table = table_of(game)
    phone = to_act(phones, table)
    other = next(each for each in phones if each is not phone)
    assert other.act("fold", 409)["detail"] == "It is not your turn."
    assert phone.act("raise", 409, to=150)["detail"] == "The minimum raise is to 200."
    assert "until the betting is over" in phone.act("show", 409)["detail"]
    phone.act("raise", 422)
    game.api.post(f"{game.path}/seat/act", moment(table) | {"do": "fold"}, 403)
    game.api.post(f"{game.path}/tables/1/act", moment(table) | {"do": "void"}, 409)
    assert table_of(game) == table


def test_a_repeated_action_counts_once_and_its_answer_is_never_stored(dealt):
    game, phones = dealt()
    table = table_of(game)
    phone = to_act(phones, table)
    answers = [phone.post("act", key=key, **moment(table), do="call") for key in ("a", "a", None)]
    assert answers[0] == answers[1] == answers[2]
    assert HandAction.objects.count() == 1
    assert "Idempotency-Key" in phone.post("act", 422, "a", **moment(table), do="fold")["detail"]


def test_check_or_fold_in_advance_lasts_for_one_street(dealt):
    game, phones = dealt()
    at = {phone.state["seat"]: phone for phone in phones}
    button, small, big = (at[positions(table_of(game))[name]] for name in ("BTN", "SB", "BB"))
    for phone, chosen in ((small, True), (small, False), (big, True)):
        phone.post("check-fold", hand_number=1, street=0, chosen=chosen)
    button.act("call")
    assert "checks · Flop" in small.act("call")["table"]["hand"]["last_action"]
    big.post("check-fold", 409, hand_number=1, street=0)
    button.post("check-fold", hand_number=1, street=1)
    small.act("check")
    assert "folds" in big.act("raise", to=100)["table"]["hand"]["last_action"]
    assert not button.state["sitting_out"]


def test_a_last_break_that_has_run_out_stops_nothing(dealt, time):
    game, phones = dealt(levels=[level(100, 1), pause(1)])
    time.shift(timedelta(seconds=3))
    assert play_until(game, phones, time, lambda table: table["hand_number"] == 2, fold)["hand"]


class TestTheTimer:
    def test_the_bank_is_spent_only_after_the_turn(self, dealt, time):
        game, phones = dealt(2, seats_per_table=2, turn_seconds=20, time_bank_seconds=60)
        table = table_of(game)
        began, slow = table["turn_began_ms"], to_act(phones, table)
        assert (table["bank_begins_ms"] - began, table["deadline_ms"] - began) == (20_000, 80_000)
        time.shift(timedelta(seconds=45))
        work()
        slow.act("call")
        table = play_until(game, phones, time, lambda t: to_act(phones, t) is slow, check_or_call)
        assert table["deadline_ms"] - table["turn_began_ms"] == 20_000 + 35_000

    def test_a_time_out_checks_or_folds_and_then_blinds_off(self, dealt, time):
        game, phones = dealt(2, seats_per_table=2)
        present = to_act(phones, table_of(game))
        absent = next(each for each in phones if each is not present)
        stale = moment(present.act("call")["table"])
        to_next_deadline(time)
        table = table_of(game)
        assert "checks" in table["hand"]["last_action"]
        assert (table["hand"]["street"], absent.state["sitting_out"]) == (1, True)
        assert "moved on" in absent.post("act", 409, **stale, do="check")["detail"]
        table = play_until(game, [present], time, lambda table: table["hand_number"] == 6)
        assert stacks(table)[absent.state["seat"]] == 10_000 - 100 - 2 * 150
        absent.post("wishes", sitting_out=False)
        play_until(game, [present], time, lambda table: to_act([absent], table))

    @pytest.mark.parametrize("restart", [False, True])
    def test_an_outage_folds_nobody(self, dealt, time, restart):
        game, _phones = dealt()
        before = table_of(game)
        time.shift(timedelta(seconds=59 if restart else 300))
        tasks.restart_turns() if restart else tasks.sweep()
        table = table_of(game)
        assert table["hand"] == before["hand"]
        assert table["deadline_ms"] - table["server_time_ms"] == 60_000

    def test_nor_does_it_cost_the_time_bank(self, dealt, time):
        game, phones = dealt(2, seats_per_table=2)
        first = to_act(phones, table_of(game))
        time.shift(timedelta(seconds=300))
        first.act("call")
        table = play_until(game, phones, time, lambda t: to_act(phones, t) is first, check_or_call)
        assert table["deadline_ms"] - table["turn_began_ms"] == 60_000

    def test_the_sweep_stands_in_for_a_lost_task(self, dealt, time):
        game, _phones = dealt()
        time.shift(timedelta(seconds=64))
        answer_pings()
        tasks.sweep()
        assert table_of(game)["action_number"] == 1

    def test_with_everyone_away_nothing_is_dealt(self, night, time):
        game = night(3, dealt=True)
        game.do("clock/start")
        work()
        assert table_of(game)["notice"] == "Everyone is sitting out"
        Phone(game, game.entries[0]).claim()
        tasks.sweep()
        assert table_of(game)["hand_number"] == 1


class TestTheShowdown:
    def test_each_shows_or_mucks_in_turn(self, dealt, time):
        game, phones = dealt()
        table = play_until(game, phones, time, lambda t: t["hand"]["to_show"], check_or_call)
        first = to_act(phones, table)
        assert next(p for p in phones if p is not first).act("show", 409)
        hole = first.state["hole"]
        table = first.act("show")["table"]
        assert table["hand"]["players"][0]["cards"] == hole
        table = to_act(phones, table).act("muck")["table"]
        assert table["hand"]["players"][1]["cards"] == ["??", "??"]

    def test_time_never_mucks_the_best_hand(self, dealt, time):
        game, phones = dealt(4)
        for number in range(1, 5):
            play_until(game, phones, time, lambda t: t["hand"]["to_show"], check_or_call)
            holes = ["".join(phone.state["hole"]) for phone in phones]
            hand = play_until(game, [], time, is_over)["hand"]
            board = "".join(hand["boards"][0])
            equities = game.api.post("/calc/equity", {"hands": holes, "board": board})["hands"]
            best = {"".join(each["cards"]) for each in equities if each["equity"]}
            assert {"".join(p["cards"]) for p in hand["players"] if p["won"]} == best
            assert not any(phone.state["sitting_out"] for phone in phones), number

    def test_a_winner_may_show_afterwards(self, dealt, time):
        game, phones = dealt()
        table = play_until(game, phones, time, is_over, fold)
        for phone in phones[:2]:  # both at the same moment
            answer = phone.post("act", **moment(table), do="show")
        assert sum(player["shown"] for player in answer["table"]["hand"]["players"]) == 2


def test_straddles_and_a_second_board_are_each_player_s_wish(dealt, time):
    game, phones = dealt(house_rules="home")
    for phone in phones:
        phone.post("wishes", straddles=True, runs_it_twice=True)
    table = play_until(game, phones, time, lambda table: table["hand_number"] == 2, fold)
    assert "straddles for 200" in table["hand"]["last_action"]
    assert len(play_until(game, phones, time, is_over)["hand"]["boards"]) == 2


def test_a_break_and_a_pause_let_the_hand_finish_and_deal_no_other(dealt, time):
    game, phones = dealt(levels=[level(100, 1), pause(), level(400)])
    time.shift(timedelta(seconds=2))
    assert play_until(game, phones, time, lambda t: t["notice"], fold)["notice"] == "On a break"
    time.shift(timedelta(seconds=300))
    tasks.sweep()
    assert table_of(game)["hand"]["big_blind"] == 400
    game.do("clock/pause")
    table = play_until(game, phones, time, lambda t: t["notice"], fold)
    assert (table["notice"], table["hand_number"]) == ("The clock is paused", 2)


class TestTheRoom:
    def test_the_next_big_blind_moves_when_its_own_table_is_between_hands(self, dealt, time):
        game, phones = dealt(10, seats_per_table=5)
        game.do("clock/pause")
        play_until(game, phones, time, lambda t: t["notice"], fold, number=2)
        game.bust(*game.at(2)[:2])
        work()
        assert game.sizes == {1: 5, 2: 3}
        under_the_gun = positions(table_of(game))["UTG"]
        mover = next(p for p in phones if game.seats.get(p.id) == (1, under_the_gun))
        play_until(game, phones, time, lambda t: t["notice"], fold)
        assert (game.sizes, mover.state["table"]["table"]) == ({1: 4, 2: 4}, 2)
        game.do("clock/start")
        work()
        seat = mover.state
        assert len(seat["hole"]) == 2
        assert positions(seat["table"]).get("SB") != seat["seat"]

    def test_the_final_table_waits_for_every_hand(self, dealt, time):
        game, phones = dealt(6, seats_per_table=5)
        table = play_until(game, phones, time, lambda t: t["notice"], number=2)
        assert (table["notice"], len(game.sizes)) == ("Waiting for the other tables", 2)
        play_until(game, phones, time, lambda t: t["hand_number"] == 2, fold)
        assert (list(game.sizes), table_of(game, 2)["notice"]) == ([1], "This table has broken")

    def test_a_late_entrant_at_a_new_table_is_joined_between_hands(self, dealt, time):
        game, phones = dealt(4, seats_per_table=4)
        assert game.enter("Late Comer")["table"] == 2
        assert game.sizes == {1: 4, 2: 1}
        play_until(game, phones, time, lambda t: t["hand_number"] == 2, fold)
        assert game.sizes == {1: 3, 2: 2}

    def test_staff_cannot_move_or_bust_a_player_in_a_hand(self, dealt):
        game, _phones = dealt()
        assert "Pause the clock" in game.refused("busts", entry_ids=game.ids[:1])
        assert "is in a hand" in game.refused("seating/redraw")
        assert "is in a hand" in game.refused("entries/unregister", entry_id=game.ids[0])


class TestChips:
    @pytest.fixture
    def paused(self, dealt, time):
        """After one hand, in which the small blind lost 50 to the big blind."""
        game, phones = dealt(max_rebuys=1, max_reentries=1)
        game.do("clock/pause")
        play_until(game, phones, time, lambda t: t["notice"], fold)
        return game, {entry["chips"]: entry["id"] for entry in game.entries}

    def test_a_bust_by_staff_takes_the_chips_out_of_play_until_it_is_undone(self, paused):
        game, by_chips = paused
        bust = game.bust(by_chips[10_050])
        assert bust["chips_in_play"] == 19_950
        assert game.undo(bust)["chips_in_play"] == 30_000
        game.bust(by_chips[10_050])
        assert game.do("busts/reinstate", entry_id=by_chips[10_050])["chips_in_play"] == 30_000

    def test_a_refund_leaves_what_was_lost_in_play(self, paused):
        game, by_chips = paused
        refund = game.do("entries/unregister", entry_id=by_chips[9950])
        assert (refund["chips_in_play"], refund["refund_minor"]) == (20_050, 10_000)
        game.undo(refund)
        assert game.entry(by_chips[9950])["chips"] == 9950

    def test_an_adjustment_needs_a_reason_and_cannot_empty_a_stack(self, paused):
        game, by_chips = paused
        entry = by_chips[9950]
        assert "Adjust a stack" in game.refused("counts", counts={entry: 5})
        game.refused("chips/adjust", 422, entry_id=entry, chips=50)
        for chips, cause in ((-9950, "with no chips"), (-9951, "has only 9,950")):
            assert cause in game.refused("chips/adjust", entry_id=entry, chips=chips, reason="x")
        game.do("chips/adjust", entry_id=entry, chips=50, reason="Lost connection")
        assert game.entry(entry)["chips"] == 10_000

    @pytest.mark.parametrize(
        ("action", "more", "chips"),
        [
            ("rebuys", {}, 10_000),
            ("entries/re-enter", {}, 10_000),
            ("chips/adjust", {"chips": 700, "reason": "A ruling"}, 700),
        ],
    )
    def test_a_busted_player_comes_back_on_the_same_phone(self, dealt, time, action, more, chips):
        game, phones = dealt(max_rebuys=1, max_reentries=1)
        game.do("clock/pause")
        play_until(game, phones, time, lambda t: t["notice"])
        phone = next(each for each in phones if each.id in game.places)
        answer = game.do(action, entry_id=phone.id, **more)
        seat = phone.state
        assert (seat["claim"], stacks(seat["table"])[seat["seat"]]) == ("yours", chips)
        game.undo(answer)
        assert phone.state["seat"] is None


class TestSettingUp:
    def test_who_deals_can_change_until_play_begins(self, night):
        game = night(3)
        game.do("settings", dealt=True)
        assert {entry["chips"] for entry in game.entries} == {10_000}
        assert "no table is scored" in game.refused("tables/start-scoring", table=1, button=1)
        game.do("settings", dealt=False)
        game.do("clock/start")
        assert "once play has begun" in game.refused("settings", dealt=True)

    def test_bots_are_named_as_bots_and_play_for_nothing(self, api, night, time):
        assert "free to enter" in night(dealt=True).refused("entries/bots", count=2)
        game = night(1, draw=False, dealt=True, buy_in_minor=0)
        game.do("entries/bots", count=2)
        assert "Draw seats first" in game.refused("clock/start")
        game.do("draw")
        assert [entry["name"] for entry in game.entries][1:] == ["Bot 2", "Bot 3"]
        assert "A bot plays" in Phone(game, game.entries[1]).post("claim", 409)["detail"]
        assert "Bots cannot hold" in game.refused("settings", dealt=False)
        phones = seated_phones(game)
        game.do("clock/start")
        table = play_until(game, phones, time, lambda t: t["hand_number"] == 4, check_or_call)
        assert sum(seat["bot"] for seat in table["seats"]) == 2


def test_a_hand_whose_deck_is_sealed_under_another_key_is_void(dealt, time, settings):
    game, phones = dealt()
    play_until(game, phones, time, lambda t: t["hand"]["street"], check_or_call)
    settings.SECRET_KEY = "another"
    table = play_until(game, [], time, lambda t: t["hand_number"] == 2)
    assert set(stacks(table).values()) == {10_000}
    assert Hand.objects.get(number=1).result["void"]
    assert game.get("tables/1/hands/1")["void"]
