"""Staff do anything at all while hands are being played. The invariants are checked after each."""

import json
from random import Random

import pytest

from tests.support import slow_except
from tests.support.api import level
from tests.support.tables import moment, to_next_deadline
from tests.tournaments.test_random_nights import attempt, random_command

TERMS = {"max_reentries": 2, "max_rebuys": None, "add_on_chips": 500, "buy_in_minor": 0}
LEVELS = [level(1000, 3600, ante=1000)]


def staff_step(rng, game, done):
    if done and rng.random() < 0.3:
        attempt(game, f"events/{rng.choice(done[-4:])}/undo", {"play_resumed": rng.random() < 0.5})
        return
    action, body = random_command(rng, game)
    if action == "entries" and game.state["dealt"]:
        action, body = "entries/bots", {"count": 1}
    if action not in ("structure", "settings") and (answer := attempt(game, action, body)):
        done.append(answer["event_id"])


def dealer_step(rng, game, number):
    """Whatever the table needs next, or now and then something else."""
    table = game.get(f"tables/{number}")
    hand, notes, path = table["hand"], table["dealer"], f"tables/{number}"
    counts = {seat["entry_id"]: rng.randint(1, 6000) for seat in table["seats"]}
    if not notes:
        action, body = "tables/start-scoring", {"table": number, "button": 1, "counts": counts}
    elif not hand and notes["to_count"]:
        action, body = "counts", {"counts": counts}
    elif not hand and not notes["next_button"]:
        action, body = "tables/button", {"table": number, "seat": 2}
    elif not hand:
        action, body = f"{path}/deal", {"hand_number": table["hand_number"] + 1}
    elif hand["result"] or hand["phase"] == "over":
        action, body = f"{path}/confirm", moment(table)
    else:
        action, body = f"{path}/act", moment(table) | in_a_hand(rng, hand, notes)
    answer = game.api.send("POST", f"{game.path}/{action}", json.dumps(body))
    assert answer.status_code in (200, 409), (action, body, answer.content)


def in_a_hand(rng, hand, notes):
    if rng.random() < 0.08:
        return {"do": rng.choice(["back", "void"])}
    if not hand["turn"]:
        return {"do": "award", "seats": [rng.choice(notes["to_award"]["seats"])]}
    most = hand["offer"]["max_raise_to"]
    choices = [
        {"do": "fold"},
        {"do": "call"},
        {"do": "raise", "to": most} if most else {"do": "call"},
    ]
    return rng.choice(choices) | {"seat": hand["turn"]}


@pytest.mark.parametrize("seed", slow_except(range(2), 0))
def test_a_dealt_tournament(night, time, seed):
    rng, done = Random(seed), []
    game = night(dealt=True, seats_per_table=4, levels=LEVELS, **TERMS)
    game.do("entries/bots", count=10)
    game.do("draw")
    for _round in range(12):
        attempt(game, rng.choice(["clock/start", "clock/start", "clock/pause"]), {})
        for _step in range(rng.randint(4, 25)):
            to_next_deadline(time)
        for _step in range(2):
            staff_step(rng, game, done)
    assert game.get("hands")["count"] > 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_scored_tables_among_untracked_ones(night, time, seed):
    rng, done = Random(seed), []
    game = night(11, seats_per_table=4, levels=LEVELS, **TERMS)
    game.do("clock/start")
    game.do("tables/delay", table=2, seconds=30)
    for _round in range(14):
        for _step in range(7):
            dealer_step(rng, game, rng.choice([1, 1, 2]))
        to_next_deadline(time)
        staff_step(rng, game, done)
        assert game.api.client.get(f"/t/{game.slug}/tables/2/state").status_code == 200
    assert sum(game.get(f"tables/{number}")["hand_number"] for number in (1, 2)) > 1
