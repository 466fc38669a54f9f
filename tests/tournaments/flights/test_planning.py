import pytest

from tests.support.api import Api, level, pause
from tests.support.flights import Flight

TWO_DAYS = [level(100), level(200, end_of_day=True), pause(), level(400), level(800)]


def names(game):
    return [(each["name"], each["slug"]) for each in game.items("flights")]


def test_a_one_day_event_never_shows_the_word(night):
    game = night(2)
    assert game.state["flight"] is None
    assert "No day follows" in game.refused("day/stop")


def test_a_second_starting_flight_brings_day_two_and_can_be_undone(night):
    game = night()
    added = game.do("flights")
    assert added["added"] == ["friday_1b", "friday_day-2"]
    assert names(game) == [("Day 1A", "friday"), ("Day 1B", "friday_1b"), ("Day 2", "friday_day-2")]
    game.undo(added)
    assert game.state["flight"] is None
    game.api.get("/tournaments/friday_1b", 404)
    game.do("flights", day=2, name="The final")
    assert names(game) == [("Day 1", "friday"), ("The final", "friday_day-2")]


def test_only_a_flight_that_nothing_needs_can_be_removed(festival):
    first, _second, third, _day_two = festival(2, 2, 0)
    assert first.refused("flights/remove", flight="friday_1b") == "Day 1B has entries."
    assert "need it" in first.refused("flights/remove", flight="friday_day-2")
    assert "first flight stays" in third.refused("flights/remove", flight="friday")
    assert "no flight" in first.refused("flights/remove", 404, flight="elsewhere")
    third.do("announcements", text="Soon")
    first.do("flights/remove", flight="friday_1c")
    assert [name for name, _slug in names(first)] == ["Day 1A", "Day 1B", "Day 2"]
    assert first.do("flights")["added"] == ["friday_1c"]


@pytest.mark.parametrize(
    ("terms", "status", "said"),
    [
        ({"last_level": 9}, 422, "no level 9"),
        ({"paid_percent": 15}, 422, "Give both"),
        ({"paid_percent": 50, "min_cash_minor": 20_000}, 422, "would take all"),
        ({"late_entries": True}, 422, "starting flight"),
        ({"second_bag": "sum"}, 422, "term of Day 2"),
        ({"plays_down_to": 100}, 422, "plays_down_to"),
        ({"day": 4}, 409, "next day to add is Day 2"),
    ],
)
def test_terms_that_cannot_work_are_refused(night, terms, status, said):
    assert said in night().refused("flights", status, **terms)


def test_a_late_entry_cannot_buy_a_prize(festival):
    *_flights, day_two = festival(0, 0, flight={"paid_percent": 15, "min_cash_minor": 15_000})
    assert "would buy a prize" in day_two.refused("flights/change", late_entries=True)


def test_overlapping_flights_have_their_own_clock_room_and_registration(festival, time):
    first, second, _day_two = festival(4, 10)
    started = first.do("clock/start")
    time.shift(700)
    second.do("clock/start")
    first.do("registration/close")
    assert (first.clock, second.clock) == ((2, 500, True), (1, 600, True))
    assert (first.sizes, second.sizes) == ({1: 4}, {1: 5, 2: 5})
    assert (first.state["registration_open"], second.state["registration_open"]) == (False, True)
    assert {each.state["prize_pool_minor"] for each in (first, second)} == {140_000}
    assert (first.state["entries"], first.own["entries"]) == (14, 4)
    assert first.state["chips_in_play"] == 40_000
    assert "Level 2 started" in first.cannot_undo(started)


def test_a_flight_acts_only_on_its_own_players_and_seats(festival):
    first, second, _day_two = festival(4, 4)
    assert "is in Day 1B" in first.refused("busts", entry_ids=second.ids[:1])
    gone = first.bust(first.ids[0])
    for seat in range(1, 10):  # one of these is the seat that was left in the other room
        if (1, seat) not in second.seats.values():
            second.do("seating/move", entry_id=second.ids[0], table=1, seat=seat)
    second.do("calls", table=1)
    assert first.get("floor")["calls"] == []
    second.undo(gone)  # at any flight's address
    assert len(first.ids) == 4


def test_the_re_entry_limit_is_for_each_flight_and_nobody_plays_two_at_once(festival):
    first, second, _day_two = festival(3, 2)
    ada = first.entries[0]
    assert "still playing in Day 1A" in second.refused("entries", name=ada["name"])
    first.bust(ada["id"])
    assert "no re-entry" in first.refused("entries", name=ada["name"])
    second.do("flights/change", repeat_players=False)
    assert "only new players" in second.refused("entries", name=ada["name"])
    second.do("flights/change", repeat_players=True)
    again = second.entry(second.enter(ada["name"])["id"])
    assert (again["number"], again["link"], again["bullet"]) == (ada["number"], ada["link"], 2)


def test_a_change_of_structure_or_table_size_reaches_every_flight(festival, time):
    first, second, day_two = festival(0, 0, levels=TWO_DAYS)
    second.do("clock/start")
    time.shift(700)
    second.do("announcements", text="Level 2")
    first.do("structure", levels=[level(50, 900), *TWO_DAYS], origins=[None, 0, 1, 2, 3, 4])
    assert (first.clock, second.clock) == ((1, 900, False), (3, 500, True))
    assert "is on the clock" in first.refused("structure", levels=TWO_DAYS[:1])
    first.do("settings", seats_per_table=6)
    assert day_two.get("settings")["seats_per_table"] == 6


def test_a_link_for_the_event_serves_in_every_flight_and_a_dealer_s_in_one(festival):
    first, second, _day_two = festival(4, 4)
    second.by(Api.by_link("floor", first.slug)).bust(second.ids[0])
    for own, other in ((first, second), (second, first)):
        body = {"label": "Dealer", "role": "dealer", "table": 1, "tournament": own.slug}
        dealer = Api(own.api.post("/staff/links", body)["token"])
        own.by(dealer).do("calls", table=1)
        dealer.post(f"{other.path}/calls", {"table": 1}, 403)


def test_a_copy_has_the_same_flights_at_the_same_distance(festival, api):
    first, second, _day_two = festival(
        0, 0, starts_at="2026-03-06T19:00:00Z", flight={"plays_down_to": 15}
    )
    second.do("flights/change", starts_at="2026-03-07T12:00:00Z")
    body = {"name": "April", "copy_from": first.slug, "starts_at": "2026-04-03T19:00:00Z"}
    copy = Flight(api, api.post("/tournaments", body)["slug"]).items("flights")
    assert [(each["terms"]["starts_at"], each["terms"]["plays_down_to"]) for each in copy] == [
        ("2026-04-03T19:00:00Z", "15.00"),
        ("2026-04-04T12:00:00Z", "15.00"),
        (None, None),
    ]


def test_an_event_that_is_won_on_its_first_day_needs_no_second(night):
    game = night(2)
    game.do("flights", day=2)
    game.do("registration/close")
    assert game.bust(game.ids[0])["status"] == "finished"
