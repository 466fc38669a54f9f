import re
from datetime import UTC, datetime, timedelta

from icalendar import Calendar

from schedule import tasks
from tests.support.api import Night
from tests.support.flights import Festival

CLOCKS = r'<span class="title" data-fit>(.*?)<'
AWKWARD = "Zoë’s <b>big</b>; game, END:VEVENT \\ " + "é" * 50


def feed(client):
    response = client.get("/calendar.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return {event.start: event for event in Calendar.from_ical(response.content).events}


def start_times(page):
    return re.findall(r'class="when"> ?(.*?) ?<', " ".join(page.split()))


def at(month, day, hour):
    return datetime(2026, month, day, hour, tzinfo=UTC)


def test_the_feed_reads_back_with_a_year_of_nights_and_the_one_offs(fridays, night, client):
    fridays()
    one_off = night(name=AWKWARD, starts_at="2026-03-08T18:00:00Z")
    events = feed(client)
    assert len({event["uid"] for event in events.values()}) == 53 + 1
    assert list(events)[:3] == [at(3, 7, 0), at(3, 8, 18), at(3, 13, 23)]
    event = events[at(3, 8, 18)]
    assert (event["summary"], event["description"]) == (AWKWARD, "$100 · 10,000 chips")
    assert (event["url"], event.end - event.start) == (
        f"http://testserver/t/{one_off.slug}/",
        timedelta(minutes=45),
    )


def test_a_date_keeps_its_uid_when_made_moved_or_skipped(fridays, client, time):
    series = fridays()
    planned = feed(client)
    assert "url" not in planned[at(3, 20, 23)]
    time.shift(timedelta(7))
    tasks.make_nights()
    series.do(start_time="18:00")
    series.do("skip", date="2026-03-13")
    series.do("skip", date="2026-03-27")
    now = feed(client)
    assert "url" in now[at(3, 20, 22)]
    for day, status in [(13, "CANCELLED"), (20, "CONFIRMED"), (27, "CANCELLED")]:
        event = now[at(3, day, 22)]
        assert (event["uid"], event["status"]) == (planned[at(3, day, 23)]["uid"], status)


def test_each_flight_has_its_own_date_and_its_own_clock(night, client, time):
    first, second, _day_two = Festival.create(night, 2, 3)
    first.do("flights/change", starts_at="2026-03-07T12:00:00Z")
    second.do("flights/change", starts_at="2026-04-02T12:00:00Z")
    assert len({event["uid"] for event in feed(client).values()}) == 2
    assert 'href="/t/friday_1b/"' in client.get("/calendar?month=2026-04").text
    second.do("clock/start")
    display = client.get("/display").text
    assert re.findall(r'id="clock-(\S+)"', display) == [second.slug]
    assert "3 / 3" in display


def test_nothing_unlisted_or_archived_reaches_the_public(api, fridays, night, client):
    series = fridays()
    fridays(name="Secret series", public=False)
    Night(api, series.slug_on("2026-03-13")).do("settings", name="Secret night", public=False)
    for hidden in ({"public": False}, {"archived": True}):
        night(2, name="Secret game", starts_at="2026-03-07T12:00:00Z", **hidden).do("clock/start")
        night(2, name="Secret untimed", **hidden)
    texts = [client.get(page).text for page in ("/calendar", "/calendar.ics", "/display")]
    for text in [*texts, str(api.get("/calendar"))]:
        assert "Deepstack" in text
        assert not re.search("secret|back.office", text, re.I)
    assert at(3, 13, 23) not in feed(client)


def test_the_calendar_puts_a_night_on_the_room_s_date_and_takes_any_month(api, fridays, client):
    fridays(name=AWKWARD, start_time="23:30", last_date="2026-04-03")
    page = client.get("/calendar").text
    assert re.findall(r'(?s)datetime="([\d-]+)"(?:(?!</time>).)*</time>\s*<ul>', page) == [
        *(f"2026-03-{day:02}" for day in (6, 13, 20, 27)),
        "2026-04-03",
    ]
    assert ("23:30" in page, "<b>big" in page) == (True, False)
    assert "Nothing in this month" in client.get("/calendar?month=2099-12").text
    for nonsense in ("0000-01", "2026-13", "%00"):
        assert "<h1>March 2026" in client.get(f"/calendar?month={nonsense}").text
    api.get("/calendar?since=2026-01-01&until=2099-01-01", 422)


def test_the_display_has_what_is_running_and_what_is_next(fridays, night, client, time):
    fridays()
    running, over = night(3, name="Noon"), night(2, name="Breakfast")
    night(1, name="Side game", draw=False)
    for game in (running, over):
        game.do("clock/start")
        game.do("registration/close")
        game.bust(game.ids[0])
    page = client.get("/display").text
    assert re.findall(CLOCKS, page) == ["Noon"]
    assert "2 / 3" in page
    assert start_times(page) == ["Starting soon", "Today 19:00", "Fri 13 Mar 19:00"]
    time.shift(timedelta(hours=8))
    assert start_times(client.get("/display").text)[0] == "Fri 13 Mar 19:00"


def test_more_clocks_than_fit_take_turns(night, client, time, monkeypatch):
    monkeypatch.setattr("schedule.views.display.MOST_CLOCKS", 2)
    for name in "ABC":
        night(2, name=name).do("clock/start")
    shown = []
    for _turn in range(2):
        shown.append(re.findall(CLOCKS, client.get("/display").text))
        time.shift(20)
    assert sorted(shown) == [["A", "C"], ["B"]]


def test_the_agenda_runs_past_the_end_of_this_month(fridays, client, time):
    fridays()
    time.shift(timedelta(24))  # to Monday 30 March

    def agenda(address):
        return re.findall(r'on-agenda.*?datetime="2026-(.*?)"', client.get(address).text, re.S)

    assert agenda("/calendar") == ["04-03", "04-10", "04-17", "04-24"]
    assert agenda("/calendar?month=2026-06") == ["06-05", "06-12", "06-19", "06-26"]
