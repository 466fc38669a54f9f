from tests.support.api import Api, level, pause
from tests.support.flights import Flight
from tests.support.tables import Dealer

LEVELS = [level(100), level(200), level(300, end_of_day=True), pause(), level(400), level(800)]


def test_the_last_hands_are_drawn_in_the_last_level(festival, time):
    first, day_two = festival(4, levels=LEVELS)
    first.do("clock/start")
    assert "not due to end" in first.refused("day/stop")
    time.shift(1300)
    stopped = first.do("day/stop")
    assert stopped["last_hands"] in (3, 4, 5, 6)
    assert (first.clock, stopped["registration_open"]) == ((3, 500, False), False)
    assert "stopped for the day" in first.refused("clock/start")
    first.bust(first.ids[0])  # in one of the last hands
    first.bag()
    day_two.do("day/open")
    assert day_two.clock == (4, 600, False)
    assert not any(row.get("end_of_day") for row in day_two.state["levels"])


def test_a_flight_s_own_last_level_stops_its_clock_and_no_other(festival, time):
    first, second, _day_two = festival(2, 2, levels=LEVELS)
    first.do("flights/change", last_level=1)
    for each in (first, second):
        each.do("clock/start")
    time.shift(650)
    assert (first.clock, second.clock) == ((2, 600, False), (2, 550, True))
    assert first.do("day/stop")["last_hands"] == 0
    assert "past level 1" in second.refused("flights/change", last_level=1)


def test_day_two_resumes_where_the_earliest_flight_ended(festival, time):
    first, second, day_two = festival(4, 4, levels=LEVELS, flight={"plays_down_to": 50})
    for each, seconds in ((first, 1300), (second, 750)):
        each.do("clock/start")
        each.do("registration/close")
        time.shift(seconds)
        assert each.own["ends_with"] == 2
        each.bust(*each.ids[:2])
        assert each.do("day/stop")["last_hands"] == 0
        assert "must end first" in day_two.refused("day/open")
        each.bag()
    opened = day_two.do("day/open")
    assert "Play resumes in level 2 with 7:30 left" in opened["message"]
    assert (day_two.clock, day_two.sizes) == ((2, 450, False), {1: 4})
    day_two.do("clock/start")
    time.shift(1100)  # through the level at which a starting flight would have stopped
    assert day_two.clock == (3, 250, True)


def test_bags_are_checked_against_the_chip_ledger(festival):
    first, day_two = festival(3)
    one, two, three = first.ids
    assert "Stop play" in first.refused("bags", bags={one: 5})
    first.do("day/stop")
    assert "between 1 and the 30,000" in first.refused("bags", bags={one: 300_000})
    Dealer(first).night.do("bags", bags={one: 12_000, two: 9_000})
    assert "Not bagged yet: Cleo Ashby" in first.refused("day/end")
    assert "has bagged 12,000" in first.refused("busts", entry_ids=[one])
    first.do("bags", bags={three: 9_500})
    assert "30,500 chips, 500 more than the 30,000" in first.refused("day/end")
    floor = first.by(Api.by_link("floor"))
    floor.refused("day/end", 403, overrule=True, reason="Race")
    ended = first.do("day/end", overrule=True, reason="Chip race")
    assert (ended["chips_in_play"], ended["tables"]) == (30_500, 0)
    assert day_two.do("day/open")["chips_in_play"] == 30_500


def test_an_ended_flight_stays_as_it_is_until_that_is_undone(festival):
    first, _second, day_two = festival(3, 2, max_rebuys=None)
    seats, gone = first.seats, first.bust(first.ids[0])
    ended = first.bag()
    for action, body in [
        ("busts", {"entry_ids": first.ids[:1]}),
        ("entries", {"name": "Late", "overrule": True, "reason": "Late"}),
        ("rebuys", {"entry_id": first.ids[0], "overrule": True, "reason": "Late"}),
        ("registration/reopen", {}),
        ("clock/add", {"seconds": 60}),
        ("tables/open", {}),
    ]:
        assert "Day 1A has ended" in first.refused(action, **body), action
        if action != "tables/open":
            assert "Day 2 has not opened" in day_two.refused(action, **body), action
    assert "Day 1A has ended" in first.cannot_undo(gone, play_resumed=True)
    first.undo(ended)
    assert first.seats.items() < seats.items()
    first.do("bags", bags=dict.fromkeys(first.ids, 0))
    first.undo({"event_id": first.logged("play_stopped")[0]["id"]})
    assert first.state["registration_open"]


def two_bags(festival, **terms):
    first, second, day_two = festival(3, 2, **terms)
    first.bag(5_000, 10_000, 15_000)
    second.enter("Ada Ashby")
    second.bag(9_000, 9_000, 12_000)
    return first, second, day_two


def test_the_best_of_two_bags_plays_and_the_other_is_paid(festival):
    terms = {"second_bag_minor": 7_000}
    first, second, day_two = two_bags(festival, day_two=terms, bounty_minor=1_000)
    smaller, larger = first.id_of("Ada Ashby"), second.id_of("Ada Ashby")
    opened = day_two.do("day/open")
    assert (opened["players_left"], opened["chips_in_play"]) == (5, 55_000)
    assert [day_two.entry(larger)[key] for key in ("chips", "bounty_minor")] == [12_000, 2_000]
    assert [first.entry(smaller)[key] for key in ("place", "prize_minor")] == [6, 7_000]
    assert sum(day_two.get("payouts")["prizes_minor"]) == 53_000
    owed = next(each for each in first.items("cage/accounts") if each["name"] == "Ada Ashby")
    assert (owed["entry_id"], owed["balance_minor"]) == (larger, 7_000)
    assert "second bag" in first.refused("busts/credit", entry_id=smaller, eliminated_by=[larger])
    assert "has opened" in day_two.refused("flights/change", second_bag="sum", second_bag_minor=0)


def test_two_bags_can_be_added_together(festival):
    _first, second, day_two = two_bags(festival, day_two={"second_bag": "sum"})
    larger = second.id_of("Ada Ashby")
    assert day_two.do("day/open")["chips_in_play"] == 60_000
    assert day_two.entry(larger)["chips"] == 17_000


def test_opening_a_day_can_be_undone_until_it_has_been_played(festival):
    first, _second, day_two = two_bags(festival, bounty_minor=1_000)
    before = first.entries
    opened = day_two.do("day/open")
    assert "Day 2 has opened" in first.cannot_undo(
        {"event_id": first.logged("flight_ended")[0]["id"]}
    )
    day_two.undo(opened)
    assert (first.entries, day_two.own["phase"], day_two.entries) == (before, "waiting", [])
    opened = day_two.do("day/open")
    day_two.bust(day_two.ids[0])
    assert "Undo this later step first" in day_two.cannot_undo(opened)


def test_day_two_takes_late_entries_only_if_allowed(festival):
    first, day_two = festival(3, day_two={"late_entries": True})
    first.bust(first.ids[0])
    first.bag()
    assert first.state["provisional"]
    day_two.do("day/open")
    late = day_two.enter("Late Comer")
    assert (late["table"], late["chips_in_play"], late["prize_pool_minor"]) == (1, 40_000, 40_000)
    assert "only new players" in day_two.refused("entries", name="Ada Ashby")  # a freezeout
    assert "has played a day" in day_two.refused("entries/unregister", entry_id=day_two.ids[0])
    assert not day_two.do("registration/close")["provisional"]
    assert first.places == {first.id_of("Ada Ashby"): 4}

    first, day_two = festival(2)
    first.bag()
    day_two.do("day/open")
    assert day_two.refused("entries", name="Late Comer") == "Registration is closed."


def test_a_short_bag_needs_a_recorded_ruling(festival):
    first, day_two = festival(2, starting_chips=40_000)
    first.bag(48_200, 31_800)
    day_two.do("day/open")
    ada = day_two.ids[0]
    checked = day_two.do("bags/check", entry_id=ada, found=45_000)
    assert [(b["signed"], b["found"]) for b in day_two.items("bags/disputed")] == [(48_200, 45_000)]
    assert "reason" in day_two.refused("bags/rule", 422, entry_id=ada, chips=45_000)
    ruled = day_two.do("bags/rule", entry_id=ada, chips=45_000, reason="The seal was whole")
    assert (ruled["chips_in_play"], day_two.entry(ada)["chips"]) == (76_800, 45_000)
    assert day_two.items("bags/disputed") == []
    assert day_two.items("rulings")[0]["decision"] == (
        "Signed for 48,200, found 45,000. The player starts with 45,000."
    )
    assert "ruled on" in day_two.cannot_undo(checked)


def test_the_lists_run_by_name_table_and_chips(festival):
    first, second, day_two = two_bags(festival)
    assert [b["chips"] for b in first.get("bags?by=chips")["items"]] == [15_000, 10_000, 5_000]
    waiting = day_two.get("bags?q=ada")["items"]
    assert [(b["flight"], b["chips"]) for b in waiting] == [("Day 1A", 5_000), ("Day 1B", 12_000)]
    day_two.do("day/open")
    by = {order: day_two.get(f"bags?by={order}")["items"] for order in ("name", "table", "chips")}
    assert [b["name"][0] for b in by["name"]] == list("ABCDE")
    assert [b["seat"] for b in by["table"]] == sorted(seat for _t, seat in day_two.seats.values())
    assert [b["chips"] for b in by["chips"]] == [15_000, 12_000, 10_000, 9_000, 9_000]
    assert len(second.items("bags")) == 3
    csv = day_two.api.send("GET", f"{day_two.path}/bags.csv?by=chips").content.decode("utf-8-sig")
    assert csv.splitlines()[1].startswith("Cleo Ashby,15000,Day 2,1,")


def test_a_third_day_follows_the_second_and_places_keep_to_their_day(festival, api):
    first, day_two = festival(4)
    day_three = Flight(api, first.do("flights", day=3)["added"][0])
    ada, bram, cleo, dov = first.ids
    for day, gone, following in ((first, ada, day_two), (day_two, bram, day_three)):
        day.bust(gone)
        day.bag()
        following.do("day/open")
    assert "reached Day 2" in day_three.refused("busts/reorder", entry_id=ada, place=3)
    assert day_three.bust(cleo)["status"] == "finished"
    everyone = api.get(f"{first.path}/entries")["items"]
    assert {e["id"]: e["place"] for e in everyone} == {ada: 4, bram: 3, cleo: 2, dov: 1}
    assert "Ada Ashby is out" in first.logged("players_busted")[0]["description"]


def test_tracked_stacks_are_bagged_as_they_stand(festival):
    first, day_two = festival(3, dealt=True)
    first.do("chips/adjust", entry_id=first.ids[0], chips=500, reason="A gift")
    first.do("day/stop")
    ended = first.do("day/end")
    first.undo(ended)
    assert first.own["bags"] == 0
    first.do("day/end")
    day_two.undo(day_two.do("day/open"))
    day_two.do("day/open")
    assert [entry["chips"] for entry in day_two.entries] == [10_500, 10_000, 10_000]
