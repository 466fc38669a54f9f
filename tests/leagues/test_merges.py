"""Merging two players never drops a league result unannounced."""

import pytest

from tests.leagues import Season

SHEET = """Date,Player,Place
2026-01-08,Ada Ashby,1
2026-01-08,Bram Birch,2
2026-01-08,Cleo Corvo,3
2026-01-15,Ada Ashby,2
2026-01-15,Dov Dunn,1
"""


@pytest.fixture
def season(api):
    return Season.create(api, preset="ladder")


def merge(season, kept, duplicate, status=None):
    """The preview, and the answer."""
    kept, duplicate = (season.line(name)["player_id"] for name in (kept, duplicate))
    path = f"/players/{kept}/merge"
    preview = season.api.get(f"{path}?duplicate_id={duplicate}")
    return preview, season.api.post(path, {"duplicate_id": duplicate}, status)


def test_two_results_on_one_imported_night_are_settled_first(season):
    season.bring(SHEET)
    points = season.points
    preview, answer = merge(season, "Ada Ashby", "Cleo Corvo", 409)
    assert preview["obstacles"] == [answer["detail"]]
    assert "Both have a result on 8 Jan 2026 in Thursday League · Season 1" in answer["detail"]
    assert season.points == points

    results = f"nights/{season.items('nights')[0]['id']}/results"
    ada, cleo = (season.line(name)["player_id"] for name in ("Ada Ashby", "Cleo Corvo"))
    season.do(f"{results}/{season.items(results)[2]['id']}", player_id=ada)
    season.api.post(f"/players/{ada}/merge", {"duplicate_id": cleo})
    assert season.points == {"Ada Ashby": 4, "Bram Birch": 2, "Dov Dunn": 2}


def test_results_on_different_nights_add_up(season):
    season.bring(SHEET)
    preview, _answer = merge(season, "Bram Birch", "Dov Dunn")
    assert (preview["obstacles"], preview["warnings"]) == ([], [])
    assert season.points["Bram Birch"] == 4


def test_two_finishes_in_one_tournament_are_warned_of(season):
    season.play("Ada Bram Cleo")
    preview, _answer = merge(season, "Ada", "Cleo")
    said = "Only their better finish in Friday will score in Thursday League · Season 1."
    assert said in preview["warnings"]
