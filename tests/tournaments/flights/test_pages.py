import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from tests.access import who_may
from tournaments import urls
from tournaments.models import Tournament

GENERAL = [p.name for p in urls.for_staff + urls.for_everyone if not p.pattern.converters]


def text(response):
    assert response.status_code == 200
    return response.content.decode()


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
