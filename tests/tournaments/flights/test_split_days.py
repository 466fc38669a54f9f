"""Flights with their own level length, and a Day 2 in two parts."""

import pytest

from tests.support.api import Night
from tests.support.flights import Festival, Flight
from tests.tournaments.busts.test_bounties import finalise


def lengths(flight):
    return [row["seconds"] for row in flight.state["levels"]]


def test_a_turbo_flight_changes_no_other_and_resumes_at_the_same_share_of_its_level(night, time):
    usual, turbo, day_two = Festival.create(night, 3, 3)
    changed = turbo.do("flights/change", level_minutes=4)
    assert (lengths(turbo), turbo.clock) == ([240, 240, 300, 240, 240], (1, 240, False))
    assert (lengths(usual), usual.clock) == ([600, 600, 300, 600, 600], (1, 600, False))
    turbo.undo(changed)
    assert turbo.clock == (1, 600, False)
    turbo.do("flights/change", level_minutes=4)
    usual.do("structure", levels=usual.state["levels"][:4])
    assert turbo.clock == (1, 240, False)
    for flight in (usual, turbo):
        flight.do("clock/start")
    time.shift(300)
    assert (usual.clock, turbo.clock) == ((1, 300, True), (2, 180, True))
    turbo.bag()
    time.shift(800)
    usual.bag()
    day_two.do("day/open")
    assert day_two.clock == (2, 450, False)


@pytest.fixture
def split(night):
    """Day 1A and 1B feed Day 2A, and Day 1C feeds Day 2B."""
    a, b, c, day_two = Festival.create(
        night, 4, 4, 5, max_reentries=1, day_two={"second_bag_minor": 500}
    )
    added = a.do("flights", day=2, fed_by=[c.slug])["added"]
    assert added == [f"{a.slug}_day-2b", f"{a.slug}_day-3"]
    return a, b, c, day_two, *(Flight(a.api, slug) for slug in added)


def test_day_2a_and_2b_merge_on_day_3_and_play_to_final_books(split):
    a, b, c, two_a, two_b, three = split
    early = [flight.bust(flight.ids[0])["finishes"][0]["id"] for flight in (a, b, c)]
    twice = a.entries[1]["name"]
    a.bag()
    b.enter(twice)
    b.bag()
    assert "two parts of Day 2" in c.refused("entries", name=twice)
    c.enter()
    assert "Day 1C" in two_a.refused("day/open")
    c.bag()
    two_b.do("day/open")
    second_day = [two_b.bust(two_b.ids[-2])["finishes"][0]["id"]]
    two_a.do("day/open")
    assert [(day.own["entries"], day.own["stands_alone"]) for day in (two_a, two_b)] == [
        *[(6, True), (5, True)]
    ]
    second_day += [two_a.bust(two_a.ids[-1])["finishes"][0]["id"]]
    assert three.state["provisional"]
    assert "in one room" in two_a.refused("deals", method="even")
    two_a.bag()
    two_b.bag()
    three.do("day/open")
    assert (three.own["entries"], three.state["provisional"]) == (9, False)
    three.bust(*three.ids[1:])
    whole = Night(a.api, a.slug)
    places = whole.places
    assert sorted(places.values()) == list(range(1, 16))
    assert sorted(places[pk] for pk in early) == [13, 14, 15]
    assert sorted(places[pk] for pk in second_day) == [10, 11]
    assert [e["prize_minor"] for e in whole.entries if e["place"] == 12] == [500]
    finalise(whole)


def test_every_day_2_keeps_a_flight_that_feeds_it(split):
    a, b, c, two_a, two_b, _three = split
    assert "No flight would feed Day 2B" in c.refused("flights/change", next_letter="a")
    assert "no Day 2C" in c.refused("flights/change", 422, next_letter="c")
    assert "which flights feed it" in a.refused("flights", day=2)
    b.do("flights/change", next_letter="b")
    b.bag()
    assert (two_a.items("bags"), len(two_b.items("bags"))) == ([], 4)
    copy = Night(a.api, a.api.post("/tournaments", {"name": "Again", "copy_from": a.slug})["slug"])
    assert [f["terms"]["next_letter"] for f in copy.items("flights")][:3] == ["a", "b", "b"]
    a.do("flights/remove", flight=two_b.slug)
    assert len(two_a.items("bags")) == 4


def test_neither_a_split_nor_a_late_entry_puts_a_player_in_both_parts(night):
    a, b, two_a = Festival.create(night, 3, 3, max_reentries=2, day_two={"late_entries": True})
    a.bag()
    again = b.enter(a.entries[0]["name"])
    assert "two parts" in a.refused("flights", day=2, fed_by=[b.slug])
    b.undo(again)
    a.do("flights", day=2, fed_by=[b.slug])
    waiting = b.entry(b.ids[0])["name"]
    b.bag()
    two_a.do("day/open")
    assert "two parts" in two_a.refused("entries", name=waiting)
