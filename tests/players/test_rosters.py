"""Reading a roster. Every name here is made up."""

import pytest

from players.files.rosters import RosterLine
from spreadsheets.errors import Unreadable
from tests.spreadsheets.readers import read_players

BOTH = ["Ada Quill", "Zoë de Wit"]


def read(text):
    return read_players(text.encode())


def names(text):
    return [player.name for player in read(text).players]


def test_every_detail_is_read_with_the_row_it_came_from():
    roster = read(
        "Club roster\n\nMember #,MOBILE,Player name,Paid,Nickname,E-mail (optional)\n"
        "0042,+1 555 0100,Ada Quill,yes,Ace,ada@example.org\n,,,,,\n,-,Zoë de Wit,no,n/a,\n"
    )
    assert roster.players == [
        RosterLine(4, "Ada Quill", "ada@example.org", "Ace", "+1 555 0100", "0042"),
        RosterLine(6, "Zoë de Wit"),
    ]
    assert roster.warnings == ["These columns were left out: “Paid”."]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Quill\nZoë de Wit",
        "Ada Quill,\rZoë de Wit,\r",
        "NAME\r\nAda Quill\r\n\r\nZoë de Wit\r\n",
        "Friday sign-ups\nPlayers:\nAda Quill\nZoë de Wit",
        "Name;Paid\nAda Quill;yes\nZoë de Wit;no",
        "Name, Paid\nAda Quill, yes\nZoë de Wit, no",
        "\t\tfirst_name\tlast_name\n\t\tAda\tQuill\n\t\tZoë\tde Wit",
        "Name;Vorname\nQuill;Ada\nde Wit;Zoë",
        "Prénom;Nom\nAda;Quill\nZoë;de Wit",
        "Nombre,Apellidos\nAda,Quill\nZoë,de Wit",
        "Name,First name\nAda Quill,Ada\nZoë de Wit,Zoë",
        "Player,Name\n1,Ada Quill\n2,Zoë de Wit",
        "Voornaam;Tussenvoegsel;Achternaam\nAda;;Quill\nZoë;de;Wit",
        "sep=:\nName:Paid\nAda Quill:yes\nZoë de Wit:no",
        '"Name","Notes"\n"Ada Quill","a, ""b""; c"\n"",""\n "Zoë de Wit" ,""',
        "| **Name** | Seat |\n|:--|--:|\n| Ada Quill | 1 |\n| Zoë de Wit | 2 |",
        "Nickname   Name         Seat\nAce        Ada Quill    1\n           Zoë de Wit   2",
        "Name,Email\nAda Quill,\nName,Email\nZoë de Wit,",
        "Name,Email\nAda Quill,\nEmail,Name\n,Zoë de Wit",
        "Name,Email\nAda Quill\nZoë de Wit",
        "1. Ada Quill\n2) Zoë de Wit",
        "1 Ada Quill\n2 Zoë de Wit",
        "#1 Ada Quill\n2 - Zoë de Wit",
        "- Ada Quill\n•Zoë de Wit",
        "```text\n\x1b[32mAda Quill\x1b[0m ✅\nZoë de\0 Wit\n```",
        "1,Ada Quill\n2,Zoë de Wit",
        "1.\tAda Quill\tpaid\n2.\tZoë de Wit\tno",
        "  Ada \u00a0Qu\u200bill\u200e\nZoe\u0308  de\x07 Wit\ufeff",
    ],
)
def test_the_same_two_players_are_read_with_no_warning_but_of_other_columns(text):
    assert names(text) == BOTH
    assert all(warning.startswith("These columns were left") for warning in read(text).warnings)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Quill, Ada\nde Wit, Zoë", "row 1, “Quill, Ada”, is “Ada Quill”"),
        ("Name\nQuill, Ada\nde Wit, Zoë", "row 2, “Quill, Ada”, is “Ada Quill”"),
        ('name,email\n"Quill, Ada",\n"de Wit, Zoë",', "“Last, First”"),
        ("Ada;Quill\nZoë;de Wit", "read as first name and last name"),
        ("Ada Quill, Zoë de Wit", "Row 1 was read as 2 players"),
        ("Who is in?\n1. Ada Quill\n2. Zoë de Wit", "Row 1 was left out: “Who is in?”"),
        ("1. Ada Quill\n2. Zoë de Wit\nSee you at 7!", "Row 3 was left out"),
        ("1. Ada Quill\n2. Zoë de Wit\n3.", "Row 3 was left out"),
        ("1. Ada Quill\nZoë de Wit", "Row 2, “Zoë de Wit”, has no number"),
        ("Spring Open 2031\nAda Quill\nZoë de Wit", "Row 1 was left out"),
        ("Pelaaja,Pöytä\nAda Quill,1\nZoë de Wit,2", "Row 1 was left out"),
        ("Friday poker\nAda Quill\nZoë de Wit", "Row 1 was left out"),
        ("Ada Quill\nZoë de Wit\nTotal: 2", "Row 3 was left out"),
        ("Ada Quill (paid)\nZoë de Wit", "Row 1: “paid” was not taken"),
        ("Name,ID\nAda Quill,50\nZoë de Wit,51\nTOTAL,2", "Row 4 was left out"),
        ("Ivo Marsh\nName,Email\nAda Quill,\nZoë de Wit,", "Row 1 was left out: “Ivo Marsh”"),
        ("Name,Email\nAda Quill,ask her\nZoë de Wit,", "Row 2: “ask her” is not one email"),
        ("Name;Email\nAda Quill;;late\nZoë de Wit;", "left out: column C"),
        ('Name,Email\n"Ada\nQuill",\nZoë de Wit,', "Row 2 has a quoted value of several lines"),
    ],
)
def test_whatever_is_assumed_or_left_out_gets_a_warning(text, warning):
    assert names(text) == BOTH
    [given] = read(text).warnings
    assert warning in given


@pytest.mark.parametrize(
    "text",
    [
        "Ada Quill <ada@example.org>",
        '"Quill, Ada" <ada@example.org>',
        "1. Ada Quill - ada@example.org",
        "Ada Quill (ada@example.org)",
        "ada@example.org,Ada Quill",
        "Ada Quill, ada@example.org",
        "Ada,Quill,ada@example.org",
        "name email\nAda Quill ada@example.org",
        "Who;Email\nAda Quill;ada@example.org",
        "Name,Paid\nAda Quill <ada@example.org>,yes",
        "Name;Paid\nQuill, Ada <ada@example.org>;yes",
        "Name,Email\nAda Quill,mailto:ada@example.org",
        "Name,Contact\nAda Quill,ada@example.org",
    ],
)
def test_an_email_is_found_wherever_it_stands(text):
    assert [(p.name, p.email) for p in read(text).players] == [("Ada Quill", "ada@example.org")]


@pytest.mark.parametrize("separator", [", ", "; "])
def test_the_recipients_of_an_email_are_a_roster(separator):
    roster = read(f"Ada Quill <ada@example.org>{separator}Zoë de Wit <zoe@example.org>")
    assert roster.players == [
        RosterLine(1, "Ada Quill", "ada@example.org"),
        RosterLine(2, "Zoë de Wit", "zoe@example.org"),
    ]


@pytest.mark.parametrize(
    ("text", "phone"),
    [
        ("Ada Quill +44 20 7946 0000", "+44 20 7946 0000"),
        ("Ada Quill (555-0100)", "555-0100"),
        ("Ada Quill;(020) 555 0100", "(020) 555 0100"),
        ("Ada Quill;2031-05-17", ""),
    ],
)
def test_a_phone_number_is_no_part_of_a_name(text, phone):
    assert read(text).players == [RosterLine(1, "Ada Quill", phone=phone)]


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "-2+3",
        "@SUM(A1)",
        "<b>",
        "Ada “Ace” Quill",
        "Ada Quill, Jr.",
        "Nick",
        "Player 1",
        "50 Pence",
        "Sum Yee",
        "ada McQUILL",
        "李小龍",
        "x" * 100,
    ],
)
@pytest.mark.parametrize("layout", ["{}\nIvo Marsh", "Name;Email\n{};\nIvo Marsh;"])
def test_an_unusual_name_is_kept_as_written(name, layout):
    assert names(layout.format(name)) == [name, "Ivo Marsh"]


def test_a_surname_that_is_also_a_heading_is_a_surname():
    assert names("Ada,Quill\nGil,Player\nIvo,Marsh") == ["Ada Quill", "Gil Player", "Ivo Marsh"]
    assert names("First,Last\nNick,Player\nIvo,Marsh") == ["Nick Player", "Ivo Marsh"]


def test_a_double_surname_is_turned_round_in_a_list_of_surnames_first():
    assert names("Tarn Ruiz, Gil Ivo\nQuill, Ada\nde Wit, Zoë") == ["Gil Ivo Tarn Ruiz", *BOTH]


def test_a_subheading_among_the_names_is_kept_with_a_warning():
    roster = read("Name;Email\nAda Quill;\nWaiting list;\nIvo Marsh;")
    assert roster.players[1] == RosterLine(3, "Waiting list")
    assert "Row 3, “Waiting list”, was read as a player" in roster.warnings[0]


def test_surnames_alone_get_a_warning():
    assert read("Surname,Email\nQuill,").warnings == ["No column has first names."]


def test_values_guarded_against_a_spreadsheet_come_back_bare():
    assert read('Name,Member no\n\'=1+1,="007"').players == [
        RosterLine(2, "=1+1", member_number="007")
    ]


def test_repeated_names_are_all_kept_and_their_rows_named():
    roster = read("Ada Quill\nIvo Marsh\n\nADA QUILL")
    assert [player.name for player in roster.players] == ["Ada Quill", "Ivo Marsh", "ADA QUILL"]
    assert roster.warnings == ["“Ada Quill” is listed 2 times, on rows 1, 4."]


def test_a_fault_on_every_row_is_counted_rather_than_listed():
    roster = read("Name,Email\n" + "".join(f"Guest {n},bad\n" for n in range(25)))
    assert roster.warnings[10:] == ["Further warnings like these: 15."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Email\nAda Quill,\n,zoe@example.org", "Row 3 has “zoe@example.org” but no name"),
        ("Ada Quill\nzoe@example.org", "Row 2 has “zoe@example.org” but no name"),
        ("Name,Email\nQuill, Ada,ada@example.org", "Row 2 has more values than there are"),
        ('Name,Email\n"Ada Quill,\nIvo Marsh,', "Row 2: the quote in"),
        ("Name,Name\nAda Quill,Ivo Marsh", "column A.* and “Name” .* could both be"),
        ("Ada Quill;Ivo Marsh\nZoë de Wit;Gil Tarn", "not clear which column"),
        ("Gil Tarn\nAda Quill, Ivo Marsh", "Row 2: .* could be one player or several"),
        ("Name,Email\n#REF!,", "Row 2: “#REF!” is a spreadsheet error"),
        ("x" * 101, "Row 1: .* longer than 100 characters"),
        (f"Name,Email\nAda,{'a' * 250}@example.org", "Row 2: .* longer than 254"),
        (f"Name,Nickname\nAda,{'a' * 101}", "Row 2: .* longer than 100"),
        (f"Name,Phone\nAda,{'1' * 41}", "Row 2: .* longer than 40"),
        (f"Name,Member ID\nAda,{'1' * 41}", "Row 2: .* longer than 40"),
        ("Name,Email\n", "No players were found"),
        ("1;2\n3;4", "not clear which column"),
    ],
    ids=lambda value: value[:40],
)
def test_an_ambiguous_roster_is_refused_with_the_row_and_the_cause(text, message):
    with pytest.raises(Unreadable, match=message):
        read(text)


def test_a_joiner_that_is_part_of_a_name_s_spelling_is_kept():
    names = ["علی\u200cرضا", "Wren 👩\u200d🎨"]
    roster = read_players("\n".join(["Name", *names, "Ada\u200d Qu\u200cill"]).encode())
    assert [player.name for player in roster.players] == [*names, "Ada Quill"]
