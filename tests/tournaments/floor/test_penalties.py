import pytest

from tests.support.api import level, pause
from tests.support.tables import Dealer, Phone, stacks, to_next_deadline, work
from tests.tournaments.floor.helpers import rule


def give(game, player, kind, amount=None):
    return game.do("penalties", entry_id=player, kind=kind, amount=amount, reason="Stalling")


def left(game):
    return [each["hands_left"] for each in game.get("floor")["penalties"]]


def told(game):
    work()
    return [
        call["entry_id"] for call in game.get("floor")["calls"] if call["about"] == "penalty_over"
    ]


def test_a_round_is_a_hand_for_each_player_at_the_table(running):  # TDA rule 74-A
    game = running(8)
    assert give(game, game.ids[0], "rounds", 2)["message"].endswith("misses 2 rounds: 16 hands.")
    game.bust(game.ids[1])
    assert left(game) == [16]
    assert (
        Phone(game, game.entries[0]).api.get(f"{game.path}/seat/floor")["penalty"]["hands_left"]
        == 16
    )


def test_an_untracked_table_s_dealer_counts_and_the_floor_is_told(running):
    game = running()
    player, dealer = game.at(1)[0], Dealer(game).night
    penalty = give(game, player, "hands", 2)["id"]
    dealer.undo(dealer.do("penalties/count", penalty_id=penalty))
    dealer.do("penalties/count", penalty_id=penalty, hands_left=2)
    assert "has been counted" in game.refused("penalties/count", penalty_id=penalty, hands_left=2)
    Dealer(game, 2).night.refused("penalties/count", 403, penalty_id=penalty)
    assert told(game) == []
    dealer.do("penalties/count", penalty_id=penalty)
    assert (left(game), told(game)) == ([], [player])


def test_a_scored_table_posts_kills_and_counts_by_itself(scored):
    game, dealer = scored(1000, 1000, 1000)
    player = game.at(1)[1]
    give(game, player, "hands", 2)
    assert [each["live"] for each in dealer.deal()["hand"]["players"]] == [True, False, True]
    assert dealer.state["dealer"]["can_step_back"] is False
    game.do("rulings", **rule(game, do="redeal"))
    dealer.deal()
    assert left(game) == [2]  # a misdeal and its redeal are one hand
    dealer.play("f")
    dealer.deal()
    assert left(game) == [1]
    dealer.play("f")
    assert all(each["live"] for each in dealer.deal()["hand"]["players"])
    assert (stacks(dealer.state)[2], told(game)) == (850, [player])


def test_a_dealt_player_can_be_blinded_out(dealt, time):
    game, _phones = dealt(2, starting_chips=250)
    away, other = game.ids
    give(game, away, "rounds", 10)
    game.do("rulings", **rule(game, do="redeal"))
    for _ in range(10):
        to_next_deadline(time)
    assert game.ids == [other]
    game.api.check(game.slug)


def test_time_is_served_only_while_there_is_play(running, time):
    game = running(levels=[level(100, 300), pause(900), level(200, 3000)])
    player = game.ids[0]
    give(game, player, "time", 10)
    time.shift(300 + 900 + 120)
    game.do("clock/pause")
    time.shift(3600)
    assert (told(game), game.get("floor")["penalties"][0]["ms_left"]) == ([], 180_000)
    game.do("clock/start")
    time.shift(179)
    assert told(game) == []
    time.shift(1)
    assert told(game) == [player]


def test_chips_leave_play_and_come_back_on_an_undo(scored):
    game, dealer = scored(1000, 1000, 1000)
    taken = give(game, game.at(1)[0], "chips", 300)
    assert (taken["chips_in_play"], stacks(dealer.state)[1]) == (29_700, 700)
    too_many = {"entry_id": game.at(1)[0], "kind": "chips", "amount": 700, "reason": "Again"}
    assert "Disqualify them instead" in game.refused("penalties", **too_many)
    assert (game.undo(taken)["chips_in_play"], stacks(dealer.state)[1]) == (30_000, 1000)
    assert game.items("penalties") == []


def test_a_disqualified_player_is_out_with_their_chips_and_stays_out(running):
    game = running(4, max_reentries=1, max_rebuys=1)
    player = game.ids[0]
    assert "Count" in game.refused(
        "penalties", 422, entry_id=player, kind="disqualification", reason="Abuse"
    )
    out = give(game, player, "disqualification", 12_500)
    assert (out["chips_in_play"], game.places) == (27_500, {player: 4})
    for way_back in ("entries/re-enter", "rebuys", "busts/reinstate"):
        assert game.refused(way_back, entry_id=player).endswith("was disqualified.")
    assert "Undo this later step first" in game.cannot_undo(
        {"event_id": game.logged("players_busted")[0]["id"]}
    )
    assert (game.undo(out)["chips_in_play"], game.places) == (40_000, {})


def test_a_dealt_stack_is_known_so_needs_no_count(night):
    game = night(3, dealt=True)
    assert give(game, game.ids[0], "disqualification")["chips_in_play"] == 20_000


def test_a_player_s_history_follows_them_from_event_to_event(running):
    last_week, tonight = running(3), running(3)
    give(last_week, last_week.ids[0], "warning")
    last_week.do("rulings", entry_ids=last_week.ids[:1], decision="The call stands.")
    tonight.do("penalties/lift", penalty_id=give(tonight, tonight.ids[0], "hands", 1)["id"])
    conduct = tonight.get(f"entries/{tonight.ids[0]}/conduct")
    assert [(p["kind"], p["tournament"]) for p in conduct["penalties"]] == [
        ("warning", last_week.slug),
        ("hands", tonight.slug),
    ]
    assert [each["decision"] for each in conduct["rulings"]] == ["The call stands."]
    assert tonight.get(f"entries/{tonight.ids[1]}/conduct") == {"penalties": [], "rulings": []}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"kind": "warning"}, "Give the offence"),
        ({"kind": "rounds", "reason": "x"}, "number of rounds, from 1 to 10"),
        ({"kind": "hands", "amount": 101, "reason": "x"}, "from 1 to 100"),
        ({"kind": "chips", "reason": "x"}, "number of chips"),
    ],
)
def test_a_penalty_that_is_not_whole_is_refused(running, body, cause):
    game = running(3)
    assert cause in game.refused("penalties", 422, entry_id=game.ids[0], **body)


def test_a_penalty_outlasts_a_re_entry_and_a_dealer_is_not_told_the_offence(running):
    game = running(4, max_reentries=1)
    give(game, game.ids[0], "rounds", 1)
    again = game.do("entries/re-enter", entry_id=game.ids[0])
    (serving,) = Dealer(game).night.get("floor")["penalties"]
    assert (serving["entry_id"], serving["hands_left"], serving["offence"]) == (again["id"], 4, "")
    game.undo(again)
    assert left(game) == [4]
