"""Every socket topic with everyone, and the limits that only a real server keeps."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from shuffleup.asgi import socket_routes
from tests.access import routes, who_may
from tests.support.api import Night
from tests.support.servers import frames
from tests.support.tables import Dealer

SOCKETS = who_may.table(who_may.SOCKETS, "/ws/tournaments/<slug>")


class Door:
    """A tournament, and the headers with which each viewer's browser would knock."""

    def __init__(self, house, public):
        self.server, self.api = house
        self.game = Night.create(self.api, 12, public=public, room_code=True)
        self.other = Night.create(self.api, draw=False)
        self.other.enter("Zed Stranger")
        Dealer(self.game).start(*[10_000] * 6)

    def cookies(self, *paths, browser=None):
        browser = browser or httpx.Client(
            base_url=self.server.http.base_url, trust_env=False, verify=False
        )
        pages = [browser.get(path) for path in paths]
        assert all(page.status_code < 400 for page in pages)
        return {"Cookie": "; ".join(f"{k}={v}" for k, v in browser.cookies.items())}, pages

    def link(self, whose, role):
        scopes = {"own": self.game.slug, "next": self.game.slug, "stray": self.other.slug}
        table = {"own": 1, "next": 2}[whose] if role == "dealer" else None
        wanted = {"label": role, "role": role, "tournament": scopes.get(whose, ""), "table": table}
        return self.api.post("/staff/links", wanted)

    def tv(self):
        headers, [page] = self.cookies("/tv")
        code = "".join(re.search(r'id="code"><span>(\w+)</span> <span>(\w+)', page.text).groups())
        return headers, self.api.post("/tvs", {"code": code, "tournament": self.game.slug})["id"]

    def headers(self, viewer):
        entry = self.game.entries[0]
        match viewer.split():
            case ["director"]:
                return {"Authorization": f"Bearer {self.api.token}"}
            case ["floor" | "cashier" as role]:
                return {"Authorization": f"Bearer {self.link('house', role)['token']}"}
            case ["player"] | ["stray", "player"]:
                return self.cookies(
                    (entry if viewer == "player" else self.other.entries[0])["link"]
                )[0]
            case ["player", "by", "pass"]:
                return self.cookies(self.api.post(f"/players/{entry['player_id']}/pass")["link"])[0]
            case ["room", "phone"]:
                held = self.game.get(f"entries/{entry['id']}/room-pass")["secret"]
                return {"Authorization": f"Bearer {held}.sixteen-characters"}
            case [whose, role]:
                link = self.link(whose, role)
                headers, _pages = self.cookies(link["path"])
                if whose == "revoked":
                    self.api.post(f"/staff/links/{link['id']}/revoke")
                return headers
            case ["watcher"]:
                share = f"/t/{self.game.slug}/share"
                _headers, pages = self.cookies(self.link("own", "director")["path"], share)
                return self.cookies(*re.findall(r"/watch/[\w-]+", pages[1].text)[:1])[0]
            case ["tv"]:
                return self.tv()[0]
        return {}

    def socket(self, route, headers):
        path = route.replace("<slug>", self.game.slug).replace("<number>", "1")
        address = f"ws://127.0.0.1:{self.server.port}{path}"
        return connect(address, proxy=None, additional_headers=headers, open_timeout=60)

    def opens(self, route, headers):
        try:
            with self.socket(route, headers) as socket:
                return any("version" in frame for frame in frames(socket))
        except InvalidStatus as refusal:
            if refusal.response.status_code != 403:
                raise
            return False


def test_the_walk_knows_every_socket():
    known = {route.partition("?")[0] for _method, route in SOCKETS}
    assert {f"/{routes.plainly(each.pattern)}" for each in socket_routes} == known


@pytest.mark.parametrize("public", [True, False])
def test_everyone_hears_their_own_topics_and_no_others(house, public):
    door = Door(house, public)
    headers = {viewer: door.headers(viewer) for viewer in who_may.ANYONE}
    expected = {
        (route, viewer): who_may.may(viewer, who, public)
        for (_method, route), who in SOCKETS.items()
        for viewer in headers
    }
    with ThreadPoolExecutor(len(expected)) as pool:  # since each refusal pauses
        opened = pool.map(lambda knock: door.opens(knock[0], headers[knock[1]]), expected)
    assert dict(zip(expected, opened, strict=True)) == expected


def test_an_open_socket_closes_when_its_link_is_revoked_or_its_tv_forgotten(house):
    door, event = Door(house, public=False), "/ws/tournaments/<slug>"
    link, (tv, tv_id) = door.link("own", "dealer"), door.tv()
    dealer, _pages = door.cookies(link["path"])
    with (
        door.socket(event, door.headers("own floor")) as floor,
        door.socket(event, dealer) as clock,
        door.socket(f"{event}/tables/1?staff", dealer) as table,
        door.socket(event, tv) as display,
    ):
        door.api.post(f"/staff/links/{link['id']}/revoke")
        door.api.post(f"/tvs/{tv_id}/forget")
        for socket in (clock, table, display):
            with pytest.raises(ConnectionClosed):
                [next(frames(socket)) for _beat in range(6)]
        version = door.game.do("clock/start")["version"]
        assert any(frame.get("version") == version for frame in frames(floor))


def test_a_frame_of_over_a_kilobyte_closes_the_socket(house):
    server, api = house
    game = Night.create(api)
    with server.socket(game.slug) as socket:
        socket.send("a" * 1024)
        version = game.do("clock/start")["version"]
        assert any(frame.get("version") == version for frame in frames(socket))
        socket.send("a" * 1025)
        with pytest.raises(ConnectionClosed, match="1009"):
            [next(frames(socket)) for _beat in range(6)]


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [("/calc/icm", 5), ("/looks/1/sounds/level", 10), ("/looks/1/logo", 25)],
)
def test_a_body_over_its_limit_is_refused_before_it_is_read(house, path, megabytes):
    _server, api = house
    response = api.send("POST", path, b" " * ((megabytes + 1) * 2**20 + 1))
    assert response.status_code == 413
    assert f"The limit is {megabytes} MB" in response.json()["detail"]
