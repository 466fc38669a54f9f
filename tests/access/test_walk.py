"""Every route, tried by everyone who could come to the door."""

import re

import pytest

from tests.access import routes, who_may
from tests.access.card_room import EMAIL, NOTE, no_trace
from tests.access.who_may import ANYONE, AUDIENCE, STAFF, may
from tests.support import slow_except
from tests.support.flights import Festival

API = who_may.table(who_may.API, "/tournaments/{slug}", routes.API)
PAGES = who_may.table(who_may.PAGES, "/t/<slug>")
COMMANDS = {
    ("POST", route): API["POST", twin]
    for route in routes.pages()
    if ("POST", route) not in PAGES
    and ("POST", twin := route.replace("/t/<slug>/do", "/api/v1/tournaments/{slug}")) in API
}


def test_the_walk_knows_every_route():
    """A new route fails here until who_may.py says whom it is for."""
    assert set(routes.operations()) == set(API)
    assert set(routes.pages()) == {route for _method, route in PAGES | COMMANDS}


def requests(room, viewer):
    """The route, who it is for, and the way to send it."""
    browser, api = room.viewer(viewer)
    for (method, path), who in API.items():
        address = room.address(path) + routes.query_for(room, method, path)
        content = routes.content_for(room, path) if method == "POST" else b""
        yield method, path, who, (api.generic, method, address, content, "application/json")
    for (method, route), who in (PAGES | COMMANDS).items():
        form = routes.form_for(room, route)
        send = browser.get if method == "GET" else browser.post
        yield method, route, who, (send, room.address(route), form)
        if method == "GET" and not may(viewer, who, public=True):
            yield "POST", route, who, (browser.post, room.address(route), form)


def outcome(method, response):
    status = response.status_code
    if status in (401, 403) or response.get("Location", "").startswith("/login"):
        return "refused"
    if status == 405 and method == "POST":
        return "refused"
    return "let in" if status < 400 or status in (409, 422) else status


def walk(room, viewer, public, wanted=lambda route, who: True):
    faults, secrets = [], [EMAIL, NOTE, room.ids["staff_secret"], room.ids["player_secret"]]
    if viewer != "player by pass":
        secrets.append(room.ids["pass_secret"])
    if viewer not in who_may.DEALERS | {"tv"}:  # who are in the room, and may show its code
        secrets.append(room.ids["room_secret"])
    for method, route, who, (send, *request) in requests(room, viewer):
        if not wanted(route, who):
            continue
        with no_trace(send.__self__):
            response = send(*request)
        found = outcome(method, response)
        if found == 404 and re.search("/backups/.name.$", route):
            found = "let in"  # past the check of their role, to a shelf that is empty
        expected = "let in" if may(viewer, who, public) else "refused"
        # A 404 counts as a refusal only where it is meant, and others are let in at that address.
        hidden = who is AUDIENCE or not who or re.search("/who$|/tvs/|/sheets/undo/", route)
        if found != expected and not (hidden and (found, expected) == (404, "refused")):
            faults.append(f"{method} {route}: {found}, with {response.status_code}")
        if viewer not in STAFF | who_may.STRAY:
            told = [each for each in secrets if each.encode() in response.content]
            faults += [f"{method} {route} tells {each}" for each in told]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("viewer", slow_except(sorted(ANYONE), "own cashier"))
def test_everyone_is_let_in_where_they_belong_and_nowhere_else(room, viewer):
    walk(room, viewer, public=True)


@pytest.mark.parametrize("viewer", slow_except(sorted(ANYONE), "stranger"))
def test_an_unlisted_tournament_opens_only_to_its_own(room, viewer):
    """A route that is not for the audience is tried only by those it must refuse."""
    room.game.do("settings", public=False)
    walk(room, viewer, False, lambda route, who: who is AUDIENCE or viewer not in who)


def test_a_stranger_learns_nothing_of_an_unlisted_tournament_or_a_private_league(room):
    browser, _api = room.viewer("stranger")
    hidden = {"name": "Back Room", "public": False}
    for game in (room.game, room.finished):
        game.do("settings", **hidden)
    everywhere = [
        route for (method, route), who in PAGES.items() if who is ANYONE and method == "GET"
    ]
    everywhere = [route for route in everywhere if "<secret>" not in route]
    for route in everywhere:
        page = browser.get(room.address(route), follow=True).content
        assert b"Back Room" not in page, route
        assert f"/t/{room.game.slug}/".encode() not in page, route
    room.api.post(f"/leagues/{room.ids['league']}", hidden)
    for route in everywhere:
        if re.match("/(seasons|leagues)/", route):
            assert browser.get(room.address(route)).status_code == 404, route


def test_no_id_reaches_from_one_tournament_into_another(room):
    other = room.night(12, max_reentries=1, max_rebuys=1, bounty_minor=100, room_code=True)
    other.do("clock/start")
    reached, tried = [], 0
    for method, route, _who, (send, *request) in requests(room, "director"):
        ids = re.search(r"_ids?\b|counts|bags", f"{route} {routes.needed(room, route)}")
        if ids and re.match("/api/v1/tournaments/|/t/", route) and "/do/" not in route:
            moved = [
                re.sub(room.game.slug, other.slug, each) if "/" in str(each)[:1] else each
                for each in request
            ]
            with no_trace(send.__self__):
                response = send(*moved)
            tried += 1
            if response.status_code < 400 and (method == "POST" or "_id" in route):
                reached.append(route)
    assert tried > 50
    assert reached == []


def test_a_dealer_bags_their_own_table_alone(room):
    flight = Festival(room.bagged).flights[1]
    flight.do("clock/start")
    flight.do("day/stop", overrule=True, reason="Early")
    bags = {"bags": {flight.ids[0]: 10_000}}
    for table, status in ((2, 403), (1, 200)):
        link = {"label": "Dealer", "role": "dealer", "tournament": flight.slug, "table": table}
        dealer = room.api.holding(room.api.post("/staff/links", link)["token"])
        dealer.post(f"{flight.path}/bags", bags, status)
