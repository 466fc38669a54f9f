from tests.leagues import Season
from tests.schedule.test_leagues import counted
from tests.support.racing import controlled, posting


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
