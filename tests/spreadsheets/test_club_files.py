"""Files in the shapes that clubs and leagues really keep. All are made up."""

from pathlib import Path

import pytest

from engine.phh import files as phh
from engine.refusal import Invalid
from engine.stakes import Betting
from spreadsheets.errors import Unreadable
from tests.spreadsheets.readers import read_payouts, read_players, read_results, read_structure
from tournaments.rules.structure import Level

FOLDER = Path(__file__).with_name("club_files")
FIXED = {"betting": Betting.FIXED_LIMIT}


def file(stem):
    return next(FOLDER.glob(f"{stem}.*")).read_bytes()


def saved_other_ways(data):
    text = data.decode()
    yield data
    yield text.upper().encode()
    yield text.lower().encode("utf-16")
    yield ("Our club\n\n" + text + "\n\n").replace("\n", "\r\n").encode("utf-8-sig")
    if text.count("\n") > 1 and all("," in line for line in text.splitlines()[:2]):
        yield from (text.replace(",", mark).encode() for mark in ";\t|")


def pause(minutes, **more):
    return Level(60 * minutes, is_break=True, **more)


def levels(minutes, *stakes, **more):
    return [Level(60 * minutes, *figures, **more) for figures in stakes]


@pytest.mark.parametrize(
    ("name", "expected", "warning"),
    [
        (
            "note-dropped-on-break",
            [
                *levels(25, (100, 200), (200, 400)),
                pause(15, colour_up=(100,)),
                *levels(25, (500, 1000)),
            ],
            "",
        ),
        (
            "note-dropped-on-level",
            [
                *levels(25, (50, 100)),
                Level(1500, 100, 200, ends_rebuys=True),
                Level(1500, 200, 400),
            ],
            "",
        ),
        ("unread-column-acts", levels(20, (50, 100), (100, 200), (200, 400)), "for the host"),
        ("limits-column", levels(15, (50, 100), (100, 200), (200, 300), **FIXED), ""),
        (
            "german-length",
            [*levels(25, (50, 100), (75, 150)), pause(15, colour_up=(25,)), Level(1200, 200, 400)],
            "",
        ),
        (
            "side-by-side",
            levels(20, *((n, 2 * n, 2 * n) for n in (50, 100, 200, 300, 400, 600))),
            "",
        ),
        ("notes-under-table", levels(25, (50, 100), (100, 200)), "was left out: “15000 starting"),
        (
            "remark-with-number",
            levels(20, (50, 100), (100, 200, 200), (200, 400, 400)),
            "“should finish here players” were not applied",
        ),
        (
            "levels-run-on",
            [
                *levels(15, (25, 50), (50, 100), (75, 150)),
                pause(0, colour_up=(25,)),
                *levels(15, (100, 200), (200, 400)),
            ],
            "no length",
        ),
        ("elapsed-ranges", levels(20, (10, 20), (20, 40), (40, 80)), ""),
    ],
)
def test_a_structure(name, expected, warning):
    for data in saved_other_ways(file(name)):
        sheet = read_structure(data)
        assert sheet.levels == expected
        assert warning in " ".join(sheet.warnings).lower()
    assert bool(read_structure(file(name)).warnings) == bool(warning)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("split-on-one-row", {"2-5": (100,), "6-10": (70, 30), "11-18": (55, 30, 15)}),
        ("places-on-one-line", {"1+": (45, 27, 18, 10)}),
    ],
)
def test_a_payout_table(name, expected):
    for data in saved_other_ways(file(name)):
        assert {column.label: column.shares for column in read_payouts(data).table} == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("second-table-below", ["ada quill", "ivo marsh", "gil tarn"]),
        ("poker-now-ledger", ["ada", "ivo"]),
    ],
)
def test_a_roster(name, expected):
    for data in saved_other_ways(file(name)):
        assert [player.name.lower() for player in read_players(data).players] == expected


@pytest.mark.parametrize("name", ["money-columns", "totals-with-profit"])
@pytest.mark.parametrize("figures", ["", "points"])
def test_money_is_never_a_night(name, figures):
    for data in saved_other_ways(file(name)):
        with pytest.raises(Unreadable, match="no Place or Points column"):
            read_results(data, figures=figures)


@pytest.mark.parametrize(
    "heading",
    ["Rebuy", "CashOut", "Profit", "Grand Total", "Season total", "Overall", "Drop 1", "Best 8"],
)
def test_a_column_beside_the_nights_is_no_night(heading):
    sheet = read_results(
        f"Player,Week 1,Week 2,{heading}\nAda,10,6,16\nIvo,6,12,18\nPrize fund,60,45,"
    )
    assert [(night.name, len(night.results)) for night in sheet.nights] == [
        ("Week 1", 2),
        ("Week 2", 2),
    ]
    assert sheet.warnings == [
        f"These columns were left out: “{heading}”.",
        "Row 4 was left out: “Prize fund 60 45”.",
    ]


@pytest.mark.parametrize(
    "headings",
    [None, "Player,Week 1,,,Week 2,,\n", ",Red Lion,,,Crown,,\nDate,2026-03-06,,,2026-04-03,,\n"],
)
def test_two_rows_of_headings_over_blocks_of_results(headings):
    lines = file("two-heading-rows").decode().splitlines(keepends=True)
    text = "".join([headings, *lines[2:]] if headings else lines)
    for data in saved_other_ways(text.encode()):
        nights = read_results(data).nights
        assert [
            [(r.person.name[0].upper(), r.place, r.points, r.won_minor) for r in night.results]
            for night in nights
        ] == [
            [("A", 1, 10, 4000), ("I", 2, 6, 2000), ("G", 3, 4, 0)],
            [("A", 3, 4, 0), ("I", 1, 10, 4500), ("G", 2, 6, 0)],
        ]
        assert [night.entries for night in nights] == [3, 3]
        assert "Week" in text or [night.date.day for night in nights] == [6, 3]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (file("site-history"), "a PokerStars hand history"),
        (b'entry,at,order\n"-- starting hand #1 --",2026-05-02T19:00:00Z,1', "a Poker Now log"),
        (b"Table 1, hand 1\nNo-limit\nSeat 1: Ada (BTN), 1,000\n", "own text download"),
        (b'{ V: "3.7.2", T: new Tournament({}) }', "The Tournament Director"),
    ],
)
def test_a_file_of_another_kind_is_named(data, kind):
    with pytest.raises(Invalid, match=f"{kind}.* Only PHH"):
        list(phh.records(data))
    with pytest.raises(Unreadable, match=kind):
        read_players(data)
