"""Rosters and the directory: the same person is the same person. Every name here is made up."""

import re

from tests.leagues import Season
from tests.support.api import Api
from tournaments.models import Player

MEMBERS = """Name;Email;Country;Notes;Shoe size
Zoë Zeller;zoe@example.org;AT;=likes tea;38
Seán O'Neill;;IE;;44"""


def details():
    return list(Player.objects.order_by("id").values_list("name", "email", "country", "notes"))


def test_the_directory_is_imported_filled_in_and_exported(api):
    api.post("/players", {"name": "Zoe Zeller", "country": "DE"})
    answer = api.post("/players/import", MEMBERS.encode(), 201)
    assert (answer["players_added"], answer["players_updated"]) == (1, 1)
    assert answer["warnings"] == [
        "These columns were left out: “Shoe size”.",
        "Row 2: Zoe Zeller keeps the “Country” that the directory has.",
    ]
    stored = details()
    assert stored == [
        ("Zoe Zeller", "zoe@example.org", "DE", "=likes tea"),
        ("Seán O'Neill", "", "IE", ""),
    ]
    exported = api.send("GET", "/players.csv").content
    assert b"'=likes tea" in exported
    Player.objects.all().delete()
    assert api.post("/players/import", exported)["warnings"] == []
    assert sorted(details()) == sorted(stored)


def test_an_erased_member_stays_erased_but_may_come_and_play(api, night):
    api.post("/players/import", MEMBERS.encode())
    api.post(f"/players/{Player.objects.get(country='AT').pk}/erase")
    assert api.post("/players/import", MEMBERS.encode())["players_added"] == 0
    assert "Zeller" not in str(details()) + str(api.send("GET", "/players.csv").content)
    game = night()
    api.post(f"{game.path}/entries/import", "Zoë Zeller".encode())
    assert [entry["name"] for entry in game.entries] == ["Zoë Zeller"]


def test_a_roster_finds_players_whatever_their_accents_and_offers_near_matches(api, night):
    known = ("Zoë Zeller", "Seán O'Neill", "Jonathan Smith", "Sam Lee", "Sam Lee")
    *_two, jon, _sam, other_sam = (api.post("/players", {"name": name})["id"] for name in known)
    game, text = night(), "Zoe Zeller\nSean O’Neill\nZOË ZELLER\nJon Smith\nSam Lee".encode()
    rows = api.post(f"{game.path}/entries/import/preview", text)["players"]
    assert [row["verdict"] for row in rows] == ["known", "known", "repeated", "new", "ambiguous"]
    assert [player["id"] for player in rows[3]["maybe"]] == [jon]
    assert "Row 5: several" in api.post(f"{game.path}/entries/import", text, 409)["detail"]
    query = f"match={rows[3]['key']}:{jon}&match={rows[4]['key']}:{other_sam}"
    scoped = Api.by_link("cashier", game.slug)
    scoped.post(f"{game.path}/entries/import?{query}", text, 409)
    assert api.post(f"{game.path}/entries/import?{query}", text)["entered"] == 4
    assert Player.objects.count() == 5


def test_the_directory_counts_imported_nights(api, director):
    season = Season.create(api)
    season.play("Ada Bram")
    season.bring("Player,Week 1,Week 2\nAda,10,20\nCleo,5,")
    assert re.findall(r"(\d) events?", director.get("/directory").text) == ["3", "1", "1"]


def test_two_spellings_are_one_new_player_unless_their_emails_differ(api):
    text = "Name,Email\nJosé García,\nJose Garcia,a@example.org\nJose Garcia,b@example.org"
    api.post("/players/import", text.encode())
    assert [row[:2] for row in details()] == [
        ("José García", "a@example.org"),
        ("Jose Garcia", "b@example.org"),
    ]
