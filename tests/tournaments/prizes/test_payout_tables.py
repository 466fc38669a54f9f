from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spreadsheets.errors import TooLarge, Unreadable
from tests.spreadsheets.readers import read_payouts
from tests.spreadsheets.samples import save, workbook, xlsx
from tests.support import SHARED_DATA
from tournaments.rules.payouts import Mode, Plan, check

BARGE = SHARED_DATA / "payouts" / "barge.csv"
HOUSE = {"2-4": "100", "5-8": "62.5 37.5", "9+": "50 30 10 10"}
CLEAN = "Place,2-4,5-8,9+\n1,100%,62.5%,50%\n2,,37.5%,30%\n3,,,10%\n4,,,10%\n"


def read(data):
    sheet = read_payouts(data.encode() if isinstance(data, str) else data)
    table = {column.label: " ".join(map(str, column.shares)) for column in sheet.table}
    return table, sheet.warnings


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("%", ""),
        CLEAN.replace("62.5%", "6.25E+01%").replace("37.5%", "３７．５％"),
        CLEAN.replace(",", ";").replace(".", ",").replace("%", " %"),
        CLEAN.replace(",", "\t").removeprefix("Place"),
        CLEAN.replace(",", "\t").removeprefix("Place\t"),
        CLEAN.replace(",", ", "),
        "Friday game\nPayouts\n\n" + CLEAN + "Total,100%,100%,100%\n",
        "Finish,2 to 4 players,5 – 8,9 or more\n1st,100,62.5,50\n2nd,-,37.5,30\n3rd-4th,0,0,10",
        "9+,5-8,2-4,Place\n50,62.5,100,1\n30,37.5,,2\n10,,,3-4",
        "Place,over 8,5-8,2-4\n3-4,10\n2,30,37.5\n1,50,62.5,100",
        "Place,2-4,5-8,9+\n1,1,0.625,0.5\n2,,0.375,30%\n3-4,,,.1",
        "Payouts\nEntries,1,2,3-4\n2-4,100,,\n5-8,62.5,37.5,\n9+,50,30,10",
        "1st\t2nd\t3rd\t4th\n2-4\t100\n5-8\t62,5\t37,5\n9+\t50\t30\t10\t10",
        "Place 2-4 5-8 9+\n1 100% 62,5% 50%\n2 37,5% 30%\n3 - 4 10%",
        "Place   2-4    5-8     9+\n1       100%   62.5%   50%\n2              37.5%   30%\n"
        "3-4                    10%",
        "|Place|2-4|5-8|9+|\n|-|-|-|-|\n|1|100|62.5|50|\n|2||37.5|30|\n|3-4|||10|",
    ],
)
def test_a_table_is_the_same_however_it_was_saved(text):
    assert read(text) == (HOUSE, [])


def test_a_workbook_stores_percentages_as_fractions():
    rows = [["Place", "2-4", "5-8", "9+"], [1, 1, 0.625, 0.5], [2, None, 0.375, 0.3]]
    book = workbook(Payouts=[*rows, ["3-4", None, None, 0.1]])
    for row in book.active["B2:D4"]:
        for cell in row:
            cell.number_format = "0.0%"
    assert read(save(book)) == (HOUSE, [])


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("2-4", "4-Feb").replace("5-8", "05-Aug"),
        xlsx(
            ["Place", date(2026, 2, 4), date(2026, 8, 5), "9+"],
            *(line.split(",") for line in CLEAN.splitlines()[1:]),
        ),
    ],
    ids=["csv", "xlsx"],
)
def test_ranges_that_a_spreadsheet_took_for_dates_are_given_back(data):
    table, warnings = read(data)
    assert table == HOUSE
    assert "was read as 5-8" in warnings[1]


@pytest.mark.parametrize(
    "text",
    [
        "Place,Percent\n1,50\n2,30.5\n3,19.5",
        "1st: 50%\n2nd: 30,5%\n3rd: 19,5%",
        "1. 50%\n2. 30.5%\n3. 19.5%",
        "1st place - 50%\n2nd place - 30.5%\n3rd place - 19.5%",
        "Payout\n50%\n30.5%\n19.5%\nTotal 100%",
        "50\n30,5\n19,5",
        "50/30.5/19.5",
        "50, 30.5, 19.5",
        "1st,2nd,3rd\n50,30.5,19.5",
        "Place,Prize,%\n1,500,50\n2,305,30.5\n3,195,19.5",
    ],
)
def test_a_single_column_is_for_any_field(text):
    assert read(text)[0] == {"1+": "50 30.5 19.5"}


@pytest.mark.parametrize(
    ("headings", "labels", "warned"),
    [
        ("up to 10;up to 20;21+", ["1-10", "11-20", "21+"], False),
        ("<10;10-1,000;>1.000", ["1-9", "10-1000", "1001+"], False),
        ("2+;10+;20+", ["2-9", "10-19", "20+"], False),
        ("1;2;3", ["1", "2", "3"], False),
        ("10;20;30", ["1-10", "11-20", "21-30"], True),
    ],
)
def test_field_sizes_can_be_open_at_either_end(headings, labels, warned):
    table, warnings = read(f"Place;{headings}\n1;100;70;60\n2;;30;40")
    assert (list(table), bool(warnings)) == (labels, warned)


def test_a_column_that_is_off_by_rounding_is_read_with_a_warning():
    assert read("Place,2-9\n1-3,33.3") == (
        {"2-9": "33.3 33.3 33.3"},
        ["Column 2-9 adds up to 99.9, not 100. It will be paid in proportion."],
    )


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (CLEAN + "Ties split the prizes\n", "Row 6 was left out: “Ties split the prizes”."),
        (
            CLEAN.replace("\n1,", "\nPlaces paid,1,2,4\n1,"),
            "Row 2 was left out: “Places paid 1 2 4”.",
        ),
        (CLEAN.replace("9+", "9+,Large"), "These columns were left out: “Large”."),
    ],
)
def test_what_is_left_out_gets_a_warning(text, warning):
    assert read(text) == (HOUSE, [warning])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("37.5", "27.5"), "Column 5-8: The percentages add up to 90, not 100"),
        ("Place,2-9\n1,0.6\n2,0.3", "add up to 90, not 100"),
        ("Place,2-9\n1,40\n2,60", "Column 2-9: Place 2 would pay more"),
        (CLEAN.replace("5-8", "4-8"), "2-4 and 4-8 overlap"),
        (CLEAN.replace("5-8", "6-8"), "gap between the columns 2-4 and 6-8"),
        (CLEAN.replace("\n4,", "\n3,"), "Row 5, .* place 3 is listed twice"),
        (CLEAN.replace("\n4,", "\n5,"), "place 5 is paid, but 4 is not"),
        (CLEAN.replace("\n4,", "\n4+,"), "Row 5: write the place “4\\+”"),
        (CLEAN.replace("3,,,10%", "3,,,"), "Row 5, column 9\\+: place 4 is paid, but 3 is not"),
        (CLEAN.replace("30%", "$30"), "Row 3, column 9\\+: write “\\$30” as a percentage"),
        (CLEAN.split("\n", 1)[1], "Put field sizes"),
        ("Name\nAda Quill", "No payouts were found"),
        ("", "empty"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(Unreadable, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Place,2+\n1-9999999,1",
        "Place,2,3,4\n1-20000,0.005,0.005,0.005",
        "Place," + ",".join(map(str, range(2, 300))) + "\n1" + ",100" * 298,
        ("x" * 900 + "\n") * 600,
    ],
    ids=["places", "shares", "sizes", "text"],
)
def test_the_size_is_bounded(text):
    with pytest.raises(TooLarge):
        read(text)


CELLS = [
    "",
    "0",
    "1",
    "2",
    "1st",
    "2-4",
    "5+",
    "<1",
    "50%",
    "100",
    "0.5",
    "1e-99",
    "Place",
    "4-Feb",
]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5), st.sampled_from(",; \t"))
def test_any_table_is_refused_or_can_be_paid(rows, separator):
    with suppress(Unreadable):
        sheet = read_payouts("\n".join(map(separator.join, rows)).encode())
        check(Plan(Mode.TABLE, table=sheet.table))


@pytest.mark.skipif(not BARGE.is_file(), reason="the reference files are not present")
def test_the_barge_table():
    sheet = read_payouts(BARGE.read_bytes())
    assert (len(sheet.table), sheet.warnings) == (13, [])
    assert all(sum(column.shares) == 100 for column in sheet.table)
    assert (sheet.table[-1].label, len(sheet.table[-1].shares)) == ("161-200", 20)
