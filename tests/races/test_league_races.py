import pytest

from tests.leagues import Season
from tests.schedule.test_leagues import counted
from tests.support.racing import Race, controlled, posting


@controlled
def test_a_night_that_opens_as_the_next_season_starts_joins_that_one(api, night, race, time):
    season, template = Season.create(api), night(starts_at="2026-01-02T19:00:00Z")
    season.do("nights", tournament=template.slug)
    plan = {"template": template.slug, "weekdays": ["mon"], "days_ahead": 0}
    series = api.post("/series", plan)["id"]
    started, opened = race(
        posting(api, "/leagues/thursday-league/seasons"),
        posting(api, f"/series/{series}/open", {"date": "2026-03-09"}),
        before=r'(INSERT INTO|UPDATE) "leagues_',
    )
    assert counted(season) == {template.slug}
    assert counted(Season(api, started.json()["id"])) == {opened.json()["slug"]}


@pytest.mark.venue
def test_a_league_is_deleted_while_its_season_changes(transactional_db, api):
    """It has no control: with no locks at all, there is no deadlock either."""
    season = Season.create(api)
    answers = Race(locking=True)(
        posting(api, f"/seasons/{season.id}", {"name": "Spring"}),
        posting(api, "/leagues/thursday-league/delete"),
        before=r'UPDATE "leagues_season"|DELETE FROM "leagues_league"',
    )
    assert [each.status_code for each in answers] == [200, 200]
    assert api.get("/leagues")["items"] == []


@controlled
@pytest.mark.parametrize("change", ["", "/seasons"])
def test_a_league_that_is_being_deleted_is_missing_to_the_next_change(api, race, change):
    Season.create(api)
    deleted, changed = race(
        posting(api, "/leagues/thursday-league/delete"),
        posting(api, f"/leagues/thursday-league{change}", {"name": "Spring"}),
    )
    assert deleted.status_code == 200
    assert changed.status_code in (404, 200, 201)
    assert api.get("/leagues")["items"] == []


@controlled
def test_a_night_opens_though_its_league_is_being_deleted(api, night, race, time):
    season, template = Season.create(api), night(starts_at="2026-01-02T19:00:00Z")
    season.do("nights", tournament=template.slug)
    plan = {"template": template.slug, "weekdays": ["mon"], "days_ahead": 0}
    series = api.post("/series", plan)["id"]
    deleted, opened = race(
        posting(api, "/leagues/thursday-league/delete"),
        posting(api, f"/series/{series}/open", {"date": "2026-03-09"}),
        before=r'(INSERT INTO|DELETE FROM) "leagues_',
    )
    assert (deleted.status_code, opened.status_code) == (200, 200)


@pytest.mark.venue
def test_a_player_is_erased_while_the_league_that_imported_them_is_deleted(transactional_db, api):
    season = Season.create(api)
    season.bring("Night,Player,Place\nNova Quill Cup,Nova Quill,1")
    player = api.get("/players")["items"][0]["id"]
    answers = Race(locking=True)(
        posting(api, f"/players/{player}/erase"),
        posting(api, "/leagues/thursday-league/delete"),
        before=r'UPDATE "leagues_night"|DELETE FROM "tournaments_player"',
    )
    assert [each.status_code for each in answers] == [200, 200]
