"""What a pub meets in its first weeks."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse

from leagues.models import League
from tests.leagues import Season
from tests.screens.conftest import Television
from tournaments.models import Look, Tournament


@pytest.mark.parametrize(
    ("language", "currency", "locale"),
    [
        ("en-GB,en;q=0.9", "GBP", "en_GB"),
        ("en-IE", "EUR", "en_US"),
        ("de-CH", "CHF", "de_CH"),
        ("de", "EUR", "de_DE"),
        ("pl", "PLN", "sv_SE"),
        ("es-419", "USD", "es_MX"),
        *((nonsense, "USD", "en_US") for nonsense in ("", "*", "xx-YY", "en-", "a-b-c-d-e")),
    ],
)
def test_the_browser_s_language_gives_the_first_currency(director, language, currency, locale):
    form = director.get("/new", headers={"Accept-Language": language}).context["form"]
    assert (form.initial["currency"], form.initial["locale"]) == (currency, locale)


def test_the_room_s_habits_come_before_the_browser_s(director, unchecked_night):
    british = {"Accept-Language": "en-GB"}
    director.post("/new-league", {"name": "Pub", "season": "1", "public": "True"}, headers=british)
    assert League.objects.get().currency == "GBP"
    unchecked_night(currency="EUR")
    assert director.get("/new", headers=british).context["form"].initial["currency"] == "EUR"


def test_a_tournament_made_from_a_season_joins_it_once(season, director):
    address = f"{season.path}/nights/new?preset=pub"
    assert address in director.get(f"{season.path}/nights").text
    form = director.get(address).context["form"]
    sent = {
        name: value for name in form.fields if (value := form[name].value()) not in (None, False)
    }
    for _try in range(2):
        answer = director.post(address, sent | {"name": "Week 1", "idempotency_key": "tap"})
        assert answer["Location"] == "/t/week-1/console"
    assert [each["name"] for each in season.items("nights")] == ["Week 1"]
    assert Tournament.objects.count() == 1


def test_a_season_s_new_tournament_keeps_its_season_through_the_designer(season, director):
    def link(page, text):
        return unescape(re.search(rf'href="([^"]+)">\s*{text}\s*<', page.text)[1])

    address = f"{season.path}/nights/new?preset=pub"
    designer = director.get(link(director.get(address), "Design a structure"))
    assert f'name="then" value="{address}"' in designer.text
    back = director.get(link(designer, "New tournament with it"))
    assert (back.context["season"].pk, back.context["preset"]) == (season.id, "pub")
    assert back.context["designed"].body.players == 18


@pytest.mark.parametrize("then", ["//elsewhere/new?preset=pub", "javascript:x", "/\\a?preset=b"])
def test_the_designer_leads_back_only_to_this_site(director, then):
    assert director.get(reverse("designer"), {"then": then}).context["then"] == ""


def test_the_link_to_copy_lasts_from_season_to_season(api, season, client):
    season.play("Ada Bram")
    assert (
        'data-copy="http://testserver/leagues/thursday-league"'
        in client.get(f"{season.path}/").text
    )
    api.post("/leagues/thursday-league/seasons")
    assert f'data-copy="http://testserver{season.path}/"' in client.get(f"{season.path}/").text


def test_standings_and_histories_wear_the_venue_s_look(api, season, client):
    colours = {"background": "#501020", "accent": "#ffcc00"}
    crown = Look.objects.get(pk=api.post("/looks", {"name": "The Crown"} | colours)["id"])
    assert crown.stylesheet in client.get(f"{season.path}/").text
    player = season.play("Ada Bram").entries[0]["player_id"]
    api.post("/looks", {"name": "The Anchor"})
    for address in (f"{season.path}/", f"/players/{player}", "/leagues"):
        assert crown.stylesheet in client.get(address).text


def test_a_free_night_does_not_talk_of_money(unchecked_night, director):
    game = unchecked_night(3, buy_in_minor=0, fee_minor=0, on_time_chips=500)
    assert "there is no prize money" in director.get(f"/t/{game.slug}/prizes").text
    assert re.search(r"10,000 starting chips\s*<", director.get(f"/t/{game.slug}/blinds").text)
    assert "Paid by" not in director.get(f"/t/{game.slug}/tick-in").text


def test_a_tv_shows_the_standings_in_turns(api, season, time, unchecked_night):
    game = season.play(" ".join(f"P{letter}" for letter in "abcdefghijklmnopqrstuv"))
    tv = Television().paired(api, game, show="standings")
    assert tv.path == f"{season.path}/display"
    turns = []
    for _turn in range(2):
        turns.append(re.findall(r'"rank">(\d+)</span>\s*<b>(\w+)', tv.browser.get(tv.path).text))
        time.shift(timedelta(seconds=15))
    assert [(turn[0], turn[-1]) for turn in sorted(turns)] == [
        (("1", "Pa"), ("11", "Pk")),
        (("12", "Pl"), ("22", "Pv")),
    ]

    other = unchecked_night(name="Turbo")
    assert api.post(tv.route, {"tournament": other.slug})["show"] == "clock"
    assert "no public league" in api.post(tv.route, {"show": "standings"}, 422)["detail"]


def test_a_private_league_is_on_no_tv(api, client):
    season = Season.create(api, public=False)
    game = season.play("Ada Bram")
    api.post(Television().paired(api, game).route, {"show": "standings"}, 422)
    assert client.get(f"{season.path}/display").status_code == 404


def test_a_tv_that_goes_on_to_the_next_night_shows_its_clock(api, season, time):
    game = season.play("Ada Bram", starts_at="2026-03-06T19:00:00Z")
    series = api.post("/series", {"template": game.slug, "weekdays": ["fri"]})["id"]
    tv = Television().paired(api, game, show="standings")
    time.shift(timedelta(7))
    tonight = api.get(f"/series/{series}/dates")["items"][0]["slug"]
    assert tv.path == f"/t/{tonight}/display?show=clock"
