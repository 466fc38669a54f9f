import pytest

from tests.support.api import Api
from tests.tournaments.busts.test_bounties import finalise


@pytest.mark.parametrize(
    ("stage", "from_players"),
    [("off", 0), ("start", 10), ("close", 9), ("bubble", 4), ("money", 3), ("final_table", 5)],
)
def test_it_begins_at_its_stage(night, stage, from_players):
    game, timed = night(10, seats_per_table=5, shot_clock=stage), []
    for left in range(10, 1, -1):
        while game.proposal["id"] != "none":
            game.apply()
        timed += [left] * bool(game.state["shot_clock"])
        game.bust(game.ids[0])
        if left == 10:
            game.do("registration/close")
    assert timed == list(range(from_players, 1, -1))
    finalise(game)


def test_banks_run_out_and_are_topped_up_at_the_final_table(night):
    game = night(4, seats_per_table=3, shot_clock="start", time_banks=3, final_table_time_banks=2)
    slow, quick, other, out = *game.at(1), *game.at(2)
    game.do("registration/close")
    first = game.do("time-banks", entry_id=slow, time_banks=3)
    assert "has 2 by now" in game.refused("time-banks", entry_id=slow, time_banks=3)
    assert [game.do("time-banks", entry_id=slow)["time_banks"] for _n in range(2)] == [1, 0]
    assert "no time-bank chip" in game.refused("time-banks", entry_id=slow)
    game.undo(first)
    assert game.do("time-banks", entry_id=slow)["time_banks"] == 0
    game.bust(out)
    game.apply()
    left = [game.do("time-banks", entry_id=pk)["time_banks"] for pk in (slow, quick, other)]
    assert left == [1, 2, 2]


def test_only_a_table_s_own_dealer_takes_a_chip(night):
    game = night(12, shot_clock="start")
    link = {"label": "Dealer", "role": "dealer", "tournament": game.slug, "table": 1}
    dealer = game.by(Api(game.api.post("/staff/links", link)["token"]))
    dealer.api.post(f"{game.path}/time-banks", {"entry_id": game.at(1)[0]})
    dealer.api.post(f"{game.path}/time-banks", {"entry_id": game.at(2)[0]}, 403)
    untimed = night(2)
    assert "not in use" in untimed.refused("time-banks", entry_id=untimed.ids[0])
