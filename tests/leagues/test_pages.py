import csv
import io
import re

import pytest
from django.urls import reverse
from PIL import Image

from leagues import urls
from leagues.api import router
from leagues.models import Bonus, ImportedResult, League
from tests.leagues import Season
from tests.support.api import Api
from tournaments.branding import lettering
from tournaments.models import Player, Tournament

HOSTILE = "=<img src=x onerror=alert(1)>\"'{{7*7}}{name}"
SECRETS = ("Secret Santa", "secret-santa", "private@example.com", "$777")


@pytest.fixture
def full(api):
    """Has one of everything, and an unlisted night."""
    season = Season.create(api, HOSTILE, best=1)
    season.do(name=HOSTILE)
    season.secret = season.play("Ada Bram", name="Secret Santa", public=False, buy_in_minor=38_850)
    season.bring("Player,Place\nBram,1\nAda,2\nCleo,3", name=HOSTILE)
    season.ada = season.line("Ada")["player_id"]
    season.do("bonuses", player_id=season.ada, points=5, reason=HOSTILE)
    Player.objects.update(email="private@example.com")
    Player.objects.filter(name="Bram").update(name=HOSTILE)
    return season


def ids(season):
    result = ImportedResult.objects.earliest("id")
    return {
        "season_id": season.id,
        "night_id": result.night_id,
        "result_id": result.pk,
        "import_id": result.night.source_id,
        "bonus_id": Bonus.objects.get().pk,
        "slug": League.objects.get().slug,
    }


def addresses(season, patterns):
    known = ids(season)
    for each in patterns:
        wanted = {name: known[name] for name in ["season_id", *each.pattern.converters]}
        yield reverse(each.name, kwargs=wanted)


def public_addresses(season):
    secret_night = f"{season.path}/nights/{season.secret.night_id}"
    return [*addresses(season, urls.for_everyone), secret_night, f"/players/{season.ada}"]


def test_the_public_sees_an_unlisted_nights_points_but_not_what_it_was(full, client, director):
    for address in [*public_addresses(full), "/leagues"]:
        response = client.get(address)
        assert response.status_code == 200, address
        assert not [each for each in SECRETS if each.encode() in response.content], address
        assert address.endswith(".csv") or b"<img src=x" not in response.content, address
    history = client.get(f"/players/{full.ada}").text
    assert "Night 2" in history
    assert "Dropped</span> <s>3</s>" in history
    assert "$777" in director.get(f"/players/{full.ada}").text
    assert "Secret Santa" not in director.get(f"{full.path}/standings.html").text
    outsider = Api.by_link("director", scope="another")
    for path in (f"/players/{full.ada}/history", f"{full.path}/nights"):
        assert "ecret" not in str(outsider.get(path))
        assert "Secret Santa" in str(full.api.get(path))


def test_a_private_league_and_those_who_play_only_in_private_are_for_staff(
    full, client, browser_of
):
    League.objects.update(public=False)
    floor = browser_of("floor")
    for address in public_addresses(full):
        assert (client.get(address).status_code, floor.get(address).status_code) == (404, 200)
    assert "No leagues yet" in client.get("/leagues").text
    assert Api.by_link("floor", scope="another").get("/leagues")["count"] == 0

    Tournament.objects.update(public=True)
    assert client.get(f"/players/{full.ada}").status_code == 404
    assert "/seasons/" not in client.get("/t/secret-santa/results").text


def test_only_a_director_of_the_whole_room_changes_a_league(full, client, browser_of, director):
    others = [browser_of("cashier"), browser_of("director", scope=full.secret.slug)]
    pages = [*addresses(full, urls.for_directors), "/new-league", "/t/secret-santa/leagues"]
    for address in pages:
        response = director.get(address, follow=True)
        assert b"<img src=x" not in response.content, address
        assert response.status_code == 200, address
        assert client.get(address).status_code == 302
        assert {each.post(address, {"do": "remove"}).status_code for each in others} == {403}

    bodies = {
        "/leagues": {"name": "A"},
        "nights": {"tournament": "a"},
        "results": {"player_id": 1},
        "bonuses": {"player_id": 1, "points": 1, "reason": "a"},
    }
    tokens = [Api.by_link("floor"), Api.by_link("director", scope=full.secret.slug)]
    known = ids(full)
    for route, view in router.path_operations.items():
        if route != "/calc/points" and any("POST" in each.methods for each in view.operations):
            path = route.replace("int:", "").format(**known)
            body = next((body for end, body in bodies.items() if path.endswith(end)), {})
            for token in tokens:
                token.post(path, body, 403)
            Api("").post(path, body, 401)


def test_a_history_adds_up_tournaments_imports_and_seasons(full):
    full.open("Ada", name="Next week")
    history = full.api.get(f"/players/{full.ada}/history")
    assert [(each["place"], each["entries"]) for each in history["results"]] == [
        *((2, 3), (1, 2), (None, None))
    ]
    assert (history["wins"], history["cashes"], history["won_minor"]) == (1, 1, {"USD": 77_700})
    [season] = history["seasons"]
    assert (season["rank"], season["players"], season["points"]) == (1, 3, 10)


def test_the_downloads_stand_alone(full, client):
    page = client.get(f"{full.path}/standings.html")
    assert page["Content-Disposition"].startswith("attachment")
    assert not re.search(r'(href|src)="|url\(|@import|<script', page.text)
    assert "<s>3</s>" in page.text  # a dropped result

    text = client.get(f"{full.path}/standings.csv").content.decode("utf-8-sig")
    headings, first, second, _third = csv.reader(io.StringIO(text))
    assert first == ["1", "Ada", "10", "2", "1", "0", "5", "3", "3", "5"]
    assert headings[-2] == second[1] == f"'{HOSTILE}"

    def picture():
        return Image.open(io.BytesIO(full.api.send("GET", f"{full.path}/standings.png").content))

    before = picture()
    assert (before.format, before.width) == ("PNG", 1080)
    Player.objects.filter(pk=full.ada).update(name="Łucja Żółć 王 🂡 " + "W" * 80)
    assert picture().tobytes() != before.tobytes()


def test_an_empty_season_has_pages_and_files_too(season, client):
    for each in urls.for_everyone:
        if not each.pattern.converters:
            assert client.get(reverse(each.name, args=[season.id])).status_code == 200


def test_staff_are_told_of_a_name_that_no_font_can_draw(season, director, monkeypatch):
    monkeypatch.setattr(lettering, "installed", lambda: lettering.INTER)
    season.bring("Player,Place\nŁucja Żółć 🙂,1\nИван,2")
    assert "no font for some names, such as Иван" in director.get(f"{season.path}/").text


def test_a_refused_form_keeps_what_was_typed(season, director):
    typed = {"formula": "10 * sqr(place)", "tied_places": "share", "best": "7"}
    page = director.post(f"{season.path}/scoring", typed)
    assert page.status_code == 422
    assert all(each in page.text for each in ("10 * sqr(place)", 'value="7"', "Did you mean sqrt?"))

    page = director.post(
        f"{season.path}/import", {"text": "Player,Place\nAda,?!", "confirm": "true"}
    )
    assert page.status_code == 422
    assert all(each in page.text for each in (">?!</td>", "not a finishing place"))


def test_a_director_corrects_and_removes_things_from_the_pages(full, director):
    def send(page, **fields):
        assert director.post(f"{full.path}/{page}", fields).status_code == 302

    known = ids(full)
    night, result = f"nights/{known['night_id']}", f"results/{known['result_id']}"
    send("scoring", formula="buy_in + entries", tied_places="best", first_tie_break="nights")
    send(f"{night}/edit", do="save", weight="1.5", entries="10", buy_in_minor="$2.50")
    send(f"{night}/{result}", do="save", player_id=full.ada, points="4", won_minor="1,000")
    send(f"bonuses/{known['bonus_id']}", do="remove")
    send(f"nights/{full.secret.night_id}/edit", do="remove")
    assert full.points == {"Ada": 18.75, "Cleo": 18.75}
    assert full.api.get(full.path)["tie_breaks"] == ["nights"]
    assert full.api.get(f"/players/{full.ada}/history")["won_minor"] == {"USD": 177_700}

    send(f"imports/{known['import_id']}/remove", do="remove")
    assert full.points == {}
    director.post("/t/secret-santa/leagues", {"season": full.id, "weight": "2"})
    assert full.line("Ada")["points"] == 781

    league = {"name": "Ours", "public": "False", "currency": "EUR", "locale": "de_DE"}
    send("settings", do="league", **{f"league-{name}": value for name, value in league.items()})
    send("settings", do="next", **{"next-name": "Spring", "next-finish_last": "on"})
    stored = full.api.get(f"/leagues/{known['slug']}")
    assert (stored["public"], stored["currency"]) == (False, "EUR")
    assert [each["finished"] for each in stored["seasons"]] == [True, False]
    send("settings", do="remove-season")
    assert [each.name for each in League.objects.get().seasons.all()] == ["Spring"]
