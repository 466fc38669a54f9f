"""Reading a blind structure."""

import pytest

from engine.stakes import AnteKind, Betting
from spreadsheets.amounts import chips
from spreadsheets.errors import Unreadable
from tests.spreadsheets.readers import read_structure
from tournaments.rules.structure import Level

SHORT = [Level(1200, 100, 200), Level(600, is_break=True), Level(900, 500, 1000, 1000)]


def read(text):
    return read_structure(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "Level,SB,BB,Ante,Minutes\n1,100,200,0,20\nBreak,,,,10\n2,500,1000,1000,15",
        'sb,bb,ante,duration (min)\n100,200,,20\nBREAK,,,10\n500,"1,000","1,000",15',
        "Dauer;Ante;Big Blind;Small Blind;Stufe\n20;-;200;100;1\n10;;;;Pause\n15;1 000;1.000;500;2",
        "Blinds\tAnte\tTime\n100-200\tnone\t20:00\nBreak\t\t10:00\n500 - 1k\t1K\t15:00",
        "Blinds;Length\n100/200;0:20:00\n10 min break\n500/1,000/1,000;0:15",
        "small_blind,big_blind,ante,seconds\n100,200,0,1200\nbreak,,,600\n500.0,1000.0,1e3,900",
        "Type,SB,BB,Ante,Min\nLevel,100,200,0,20\nBreak,0,0,0,10\nLevel,500,1000,1000,15",
        "SB,BB,Ante,Minutes,Break\n100,200,0,20,10\n500,1000,BB,15,",
        "SB,BB,Ante,Minutes,Break\n100,200,0,20,no\n,,,10,yes\n500,1000,1000,15,no",
        "SB;BB;Ante;Minutes;Notes\n100;200;;20;10 min break\n500;1000;1000;15;",
        "Time;SB;BB;Ante\n19:00-19:20;100;200;\n19:20-19:30;Break;;\n19:30-19:45;500;1000;1000",
        "Level;Blinds;;Ante;Mins\n;Small;Big;;\n1;100;200;;20\nBreak;10\n2;500;1000;1000;15",
        "Level;Blinds;;Ante;Mins\n1;100;200;;20\nBreak 1;;;;10\n2;500;1000;1000;15",
        "SB;BB;Mins\n100;200;20\nBreak;;10\nMins;SB;BB;Ante\n15;500;1000;1000",
        "|SB|BB|Ante|Time|\n|-|-|-|-|\n|100|200||20m|\n|Break|||10m|\n|500|1k|1k|15m|",
        "SB    BB     Ante   Minutes\n100   200           20\nBreak               10\n"
        "500   1,000  1,000  15",
        "Level SB BB Ante Minutes\n1 100 200 - 20\nBreak 10\n2 500 1,000 1,000 15",
        "LEVEL BB ANTE BLINDS LENGTH\n1 - 100 - 200 20 min\nBreak 10 min\n2 1,000 500-1,000 15 min",
        "100/200 20 min\n10 minute break\n500/1k ante 1k 15 min",
        "100/200, 20 min\nbreak, 10 min\n500/1,000, ante 1,000, 15 min",
        "Level 1: 100-200 (20 mins)\nBreak (10 mins)\nLevel 2: 500-1,000, 1,000 ante (15 mins)",
        "1. 100/200 20m\nBreak 10m\n2. 500/1000/1000 15m",
        "1 100/200 20:00\nBreak 10:00\n2 500/1 000 ante 1 000 15:00",
        "1 - 100/200 20'\nBreak 10'\n2 - 500/1000 + 1000 15'",
        "- $100/$200 20 min\n- Dinner break 10 min\n- T500/T1000 BBA 15 min",
        "19:00 100/200 20 min\n19:20 break 10 min\n19:30 500/1000 a1000 15 min",
        "100/200 20 min, then a 10 min break\n500/1000 ante 1000 15 min",
        "20 minute levels\n100/200\nBreak 10\n500/1000 ante 1000 15 min",
        "Levels: 20 min\n100/200\nBreak 10 min\nNow 15-minute levels\n500/1000/1000",
        "100/200 20 min\nBreak 10 min\n500/1000/1000\nAll other levels are 15 minutes",
        "Levels 1-1: 20 min, levels 2+ 15 min\n100/200\nBreak 10 min\n500/1000/1000",
        "Level length (min);20\nSB;BB;Ante;Mins\n100;200\nBreak;;;10\n500;1000;1000;15",
    ],
)
def test_the_same_structure_is_read_without_a_warning(text):
    sheet = read(text)
    assert (sheet.levels, sheet.warnings) == (SHORT, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1,100,200,0,20\nBreak,,,,10\n2,500,1000,1000,15", "blinds of 100 / 200"),
        ("100 200 0 20\nBreak 10\n500 1000 1000 15", "Row 1: 20 was read as minutes"),
        ("100/200 20\nBreak 10\n500/1000 1000 15", "1000 was read as the ante"),
        ("Level;SB;BB;Ante;Min\n1;100;200;;20\nTauko;;;;10\n2;500;1k;1k;15", "read as a break"),
        ("100/200 20 min\nBreak 10 min\n500/1000/1000 15 min\nGood luck", "Row 4 was left out"),
        (
            "SB;BB;Ante;Mins;Notes\n100;200;;20;Order food so that it is here by the break\n"
            "Break;;;10\n500;1000;1000;15",
            "Row 2: the words “order food so",
        ),
        ("Sat 5/17\n100/200 20 min\nBreak 10 min\n500/1000/1000 15 min", "Row 1 was left out"),
        ("SB,BB,Ante,Mins\n100,200,,20\nBreak,,,10\n500,1000,1000,15\nTotal,,,45", "Row 5 was"),
        ("SB,BB,Ante,Mins,Pot\n100,200,,20,3\nBreak,,,10\n500,1000,1000,15,9", "left out: “Pot”"),
        (
            "Blinds;Length\n100/200;20:00:00\nBreak;10:00:00\n500/1000/1000;15:00:00",
            "Row 2: “20:00:00” was read as 20 minutes",
        ),
    ],
)
def test_whatever_is_assumed_or_left_out_gets_a_warning(text, warning):
    sheet = read(text)
    assert sheet.levels == SHORT
    assert warning in " ".join(sheet.warnings)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *((text, 1500) for text in ("1,500", "1.500", "1 500", "1'500", "1.5k", "1,5 K", "$1500")),
        *((text, 1500) for text in ("1500.0", "1500,00", "1,500.00", "1.500,00", "1.5E+03")),
        *((text, 2_000_000) for text in ("2M", "2.000.000", "20,00,000", "2 Mio")),
        *((text, None) for text in ("1.5", "1,250k", "1,50,0", "000", "-100", "1OO", "nan", "")),
    ],
)
def test_an_amount_is_one_whole_number_of_chips_or_nothing(text, amount):
    assert chips(text) == amount


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("1 500/3 000 20 min", Level(1200, 1500, 3000)),
        ("1 200/2 400 20 min", Level(1200, 1200, 2400)),
        ("1,5k/3k 1h", Level(3600, 1500, 3000)),
        ("1.5/3k 1h30", Level(5400, 1500, 3000)),
        ("1M/2M ante 2M 20m", Level(1200, 10**6, 2 * 10**6, 2 * 10**6)),
        ("1/2 1 hour 15 min", Level(4500, 1, 2)),
        ("SB 100 BB 200 ante 25 7.5 min", Level(450, 100, 200, 25, AnteKind.EVERY_PLAYER)),
        ("100/200/25 90 sec", Level(90, 100, 200, 25, AnteKind.EVERY_PLAYER)),
        ("100/200 BB ante 25 20 min", Level(1200, 100, 200, 25)),
        ("100/200 ante 100 everyone 20 min", Level(1200, 100, 200, 100, AnteKind.EVERY_PLAYER)),
        ("Blinds;BB ante;Hours\n100/200;25;1,5", Level(5400, 100, 200, 25)),
        ("Big blind ante\n100/200/25 20 min", Level(1200, 100, 200, 25)),
        ("PLO 100/200 20 min", Level(1200, 100, 200, betting=Betting.POT_LIMIT, game="PLO")),
        ("100/200 limit 20 min", Level(1200, 100, 200, betting=Betting.FIXED_LIMIT)),
        (
            "Pot-Limit Omaha\n100/200 20 min",
            Level(1200, 100, 200, betting=Betting.POT_LIMIT, game="Pot-Limit Omaha"),
        ),
        ("Limit 60 players\n100/200 20 min", Level(1200, 100, 200)),
        ("Game;SB;BB;Mins\nLimit;100;200;20", Level(1200, 100, 200, betting=Betting.FIXED_LIMIT)),
        ("Game;SB;BB;Mins\nNo Limit;100;200;20", Level(1200, 100, 200)),
    ],
)
def test_one_level_is_read_exactly(text, level):
    assert read(text).levels == [level]


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Remove 25 chips", {"colour_up": (25,)}),
        ("Colour up the 25s and 100s", {"colour_up": (25, 100)}),
        ("Chip race: 25/100", {"colour_up": (25, 100)}),
        ("color up 25s to 100s", {"colour_up": (25,)}),
        ("25 chips removed", {"colour_up": (25,)}),
        ("End of Day 1", {"end_of_day": True}),
        ("Late registration closes", {"ends_registration": True}),
        ("End of rebuys", {"ends_rebuys": True}),
        ("End of registration and rebuys", {"ends_registration": True, "ends_rebuys": True}),
        ("Registration closes, with rebuys", {"ends_registration": True}),
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "500/1000 20 min\n{}\n1000/2000 20 min",
        "500/1000 20 min - {}\n1000/2000 20 min",
        "SB;BB;Mins\n500;1000;20\n{};;\n1000;2000;20",
        "SB;BB;Mins;Notes\n500;1000;20;{}\n1000;2000;20;",
    ],
)
def test_a_remark_becomes_a_field_of_the_level_it_follows(layout, words, fields):
    sheet = read(layout.format(words))
    assert sheet.levels == [Level(1200, 500, 1000, **fields), Level(1200, 1000, 2000)]
    assert sheet.warnings == []


def test_marks_are_read_from_columns_of_their_own():
    sheet = read("SB,BB,Mins,Colour up,End of day,Ends rebuys\n500,1000,20,25 100,yes,no")
    assert sheet.levels == [Level(1200, 500, 1000, colour_up=(25, 100), end_of_day=True)]


@pytest.mark.parametrize(
    "note", ["Late reg ends after level 1", "Registration closes at the start of level 2"]
)
@pytest.mark.parametrize("layout", ["{}\n1/2\n2/4\n3/6", "1/2\n2/4\n3/6\n{}"])
def test_a_note_that_names_a_level_is_applied_to_that_level(layout, note):
    levels = read(layout.format(note)).levels
    assert [level.ends_registration for level in levels] == [True, False, False]


@pytest.mark.parametrize(
    "note",
    [
        "Registration closes at the first break",
        "10 minute break every 4 levels",
        "10 minute break after level 9",
        "Rebuys end at 21:30",
    ],
)
def test_a_note_about_somewhere_else_changes_nothing_and_gets_a_warning(note):
    sheet = read(f"100/200 20 min\n{note}")
    assert sheet.levels == [Level(1200, 100, 200)]
    assert [warning[:5] for warning in sheet.warnings] == ["Row 2"]


def test_a_sheet_without_lengths_gets_one_warning():
    sheet = read("100/200\nBreak\n200/400")
    assert sheet.levels == [Level(0, 100, 200), Level(0, is_break=True), Level(0, 200, 400)]
    assert sheet.warnings == ["The file does not say how long the levels are."]


def test_start_times_are_not_taken_for_lengths():
    sheet = read("Time,SB,BB\n23:20,100,200\n23:40,200,400\n0:00,300,600")
    assert [level.seconds for level in sheet.levels] == [0, 0, 0]
    assert "start times" in sheet.warnings[0]


def test_the_warnings_about_any_structure_are_included():
    assert read("200/400 20 min\n100/200 20 min").warnings == [
        "Level 2: the big blind falls from 400 to 200."
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nSB,BB\n400,200", r"Row 4: the small blind \(400\) is above the big blind"),
        ("100/200\n400/200", "Row 2: the small blind"),
        ("Level,SB,BB\n1,100,200\n2,200,", "Row 3: .* has no big blind"),
        ("Level,SB,BB\n1,100,200\n2,lots,more", "Row 3: “lots” is not a clear amount"),
        ("SB;BB\n1.5;3", "Row 2: “1.5” is not a clear amount"),
        ("SB;BB;Ante\n100;200;-25", "Row 2: “-25” is not a clear amount"),
        ("-100/200 20 min", "Row 1: it is not clear"),
        ("SB,BB,Mins\n500,1,000,20", "Row 2 has more values than there are headings"),
        ("SB;BB;Mins\n100;200;soon", "Row 2: “soon” is not a length"),
        ("SB;BB;Mins\n100;200;0", "Row 2: “0” is not a length"),
        ("100/200 25 hours", "Row 1: the length must be"),
        ("Blinds;Mins\n2031-05-10;20\n10/20;20", "Row 2: .* turns that into a date"),
        ("SB;BB;BB\n1;2;3", "could both be “Big blind”"),
        ("SB;BB;Ante;BB ante\n100;200;25;200", "Row 2 has two antes"),
        ("100/200 25", "Row 1: it is not clear"),
        ("100/200\nmaybe 150/300\n200/400", "Row 2: it is not clear"),
        ("100/200\n2OO/4OO\n300/600", "Row 2: it is not clear"),
        ("1/2\nEnd of rebuys\n2/4\nEnd of rebuys", "Row 4: .* can each end once"),
        ("SB,BB\n" + "100,200\n" * 501, "Row 502: a structure can have at most 500 rows"),
        ("100/200\n" + ("rules " * 150 + "\n") * 200, "Row 113: there is too much text"),
        ("Break 10 min", "No levels were found"),
        ("Name,Email\nAda Quill,ada@example.org", "No levels were found"),
    ],
    ids=lambda value: value[:40],
)
def test_an_ambiguous_or_unplayable_sheet_is_refused_with_the_row_and_the_cause(text, message):
    with pytest.raises(Unreadable, match=message):
        read(text)
