"""Creating a festival's events from its schedule."""

from datetime import UTC, datetime

import pytest

from tests.support.api import Night, level

SCHEDULE = "/festivals/spring/schedule"
SHEET = """Spring Series
#,Date,Time,Event,Buy-in,GTD,Stack,Levels,Game,Format
1,2027-03-05,12:00,Opener,$100+$15,10K,"20,000",20 min,,
2,,7pm,Omaha,200,,,,Pot-Limit Omaha,
3,2027-03-06,noon,Main Event Day 1A,500+50,$50000,,40,,
3,2027-03-06,19:00,Main Event Day 1B (turbo),500+50,,,15,,
4,2027-03-07,11:00,Duel,300,,,,,Heads-up
3,2027-03-07,13:00,Main Event Day 2,,,,60,,
"""


@pytest.fixture
def template(api, night, time):
    time.move_to(datetime(2027, 2, 1, tzinfo=UTC))
    api.post("/festivals", {"name": "Spring"})
    terms = {"fee_minor": 900, "max_reentries": 2, "time_zone": "Europe/Berlin"}
    return night(name="Template", levels=[level(100), level(200)], **terms).slug


def read(api, template, sheet, status=200):
    answer = api.post(f"{SCHEDULE}/preview?template={template}", sheet.encode(), status)
    return answer["detail"] if status != 200 else [each["settings"] for each in answer["events"]]


def test_each_row_is_a_copy_of_the_template_or_one_of_its_days(api, template):
    answer = api.post(f"{SCHEDULE}?template={template}", SHEET.encode())
    assert answer["warnings"] == []
    opener, omaha, main, duel = (Night(api, slug) for slug in answer["created"])
    expected = {"name": "#1 Opener", "buy_in_minor": 10_000, "fee_minor": 1500, "max_reentries": 2}
    expected |= {"guarantee_minor": 1_000_000, "starting_chips": 20_000}
    assert expected.items() <= opener.get("settings").items()
    assert omaha.get("settings")["fee_minor"] == 0
    assert {row["game"] for row in omaha.get("structure")["levels"]} == {"Pot-Limit Omaha"}
    assert duel.get("settings")["format"] == "heads_up"
    lengths = [Night(api, each["slug"]).clock[1] for each in main.items("flights")]
    assert lengths == [2400, 900, 3600]
    starts = [start["starts_at"][8:] for start in api.get("/festivals/spring")["schedule"]]
    days_and_hours = ["05T12", "05T19", "06T12", "06T19", "07T11", "07T13"]
    assert starts == [f"{start}:00:00+01:00" for start in days_and_hours]


def test_a_second_import_adds_only_what_is_new(api, template):
    api.post(SCHEDULE, SHEET.encode())
    assert "already" in api.post(SCHEDULE, SHEET.encode(), 409)["detail"]
    longer = f"{SHEET}5,2027-03-08,12:00,Closer,50,,,,,"
    assert len(api.post(SCHEDULE, longer.encode())["created"]) == 1


@pytest.mark.parametrize(
    "sheet",
    [
        "Date\tTime\tEvent\tBuy-in\tFee\nFri 5 March\t7:30 PM\tOpener\t$1,000\t$100",
        "Date;Tournament;Buy-in\r\n\r\n2027-03-05 19:30;Opener;1000 + 100\r\n",
        "Date,Start,Name,Buy-in\n5 March 2027,,,\n,19h30,Opener,1000+100",
    ],
)
def test_a_schedule_is_read_as_it_is_typed(api, template, sheet):
    (event,) = read(api, template, sheet)
    assert datetime.fromisoformat(event["starts_at"]) == datetime(2027, 3, 5, 18, 30, tzinfo=UTC)
    assert (event["name"], event["buy_in_minor"], event["fee_minor"]) == ("Opener", 100_000, 10_000)


def test_a_total_is_the_buy_in_only_where_it_has_no_parts(api, template):
    for headings, cells, prices in [
        ("Total Buy-In ($)", "1100", (110_000, 0)),
        ("Buy-in,Fee,Total Buy-in", "1000,100,1100", (100_000, 10_000)),
    ]:
        (event,) = read(api, template, f"Date,Time,Event,{headings}\n2027-03-05,19:30,A,{cells}")
        assert (event["buy_in_minor"], event["fee_minor"]) == prices


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("soon,12:00,Closer,100", "“soon” is not a date"),
        ("2027-03-06,25:00,Closer,100", "“25:00” is not a time"),
        ("2027-03-06,,Closer,100", "has no time"),
        ("2027-03-06,12:00,Closer,100+25+15", "a column each"),
        ("2027-03-06,12:00,Closer,lots", "lots"),
        ("2027-03-06,12:00,Closer,", "no buy-in"),
        ("2027-03-06,12:00,Closer,€200", "not in USD"),
        ("2027-03-04,12:00,Opener Day 2,", "before the first day"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_created(api, template, row, fault):
    sheet = f"Date,Time,Event,Buy-in\n2027-03-05,12:00,Opener,100\n{row}"
    said = api.post(SCHEDULE, sheet.encode(), 422)["detail"]
    assert said.startswith("Row 3")
    assert fault in said
    assert api.get("/tournaments")["count"] == 1


def test_the_import_screen_previews_and_then_creates(api, template, director):
    form, screen = {"text": SHEET, "template": template}, "/festivals/spring/import"
    assert "4 new events" in director.post(screen, form).text
    assert api.get("/festivals/spring")["schedule"] == []
    director.post(screen, form | {"confirm": "1"})
    assert len(api.get("/festivals/spring")["schedule"]) == 6


def planned(api, template, *rows, headings="Date,Time,Event,Buy-in,Guarantee"):
    sheet = "\n".join([headings, *rows]).encode()
    answer = api.post(f"{SCHEDULE}/preview?template={template}", sheet)
    return [event["settings"] | event for event in answer["events"]], answer["warnings"]


@pytest.mark.parametrize(
    "names",
    [
        ("Day 1 Flight A", "Day 1 Flight B", "Day 2"),
        ("Day 1/A", "Day 1/B", "Final"),
        ("- Day 1 A", "- Day 1 B", "- Day 2AB"),
        ("(Flight 1)", "(Flight 2)", "Final Day"),
        ("Day 1A", "Day 1B - with a very large guaranteed prize pool", "Day 2 NLH"),
    ],
)
def test_flights_are_one_event_however_they_are_spelt_or_numbered(api, template, names):
    rows = [f"{n},2027-03-0{n},12:00,Main {name},500" for n, name in enumerate(names, 1)]
    (event,), warnings = planned(api, template, *rows, headings="#,Date,Time,Event,Buy-in")
    assert (event["name"], event["days"], warnings) == ("#1 Main", 3, [])


def test_what_only_looks_like_a_flight_is_an_event_of_its_own(api, template):
    names = ["Main Day 1B Satellite", "Satellite to Main Day 1A", "Labor Day 6-Max", "Club Final"]
    rows = [f"2027-03-05,12:00,{name},60," for name in ["Main Day 1A", *names]]
    events, _warnings = planned(api, template, *rows, ",,All events may change,,")
    assert [(event["name"], event["days"]) for event in events] == [
        (name, 1) for name in ["Main", *names]
    ]


def test_a_flight_that_cannot_be_as_written_gets_a_warning(api, template):
    rows = [f"2027-03-05,12:00,Main Day 1{letter},500," for letter in "AB"]
    api.post(SCHEDULE, "\n".join(["Date,Time,Event,Buy-in", *rows]).encode())
    more = ("2027-03-06,12:00,Main Day 1C,250,", "2027-03-06,19:00,Main Day 1C,500,")
    _events, (price, repeated, flights) = planned(api, "", *rows, *more)
    assert "Row 4 has the price" in price
    assert "Row 5 was left out" in repeated
    assert "Add its new flights" in flights


def test_the_template_s_guarantees_fill_no_gap(api, template):
    Night(api, template).do("settings", guarantee_minor=900, guaranteed_prizes_minor=[500])
    rows = [f"2027-03-05,12:00,Event {cell},40,{cell}" for cell in ("1.125M", "", "-", "10 Seats")]
    events, _warnings = planned(api, template, *rows)
    assert [event["guarantee_minor"] for event in events] == [112_500_000, 0, 0, 0]
    assert not any(event["guaranteed_prizes_minor"] for event in events)


def test_dates_as_series_publish_them(api, template):
    cells = ["March 5-7,12 noon", "20 June,7pm", "6-8 March,19:00", "2027-03-07 7:00 p.m.,"]
    cells += ["3/5,19:00", "3/14,19:00"]
    events, _warnings = planned(api, template, *(f"{cell},Opener,40," for cell in cells))
    assert [event["starts_at"][:13] for event in events] == [
        *("2027-03-05T12", "2027-06-20T19", "2027-03-06T19", "2027-03-07T19"),
        *("2027-03-05T19", "2027-03-14T19"),
    ]
