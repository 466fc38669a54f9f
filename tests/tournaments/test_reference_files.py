"""Reference rosters and structures, which are kept outside the repository."""

import csv

import pytest

from engine.stakes import AnteKind
from tests.spreadsheets.readers import read_players, read_structure
from tests.support import SHARED_DATA
from tournaments.rules.structure import Level

pytestmark = pytest.mark.skipif(
    not SHARED_DATA.is_dir(), reason="the reference files are not present"
)


@pytest.mark.parametrize("path", sorted(SHARED_DATA.glob("players/*")), ids=lambda path: path.name)
def test_a_roster_is_the_same_however_it_was_saved(path):
    expected = list(
        csv.DictReader((SHARED_DATA / "players/clean.csv").read_text("utf-8").splitlines())
    )
    players = read_players(path.read_bytes()).players
    assert [player.name for player in players] == [row["name"] for row in expected]
    if path.suffix != ".txt":
        assert [player.email for player in players] == [row["email"] for row in expected]


@pytest.mark.parametrize("name", ["club-semicolons.csv", "typed.txt"])
def test_a_club_structure_has_six_levels_and_a_break(name):
    sheet = read_structure((SHARED_DATA / "structures" / name).read_bytes())
    assert [level.is_break for level in sheet.levels] == [False] * 3 + [True] + [False] * 3
    assert (sheet.levels[-1], sheet.warnings) == (Level(900, 1500, 3000, 3000), [])


def test_the_main_event_keeps_its_colour_ups_and_its_end_of_day():
    sheet = read_structure((SHARED_DATA / "structures/wsop-2023-main-event.txt").read_bytes())
    levels = dict(enumerate(sheet.levels, 1))
    assert len(levels) == 47
    assert all(level.ante == level.big_blind for level in sheet.levels)
    assert {(level.ante_kind, level.seconds) for level in sheet.levels} == {(AnteKind.BIG_BLIND, 0)}
    assert [number for number, level in levels.items() if level.colour_up] == [8, 13, 18, 28]
    assert [number for number, level in levels.items() if level.end_of_day] == [5]
    assert sheet.warnings == ["The file does not say how long the levels are."]
