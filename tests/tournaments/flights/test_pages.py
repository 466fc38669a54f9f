import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from tests.access import who_may
from tests.support.api import level, pause
from tournaments import urls
from tournaments.models import Tournament

GENERAL = [p.name for p in urls.tournament_patterns if not p.pattern.converters]


def text(response):
    assert response.status_code == 200
    return " ".join(response.text.split())


@pytest.mark.parametrize("phase", ["waiting", "bagging", "ended"])
def test_every_page_opens_in_every_phase(festival, director, phase):
    first, second, day_two = festival(3, 2)
    first.do("flights/change", name="<b>Early</b>")
    first.bag()
    second.do("day/stop")
    flight = {"waiting": day_two, "bagging": second, "ended": first}[phase]
    pages = who_may.table(who_may.PAGES, f"/t/{flight.slug}")
    for name in (
        name for name in GENERAL if ("POST", reverse(name, args=[flight.slug])) not in pages
    ):
        if name in ("poster-picture", "event-calendar"):
            continue
        page = text(director.get(reverse(name, args=[flight.slug]), follow=True))
        assert name.endswith("csv") or "<b>Early" not in page, name


def test_a_player_s_link_follows_them_from_flight_to_flight(festival, client):
    first, second, day_two = festival(3, 2, public=False)
    link = first.entries[0]["link"]

    def own_page():
        response = client.get(link, follow=True)
        return response.request["PATH_INFO"].split("/")[2], text(response)

    first.bag(5_000, 10_000, 15_000)
    assert "Bagged 5,000" in own_page()[1]
    again = second.enter("Ada Ashby")
    where, page = own_page()
    assert (where, "Day 1A: bagged 5,000" in page) == (second.slug, True)
    second.bust(again["id"])
    assert own_page()[0] == first.slug
    second.bag()
    day_two.do("day/open")
    where, page = own_page()
    assert where == day_two.slug
    assert f"Table 1, seat {day_two.entries[0]['seat']}" in page


def test_an_unlisted_flight_s_invitation_leads_to_that_flight(festival, director):
    _first, second, _day_two = festival(0, 0, public=False)
    event = Tournament.objects.get()
    path = f"/watch/{event.watch_secret}?flight={event.all_flights[1].pk}"
    share = text(director.get(f"/t/{second.slug}/share"))
    assert path in share
    assert Client().get(path)["Location"] == f"/t/{second.slug}/"
    seating = unescape(re.search(r'href="([^"]*show=seating)"', share)[1])
    assert Client().get(seating)["Location"] == f"/t/{second.slug}/display?show=seating"


def test_the_lobby_lists_each_flight_that_is_still_to_end(festival, client):
    first, second, _day_two = festival(2, 2)
    first.bag()
    second.do("clock/start")
    page = text(client.get("/"))
    assert "Friday · Day 1A" not in page
    assert page.index("Friday · Day 1B") < page.index("Starting") < page.index("Friday · Day 2")


def test_a_flight_s_form_reads_money_and_times_as_the_room_writes_them(festival, director):
    first, second, _day_two = festival(0, 0, time_zone="Europe/Berlin", locale="de_DE")
    form = {"starts_at": "2026-03-07T13:00", "paid_percent": "12.5", "repeat_players": "on"}
    refused = director.post(f"/t/{second.slug}/flight", form)
    assert refused.status_code == 422
    assert b"Give both" in refused.content
    assert b'value="12.5"' in refused.content
    director.post(f"/t/{second.slug}/flight", form | {"min_cash_minor": "150,50"})
    terms = first.items("flights")[1]["terms"]
    assert (terms["starts_at"], terms["min_cash_minor"]) == ("2026-03-07T12:00:00Z", 15_050)


def test_a_sheet_about_another_flight_acts_in_that_flight(festival, director):
    first, second, _day_two = festival(3, 3)
    gone = second.bust(entry := second.ids[0])
    for sheet in (f"player/{entry}", f"undo/{gone['event_id']}"):
        assert f"/t/{second.slug}/do/" in text(director.get(f"/t/{first.slug}/sheets/{sheet}"))


def test_the_lobby_counts_the_bags_for_a_day_that_has_not_opened(festival, client):
    first, _second, _day_two = festival(3, 2)
    assert "Bags so far</dt><dd>0<" in text(client.get("/"))
    first.bust(first.ids[0])
    first.bag()
    assert "Bags so far</dt><dd>2<" in text(client.get("/"))


def test_starting_flights_end_alike_unless_they_are_set_apart(festival, director):
    first, second, third, _day_two = festival(2, 2, 2)
    address, form = f"/t/{first.slug}/flight", {"repeat_players": "on", "last_level": 2}

    def ends():
        return [each["terms"]["last_level"] for each in first.items("flights")[:3]]

    def ticked():
        return director.get(address).context["form"]["end_alike"].value()

    third.bag()
    assert ticked()
    director.post(address, form | {"end_alike": "on"})
    assert ends() == [2, 2, None]
    first.undo({"event_id": first.logged("flight_changed")[0]["id"]})
    assert ends() == [None, None, None]

    director.post(address, form)
    assert (ends(), ticked()) == ([2, None, None], False)
    assert "Day 1B has no end, though Day 1A has" in text(director.get(f"{address}s"))
    director.post(address, form | {"end_alike": "on"})
    assert (ends(), "has no end" in text(director.get(f"{address}s"))) == ([2, 2, None], False)
    second.do("flights/change", last_level=1, end_alike=True)
    assert ends() == [1, 1, None]


def test_moving_the_start_moves_one_flight_and_warns_if_day_two_comes_first(festival, director):
    first, _second, day_two = festival(0, 0, day_two={"starts_at": "2026-03-09T12:00:00Z"})
    first.do("settings", starts_at="2026-03-10T12:00:00Z")
    assert day_two.items("flights")[2]["terms"]["starts_at"] == "2026-03-09T12:00:00Z"
    assert "Day 1A must be over before Day 2" in text(director.get(f"/t/{first.slug}/flights"))


def test_a_shut_desk_sends_its_customers_to_the_flight_that_is_selling(festival, director):
    first, second, day_two = festival(3, 2, max_reentries=None, max_players=9)
    first.bust(first.ids[0])
    first.bag()
    for shut in (first, day_two):
        page = text(director.get(f"/t/{shut.slug}/desk"))
        assert ("Go to the Day 1B desk" in page, "seats free" in page) == (True, False)
        for name in ("Ada Ashby", "Bram Ashby", "New Face"):  # out, bagged and unknown
            found = text(director.get(f"/t/{shut.slug}/matches/desk", {"q": name}))
            assert f"/t/{second.slug}/desk?q={name.replace(' ', '%20')}" in found
            assert "/do/" not in found
    assert 'value="Ada Ashby"' in text(director.get(f"/t/{second.slug}/desk?q=Ada Ashby"))
    second.do("registration/close")
    assert "No flight is taking entries" in text(director.get(f"/t/{first.slug}/desk"))


@pytest.mark.parametrize(("last_hands", "asked"), [(3, True), (0, False)])
def test_a_colour_up_that_falls_overnight_is_asked_for(festival, director, last_hands, asked):
    levels = [level(50), pause(colour_up=[25]), level(200)]
    first, second, day_two = festival(2, 2, levels=levels, flight={"last_level": 1})
    for flight, hands in ((first, 3), (second, last_hands)):  # with none, Day 2 plays the break
        flight.do("clock/start")
        flight.do("day/stop", last_hands=hands)
        assert ("Bag the 25 chips" in text(director.get(f"/t/{flight.slug}/bags"))) == bool(hands)
        flight.bag()
    day_two.do("day/open")
    floor = f"/t/{day_two.slug}/floor"
    assert ("chips/race?chip=25" in text(director.get(floor))) == asked
    if asked:
        day_two.do("chips/race", table=1, chip=25, to_chip=100, odd={})
        assert "chips/race?chip=25" not in text(director.get(floor))
