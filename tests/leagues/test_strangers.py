"""What somebody with no link learns of players, and what search engines may list."""

import pytest
from django.test import Client

from leagues.models import ImportedResult
from tests.leagues import Season
from tests.support.api import Api
from tests.tournaments.web.test_forms import as_shown
from tournaments.models import Player, Tournament


@pytest.fixture
def season(api):
    """Ada won $777 on its public night, and $55 on an imported one."""
    season = Season.create(api)
    season.night = season.play("Ada Bram", name="Opener", buy_in_minor=38_850)
    season.bring("Player,Place,Prize\nAda,1,55\nBram,2,")
    season.ada = season.line("Ada")["player_id"]
    season.league = f"/leagues/{api.get('/leagues')['items'][0]['slug']}"
    return season


def is_listed(address):
    return Client().get(address)["X-Robots-Tag"] != "noindex"


def test_a_player_in_no_public_league_is_answered_like_nobody(night, client, director):
    game = night(2)
    game.bust(game.ids[0])
    real, unused = Player.objects.earliest("id").pk, 10**6
    pages = [client.get(f"/players/{pk}") for pk in (real, unused)]
    assert [page.status_code for page in pages] == [404, 404]
    assert pages[0].text.replace(f"/{real}", "") == pages[1].text.replace(f"/{unused}", "")
    outsider = Api.by_link("director", scope="another")
    answers = [outsider.get(f"/players/{pk}/history", 404) for pk in (real, unused)]
    assert answers[0] == answers[1]
    assert "Friday" in director.get(f"/players/{real}").text


def test_a_league_player_s_page_has_league_nights_and_no_money(season, night, client, director):
    side_game = night(name="Side game", buy_in_minor=100)
    side_game.enter("Ada")
    address = f"/players/{season.ada}"
    page, in_full = client.get(address).text, director.get(address).text
    assert "Opener" in page
    for private in ("Side game", "$777", "$55", "Winnings"):
        assert (private in page, private in in_full) == (False, True), private

    outsider = Api.by_link("cashier", scope="another")
    history = outsider.get(f"{address}/history")
    assert (history["wins"], history["cashes"], history["won_minor"]) == (2, 0, {})
    assert [(each["tournament"], each["won_minor"]) for each in history["results"]] == [
        (None, 0),
        ("opener", 0),
    ]
    imported = f"{season.path}/nights/{ImportedResult.objects.earliest('id').night_id}/results"
    won = [api.get(imported)["items"][0]["won_minor"] for api in (outsider, season.api)]
    assert won == [0, 5500]

    own = Api.by_link("cashier", scope=side_game.slug).get(f"{address}/history")
    assert "Side game" in [each["name"] for each in own["results"]]
    assert own["won_minor"] == {}


def test_nothing_that_names_a_player_is_for_search_engines_at_first(season):
    pages = ["/", "/leagues", "/t/opener/", "/t/opener/results", f"/players/{season.ada}"]
    files = ["/t/opener/results.csv", f"{season.path}/standings.html"]
    for address in [*pages, *files, f"{season.path}/", "/api/v1/tournaments/opener", "/nowhere"]:
        assert not is_listed(address), address
    assert is_listed("/calendar")


def test_a_director_lets_search_engines_list_one_tournament(season, director):
    form = as_shown(director, "/t/opener/settings") | {"indexable": "True"}
    assert director.post("/t/opener/settings", form).status_code == 302
    assert season.night.get("settings")["indexable"] is True
    assert is_listed("/t/opener/results")
    assert is_listed("/t/opener/results.csv")
    assert not any(map(is_listed, ["/", f"{season.path}/", f"/players/{season.ada}"]))
    assert director.get("/t/opener/players")["X-Robots-Tag"] == "noindex"

    season.night.do("settings", public=False)
    assert director.get("/t/opener/results")["X-Robots-Tag"] == "noindex"


def test_a_player_s_page_is_listed_only_if_all_their_public_leagues_allow_it(season, api):
    assert api.post(season.league, {"indexable": True})["indexable"] is True
    assert is_listed(f"{season.path}/")
    assert is_listed(f"/players/{season.ada}")
    assert not is_listed("/t/opener/results")

    Season.create(api, "Another").bring("Player,Place\nAda,1\nCleo,2")
    assert not is_listed(f"/players/{season.ada}")


def test_a_league_s_settings_choose_it_too(season, director):
    address = f"{season.path}/settings"
    shown = director.get(address).context["league_form"]
    form = {field.html_name: field.value() for field in shown}
    form |= {"do": "league", "league-indexable": "True"}
    assert director.post(address, form).status_code == 302
    assert is_listed(f"{season.path}/")


@pytest.mark.parametrize(
    ("address", "listed"), [("", True), ("http://poker.lan", True), ("https://poker.test", False)]
)
def test_a_home_game_starts_unlisted_on_an_https_address(api, director, settings, address, listed):
    settings.PUBLIC_URL = address
    director.post("/new", as_shown(director, "/new") | {"name": "By form"})
    api.post("/tournaments", {"name": "By API", "preset": "home"})
    api.post("/tournaments", {"name": "Asked", "preset": "home", "public": True})
    api.post("/tournaments", {"name": "Pub", "preset": "pub"})
    assert dict(Tournament.objects.values_list("name", "public")) == {
        "By form": listed,
        "By API": listed,
        "Asked": True,
        "Pub": True,
    }
