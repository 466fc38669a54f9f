"""Reading a spreadsheet of results."""

from datetime import date
from decimal import Decimal

import pytest

from spreadsheets.errors import Unreadable
from spreadsheets.export import as_xlsx
from tests.spreadsheets.readers import read_results


def spreadsheet(text, locale="en_US", **options):
    return read_results(
        text if isinstance(text, bytes) else text.encode(), "USD", locale, **options
    )


def read(text, **options):
    """Places are numbers, and points are text."""
    return {
        f"{night.name} {night.date or ''}".strip(): {
            r.person.name: r.place if r.points is None else f"{r.points.normalize():f}"
            for r in night.results
        }
        for night in spreadsheet(text, **options).nights
    }


TWO_NIGHTS = {"2026-01-08": {"Ada": 1, "Bram": 2}, "2026-01-15": {"Bram": 1}}


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player,Place\n2026-01-08,Ada,1\n2026-01-08,Bram,2\n2026-01-15,Bram,1",
        "Our league\n\nDatum;Name;Platz\n8.1.26;Ada;1.\n8.1.26;Bram;2.\n15.1.26;Bram;1.\nTotal;;3",
        "Pos\tPlayer\tDate\n1st\tAda\t1/8/2026\n2nd\tBram\t\n1st\tBram\t1/15/2026",
        "Night,Player,Finish\n8 Jan 2026,Ada,1.0\n8 Jan 2026,Bram,2.0\n15 January 2026,Bram,1.0",
        "Date,Player,Place\n46030,Ada,1\n46030,Bram,2\n46037,Bram,1\n46037,Ada,DNP",
        "Rank,Player,08/01/2026,15/01/2026,Wins\n1,Bram,2nd,1st,1\n2,Ada,1st,-,1",
        ",2026-01-08,2026-01-15,2026-01-22\nAda,1st,0,\nBram,2nd,1st,\nAverage,1.5,1,",
        "Who, 2026-01-08, 2026-01-15\nAda, 1st, \nBram, ２, 1",
        as_xlsx(
            {
                "Notes": [["Bring chairs"]],
                "Results": [
                    ["Player", date(2026, 1, 8), date(2026, 1, 15)],
                    ["Ada", "1st", ""],
                    ["Bram", 2, 1],
                ],
            }
        ),
    ],
    ids=["plain", "german", "ditto", "words", "serials", "grid", "no corner", "typed", "workbook"],
)
def test_the_same_results_are_read_from_any_layout(text):
    assert read(text) == TWO_NIGHTS


def test_a_long_sheet_may_tell_the_field_the_buy_in_knockouts_and_winnings():
    [night] = spreadsheet(
        "Week,First name,Last name,Place,Players,Buy-in,KOs,Prize,Table\n"
        '3,Ada,Ashby,T2,40,$20,1.5,"$1,250.50",7'
    ).nights
    [result] = night.results
    assert (night.name, night.entries, night.buy_in_minor) == ("Week 3", 40, 2000)
    assert (result.person.name, result.place) == ("Ada Ashby", 2)
    assert (result.knockouts, result.won_minor) == (Decimal("1.5"), 125_050)


def test_a_grid_may_have_rows_that_describe_its_nights():
    text = "Player,Red Lion,Crown\nDate,2026-01-08,2026-01-15\nAda,1,4\nPlayers,12,9"
    nights = spreadsheet(text, figures="places").nights
    assert [(n.name, n.date.day, n.entries) for n in nights] == [
        ("Red Lion", 8, 12),
        ("Crown", 15, 9),
    ]


def test_a_grid_may_have_months_for_nights_or_several_columns_for_each():
    assert read("Rank,Player,Jan,Feb\n1,Ada,30,12") == {"Jan": {"Ada": "30"}, "Feb": {"Ada": "12"}}
    text = "Player,W1 place,W1 points,W1 KOs,W2 place\n,2026-01-08,,,2026-01-15\nAda,2,30,4,1"
    first, second = spreadsheet(text).nights
    assert (first.name, first.date.day, second.name, second.date.day) == ("W1", 8, "W2", 15)
    results = [(r.place, r.points, r.knockouts) for r in first.results + second.results]
    assert results == [(2, 30, 4), (1, None, 0)]


def test_small_whole_numbers_in_a_grid_are_not_guessed_at():
    text = "Player,Week 1,Week 2\nAda,1,2\nBram,2,1"
    with pytest.raises(Unreadable, match="places or points"):
        read(text)
    assert read(text, figures="places")["Week 1"] == {"Ada": 1, "Bram": 2}
    assert read(text, figures="points")["Week 1"] == {"Ada": "1", "Bram": "2"}


def test_a_total_or_a_fraction_shows_that_they_are_points():
    assert read("Player,W1,W2,Total\nAda,1,2,3\nBram,2,,2")["W1"] == {"Ada": "1", "Bram": "2"}
    assert read("Player;W1;W2\nAda;1;(2,5)")["W2"] == {"Ada": "2.5"}


def test_points_beside_places_are_kept_unless_places_are_asked_for():
    text = "Place,Name,Points\n1,Ada,50"
    assert (read(text), read(text, figures="places")) == ({"": {"Ada": "50"}}, {"": {"Ada": 1}})
    assert read("Player,Played,Total\nAda,7,312") == {"": {"Ada": "312"}}


def test_a_number_with_two_readings_is_read_the_leagues_way_with_a_warning():
    text = "Player;Points\nAda;1.250"
    assert (read(text), read(text, locale="de_DE")) == (
        {"": {"Ada": "1.25"}},
        {"": {"Ada": "1250"}},
    )
    assert "“1.250” was read as 1.25" in spreadsheet(text).warnings[0]
    assert read(f"{text}\nBram;15,5") == {"": {"Ada": "1250", "Bram": "15.5"}}


def test_a_date_with_two_readings_is_asked_about():
    text = "Date,Player,Place\n01/02/2026,Ada,1"
    with pytest.raises(Unreadable, match="day or the month first"):
        read(text)
    assert [*read(text, dates="day_first"), *read(text, dates="month_first")] == [
        *("2026-02-01", "2026-01-02")
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ada\nBram", "no Place or Points"),
        ("Ada,10,20\nBram,20,10", "no Place or Points"),
        ("Player,Email\nAda,ada@example.com", "no Place or Points"),
        ("Player,Place\n", "No results"),
        ("Player,Place\nAda,first-ish", "Row 2: “first-ish” is not a finishing place"),
        ("Player,Place\nAda,999999", "not a finishing place"),
        ("Player,Points\nAda,1e99", "Row 2: “1e99” is not between"),
        ("Player,Points\nAda,#REF!", "“#REF!” is not a number"),
        ("Date,Player,Place\n2026-02-30,Ada,1", "not a real date"),
        ("Player,Place,Place\nAda,1,2", "could both be “Place”"),
    ],
)
def test_what_cannot_be_read_is_named(text, said):
    with pytest.raises(Unreadable) as fault:
        read(text)
    assert said in str(fault.value)
