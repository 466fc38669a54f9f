"""An event's page before it starts, its link in a chat, and what other sites may embed."""

import re
from html import unescape
from io import BytesIO

import pytest
from django.test import Client
from icalendar import Calendar
from PIL import Image

from tests.leagues import Season
from tests.support.api import level
from tests.support.pages import words_of
from tests.tournaments.branding.samples import picture

TERMS = {
    "name": "Spring Main",
    "starts_at": "2026-05-08T17:00:00Z",
    "time_zone": "Europe/Berlin",
    "venue_address": "1 Made-up Street",
    "description": "Two days.\nBring a coat.",
    "buy_in_minor": 100_000,
    "fee_minor": 10_000,
    "guarantee_minor": 50_000_000,
    "max_reentries": 1,
    "levels": [level(100, 2400), level(200, 2400, ends_registration=True), level(400, 3600)],
}


@pytest.fixture
def game(night, time):
    return night(**TERMS)


def preview_of(page):
    return {
        k: unescape(v) for k, v in re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text)
    }


def test_the_page_is_a_poster_until_the_clock_starts(game, client):
    page = words_of(client.get(f"/t/{game.slug}/"))
    for words in (
        "Friday, 8 May 2026, 19:00 CEST 1 Made-up Street",
        "$1,100 $500,000 guaranteed Add to calendar",
        "Two days. Bring a coat.",
        "$1,100 for 10,000 chips $1,000 prize pool + $100 fee",
        "One re-entry until the end of level 2",
        "40 to 60 minutes",
        "200 / 400",
    ):
        assert words in page
    assert "$500,000 guaranteed" in words_of(client.get(f"/t/{game.slug}/prizes"))
    game.do("clock/start")
    assert "Add to calendar" not in client.get(f"/t/{game.slug}/").text


def test_its_calendar_file_is_the_same_entry_as_in_the_feed(game, client):
    (single,), (in_feed,) = (
        Calendar.from_ical(client.get(path).content).events
        for path in (f"/t/{game.slug}/calendar.ics", "/calendar.ics")
    )
    assert (single["uid"], single["location"]) == (in_feed["uid"], "1 Made-up Street")
    assert single.start.isoformat() == "2026-05-08T17:00:00+00:00"


@pytest.mark.parametrize("public", [True, False])
def test_a_chat_app_gets_a_preview_of_the_invitation_with_no_cookie(game, public):
    look = game.api.post("/looks", {"name": "The Shed", "background": "#7a1f2b"})["id"]
    game.api.post(f"/looks/{look}/logo", picture("blue", (280, 110)))
    game.do("settings", public=public, look_id=look)
    invitation, reminder = (each["text"] for each in game.items("invitations"))
    assert invitation.startswith(
        "Spring Main\nFriday, 8 May 2026, 19:00\n1 Made-up Street\n$1,100 for"
    )
    assert reminder.startswith("Reminder: Spring Main")
    preview = preview_of((guest := Client()).get(invitation.split()[-1]))
    assert (preview["title"], "8 May 2026" in preview["description"]) == ("Spring Main", True)
    card = Image.open(BytesIO(Client().get(preview["image"]).content))
    assert (card.size, card.getpixel((5, 300)), card.getpixel((1000, 100))) == (
        (1200, 630),
        (0x7A, 0x1F, 0x2B),
        (0, 0, 255),
    )
    assert "/watch/" not in guest.get(f"/t/{game.slug}/").text
    game.do("links/new-unlisted")
    assert Client().get(preview["image"]).status_code == 404


def test_only_the_embedded_pages_can_be_framed_and_they_show_staff_nothing_more(
    game, night, director
):
    night(name="Back Room", public=False, starts_at=TERMS["starts_at"])
    season = Season.create(game.api)
    season.bring("Place,Name\n1,Wren Tarn", name="First", date="2026-01-08")
    (league,) = (each["slug"] for each in game.api.get("/leagues")["items"])
    for path, words in (
        ("/calendar/embed", "Spring Main"),
        (f"/leagues/{league}/embed", "Wren Tarn"),
    ):
        page = director.get(path)
        assert (words in page.text, page.text) == (True, Client().get(path).text)
        assert not re.search("Back Room|<script|<form", page.text)
        assert "frame-ancestors" not in page["Content-Security-Policy"]
        assert "X-Frame-Options" not in page
    assert "/calendar/embed" in director.get("/calendar").text
    assert director.get("/calendar")["X-Frame-Options"] == "DENY"
    game.api.post(f"/leagues/{league}", {"public": False})
    assert director.get(f"/leagues/{league}/embed").status_code == 404
