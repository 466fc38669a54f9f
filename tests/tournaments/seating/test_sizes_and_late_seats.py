import random

import pytest

from tables import time_and_random
from tests.support import slow_except
from tests.support.api import level
from tests.tournaments.seating.helpers import plan
from tests.tournaments.test_random_nights import attempt


def test_a_pub_s_tables_are_sized_before_the_draw(api, night):
    game = night(23, seats_per_table=8, draw=False)
    game.do("tables/resize", table=1, seats=10)
    game.do("tables/resize", table=3, seats=6)
    game.do("draw")
    assert (game.sizes, game.proposal["kind"]) == ({1: 9, 2: 8, 3: 6}, "none")
    copy = api.post("/tournaments", {"name": "Next", "copy_from": game.slug})["slug"]
    assert api.get(f"/tournaments/{copy}/settings")["table_sizes"] == {"1": 10, "3": 6}


def test_whoever_loses_a_chair_draws_another_and_undo_gives_it_back(night):
    game = night(6, seats_per_table=6)
    before = game.seats
    smaller = game.do("tables/resize", table=1, seats=4)
    assert (game.sizes, smaller["moved"]) == ({1: 4, 2: 2}, 2)
    game.undo(smaller)
    assert (game.seats, game.get("settings")["table_sizes"]) == (before, {})


def test_reserved_seats_are_spread_kept_from_breaks_and_used_up(night):
    game = night(8, seats_per_table=4, late_seats=3)
    assert (sorted(game.sizes.values()), game.proposal["kind"]) == ([2, 3, 3], "none")
    assert game.get("seating")["why_held"] == (
        "Table 3 could break, but 3 seats are reserved for late entries until registration closes."
    )
    before = game.seats
    game.enter()
    assert before.items() < game.seats.items()
    assert game.get("seating")["late_seats_left"] == 2
    game.do("registration/close")
    game.bust(game.ids[0])
    assert game.proposal["id"] == "break-3"


def test_held_breaks_come_due_when_the_clock_closes_registration(night, time, director):
    levels = [level(100, 60, ends_registration=True), level(200)]
    game = night(12, seats_per_table=4, hold_breaks=True, levels=levels)
    game.do("clock/start")
    game.bust(*game.at(1)[:3], game.at(2)[0])
    assert [each["id"] for each in game.items("seating/proposals")] == ["balance-3-1"]
    assert "Table 3 could break, but breaks are held" in director.get(f"/t/{game.slug}/floor").text
    game.undo(game.do("tables/break", table=3))
    time.shift(61)
    assert (game.proposal["id"], game.get("seating")["held"]) == ("break-3", [])


@pytest.mark.parametrize("seed", slow_except(range(6), 0))
def test_two_events_share_a_plan_of_unequal_tables_whatever_is_done(api, night, seed):
    rng = random.Random(seed)
    pub = plan(api, [{"numbers": str(n), "seats": rng.randint(3, 6)} for n in range(11, 17)])
    done = []
    with time_and_random.using(time_and_random.Sources(rng=rng)):
        games = [
            night(6, floor_plan_id=pub, late_seats=2, redraw_at=[2]),
            night(5, floor_plan_id=pub, hold_breaks=True),
        ]
        for _step in range(60 if seed else 20):
            game, table = rng.choice(games), {"table": rng.randint(11, 16)}
            player = rng.choice(game.ids or [0])  # there is none once it has finished
            due = {"proposal_id": game.proposal["id"]}
            if due["proposal_id"] != "none" and rng.random() < 0.5:
                attempt(game, "seating/claim", due)
                assert attempt(game, "seating/apply", due), "the advice could not be followed"
            elif done and rng.random() < 0.25:
                game, event = rng.choice(done[-4:])
                attempt(game, f"events/{event}/undo", {"play_resumed": rng.random() < 0.5})
            elif answer := attempt(
                game,
                *rng.choice(
                    [
                        *[("entries", {}), ("busts", {"entry_ids": [player]})] * 3,
                        *[("tables/resize", table | {"seats": rng.randint(3, 7)})] * 2,
                        ("tables/open", table),
                        ("tables/break", table),
                        ("seating/redraw", {}),
                        ("settings", {"archived": rng.random() < 0.4}),
                        (rng.choice(["registration/close", "registration/reopen"]), {}),
                    ]
                ),
            ):
                done.append((game, answer["event_id"]))
    assert len(done) > 4
