import re
from datetime import timedelta

from django.test import Client

from leagues.models import League
from schedule import tasks
from schedule.models import Series
from shuffleup.celery import app
from tests.access.markup import Markup
from tests.leagues import Season
from tests.support.api import Api, Night
from tests.support.racing import controlled
from tests.tournaments.seating.helpers import plan
from tournaments.models import Tournament

NEXT_FRIDAY = "2026-03-13"


def made():
    nights = Tournament.objects.filter(night__isnull=False).order_by("starts_at")
    return [f"{each.starts_at.astimezone(each.zone):%m-%d %H:%M}" for each in nights]


def test_saving_makes_the_near_nights_from_the_template_at_the_time_on_the_wall(template, fridays):
    room = {"floor_plan_id": plan(template.api), "use_tables": "Red", "late_seats": 4}
    template.do("tables/resize", table=101, seats=3)
    template.do("settings", seats_per_table=6, fee_minor=700, on_time_chips=500, **room)
    template.do("settings", archived=True)
    template.do("payouts", mode="percentages", percentages=[70, 30])
    series = fridays()
    assert series.answer["message"] == (
        "Deepstack is on the schedule. Now open: Fri 6 Mar and Fri 13 Mar."
    )
    assert [(each["starts_at"], each["status"]) for each in series.dates(3)] == [
        ("2026-03-06T19:00:00-05:00", "open"),
        ("2026-03-13T19:00:00-04:00", "open"),
        ("2026-03-20T19:00:00-04:00", "planned"),
    ]
    game = Night(series.api, series.slug_on(NEXT_FRIDAY))
    own = {"name": "Deepstack", "public": True, "archived": False}
    own["starts_at"] = "2026-03-13T23:00:00Z"
    assert game.get("settings") == template.get("settings") | own
    assert game.get("structure") == template.get("structure")
    assert game.get("payouts")["percentages"] == template.get("payouts")["percentages"] != []


def test_the_beat_makes_each_night_once_and_none_that_passed_while_it_was_off(
    fridays, time, settings
):
    fridays()
    beat = app.tasks[settings.CELERY_BEAT_SCHEDULE["nights"]["task"]]
    time.shift(timedelta(weeks=5, days=1))
    beat()
    beat()
    assert made() == ["03-06 19:00", "03-13 19:00", "04-17 19:00"]


def test_a_night_that_nobody_came_to_leaves_the_lobby(fridays, time):
    series = fridays()
    Night(series.api, series.slug_on("2026-03-06")).enter("Ada Ashby")
    empty, archived = Night(series.api, series.slug_on(NEXT_FRIDAY)), []
    for days in (8, 2):
        time.shift(timedelta(days))
        tasks.make_nights()
        archived.append(list(Tournament.objects.filter(archived=True).values_list("slug")))
    assert archived == [[], [(empty.slug,)]]
    empty.do("settings", archived=False)  # to type its results in late
    tasks.make_nights()
    assert not empty.get("settings")["archived"]


def test_the_lobby_has_only_the_next_of_each_series_and_those_with_players(fridays, client):
    series = fridays(repeats="daily", days_ahead=3)
    entered = series.slug_on("2026-03-08")
    Night(series.api, entered).enter("Ada Ashby")
    cards = re.findall(r'id="event-(.*?)"', client.get("/").text)
    assert cards == [series.slug_on("2026-03-06"), entered]


def test_a_series_that_cannot_be_made_holds_up_no_other(fridays, night, time):
    fridays(template=night().slug, days_ahead=0, weekdays=["sat"], start_time="22:00")
    fridays(days_ahead=0, weekdays=["sat"])
    Tournament.objects.filter(name="Friday").update(target="nowhere")
    time.shift(timedelta(1))
    tasks.make_nights()
    assert made() == ["03-07 19:00"]


@controlled
def test_workers_at_once_make_a_night_once(fridays, time, race, caplog):
    fridays(days_ahead=0, weekdays=["sat"])
    time.shift(timedelta(1))
    race(tasks.make_nights, tasks.make_nights, tasks.make_nights)
    assert (made(), Tournament.objects.count()) == (["03-07 19:00"], 2)
    assert "Could not make" not in caplog.text


def test_a_date_is_skipped_restored_and_opened_early(template, fridays, time):
    template.do("settings", self_registration=True)
    series = fridays()
    game = Night(series.api, series.slug_on(NEXT_FRIDAY))
    assert "has been archived" in series.do("skip", date=NEXT_FRIDAY)["message"]
    assert not game.get("settings")["self_registration"]
    series.do("skip", date="2026-03-20")
    assert "Restore it first" in series.do("open", 409, date="2026-03-20")["detail"]
    assert series.do("open", date="2026-03-27")["slug"]
    assert "open already" in series.do("open", 409, date="2026-03-27")["detail"]
    time.shift(timedelta(7))
    tasks.make_nights()
    assert series.statuses(3) == {"03-13": "cancelled", "03-20": "cancelled", "03-27": "open"}

    assert series.do("restore", date=NEXT_FRIDAY)["slug"] == game.slug
    assert game.get("settings")["self_registration"]
    series.do("restore", date="2026-03-20")
    assert series.statuses(3) == {"03-13": "open", "03-20": "open", "03-27": "open"}
    assert "in the past" in series.do("skip", 409, date="2026-03-06")["detail"]
    assert "not one of the dates" in series.do("skip", 404, date="2026-03-14")["detail"]


def test_an_edit_moves_empty_nights_and_leaves_one_with_players(fridays):
    series = fridays()
    Night(series.api, series.slug_on("2026-03-06")).enter("Ada Ashby")
    assert "has players" in series.do("skip", 409, date="2026-03-06")["detail"]
    answer = series.do(start_time="20:30")
    assert answer["nights"] == {"left": ["2026-03-06"], "updated": [NEXT_FRIDAY]}
    assert made() == ["03-06 19:00", "03-13 20:30"]

    assert series.do(weekdays=["thu"])["message"] == (
        "Saved Deepstack. Left as it was, since it has players or has started: Fri 6 Mar. "
        "Called off and archived: Fri 13 Mar. Now open: Thu 12 Mar."
    )
    assert series.statuses(3) == {"03-06": "open", "03-12": "open", "03-19": "planned"}
    assert series.do(weekdays=["thu", "fri"])["nights"] == {"on_again": [NEXT_FRIDAY]}


def test_a_new_time_moves_every_flight(template, fridays):
    template.do("settings", starts_at="2026-02-28T00:00:00Z")
    template.do("flights", starts_at="2026-03-01T19:00:00Z")  # Sunday at 2 pm
    series = fridays(days_ahead=0)
    series.do(start_time="20:30")
    flights = Tournament.objects.get(night__isnull=False).all_flights
    starts = [each.scheduled_at and f"{each.scheduled_at:%d %H:%M}" for each in flights]
    assert starts == ["07 01:30", "08 19:30", None]  # in UTC, with the clocks gone forward


def test_a_night_is_not_missed_while_a_starting_flight_is_to_come(template, fridays, time):
    template.do("settings", starts_at="2026-02-28T00:00:00Z")
    template.do("flights", starts_at="2026-03-04T00:00:00Z")
    fridays(days_ahead=0, last_date="2026-03-06")
    archived = []
    for days in (3, 4):
        time.shift(timedelta(days))
        tasks.make_nights()
        archived.append(Tournament.objects.get(night__isnull=False).archived)
    assert archived == [False, True]


def test_an_edit_keeps_what_was_set_for_one_night(fridays):
    series = fridays()
    game = Night(series.api, series.slug_on(NEXT_FRIDAY))
    game.do("settings", name="Friday the 13th")
    series.do(start_time="18:00")
    assert (game.state["name"], made()[-1]) == ("Friday the 13th", "03-13 18:00")


def test_stopping_calls_off_empty_nights_and_resuming_leaves_a_skipped_one_off(fridays, time):
    series = fridays()
    series.do("skip", date=NEXT_FRIDAY)
    assert series.do("stop")["nights"] == {"called_off": ["2026-03-06"]}
    assert series.dates() == series.api.get("/calendar?until=2026-03-12")["items"] == []
    series.do("resume")
    assert series.statuses(3) == {"03-06": "open", "03-13": "cancelled", "03-20": "planned"}
    series.do("stop")
    time.shift(timedelta(14))
    tasks.make_nights()
    assert len(made()) == 2


def test_a_template_set_for_one_of_the_dates_is_that_night(template, fridays):
    template.do("settings", public=True, self_registration=True, starts_at="2026-03-20T23:00:00Z")
    series = fridays()
    assert series.slug_on("2026-03-20") == template.slug
    series.do("skip", date="2026-03-20")
    later = Night(series.api, series.do("open", date="2026-03-27")["slug"])
    assert later.get("settings")["self_registration"]


def test_a_series_of_an_unlisted_template_is_unlisted_unless_told(fridays):
    series = fridays(public=None, name="")
    assert (series.answer["public"], series.answer["name"]) == (False, "Back Office")
    assert not Tournament.objects.filter(public=True).exists()


def test_a_bad_plan_is_refused_with_its_cause(api, template):
    for bad, cause in [
        ({"weekdays": []}, "at least one day"),
        ({"template": "no\0where"}, "as the template"),
        ({"last_date": "2026-03-05"}, "before the first"),
        ({"weekdays": ["mon"], "last_date": "2026-03-08"}, "No date between"),
        ({"first_date": "2025-01-01", "last_date": "2025-02-01"}, "in the past"),
        ({"first_date": "9999-12-31"}, "first_date"),
        ({"start_time": "19:00+02:00"}, "no offset"),
        ({"every": 10**30}, "every"),
        ({"week": 5}, "week"),
    ]:
        body = {"template": template.slug, "weekdays": ["fri"]} | bad
        assert cause in api.post("/series", body, 422)["detail"]
    api.get(f"/series/{10**30}", 404)
    assert not Series.objects.exists()


def test_a_retry_makes_one_series(api, template):
    body = {"template": template.slug, "weekdays": ["fri"]}
    assert api.post("/series", body, key="tap") == api.post("/series", body, key="tap")
    assert api.get("/series")["count"] == 1


def test_only_a_director_of_the_house_manages_a_series(template, fridays, browser_of):
    series = fridays(days_ahead=0)
    pages = ["/series", "/series/new", series.path, f"{series.path}/edit"]
    for role, scope in [("floor", ""), ("cashier", ""), ("director", template.slug)]:
        api, browser = Api.by_link(role, scope), browser_of(role, scope)
        for path in ("/series", series.path, f"{series.path}/dates"):
            api.get(path, 403)
        for path in ("/series", series.path, f"{series.path}/stop", f"{series.path}/resume"):
            api.post(path, {}, 403)
        for action in ("skip", "restore", "open"):
            api.post(f"{series.path}/{action}", {"date": NEXT_FRIDAY}, 403)
        assert {browser.post(page, {"stop": ""}).status_code for page in pages} == {403}
    assert {Client().get(page)["Location"][:6] for page in pages} == {"/login"}


def test_a_director_runs_a_series_from_its_pages(template, director):
    assert (
        f'value="{template.slug}" selected'
        in director.get("/series/new", {"template": template.slug}).text
    )
    assert re.findall(r'<select name="(\w+)" required', director.get("/series/new").text) == []
    form = {"template": template.slug, "name": "<b>Major", "repeats": "monthly", "every": 1}
    form |= {"week": -1, "start_time": "14:00", "first_date": "2026-03-06", "days_ahead": 7}
    refused = director.post("/series/new", form)
    assert (refused.status_code, "at least one day" in refused.text) == (422, True)
    assert 'value="&lt;b&gt;Major"' in refused.text

    page = director.post("/series/new", form | {"weekdays": "sun"})["Location"]
    assert "The last Sunday of each month" in director.get(page).text
    assert "is skipped" in director.post(page, {"skip": "2026-03-29"}, follow=True).text
    assert "Sun 26 Apr" in director.get("/series").text
    assert "a date, such as" in director.post(page, {"skip": "soon"}, follow=True).text
    director.post(page, {"open": "2026-04-26"})
    edited = director.post(
        f"{page}/edit", form | {"weekdays": "sun", "start_time": "15:00"}, follow=True
    )
    assert "Changed to match: Sun 26 Apr." in edited.text
    assert "<b>Major" not in edited.text
    assert "Called off and archived" in director.post(page, {"stop": ""}, follow=True).text


def test_a_night_joins_the_current_season_of_its_template_s_league(api, template, fridays):
    spring = Season.create(api)
    api.post(f"{spring.path}/nights", {"tournament": template.slug})
    summer = League.objects.get().seasons.create(name="Summer", rules={})
    made = {each["slug"] for each in fridays().dates(30) if each["slug"]}
    assert set(summer.nights.values_list("tournament__slug", flat=True)) == made != set()


def test_a_date_is_skipped_with_no_page_to_go_to(fridays, director):
    page = director.get(fridays().path).text
    skipping = next(fields for _method, _to, fields in Markup(page).forms if "skip" in fields)
    assert "Go to page" in page
    assert "page" not in skipping
