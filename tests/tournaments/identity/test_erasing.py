import json
import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from tests.support.api import Api
from tests.support.tables import Dealer, seated_phones
from tournaments.identity.mentions import Mentions
from tournaments.models import Player, SignUp

NAME, EMAIL = "Zoltán Quixote", "zq.windmill@example.com"
DETAILS = {
    "name": NAME,
    "nickname": "Rocinante",
    "email": EMAIL,
    "phone": "+34 612 345 987",
    "member_number": "LM-1605",
    "notes": "Allergic to saffron",
}
TRACES = re.compile(r"\bzolt|quixote|rocinante|windmill|345.?987|lm.1605|saffron", re.I)


def traces_by_table():
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if traces := TRACES.findall(json.dumps(cursor.fetchall(), default=str)):
                found[table] = traces
    return found


class Retrying(Api):
    """Sends a key with everything, as the pages do, so that every answer is stored."""

    def post(self, path, body=None, status=None, key=None):
        return super().post(path, body, status, key or uuid4().hex)


@pytest.fixture
def api(db):
    return Retrying.director()


def erase(api, player_id, status=200):
    return api.post(f"/players/{player_id}/erase", status=status)


def test_after_a_full_night_no_table_holds_a_trace_and_the_results_add_up(api, night, client):
    player = api.post("/players", DETAILS)["id"]
    twin = api.post("/players", DETAILS | {"name": "Zoltan Quixote"})["id"]
    api.post(f"/players/{player}/merge", {"duplicate_id": twin})
    api.post("/players", {"name": "Sancho Panza", "notes": f"Comes with {NAME}, 612-345-987"})
    terms = {"self_registration": True, "max_reentries": 1, "bounty_minor": 1000}
    game = night(2, seat_minor=40_000, staff_notes="Watch Rocinante", **terms)
    client.post(f"/t/{game.slug}/join", {"name": NAME, "email": EMAIL})
    signed_up = SignUp.objects.get()
    first = game.do("sign-ups/confirm", sign_up_id=signed_up.pk)["id"]
    own = game.do("entries/re-enter", entry_id=first, reason="zoltan asked")["id"]
    game.do("settings", staff_notes=f"Member LM-1605 pays by {EMAIL}")
    game.do("clock/start")
    dealer = Dealer(game).start(*[5000] * 3)
    game.do("tables/delay", table=1, seconds=60)
    dealer.fold_round()
    dealer.confirm()
    game.do("tables/stop-scoring", table=1)
    ruling = {"decision": "QUIXOTE’s bet stands", "note": f"{NAME} ({EMAIL}) objects"}
    game.do("rulings", table=1, entry_ids=[own], **ruling)
    game.do("penalties", entry_id=own, kind="warning", reason="Zoltán swore")
    game.do("calls/pass", call_id=game.do("calls", table=1)["id"], reason="About Quixote")
    game.do("announcements", text=f"{NAME} to the desk")
    game.do("announcements", text="Happy birthday, Rocinante")
    game.do("registration/close")
    game.bust(*game.ids[:2], eliminated_by=[own])
    game.do("cage/pay", entry_id=own)
    elsewhere, never_entered = night(self_registration=True), night()
    Client().post(f"/t/{elsewhere.slug}/join", {"name": "Z. Quixote", "email": EMAIL.upper()})
    never_entered.do("announcements", text=f"Well done, {NAME}")
    links = [game.entry(own)["link"], signed_up.get_absolute_url()]
    results = [(each["place"], each["prize_minor"]) for each in game.entries]
    books, version = (game.get("cage"), game.get("ledger")), never_entered.state["version"]
    assert len(traces_by_table()) == 9
    assert len(api.get(f"/players/{player}/erase")["warnings"]) == 2  # the ticket, and the list

    erase(api, player)
    assert traces_by_table() == {}
    api.check(game.slug)
    assert [(each["place"], each["prize_minor"]) for each in game.entries] == results
    assert (game.get("cage"), game.get("ledger")) == books
    assert f"Erased player {player}" in Client().get(f"/t/{game.slug}/results").text
    assert game.items("rulings")[0]["decision"] == "[…]’s bet stands"
    assert [Client().get(link).status_code for link in links] == [404, 404]
    assert elsewhere.items("sign-ups") == []
    assert never_entered.state["version"] == version + 1
    ticket = api.get("/tickets")["items"][0]["code"]
    assert "has been erased" in elsewhere.refused("entries", ticket=ticket)


def test_it_waits_until_they_are_out_and_then_the_desk_forgets_them(api, night, director):
    game = night(2, max_reentries=1)
    sale = api.post(f"{game.path}/entries", {"name": NAME, "method": "later"}, key="tap")
    player = game.entry(sale["id"])["player_id"]
    page = f"/directory/{player}/erase"
    assert "still in Friday" in erase(api, player, 409)["detail"]
    assert director.post(page, {"confirmed": "on"}).status_code == 409
    game.bust(sale["id"])
    assert "They owe $100 for Friday" in director.get(page).text
    assert "Tick the box" in director.post(page).text
    assert "Their results now say" in director.post(page, {"confirmed": "on"}, follow=True).text

    for typed in ("Zolt", "Erased pl", "-"):
        matches = director.get(reverse("desk-matches", args=[game.slug]), {"q": typed})
        assert (matches.status_code, "Erased player" in matches.text) == (200, False)
    assert api.get("/players")["count"] == 2
    assert "were erased on" in director.get(f"/directory/{player}").text
    game.refused("entries", player_id=player)
    game.refused("alternates", player_id=player)
    game.refused("entries/re-enter", entry_id=sale["id"])
    api.post(f"/players/{player}", {"name": NAME}, 409)
    api.post(f"/players/{game.entries[0]['player_id']}/merge", {"duplicate_id": player}, 409)
    erase(api, player, 409)
    retry = api.post(f"{game.path}/entries", {"name": NAME, "method": "later"}, key="tap")
    assert (retry["id"], retry["player_name"], game.state["entries"]) == (sale["id"], "[…]", 3)


def test_their_phone_loses_its_seat(api, night):
    game = night(3, dealt=True)
    phone = seated_phones(game)[0]
    player = game.entry(phone.id)["player_id"]
    game.do("entries/unregister", entry_id=phone.id)
    erase(api, player)
    phone.api.get(f"{game.path}/seat", 401)


def test_a_namesake_keeps_their_sign_up_and_their_mentions_elsewhere(api, night):
    player, _namesake = (api.post("/players", {"name": "Ann Lee"})["id"] for _both in range(2))
    game = night()
    game.do("alternates", name="Ann Lee", reason="Ann Lee rang")
    erase(api, player)
    assert [each["name"] for each in game.items("sign-ups")] == ["Ann Lee"]
    assert game.logged("signed_up")[0]["reason"] == "Ann Lee rang"


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("Will King", "Will King will show the king", "[…] will show the king"),
        ("Ann Marsh", "Ann and Marsh, by Annette", "[…] and Marsh, by Annette"),
        ("Søren O'Hare", "soren ohare, or SØREN", "[…], or […]"),
        ("李明", "李明は遅刻", "…は遅刻"),
        ("A (b) Cole", "#12 at table 12 is A (b) Cole", "[…] at table 12 is […]"),
    ],
)
def test_a_mention_goes_and_the_words_around_it_stay(name, typed, left):
    mentions = Mentions.by_contact(Player(member_number="12"), []).and_names([name])
    assert mentions.and_parts_of([name], others={"marsh"}).blanked(typed) == left
