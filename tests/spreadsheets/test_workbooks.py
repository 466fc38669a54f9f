"""Reading XLSX files. Every name here is made up."""

from datetime import date, time, timedelta

import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from players.files.rosters import RosterLine
from spreadsheets.errors import Unreadable
from spreadsheets.workbook import read_workbook
from tests.spreadsheets.readers import read_players, read_structure
from tests.spreadsheets.samples import raw_row, raw_xlsx, save, workbook, xlsx
from tournaments.rules.structure import Level


def test_each_reader_finds_its_own_sheet_and_names_the_others():
    book = workbook(
        About=[["Spring series"]],
        Old=[["Name"], ["Ivo Marsh"]],
        A=[["SB", "BB", "Minutes"], [100, "200", 20.0]],
        B=[[], [None, "Name"], [None, "Ada Quill"]],
    )
    book["Old"].sheet_state = "hidden"
    roster = read_players(save(book))
    assert roster.players == [RosterLine(3, "Ada Quill")]
    assert roster.warnings == ["Only the sheet “B” was read, not “About”, “A”."]
    assert read_structure(save(book)).levels == [Level(1200, 100, 200)]


def test_numbers_are_read_as_the_sheet_shows_them():
    book = workbook(Sheet=[["Name", "Phone", "Member no"], ["Ada Quill", 5550100123.0, 42]])
    book["Sheet"]["C2"].number_format = "0000"
    assert read_players(save(book)).players == [
        RosterLine(2, "Ada Quill", phone="5550100123", member_number="0042")
    ]


@pytest.mark.parametrize(
    ("value", "shown_as"),
    [
        (time(0, 20), "h:mm:ss"),
        (time(0, 20), "h:mm"),
        (time(0, 20), "mm:ss"),
        (time(20, 0), "h:mm"),
        (timedelta(minutes=20), "[h]:mm:ss"),
        (20, '0 "mins"'),
    ],
)
def test_a_length_may_be_formatted_as_a_time(value, shown_as):
    book = workbook(Sheet=[["SB", "BB", "Length"], [100, 200, value]])
    book["Sheet"]["C2"].number_format = shown_as
    assert read_structure(save(book)).levels == [Level(1200, 100, 200)]


def test_a_length_merged_down_its_column_holds_for_each_level():
    book = workbook(Sheet=[["SB", "BB", "Minutes"], [100, 200, 20], [200, 400]])
    book["Sheet"].merge_cells("C2:C3")
    assert read_structure(save(book)).levels == [Level(1200, 100, 200), Level(1200, 200, 400)]


def test_a_fraction_of_a_chip_is_not_taken_for_thousands():
    with pytest.raises(Unreadable, match="Row 2"):
        read_structure(xlsx(["SB", "BB"], [1.125, 2.375]))


def test_a_formula_gives_its_result_and_a_warning_without_one():
    computed = raw_xlsx('<row><c t="str"><f>B1</f><v>Ada Quill</v></c></row>')
    assert read_players(computed).players == [RosterLine(1, "Ada Quill")]
    roster = read_players(xlsx(["Name"], ["=B1"], ["Ivo Marsh"]))
    assert roster.players == [RosterLine(3, "Ivo Marsh")]
    assert "formulas have no result" in roster.warnings[0]


def test_styled_text_is_joined_without_its_pronunciation_guide():
    runs = (
        "<si><r><t>Ada_x000D_ </t></r><r><t>Quill</t></r><rPh sb='0' eb='3'><t>ay-da</t></rPh></si>"
    )
    data = raw_xlsx('<row><c t="s"><v>0</v></c></row>', runs)
    assert read_players(data).players == [RosterLine(1, "Ada Quill")]


def test_cells_far_outside_the_stated_dimensions_are_read():
    empty = "<row/>" * 100_000
    data = raw_xlsx(raw_row(1, "Ada Quill", "XFD") + empty + raw_row(1_048_576, "Ivo Marsh", "XFD"))
    assert read_players(data).players == [
        RosterLine(1, "Ada Quill"),
        RosterLine(1_048_576, "Ivo Marsh"),
    ]


def test_a_hidden_row_is_read_with_a_warning():
    book = workbook(Sheet=[["Ada Quill"], ["Ivo Marsh"]])
    book["Sheet"].row_dimensions[2].hidden = True
    roster = read_players(save(book))
    assert (len(roster.players), roster.warnings) == (
        2,
        ["Some rows are hidden in the sheet, but were read."],
    )


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_a_date_is_the_same_whichever_year_the_workbook_counts_from(epoch):
    book = workbook(Sheet=[[date(2026, 10, 12)]])
    book.epoch = epoch
    assert read_workbook(save(book))[0].rows[0].cells == {0: "2026-10-12"}
