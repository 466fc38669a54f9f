"""Rows and columns that look like part of a table and are not, and the other way about."""

import pytest

from spreadsheets.errors import TooLarge
from tests.spreadsheets.readers import read_payouts, read_players, read_results, read_structure

WEEKS = "Player,Week 1,Week 2\nAda,10,6\nIvo,6,10\n"
WITH_A_THIRD_COLUMN = "\nAda,10,6,16\nIvo,6,10,16"
TWO_WEEKS = [("Week 1", None, {"Ada": 10, "Ivo": 6}), ("Week 2", None, {"Ada": 6, "Ivo": 10})]
BLOCKS = "Player,Place,Points,Place,Points,{}\nAda,1,10,2,6,1,16\nIvo,2,6,1,10,2,16"


def points(text):
    return [
        (night.name, night.date, {result.person.name: result.points for result in night.results})
        for night in read_results(text).nights
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{title}Player,Week 1,Week 2,Total{WITH_A_THIRD_COLUMN}"
            for title in (",,,2026-03-15\n", ",Updated 2026-03-15\n")
        ),
        *(
            f"Player,Week 1,Week 2,{heading}{WITH_A_THIRD_COLUMN}"
            for heading in ("Total 2026-03-01", "Standings as of 15/03/2026", "Week 1-2", "Jan-Mar")
        ),
        *(
            f",Week 1,,Week 2,,{block},\n" + BLOCKS.format("Rank,Points")
            for block in ("Standings", "Year to date")
        ),
        *(
            f"Player,Week 1,{extra.format(1)},Week 2,{extra.format(2)}\n"
            "Ada,10,5,6,15\nIvo,6,20,10,5"
            for extra in ("Week {} Bounty", "Week {} Fee", "Week {} $", "KOs Week {}")
        ),
        WEEKS + "Attendance,12,14",
        *(f"{WEEKS}\n{cost},5,5" for cost in ("Dealer-tip", "Dealer’s tips", "House fee")),
        WEEKS + "\nPayouts,,\n1st,50,60\n2nd,30,20",
    ],
)
def test_what_stands_around_two_weeks_changes_neither(text):
    assert points(text) == TWO_WEEKS


@pytest.mark.parametrize(
    "title", ["Date:,2026-03-15", "Thursday League,,Updated 15/03/2026", "League from March 2026"]
)
def test_a_dated_title_does_not_turn_columns_into_nights(title):
    [night] = read_results(f"{title}\nPlayer,Rebuys,Place,Points\nAda,2,1,10\nIvo,3,2,6").nights
    assert [(result.place, result.points) for result in night.results] == [(1, 10), (2, 6)]


def test_a_column_after_the_last_block_is_the_seasons():
    sheet = read_results(
        ",Week 1,,Week 2,\nPlayer,Place,Points,Place,Points,Winnings\n"
        "Ada,1,10,2,6,100\nIvo,2,6,1,10,60"
    )
    assert {result.won_minor for night in sheet.nights for result in night.results} == {0}
    assert sheet.warnings == ["These columns were left out: “Winnings”."]


def test_players_whose_names_are_also_headings_stay():
    league = "Last name,First name,Week 1\nQuill,Ada,10\nDay,Doris,8\nField,Sally,4"
    assert points(league)[0][2] == {"Ada Quill": 10, "Doris Day": 8, "Sally Field": 4}
    roster = read_players("Name,Nickname\nAda Quill,Ace\nNick,Player\nIvo Marsh,Ivy")
    assert [player.name for player in roster.players] == ["Ada Quill", "Nick", "Ivo Marsh"]


def test_a_table_goes_on_after_a_gap_when_its_shape_does():
    assert points(WEEKS + "\nGil,DNP,4")[1][2] == {"Ada": 6, "Ivo": 10, "Gil": 4}
    nights = read_results(
        "Week,Player,Place\n1,Ada,1\n1,Ivo,2\n\nFinal,Ada,T1\nFinal,Ivo,T1"
    ).nights
    assert [night.name for night in nights] == ["Week 1", "Final"]


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("20 minute levels: 25/50, 50/100, 100/200", [20, 20, 20]),
        (
            "Levels 1-2 (20 min): 25/50, 50/100\nLevels 3-4 (15 min): 75/150, 100/200",
            [20, 20, 15, 15],
        ),
        ("15 minute levels\n25/50, 50/100 (20 min each)\n200/400", [20, 20, 15]),
        (",SB,BB,Minutes\nLevel 1,25,50,20\n10 minute break,,,\nLevel 2,50,100,20", [20, 10, 20]),
        ("Level,SB,BB,Ante,Minutes\n1,25,50,0,20\n\nRebuy,20,5000\nAdd-on,10,10000", [20]),
    ],
)
def test_each_level_gets_its_own_length_and_prices_are_no_levels(text, minutes):
    assert [level.seconds // 60 for level in read_structure(text).levels] == minutes


@pytest.mark.parametrize(
    "text",
    [
        "From,To,1st,2nd\n2,5,100,\n6,10,70,30",
        "Min players,Max players,1st,2nd\n2,5,100,\n6,10,70,30",
        "Players,Places paid,Split\n1-5,1,100\n6-10,2,70/30",
    ],
)
def test_field_sizes_beside_other_counts(text):
    table = read_payouts(text).table
    assert [(column.label, list(column.shares)) for column in table] == [
        ("1-5", [100]),
        ("6-10", [70, 30]),
    ]


def test_a_grid_of_too_many_results_is_refused():
    weeks = ",".join(f"Week {number}" for number in range(1, 499))
    rows = (f"Ada {chr(0x4E00 + number)}" + ",5" * 498 for number in range(101))
    with pytest.raises(TooLarge, match="50,000 results"):
        read_results("\n".join([f"Player,{weeks}", *rows]))
