"""Money that a flight has promised stays promised."""

import pytest

from tests.tournaments.flights.test_money import IN_THE_MONEY, owed

pytestmark = pytest.mark.usefixtures("checked_at_the_end")


def burst(flight, left):
    """Closes registration and plays down to so many. Gives the last one out."""
    flight.do("registration/close")
    gone = flight.ids[left:]
    flight.bust(*gone)
    return gone[-1]


def test_a_minimum_cash_is_not_cut_while_the_pool_can_pay_it(festival):
    first, second, _day_two = festival(5, 5, flight={"paid_percent": 60, "min_cash_minor": 15_000})
    cashed = burst(first, 2)
    assert owed(first) == {cashed: 15_000}
    second.bag()  # five more come to Day 2, and eight cannot all have that much
    assert owed(first) == {cashed: 12_500}


def test_a_flight_keeps_its_cashes_when_the_other_is_called_off(festival):
    first, second, day_two = festival(10, 0, flight=IN_THE_MONEY)
    cashed = burst(first, 3)
    first.do("flights/remove", flight=second.slug)
    assert owed(first) == {cashed: 12_000}
    assert "need it" in first.refused("flights/remove", flight=day_two.slug)
    assert first.do("flights/change", name="Opening day")["flight"]["stands_alone"]
    first.bag()
    day_two.do("day/open")
    assert owed(first) == {cashed: 12_000}
    assert min(day_two.get("payouts")["prizes_minor"]) >= 12_000


def test_a_bag_given_up_after_the_bubble_wins_what_busting_would_have(festival):
    first, second, day_two = festival(5, 4, flight=IN_THE_MONEY)
    burst(first, 2)
    first.bag(10_000, 40_000)
    second.enter("Ada Ashby")
    second.do("registration/close")
    second.bust(*second.ids[:3])
    second.bag()
    day_two.do("day/open")
    assert first.entry(first.id_of("Ada Ashby"))["prize_minor"] == 12_000


def test_nobody_buys_into_a_day_on_which_all_are_paid(festival):
    first, second, day_two = festival(3, 3, flight=IN_THE_MONEY)
    for each in (first, second):
        burst(each, 2)
        each.bag()
    day_two.do("day/open")
    assert "buy a prize" in day_two.refused("registration/reopen")
    assert "buy a prize" in day_two.refused("entries", name="Zed", overrule=True, reason="Late")


def test_a_flight_that_pays_cannot_become_part_of_a_satellite(festival):
    first, *_rest = festival(0, 0, flight=IN_THE_MONEY)
    assert "satellite" in first.refused("settings", 422, seat_minor=50_000)


def test_another_starting_flight_needs_a_reason_once_prizes_have_been_won(night):
    game = night(9)
    burst(game, 2)
    assert "won prizes" in game.refused("flights")
    game.do("flights", day=2)
