"""Any game on the clock, with an engine that knows only Hold'em."""

import pytest

from tests.support.api import level
from tests.support.tables import Dealer
from tests.tournaments.busts.test_bounties import finalise

RAZZ = {"game": "Razz", "limits": [200, 400], "bring_in": 50, "ante": 25, "seconds": 600}
MIXED = [level(100), level(200, game="Pot-Limit Omaha", note="Five cards"), RAZZ, level(400)]
HORSE = """Level,Game,Small Blind,Big Blind,Ante,Bring-in,Limits,Minutes
1,Hold'em,100,200,,,200-400,20
2,Omaha Hi-Lo,100,200,,,200-400,20
3,Razz,,,50,75,200-400,20
4,Seven-Card Stud,,,50,75,200-400,20
5,Stud Hi-Lo,,,50,75,300-600,20
"""
SHOWDOWN = {"board": "Ah Kd 7c 2s 3s", "holes": {"1": "As Ad", "2": "Kc Kh"}}


def read(api, text):
    answer = api.post("/calc/read-structure", text.encode())
    return answer["levels"], answer["warnings"]


def test_a_horse_sheet_is_five_levels_that_play_to_final_books(api, night, client, director):
    levels, warnings = read(api, HORSE)
    assert warnings == []
    assert [row.get("game") for row in levels] == [
        *(None, "Omaha Hi-Lo", "Razz", "Seven-Card Stud", "Stud Hi-Lo")
    ]
    assert levels[4] == {
        "game": "Stud Hi-Lo",
        "betting": "fixed_limit",
        "limits": [300, 600],
        "bring_in": 75,
        "small_blind": 0,
        "big_blind": 0,
        "ante": 50,
        "ante_kind": "every_player",
        "seconds": 1200,
    }
    game = night(3, levels=levels)
    assert game.state["levels"] == levels
    game.do("clock/start")
    assert "Razz, 200 / 400" in game.do("clock/jump", level=3)["also"][0]
    client.get(game.entries[0]["link"])
    for page in ("", "me", "blinds", "rules", "structure", "console", "display?layout=stream"):
        assert (client if page == "me" else director).get(
            f"/t/{game.slug}/{page}"
        ).status_code == 200
    plain = " ".join(client.get(f"/t/{game.slug}/display?plain").text.split())
    assert all(words in plain for words in ("<b>Razz</b>", "Bring-in 75", "Seven-Card Stud"))
    game.do("registration/close")
    game.bust(*game.ids[1:])
    finalise(game)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SB,BB,Button Ante,Minutes\n100,200,200,20", {"ante": 200, "ante_kind": "button"}),
        ("100/200 button ante 100 20 min", {"ante": 100, "ante_kind": "button"}),
        (
            "Game,SB,BB,Min\nPot-Limit Omaha,1,2,20",
            {"game": "Pot-Limit Omaha", "betting": "pot_limit"},
        ),
        ("PLO 100/200 20 min", {"game": "PLO", "betting": "pot_limit"}),
        ("Pot-Limit Omaha Championship\n100/200 20 min", {"game": "Pot-Limit Omaha"}),
        ("Razz 100/200 ante 25 20 min", {"game": "Razz", "limits": [100, 200], "big_blind": 0}),
        ("Game,SB,BB,Min\nNo-Limit Hold'em,1,2,20", {"game": None, "betting": None}),
        ("Blinds,Limits,Min\n50/100,200-400,20", {"limits": [200, 400], "betting": "fixed_limit"}),
        ("SB,BB,Min,Clock note\n1,2,20,Last of the day", {"note": "Last of the day"}),
    ],
)
def test_a_game_is_read_as_it_is_written(api, text, expected):
    (row,), _warnings = read(api, text)
    assert {name: row.get(name) for name in expected} == expected


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ({"game": "Razz"}, "needs its name and its limits"),
        ({"limits": [200, 400]}, "needs its name and its limits"),
        (RAZZ | {"limits": [400, 200]}, "small bet and a big bet"),
        (RAZZ | {"betting": "pot_limit"}, "only a fixed-limit"),
        (level(100, bring_in=25), "no bring-in"),
    ],
)
def test_a_level_that_cannot_be_played_says_why(night, row, fault):
    assert fault in night().refused("structure", 422, levels=[{"seconds": 600} | row])


def test_the_app_does_not_deal_another_game(api, night):
    body = {"name": "Mixed", "levels": MIXED, "dealt": True}
    assert "only Hold’em" in api.post("/tournaments", body, 409)["detail"]
    assert "Pot-Limit Omaha" in night(dealt=True).refused("structure", levels=MIXED)
    assert "only Hold’em" in night(levels=MIXED).refused("settings", dealt=True)


def test_scoring_stops_for_another_game_and_needs_a_count_afterwards(night):
    game = night(3, levels=MIXED)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    dealer.deal()
    game.do("clock/jump", level=2)
    game.do("rulings", table=1, question="who-wins", facts=SHOWDOWN)  # that hand is still Hold'em
    dealer.play("f f")
    dealer.confirm()
    assert "only Hold’em" in game.refused("tables/1/deal", hand_number=2)
    game.do("clock/jump", level=4)
    assert "Count the chips" in game.refused("tables/1/deal", hand_number=2)
    game.do("tables/stop-scoring", table=1)
    game.do("clock/jump", level=3)
    assert "Razz" in game.refused("tables/start-scoring", table=1, button=1)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_hand_left_open_through_another_game_needs_a_count_too(night, is_over):
    game = night(3, levels=MIXED)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    dealer.deal()
    dealer.play("f f" if is_over else "f")
    game.do("clock/jump", level=2)
    game.do("clock/jump", level=4)
    if not is_over:
        dealer.play("f")
    assert "Finish this hand" in game.get("tables/1")["dealer"]["cannot_deal"]
    assert "Count the chips" in game.refused("tables/1/deal", hand_number=2)

    dealer.confirm()
    assert len(game.get("tables/1")["dealer"]["to_count"]) == 3
    for entry, chips in zip(game.entries, (5_000, 10_000, 15_000), strict=True):
        game.do("counts", counts={entry["id"]: chips})
    game.do("tables/button", table=1, seat=1)
    dealer.deal()
    dealer.play("f f")
    dealer.confirm()
    assert game.get("tables/1")["dealer"]["cannot_deal"] == ""


def test_another_game_needs_a_count_though_no_worker_logged_it(night, time):
    game = night(3, levels=MIXED)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    dealer.deal()
    dealer.play("f f")
    time.shift(1900)
    refusal = game.api.post(f"{game.path}/tables/1/deal", {"hand_number": 2}, 409)
    assert "Count the chips" in refusal["detail"]


@pytest.mark.parametrize(("way_back", "to_count"), [("undo", 0), ("edit", 3)])
def test_an_open_hand_is_recounted_unless_the_other_game_was_undone(night, way_back, to_count):
    game = night(3, levels=MIXED)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    dealer.deal()
    jump = game.do("clock/jump", level=2)
    if way_back == "undo":
        game.undo(jump)
    else:
        game.do("structure", levels=[level(100), level(200)])
    dealer.play("f f")
    dealer.confirm()
    assert len(game.get("tables/1")["dealer"]["to_count"]) == to_count


def test_rulings_decline_where_the_advice_would_be_for_hold_em(night, director):
    game, bet = night(3, levels=MIXED), {"big_blind": 200, "bets": [400], "chips": [1000]}
    game.do("clock/jump", level=2)
    assert "Pot-Limit Omaha" in game.refused("rulings", question="who-wins", facts=SHOWDOWN)
    assert "only in Hold’em" in director.get(f"/t/{game.slug}/rule/who-wins").text
    assert "Who wins?" not in director.get(f"/t/{game.slug}/rule").text
    game.do("rulings", question="chips", facts=bet)
    game.do("clock/jump", level=3)
    assert "Razz" in game.refused("rulings", question="chips", facts=bet)
    game.do("rulings", decision="Seat 2 has the low.")


def test_a_scored_hand_takes_the_ante_from_the_button_and_uses_the_level_s_limits(night):
    game = night(3, levels=[level(100, ante=75, ante_kind="button", limits=[200, 500])])
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    dealer.deal()
    hand = game.get("tables/1")["hand"]
    stacks = {player["seat"]: player["stack"] for player in hand["players"]}
    assert (stacks.pop(hand["button"]), sorted(stacks.values())) == (9925, [9900, 9950])
    assert game.get("tables/1")["stakes"]["big_bet"] == 500


def test_a_running_level_that_becomes_hold_em_needs_a_count_too(night):
    game = night(3, levels=MIXED)
    game.do("clock/start")
    Dealer(game).start(10_000, 10_000, 10_000)
    game.do("clock/jump", level=2)
    game.do("structure", levels=[level(100), level(200)])
    assert "Count the chips" in game.refused("tables/1/deal", hand_number=1)
