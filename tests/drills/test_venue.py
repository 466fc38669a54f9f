"""nginx with TLS, two web processes, a worker, PostgreSQL and Redis, each taken away in turn."""

from contextlib import ExitStack, closing, contextmanager

import httpx
import psutil
import psycopg
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser import LAPTOP, faults_in_layout, press, toast
from tests.drills import night
from tests.drills.crew import Crew
from tests.support import eventually
from tests.support.api import RemoteApi
from tests.support.servers import Installation, frames, next_state
from tests.support.services import HOST, Nginx, PostgreSQL, Redis

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]

WELL = {"status": "ok", "database": "ok", "broker": "ok", "worker": "ok"}
MB = 1024 * 1024


class Venue:
    def __init__(self, held, folder):
        self.postgres, self.redis, self.proxy = map(
            held.enter_context, (PostgreSQL(), Redis(), Nginx())
        )
        self.variables = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "SHUFFLEUP_URL": self.proxy.url,
        }
        self.app = held.enter_context(Installation(folder, **self.variables))
        self.webs = [self.app.serve(port=port) for port in self.proxy.web_ports]
        self.worker = self.app.worker()
        self.http = held.enter_context(self.client())
        self.api = RemoteApi(self.app.token, self.http)

    def client(self, address="127.0.0.1"):
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.proxy.port}",
            headers={"Host": f"{HOST}:{self.proxy.port}"},
            transport=httpx.HTTPTransport(verify=self.proxy.trust, local_address=address),
            trust_env=False,
            timeout=60,
        )

    def replace_web(self, index):
        """Returns once the proxy has taken it back."""
        web = self.webs[index] = self.app.serve(port=self.webs[index].port)
        before = len(self.proxy.requests)
        eventually(lambda: self.health() and f":{web.port} 200" in self.proxy.requests[before:])

    def webs_with_sockets(self):
        """By index. Only such a process subscribes to anything."""
        listening = self.redis.subscribers()
        return [
            index
            for index, web in enumerate(self.webs)
            if listening & {c.laddr.port for c in psutil.Process(web.child.pid).net_connections()}
        ]

    @contextmanager
    def in_mid_command(self):
        """Stops a command at its last write, and so the others at the tournament's lock."""
        waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        with closing(psycopg.connect(self.postgres.url)) as holder:
            holder.execute("LOCK TABLE accounts_storedanswer IN SHARE MODE")
            eventually(lambda: len(self.postgres.ask(waiting)) >= 2)
            yield

    def health(self, query=""):
        answer = self.http.get(f"/healthz{query}")
        return answer.status_code, answer.json()

    def is_whole_again(self, game, console):
        eventually(lambda: self.health("?strict") == (200, WELL), 60)
        night.the_worker_changes_the_level(game)
        night.shows_the_truth(console, game)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with ExitStack() as held:
        yield (venue := Venue(held, tmp_path_factory.mktemp("venue")))
        venue.app.verify()  # every drill's tournament, in one run


@pytest.fixture
def game(room):
    return night.running(room.api)


@pytest.fixture
def console(room, game, device):
    page = device(room.proxy, LAPTOP, ignore_https_errors=True)
    return night.open_console(page, game, room.proxy.url)


@pytest.fixture
def phones(room, game):
    """One player's socket on each web process, open from before the trouble."""
    with ExitStack() as held:
        sockets = [
            held.enter_context(web.socket(game.slug, "?player=1", max_queue=None))
            for web in room.webs
        ]
        for socket in sockets:
            next_state(socket)
        yield sockets


def notes_cross_between_processes(room, game, phones):
    """Only Redis carries a note. States would arrive without it, by the relay's beat."""
    own = next(entry["id"] for entry in game.entries if entry["number"] == 1)

    def crosses(web, phone):
        version = game.by(room.app.api(web)).do("counts", counts={own: 9000})["version"]
        heard = (each for each in frames(phone, 2) if "you" in each)
        try:
            return any(note["version"] >= version for note in heard)
        except TimeoutError:
            return False

    for web, phone in zip(room.webs, reversed(phones), strict=True):
        eventually(lambda web=web, phone=phone: crosses(web, phone), 60)


def test_a_page_gives_commands_and_hears_of_them_through_the_proxy(room, game, console):
    press(console, "Pause")
    expect(toast(console)).to_contain_text("The clock paused")
    cookies = {each["name"]: each["secure"] for each in console.context.cookies()}
    assert cookies == {"shuffleup_session": True, "shuffleup_csrf": True}
    address = f"wss://127.0.0.1:{room.proxy.port}/ws/tournaments/{game.slug}"
    with connect(address, ssl=room.proxy.trust, origin=room.proxy.url, proxy=None) as socket:
        assert not next_state(socket)["clock"]["running"]
        game.do("clock/start")
        next_state(socket, lambda state: state["clock"]["running"])
    assert room.health("?strict") == (200, WELL)


def test_plain_http_is_sent_to_https_but_for_programs_beside_the_server(room, game):
    plain = httpx.get(f"http://127.0.0.1:{room.proxy.plain_port}/tv", trust_env=False)
    assert (plain.status_code, plain.headers["Location"]) == (308, "https://127.0.0.1/tv")
    direct = room.webs[0].http
    assert direct.get("/tv").headers["Location"] == f"{room.proxy.url}/tv"
    assert (
        direct.get("/healthz").status_code == direct.get(f"/api/v1{game.path}").status_code == 200
    )
    assert room.http.get("/tv").headers["Strict-Transport-Security"].startswith("max-age=2592000")


def test_a_form_must_be_ours_and_a_client_cannot_choose_its_address(room):
    with room.client("127.0.0.2") as phone:
        page = phone.get("/login")
        form = {"username": "Director", "password": "mistyped"}
        form["csrfmiddlewaretoken"] = page.cookies["shuffleup_csrf"]
        claim = {"X-Forwarded-For": "127.0.0.3"}
        for origin, status in (("https://elsewhere.test", 403), (room.proxy.url, 200)):
            sent = phone.post("/login", data=form, headers=claim | {"Origin": origin})
            assert sent.status_code == status
    assert room.postgres.ask("SELECT host(ip_address) FROM axes_accessattempt") == [("127.0.0.2",)]


def test_the_proxy_passes_what_the_app_takes_and_refuses_more(room):
    look = room.api.post("/looks", {"name": "House"})["id"]
    for path, megabytes in (("/calc/read-players", 5), (f"/looks/{look}/logo", 25)):
        assert room.api.send("POST", path, bytes(megabytes * MB)).status_code == 422
        said = room.api.post(path, bytes((megabytes + 1) * MB + 1), 413)["detail"]
        assert f" {megabytes} MB" in said


def test_private_links_stay_out_of_the_proxys_logs(room):
    for kind in ("p", "q", "r", "link", "watch", "setup"):
        path = f"/{kind}/confidential"
        room.http.get(path)
        room.http.get(f"/%{ord(kind[0]):x}{path[2:]}")
        room.http.get("/login", params={"next": path}, headers={"Referer": room.proxy.url + path})
        room.http.post(path, content=bytes(7 * MB))
        eventually(lambda kind=kind: f'POST "/{kind}/..." 413' in room.proxy.requests)
    assert "confidential" not in room.proxy.requests + room.proxy.process.output


def test_a_process_with_another_secret_key_is_refused(room, tmp_path):
    refused = Installation(tmp_path, **room.variables).run("worker", seconds=60)
    assert "different SECRET_KEY" in refused.stderr


def test_killing_a_web_process(room, game, console):
    index = eventually(room.webs_with_sockets)[0]  # the console's
    with Crew(game) as crew:
        with room.in_mid_command():
            room.webs[index].kill()
        crew.works_on()
    night.shows_the_truth(console, game)
    room.replace_web(index)
    room.is_whole_again(game, console)


def test_the_proxy_follows_a_web_process_to_a_new_address(room):
    def is_asked(address):
        before = len(room.proxy.requests)
        assert room.health()[0] == 200
        return f"{address}:{room.webs[0].port}" in room.proxy.requests[before:]

    for address in ("127.0.0.2", "127.0.0.1"):  # nothing listens at the first
        room.proxy.names.addresses["web1"] = address
        eventually(lambda address=address: is_asked(address))


def test_killing_the_worker(room, game, console):
    warning = console.get_by_text("The worker is not running")
    with Crew(game) as crew:
        expect(warning).to_be_hidden()
        room.worker.kill()
        night.end_the_level(game)
        crew.works_on()
    following = night.end_the_level(game)
    expect(warning).to_be_visible(timeout=60_000)
    assert faults_in_layout(console) == []
    degraded = WELL | {"status": "degraded", "worker": "gone"}
    assert (room.health(), room.health("?strict")) == ((200, degraded), (503, degraded))
    assert night.levels_logged(game)[-1] == following - 1 == game.clock[0] - 1
    room.worker = room.app.worker()
    expect(warning).to_be_hidden()
    assert night.levels_logged(game)[-1] == following
    room.is_whole_again(game, console)


def test_restarting_and_flushing_redis(room, game, console, phones):
    with Crew(game) as crew:
        room.redis.stop()
        night.end_the_level(game)
        crew.works_on()
        expect(console.get_by_text("Redis cannot be reached")).to_be_visible()
        away = {"status": "degraded", "broker": "unreachable", "worker": "unknown"}
        assert room.health() == (200, WELL | away)
        room.redis.start()
        eventually(lambda: room.health() == (200, WELL), 60)
        night.end_the_level(game)
        room.redis.flush()
        crew.works_on()
    assert crew.failures == []
    notes_cross_between_processes(room, game, phones)
    room.is_whole_again(game, console)


def test_restarting_postgresql(room, game, console, phones):
    with Crew(game) as crew:
        night.end_the_level(game)
        with room.in_mid_command():
            room.postgres.stop()
        press(console, "+1 min")
        expect(toast(console)).to_contain_text("cannot reach its database. This try saved nothing")
        expect(console.get_by_text("The database cannot be reached")).to_be_visible(timeout=60_000)
        status, parts = room.health()
        assert (status, parts["status"], parts["database"]) == (503, "down", "unreachable")
        room.postgres.start()
        crew.works_on()
    assert any(each["saved"] is None for each in crew.refusals)
    assert all("cannot reach its database" in each["detail"] for each in crew.refusals)
    notes_cross_between_processes(room, game, phones)
    room.is_whole_again(game, console)
