from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from tournaments.rules import flights, payouts
from tournaments.rules.payouts import Mode, Plan

IN_THE_MONEY = {"paid_percent": 40, "min_cash_minor": 12_000, "plays_down_to": 20}


def owed(game):
    return {each["entry_id"]: each["balance_minor"] for each in game.items("cage/accounts")}


def test_a_flight_has_its_own_bubble_and_pays_its_minimum_cash_that_day(festival):
    first, second, day_two = festival(10, 5, flight=IN_THE_MONEY)
    first.do("registration/close")
    ids = first.ids
    assert first.bust(*ids[:5])["bubble"]
    assert (first.own["paid_places"], second.state["bubble"]) == (4, False)
    assert first.bust(ids[5], ids[6], tied=True)["in_the_money"]  # they share the last paid place
    first.bust(ids[7])
    assert owed(first) == {ids[5]: 6_000, ids[6]: 6_000, ids[7]: 12_000}
    first.do("cage/pay", entry_id=ids[7])
    first.bag()

    second.do("registration/close")
    later = second.ids
    second.bust(*later[:4])
    second.bag()
    day_two.do("day/open")
    prizes = day_two.get("payouts")
    assert (prizes["flight_cashes_minor"], sum(prizes["prizes_minor"])) == (36_000, 114_000)
    assert len(prizes["prizes_minor"]) == 3
    assert prizes["prizes_minor"][-1] >= 12_000
    assert day_two.state["in_the_money"]
    places = first.places | second.places
    assert sorted(places[pk] for pk in (ids[5], ids[6], ids[7], later[3])) == [4, 5, 6, 6]
    assert places[ids[0]] > places[later[0]] > places[ids[2]]  # by the share that each outlasted


def test_without_a_bubble_of_its_own_no_flight_pays_those_who_miss_day_two(festival):
    first, second, day_two = festival(10, 10)
    for each in (first, second):
        each.bust(*each.ids[:9])
        assert not each.state["in_the_money"]
        each.bag()
    assert first.state["status"] != "finished"
    assert "once all who are left" in first.refused("deals", method="icm")
    day_two.do("day/open")
    assert day_two.bust(day_two.ids[0])["status"] == "finished"
    assert sum(entry["prize_minor"] for entry in day_two.entries) == 200_000


def test_a_satellite_is_decided_when_its_flights_merge(festival):
    first, second, day_two = festival(3, 3, seat_minor=30_000)
    for each in (first, second):
        each.bust(*each.ids[:2])
        assert each.bag()["status"] != "finished"
    assert day_two.do("day/open")["status"] == "finished"
    assert [entry["prize_minor"] for entry in day_two.entries] == [30_000, 30_000]


def test_whoever_cashed_ranks_above_all_who_did_not():
    small, large = (4, {1: 5, 2: 6, 3: 9}), (10, {11: 1, 12: 2, 13: 2, 14: 3})
    assert flights.merged_order([small, large], {14}) == [[11], [1], [12, 13], [2], [3], [14]]


@given(
    plan=st.sampled_from([Plan(), Plan(Mode.PERCENTAGES, tuple(map(Decimal, (50, 30, 20))))]),
    entries=st.integers(2, 3000),
    share=st.floats(0, 1),
    buy_in=st.integers(1, 50_000),
    least=st.integers(0, 100_000),
    unit=st.sampled_from([1, 100, 2_500]),
)
def test_day_two_s_prizes_add_up_and_keep_the_flights_promise(
    plan, entries, share, buy_in, least, unit
):
    pool, places = entries * buy_in, max(1, int(entries * share))
    usual = payouts.prizes(plan, entries, pool, buy_in, unit)
    prizes = payouts.spread_over_places(places, plan, usual, least, unit)
    assert sum(prizes) == pool
    assert prizes == sorted(prizes, reverse=True)
    assert len(prizes) <= places
    if 0 < least * places <= pool:
        assert (len(prizes), prizes[-1] >= least) == (places, True)
