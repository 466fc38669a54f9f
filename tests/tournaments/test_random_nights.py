"""Seeded random sequences of commands, with the invariants checked after each."""

import json
import random

import pytest

from tables import time_and_random
from tests.support import NAMES, slow_except
from tests.support.api import level, pause

STEPS = 45
SEEDS = slow_except(range(8), 0)


def random_command(rng, game):
    entries = game.entries
    still_in = [entry["id"] for entry in entries if entry["place"] is None] or [0]
    out = [entry["id"] for entry in entries if entry["place"]] or [0]
    one, other = rng.choice(still_in), rng.choice(still_in)
    seat = {"table": rng.randint(1, 3), "seat": rng.randint(1, 4)}
    place = rng.randint(len(still_in), len(entries) + 1)
    due = {"proposal_id": game.proposal["id"]}
    weighted = [
        (5, "entries", {"name": rng.choice(NAMES[:25])}),
        (2, "entries/re-enter", {"entry_id": rng.choice(still_in + out)}),
        (1, "entries/unregister", {"entry_id": one}),
        (1, "rebuys", {"entry_id": rng.choice(still_in + out)}),
        (1, "add-ons", {"entry_id": one}),
        (7, "busts", {"entry_ids": [one], "eliminated_by": [other]}),
        (2, "busts", {"entry_ids": [one, other], "tied": rng.random() < 0.5}),
        (2, "busts", {"entry_ids": [one], "place": place}),
        (2, "busts/reorder", {"entry_id": rng.choice(out), "place": place}),
        (1, "busts/reinstate", {"entry_id": rng.choice(out)}),
        (1, "counts", {"counts": {one: rng.randint(1, 9999)}}),
        (0 if game.seats else 9, "draw", {}),
        (1, "seating/redraw", {}),
        (3, "seating/move", {"entry_id": one, **seat}),
        (1, "seating/swap", {"entry_id": one, "with_entry_id": other}),
        (1, "seating/fix", {"entry_id": one, **seat}),
        (1, "seating/block", seat),
        (1, "seating/unblock", seat),
        (0 if due["proposal_id"] == "none" else 14, "seating/apply", due),
        (1, "seating/put-off", due),
        (1, "tables/open", {}),
        (1, "tables/break", {"table": seat["table"]}),
        (1, "tables/break-order", {"shuffle": True}),
        (1, rng.choice(["registration/close", "registration/reopen"]), {}),
        (1, rng.choice(["clock/start", "clock/pause"]), {}),
        (1, "clock/jump", {"position": rng.randrange(3)}),
        (1, "clock/add", {"seconds": rng.randint(-700, 60)}),
        (1, "structure", {"levels": [level(100), pause(), level(200), level(rng.randint(2, 999))]}),
        (1, "payouts", {"mode": "percentages", "percentages": [50, 30, 20], "unit_minor": 500}),
        (1, "settings", {"buy_in_minor": rng.randint(1, 9999)}),
    ]
    return rng.choices([each[1:] for each in weighted], [each[0] for each in weighted])[0]


def attempt(game, action, body):
    """The answer, or None if it was refused. Nothing else may happen."""
    response = game.api.send("POST", f"{game.path}/{action}", json.dumps(body).encode())
    assert response.status_code in (200, 201, 404, 409), (action, body, response.content)
    game.api.check(game.slug)
    return response.json() if response.status_code < 300 else None


def picture(game):
    state = {k: v for k, v in game.state.items() if k not in ("version", "moved_at_ms")}
    balances = {k: v for k, v in game.get("ledger")["balances_minor"].items() if v}
    return state, game.entries, game.items("tables"), balances, game.get("settings")


@pytest.fixture
def table_of(night, time):
    rng = random.Random()

    def make(seed):
        rng.seed(seed)
        game = night(
            rng.randint(3, 14),
            draw=False,
            levels=[level(100), pause(ends_registration=True), level(200)],
            seats_per_table=rng.randint(3, 6),
            redraw_at=rng.choice([[], [2]]),
            fee_minor=333,
            max_reentries=2,
            max_rebuys=None,
            add_on_chips=500,
        )
        return rng, game

    with time_and_random.using(time_and_random.Sources(rng=rng)):
        yield make


@pytest.mark.parametrize("seed", SEEDS)
def test_everything_adds_up_whatever_is_done_and_undone(table_of, seed):
    rng, game = table_of(seed)
    done = []
    for _step in range(STEPS):
        if done and rng.random() < 0.3:
            event = rng.choice(done[-6:])
            attempt(game, f"events/{event}/undo", {"play_resumed": rng.random() < 0.5})
        elif answer := attempt(game, *random_command(rng, game)):
            done.append(answer["event_id"])
    assert len(done) > 5
    attempt(game, "registration/close", {})
    attempt(game, "busts", {"entry_ids": game.ids[1:] or [0]})
    for event in rng.sample(done, 6):  # corrections after the finish
        attempt(game, f"events/{event}/undo", {"play_resumed": True})
    assert all(event["description"] for event in game.items("events"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 104))
def test_undoing_every_command_in_reverse_retraces_the_night_exactly(table_of, seed):
    rng, game = table_of(seed)
    history, before = [], picture(game)
    for _step in range(STEPS):
        if answer := attempt(game, *random_command(rng, game)):
            history.append((answer, before))
            before = picture(game)
    assert len(history) > 5
    for answer, before in reversed(history):
        game.undo(answer)
        assert picture(game) == before, answer["message"]
