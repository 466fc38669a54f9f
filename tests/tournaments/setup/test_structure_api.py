"""The designer's calculator, a structure's warnings, and the forecast."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.api import Api, level, pause

WISH = {"players": 18, "starting_chips": 10_000, "minutes": 240, "denominations": [500, 25, 100]}
RACED_TOO_SOON = [level(200, colour_up=[25]), level(300)]
STILL_NEEDED = ["Level 2 (150 / 300) still needs the 25 chips."]
HALF_HOURS = [level(100 * 2**n, 1800) for n in range(9)]


def test_the_calculator_s_levels_make_a_tournament_with_no_warnings(api):
    made = api.post("/calc/structure", WISH, 200)
    body = {"name": "Designed", "levels": made["levels"], "denominations": made["denominations"]}
    created = api.post("/tournaments", body, 201)
    assert (created["levels"], created["warnings"]) == (made["levels"], [])
    assert 17 <= made["finish"]["big_blinds"] <= 23
    assert (made["finish"]["at"], made["enough"]) == (None, None)
    Api(None).post("/calc/structure", WISH, 401)


def test_the_calculator_counts_the_case_and_times_the_finish(api):
    more = {"add_ons": 10, "add_on_chips": 5000, "counts": {"500": 100}}
    made = api.post("/calc/structure", WISH | more | {"starts_at": "2026-03-06T19:00:00+01:00"})
    assert (made["chips_in_play"], made["enough"]) == (230_000, False)
    assert [(each["use"], each["times"]) for each in made["handouts"]] == [
        ("stack", 18),
        ("add_on", 10),
    ]
    assert made["case"][-1]["short"] == made["case"][-1]["needed"] - 100
    assert "2026-03-06T22:45" < made["finish"]["at"] < "2026-03-06T23:15"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"players": 1}, "players"),
        ({"minutes": 10**30}, "minutes"),
        ({"denominations": []}, "denominations"),
        ({"denominations": [0, 25]}, "denominations"),
        ({"denominations": list(range(1, 14))}, "at most 12 values"),
        ({"starts_at": "9999-12-31T23:00:00Z"}, "starts_at"),
        ({"level_minutes": 60}, "minutes or shorter"),
    ],
)
def test_the_calculator_names_what_it_cannot_use(api, change, said):
    assert said in api.post("/calc/structure", WISH | change, 422)["detail"]


def test_every_way_in_for_a_structure_answers_with_its_warnings(api, night):
    body = {"name": "Hasty", "levels": RACED_TOO_SOON}
    assert api.post("/tournaments", body)["warnings"] == STILL_NEEDED
    assert api.post("/structures", body)["warnings"] == STILL_NEEDED
    game = night(denominations=[25, 50, 100])
    assert game.do("structure", levels=RACED_TOO_SOON)["warnings"] == []
    assert game.get("structure")["warnings"] == []
    assert game.do("settings", denominations=[25, 100])["warnings"] == STILL_NEEDED


def test_a_structure_and_its_chips_are_one_step_to_undo(night):
    game = night()
    before = game.get("settings"), game.get("structure")
    used = game.do("structure", levels=[level(50)], starting_chips=5000, denominations=[100, 25])
    assert game.get("settings")["denominations"] == [25, 100]
    later = game.do("settings", starting_chips=6000)
    assert "later step" in game.cannot_undo(used)
    game.undo(later)
    game.undo(used)
    assert (game.get("settings"), game.get("structure")) == before


def test_there_is_a_forecast_from_the_second_entry_until_the_finish(night, time):
    game = night(1, draw=False, levels=HALF_HOURS)
    assert game.get("forecast")["finish"] is None
    game.enter()
    assert game.get("forecast")["finish"]["at"] is None
    game.do("settings", starts_at="2026-03-07T12:00:00Z")
    assert game.get("forecast")["finish"]["at"].startswith("2026-03-07T13:5")
    game.bust(game.ids[0])
    assert game.get("forecast")["finish"] is None
    Api(None).get(f"{game.path}/forecast", 401)
    Api.by_link("director", "another").get(f"{game.path}/forecast", 403)


def test_the_rate_of_busts_is_of_playing_time_without_breaks_or_pauses(night, time):
    game = night(9, levels=[HALF_HOURS[0], pause(900), *HALF_HOURS[1:]])
    game.do("clock/start")
    game.do("registration/close")
    by_structure = game.get("forecast")
    time.shift(timedelta(minutes=15))
    game.bust(*game.ids[:5])
    game.do("clock/pause")
    time.shift(timedelta(hours=1))
    paused = game.get("forecast")
    assert (paused["busts_an_hour"], paused["finish"]["at"]) == (20, None)
    assert paused["finish"]["seconds"] < by_structure["finish"]["seconds"] - 3600
    assert by_structure["busts_weight"] == 0 < paused["busts_weight"]

    game.do("clock/start")
    time.shift(timedelta(minutes=60))  # with a break in it, which nothing has logged yet
    assert game.get("forecast")["busts_an_hour"] == 5
    game.undo(game.do("clock/pause"))
    time.shift(timedelta(minutes=15))
    assert game.get("forecast")["busts_an_hour"] == 4


def test_the_rate_is_of_the_latest_busts_and_takes_no_more_queries_for_more(night, time):
    game = night(24, draw=False, levels=HALF_HOURS)
    game.do("clock/start")
    queries = []
    for minutes, busts in ((10, 5), (30, 10)):
        time.shift(timedelta(minutes=minutes))
        game.bust(*game.ids[:busts])
        with CaptureQueriesContext(connection) as made:
            found = game.get("forecast")
        queries.append(len(made))
    assert (found["busts_an_hour"], found["provisional"]) == (20, True)
    assert queries[0] == queries[1]


def test_a_satellite_is_forecast_to_end_at_its_seats(night, time):
    whole, satellite = (night(8, levels=HALF_HOURS, seat_minor=seat) for seat in (0, 20_000))
    seconds = [game.get("forecast")["finish"]["seconds"] for game in (whole, satellite)]
    assert seconds[0] - seconds[1] == 3600
