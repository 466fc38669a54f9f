"""Whatever the floor does to a scored hand, it is done or refused, and the chips add up."""

import json
from collections import Counter
from random import Random

import pytest

from engine.cards import DECK
from tests.support import slow_except
from tests.support.tables import moment, stacks
from tests.tournaments.floor.helpers import rule


def random_remedy(rng, table):
    seat, to = rng.randint(1, 4), rng.choice([75, 150, 400, 1000])
    remedy = rng.choice(
        [
            {"do": rng.choice(["fold", "check", "call", "kill"]), "seat": seat},
            {"do": rng.choice(["raise", "forfeit", "let_stand"]), "seat": seat, "to": to},
            {
                "do": "correct",
                "seat": seat,
                "to_seat": seat % 4 + 1,
                "chips": 50,
                "challenge": "count",
            }
            | {"hand_number": table["hand_number"] - rng.randint(0, 1)},
            {"do": "redeal"} if rng.random() < 0.2 else {"back_to": 0},
            {"do": "replace", "card": rng.choice(DECK), "new_card": rng.choice(DECK)},
        ]
    )
    return remedy | ({"back_to": rng.randint(0, 3)} if rng.random() < 0.2 else {})


@pytest.mark.parametrize("seed", slow_except(range(2), 0))
def test_chips_add_up_and_every_history_can_be_told(scored, seed):
    rng, done = Random(seed), Counter()
    game, dealer = scored(*[9000] * 4)
    table = dealer.deal()
    for _ in range(150):
        hand = table["hand"]
        if rng.random() < 0.4:
            body = rule(game, **random_remedy(rng, table))
            done[game.api.send("POST", f"{game.path}/rulings", json.dumps(body)).status_code] += 1
            table = dealer.state
        elif hand["phase"] == "over":
            table = dealer.deal()
        elif hand["turn"]:
            table = dealer.post(
                "act", **moment(table), seat=hand["turn"], do=rng.choice(["call", "fold"])
            )
        else:
            table = dealer.act("award", seats=table["dealer"]["to_award"]["seats"][:1])
        assert sum(stacks(table).values()) == 36_000
        assert (
            sum(player["stack"] for player in table["hand"]["players"]) + table["hand"]["pot"]
            == 36_000
        )
    assert done[201] > 5
    assert set(done) <= {201, 409, 422}
    for number in range(1, table["hand_number"]):
        assert game.get(f"tables/1/hands/{number}")["history"]
    game.api.check(game.slug)
