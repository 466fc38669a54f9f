"""Three flights of 1,000 entries, played into Day 2 and down to a winner."""

import random
from collections import Counter

import pytest

from tests.support.api import level
from tests.support.flights import Festival, Flight

STACK, BUY_IN, FEE, MIN_CASH, SECOND_BAG = 30_000, 40_000, 5_000, 60_000, 70_000
ENTRIES, RE_ENTRIES, PAID, THROUGH = 1_000, 15, 125, 40
LEVELS = [level(100 * n, ends_registration=n == 2) for n in range(1, 9)]


class Unchecked(Flight):
    """The invariants read the whole field, so they are checked at each stage and not each step."""

    def do(self, action, /, **body):
        return self.api.post(f"{self.path}/{action}", body or None)

    def bust_down_to(self, left, playing, rng):
        """Gives those who went, the first out first."""
        rng.shuffle(playing)
        gone = playing[left:]
        del playing[left:]
        for start in range(0, len(gone), 300):
            self.bust(*gone[start : start + 300])
        return gone

    def balance(self):
        while (due := self.proposal)["kind"] != "none":
            self.do("seating/apply", proposal_id=due["id"])


def everyone(game):
    pages = (game.get(f"entries?limit=1000&offset={n}")["items"] for n in (0, 1000, 2000))
    return {entry["id"]: entry for page in pages for entry in page}


def play_flight(flight, names, rng, time, seconds):
    """Gives its busts in order, and its bags."""
    flight.enter_all(names)
    flight.do("draw")
    flight.do("clock/start")
    playing = flight.ids
    gone = flight.bust_down_to(len(playing) - RE_ENTRIES, playing, rng)
    playing += [flight.do("entries/re-enter", entry_id=pk)["id"] for pk in gone]
    time.shift(seconds)
    gone += flight.bust_down_to(PAID + 1, playing, rng)
    state = flight.state
    assert (state["bubble"], state["registration_open"]) == (True, False)
    assert (state["flight"]["entries"], state["chips_in_play"]) == (ENTRIES, ENTRIES * STACK)
    gone += flight.bust_down_to(THROUGH, playing, rng)

    flight.do("day/stop")
    cuts = sorted(rng.sample(range(1, ENTRIES * STACK // 1000), THROUGH - 1))
    ends = zip([0, *cuts], [*cuts, ENTRIES * STACK // 1000], strict=True)
    bags = {pk: (end - start) * 1000 for pk, (start, end) in zip(playing, ends, strict=True)}
    flight.do("bags", bags=bags)
    flight.do("day/end")
    flight.api.check(flight.slug)
    return gone, bags


@pytest.mark.slow
def test_three_flights_of_a_thousand_add_up_at_every_stage(night, time):
    rng, people = random.Random(2026), [f"Guest {n}" for n in range(1_200)]
    made = Festival.create(
        night,
        *(0, 0, 0),
        levels=LEVELS,
        starting_chips=STACK,
        buy_in_minor=BUY_IN,
        fee_minor=FEE,
        max_reentries=1,
        flight={"paid_percent": "12.5", "min_cash_minor": MIN_CASH, "plays_down_to": 4},
        day_two={"second_bag_minor": SECOND_BAG},
    )
    *flights, day_two = (Unchecked(each.api, each.slug) for each in made)

    busts, bags, cashed = [], {}, set()
    for number, (flight, seconds) in enumerate(zip(flights, (2_000, 1_300, 2_600), strict=True), 1):
        gone, bagged = play_flight(
            flight, rng.sample(people, ENTRIES - RE_ENTRIES), rng, time, seconds
        )
        busts.append(gone)
        bags |= bagged
        cashed |= set(gone[THROUGH - PAID :])
        payouts = flight.get("payouts")
        assert payouts["pool_minor"] == number * ENTRIES * BUY_IN
        assert payouts["flight_cashes_minor"] == len(cashed) * MIN_CASH
        assert sum(payouts["prizes_minor"]) == payouts["pool_minor"] - len(cashed) * MIN_CASH
        assert flight.state["players_left"] == len(bags)

    entries = everyone(day_two)
    best = {entries[pk]["number"]: pk for pk in sorted(bags, key=lambda pk: (bags[pk], -pk))}
    given_up = bags.keys() - best.values()
    assert given_up, "the seed must have somebody bag twice"
    opened = day_two.do("day/open")
    day_two.api.check(day_two.slug)
    assert opened["chips_in_play"] == sum(bags[pk] for pk in best.values())
    assert day_two.clock == (3, 500, False)
    listed = day_two.items("bags")
    assert {each["entry_id"]: each["chips"] for each in listed} == {
        pk: bags[pk] for pk in best.values()
    }
    assert len({(each["table"], each["seat"]) for each in listed}) == len(best)

    day_two.do("clock/start")
    playing, finishers = list(best.values()), []
    for left in (81, 45, 18, 9, 2, 1):
        finishers += day_two.bust_down_to(left, playing, rng)
        day_two.balance()
        assert len(day_two.get("tables")["items"]) == -(-left // 9)
    day_two.api.check(day_two.slug)
    assert day_two.state["status"] == "finished"

    entries, pool = everyone(day_two), 3 * ENTRIES * BUY_IN
    place = {pk: entry["place"] for pk, entry in entries.items()}
    prize = {pk: entry["prize_minor"] or 0 for pk, entry in entries.items()}
    assert sorted(place.values()) == list(range(1, 3 * ENTRIES + 1))
    assert [place[pk] for pk in finishers + playing] == list(range(len(best), 0, -1))
    for gone in busts:
        assert gone == sorted(gone, key=place.get, reverse=True)
    assert Counter(prize[pk] for pk in cashed) == {MIN_CASH: 3 * (PAID - THROUGH)}
    assert {prize[pk] for pk in given_up} == {SECOND_BAG}
    assert min(prize[pk] for pk in best.values()) >= MIN_CASH
    assert {place[pk] for pk in prize if prize[pk]} == set(range(1, 3 * PAID + 1))
    assert sum(prize.values()) == pool

    day_two.do("cage/count", counted_minor={"cash": 3 * ENTRIES * (BUY_IN + FEE)})
    day_two.do("cage/finalise")
    day_two.api.check(day_two.slug)
    balances = day_two.get("ledger")["balances_minor"]
    assert (balances["pool"], balances["player"], balances["fees"]) == (0, pool, 3 * ENTRIES * FEE)
