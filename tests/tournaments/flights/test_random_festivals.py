"""Seeded random commands and undos at any flight's address, and then the way to final books."""

import json
import os
import random

import pytest

from accounts.models import tournament_slug_of
from tables import time_and_random
from tests.support import NAMES
from tests.support.api import level, pause
from tests.support.flights import Flight
from tournaments.models import Penalty, SignUp
from tournaments.state import mystery
from tournaments.state.lookups import find
from tournaments.state.standings import Standings

STEPS = 45
SEEDS = int(os.environ.get("FESTIVAL_SEEDS", "1"))  # set it for a longer hunt
FIRST_SEED = int(os.environ.get("FESTIVAL_FIRST_SEED", "0"))
LEVELS = [level(100), level(200, ends_registration=True), pause(), level(400), level(800)]
IN_THE_MONEY = {"paid_percent": 50, "min_cash_minor": 12_000}
FORMATS = [
    {"bounty_minor": 2_500, "bounty_kind": "progressive", "flight": IN_THE_MONEY},
    {"bounty_minor": 2_500, "bounty_kind": "mystery", "day_two": {"late_entries": True}},
    {"flight": IN_THE_MONEY, "day_two": {"second_bag_minor": 15_000}, "guarantee_minor": 99_999},
    {"max_rebuys": None, "add_on_chips": 500, "day_two": {"second_bag": "sum"}},
    {"seat_minor": 34_567, "max_players": 6},
    {"dealt": True, "bounty_minor": 1_000, "flight": {"last_level": 2}},
    {"flight": {"plays_down_to": 50}, "day_two": {"second_bag_minor": 5_000}},
]
OVERRULE = {"overrule": True, "reason": "The director says so"}


def attempt(flight, action, /, **body):
    """The answer, or None if it was refused. Nothing else may happen."""
    response = flight.api.send("POST", f"{flight.path}/{action}", json.dumps(body).encode())
    assert response.status_code in (200, 201, 404, 409, 422), (action, body, response.content)
    print(flight.slug, action, body, response.json().get("detail", "done"))  # shown on a failure
    if response.status_code >= 300:
        return None
    flight.api.check(
        slug := tournament_slug_of(flight.slug)
    )  # an undo may have removed that flight
    for each in find(slug).all_flights:
        assert each.phase == "open" or not each.clock.running, each.label
    return response.json()


def left_in(event):
    return list(event.field.still_in().order_by("id").values_list("pk", flat=True))


def even_bags(event):
    ids, chips = left_in(event), Standings(event).chips_in_play
    return {pk: max(1, chips // len(ids) + (n < chips % len(ids))) for n, pk in enumerate(ids)}


def next_step(event):
    """What takes this flight towards the next day."""
    if event.flight.phase == "bagging":
        unbagged = event.field.still_in().filter(stint__bag=None) and not event.flight.room.dealt
        return ("bags", {"bags": even_bags(event)}) if unbagged else ("day/end", OVERRULE)
    if event.flight.phase == "waiting":
        return "day/open", {}
    return ("hand-for-hand/end", {}) if event.flight.hand_for_hand else ("day/stop", OVERRULE)


def random_command(rng, event):
    def any_of(rows):
        return rng.choice(sorted(rows.values_list("pk", flat=True)) or [999_999])

    still_in, anyone = left_in(event) or [999_999], any_of(event.entries)
    one, other, out = rng.choice(still_in), rng.choice(still_in), any_of(event.entries.out())
    seat = {"table": rng.randint(1, 2), "seat": rng.randint(1, 3)}
    place, chips = rng.randint(2, 12), rng.randint(9_999, 10_001)
    penalty = rng.choice(["hands", "time", "chips", "disqualification"])
    changes = [IN_THE_MONEY, {"last_level": 3}, {"late_entries": True}, {"second_bag_minor": 99}]
    settings = [{"seat_minor": rng.choice([0, 20_000])}, {"added_minor": rng.randrange(9_999)}]
    weighted = [
        (22, *next_step(event)),
        (6, "entries", {"name": rng.choice(NAMES[:8])}),
        (2, "entries/re-enter", {"entry_id": anyone}),
        (1, rng.choice(["entries/unregister", "entries/no-show"]), {"entry_id": one}),
        (1, "alternates", {"name": rng.choice(NAMES[8:12])}),
        (1, "sign-ups/confirm", {"sign_up_id": any_of(SignUp.objects)}),
        (1, rng.choice(["rebuys", "add-ons"]), {"entry_id": rng.choice([one, out])}),
        (7, "busts", {"entry_ids": [one], "eliminated_by": [other] * (one != other)}),
        (1, "busts", {"entry_ids": [one, other], "tied": True}),
        (1, "busts", {"entry_ids": [one], "place": place, "eliminated_by": [anyone]}),
        (2, "busts/reorder", {"entry_id": out, "place": place}),
        (2, "busts/reinstate", {"entry_id": out}),
        (1, "busts/credit", {"entry_id": out, "eliminated_by": [anyone]}),
        (1, "bounties/draw", {"entry_id": out}),
        (2, "cage/pay", {"entry_id": anyone}),
        (1, "payouts/publish", {}),
        (1, "counts", {"counts": {one: chips}}),
        (1, "bags", {"bags": {one: rng.choice([0, chips])}}),
        (2, "bags/check", {"entry_id": one, "found": chips}),
        (2, "bags/rule", {"entry_id": any_of(event.field.exclude(stint__found=None)), "chips": 1}),
        (2, "penalties", {"entry_id": one, "kind": penalty, "amount": 2}),
        (1, "penalties/lift", {"penalty_id": any_of(Penalty.objects)}),
        (1, "draw", {}),
        (1, rng.choice(["seating/move", "seating/fix"]), {"entry_id": one, **seat}),
        (1, "seating/block", seat),
        (1, "tables/open", {}),
        (1, "tables/start-scoring", {"table": seat["table"], "button": 1, "counts": {}}),
        (1, rng.choice(["hand-for-hand/start", "hand-for-hand/end"]), {}),
        (3, rng.choice(["registration/close", "registration/reopen"]), {}),
        (3, rng.choice(["clock/start", "clock/start", "clock/pause"]), {}),
        (1, "clock/jump", {"position": rng.randrange(4)}),
        (1, "structure", {"levels": [*LEVELS[: rng.randint(2, 5)], level(1_600)]}),
        (1, "settings", rng.choice(settings)),
        (1, "flights", {"day": rng.randint(1, 3)}),
        (1, "flights/change", rng.choice(changes)),
        (1, "flights/remove", {"flight": rng.choice(event.all_flights).address}),
    ]
    action, body = rng.choices([each[1:] for each in weighted], [each[0] for each in weighted])[0]
    return action, {"reason": "Why not", "overrule": rng.random() < 0.3} | body


def somewhere(rng, slug):
    """More often than not, the first flight that has yet to end."""
    days = find(slug).per_flight()
    in_hand = next(each for each in days if not each.flight.ended_at)
    return in_hand if rng.random() < 0.6 else rng.choice(days)


def play_out(api, slug, until=lambda event: False):
    """Whatever has been done, there is a way on."""
    while not ((event := find(slug)).finished_at or until(event)):
        event = next(each for each in event.per_flight() if not each.flight.ended_at)
        flight, left = Flight(api, event.address), left_in(event)
        if not left and event.flight.phase == "open" and not event.flight.is_first:
            attempt(flight, "clock/pause")
            Flight(api, slug).do("flights/remove", flight=event.address)
        elif event.flight.windows_at(time_and_random.now()).registration:
            flight.do("registration/close")
        elif event.flight.next_day or event.flight.phase == "waiting" or event.flight.hand_for_hand:
            action, body = next_step(event)
            flight.do(action, **body)
        else:
            flight.bust(left[-1], eliminated_by=left[:1])
    return Flight(api, slug)


def is_past_day_one(event):
    return event.today and not (event.today.day == 1 and event.has_flights)


def close_the_books(game):
    for entry in mystery.to_draw(Standings(find(game.slug))):
        game.do("bounties/draw", entry_id=entry.pk)
    game.do("cage/count", counted_minor={"cash": 0})
    return game.do("cage/finalise", reason="Nobody counted")


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + SEEDS))
def test_a_festival_adds_up_and_can_be_finished_whatever_is_done(festival, api, time, seed):
    rng = random.Random(seed)
    terms = FORMATS[seed % len(FORMATS)] | {"levels": LEVELS, "max_reentries": 1}
    sizes = [(5, 4), (4, 3), (4, 2, 0), (0, 4), (6,)][seed % 5]
    if len(sizes) == 1:
        terms.pop("flight", None)
    with time_and_random.using(time_and_random.Sources(rng=rng)):
        first, *_rest = festival(*sizes, seats_per_table=rng.randint(3, 6), **terms)
        done = []
        for step in range(STEPS):
            if step == STEPS * 3 // 5:  # chance alone seldom gets that far
                play_out(api, first.slug, until=is_past_day_one)
                done.append(find(first.slug).events.exclude(role="").latest("id").pk)
            time.shift(rng.choice([1, 1, 1, 200]))
            event = somewhere(rng, first.slug)
            flight = Flight(api, event.address)
            if done and rng.random() < 0.25:
                event_id = rng.choice(done[-rng.choice([1, 3, 9]) :])
                attempt(flight, f"events/{event_id}/undo", play_resumed=rng.random() < 0.5)
                continue
            action, body = random_command(rng, event)
            if answer := attempt(flight, action, **body):
                done.append(answer["event_id"])
        assert len(done) > 3
        play_out(api, first.slug)
        for event_id in rng.sample(done, 3):  # corrections after the finish
            attempt(first, f"events/{event_id}/undo", play_resumed=True)
        assert close_the_books(play_out(api, first.slug))["finalised"]
    assert all(event["description"] for event in first.items("events"))
