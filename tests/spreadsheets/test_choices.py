"""The user's choices of sheet, roles and rows, which every reader takes. Names are made up."""

from random import Random

import pytest

from leagues.files.results import LEAGUE_RESULTS
from players.files.rosters import ROSTER
from spreadsheets.errors import Unreadable
from tests.spreadsheets.readers import read_payouts, read_players, read_results, read_structure
from tests.spreadsheets.samples import save, workbook
from tournaments.prizes.files.payout_tables import PAYOUTS
from tournaments.rules.structure import Level
from tournaments.setup.files.structures import STRUCTURE

ROUNDS = 600


def names(data, **choices):
    return [player.name for player in read_players(data, **choices).players]


def test_a_column_that_is_not_known_is_named_and_can_be_given_a_role():
    text = "Name,Kortti,Paid\nAda Quill,42,yes"
    roster = read_players(text)
    assert roster.warnings == ["These columns were left out: “Kortti”, “Paid”."]
    assert [column.role for column in roster.columns] == ["name", "none", "none"]
    chosen = read_players(text, column=["B:member_number", "C:none"])
    assert (chosen.players[0].member_number, chosen.warnings) == ("42", [])


def test_a_chosen_role_takes_the_place_of_a_guess():
    assert names("Name,Wer\nTable 1,Ada Quill", column=["B:name"]) == ["Ada Quill"]
    assert names("Name,Name\nAda Quill,Ivo Marsh", column=["A:none"]) == ["Ivo Marsh"]


def test_any_row_can_be_left_out_or_kept():
    text = "Name,Seat\nAda Quill,1\nKitty,2\nIvo Marsh,3"
    assert names(text) == ["Ada Quill", "Ivo Marsh"]
    assert names(text, skip=[2], keep=[3]) == ["Kitty", "Ivo Marsh"]


def test_another_sheet_can_be_chosen():
    book = save(workbook(A=[["Name"], ["Ada Quill"]], B=[["Name"], ["Ivo Marsh"]]))
    roster = read_players(book, sheet="B")
    assert (roster.players[0].name, roster.sheets, roster.warnings) == ("Ivo Marsh", ["B", "A"], [])


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"sheet": "Old"}, "no sheet “Old”"),
        ({"column": ["Z:name"]}, "no column Z"),
        ({"column": ["A:place"]}, "cannot have the role “place”. The roles are name, "),
        ({"column": ["A:name", "B:name"]}, "could both be “Name”"),
        ({"column": ["A:none"]}, "which column has the players’ names"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(choices, message):
    with pytest.raises(Unreadable, match=message):
        read_players("Name,Seat\nAda Quill,1", **choices)


def test_blocks_side_by_side_are_read_one_after_the_other():
    assert names("Name,Phone,,Name,Phone\nAda,,,Gil,\nIvo,") == ["Ada", "Ivo", "Gil"]
    table = read_payouts("Place,%,Place,%\n1,40,3,20\n2,30,4,10").table
    assert table[0].shares == (40, 30, 20, 10)


def test_a_structure_in_an_unknown_language_is_read_by_chosen_roles():
    text = "Pieni;Iso;Kesto;Potti\n100;200;20;7\n200;400;15;9"
    roles = ["A:small_blind", "B:big_blind", "C:length", "D:none"]
    sheet = read_structure(text, column=roles, skip=[1])
    assert (sheet.levels, sheet.warnings) == ([Level(1200, 100, 200), Level(900, 200, 400)], [])


def test_one_of_two_columns_of_percentages_can_be_chosen():
    text = "Place,Old,New\n1,70,60\n2,30,40"
    with pytest.raises(Unreadable, match="field sizes"):
        read_payouts(text)
    assert read_payouts(text, column=["B:none"]).table[0].shares == (60, 40)


def test_a_night_with_a_name_of_its_own_needs_its_role_chosen():
    text = "Player,Red Lion,Crown\nAda,1,2\nIvo,2,1"
    with pytest.raises(Unreadable, match="no column for a night"):
        read_results(text)
    nights = read_results(text, column=["B:night_place", "C:night_place"]).nights
    assert [(night.name, night.results[0].place) for night in nights] == [
        ("Red Lion", 1),
        ("Crown", 2),
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Łukasz Żółć\nMałgorzata Wiśniewska", "cp1250"),
        ("Иван Тарн\nОльга Петрова", "cp1251"),
        ("Zoë O’Tarn\nLéa Quill", "cp1252"),
        ("Jörg Müller\nChloé Muñoz\nBjörn Éric", "mac-roman"),
    ],
)
def test_a_file_that_is_not_unicode_is_read_with_a_warning(text, encoding):
    roster = read_players(text.encode(encoding))
    assert [player.name for player in roster.players] == text.split("\n")
    assert "If letters look wrong" in roster.warnings[0]


CELLS = [
    *("", "", "-", "Name", "Place", "Points", "Date", "Week 1", "Total", "SB", "BB", "Limits"),
    *("Blinds", "Entries", "Ada Quill", "1", "2", "100", "50%", "2-4", "0-20", "100/200", "Break"),
    *("2026-03-06", "70%, 30%", "a@example.org"),
]


@pytest.mark.parametrize(
    ("read", "subject"),
    [
        (read_players, ROSTER),
        (read_structure, STRUCTURE),
        (read_payouts, PAYOUTS),
        (read_results, LEAGUE_RESULTS),
    ],
)
def test_any_grid_with_any_choices_is_read_or_refused(read, subject):
    rng, outcomes = Random(1), set()
    for _ in range(ROUNDS):
        rows = [rng.choices(CELLS, k=rng.randint(1, 4)) for _row in range(rng.randint(1, 5))]
        roles = rng.choices([*subject.roles, "none"], k=rng.randint(0, 3))
        choices = {
            "column": [f"{letter}:{role}" for letter, role in zip("ABC", roles, strict=False)],
            "skip": rng.sample(range(1, 6), rng.choice([0, 0, 1, 5])),
            "keep": rng.sample(range(1, 6), rng.choice([0, 3])),
        }
        try:
            read("\n".join(map(rng.choice(";\t ").join, rows)), **choices)
        except Unreadable:
            outcomes.add("refused")
        else:
            outcomes.add("read")
    assert outcomes == {"read", "refused"}
