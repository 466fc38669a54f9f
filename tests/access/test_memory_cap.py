"""Input that once took gigabytes, sent to a real server that has little memory to spare."""

import re
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from accounts.models import Role
from tests.support.api import Night
from tests.support.servers import ROOT
from tests.tournaments.branding.samples import saved

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Caps memory with prlimit")

SPARE = 300 * 2**20
HAND = """variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [1000000, 1000000]
"""


def raising(times):
    return f"{HAND}actions = {[f'p{2 - n % 2} cbr {4 + 2 * n}' for n in range(times)]}\n"


# Each is made when it is needed, since some are megabytes.
HISTORIES = {
    "a dotted key": (lambda: "a." * 30_000 + "a=1", "more than 8 parts"),
    "a quoted dotted key": (lambda: '\'a\' . "\\"" . ' * 5000 + "a=1", "more than 8 parts"),
    "a dotted heading": (lambda: "[" + "a." * 30_000 + "a]\nb=1", "more than 8 parts"),
    "a dotted key inline": (lambda: "b={" + "a." * 30_000 + "a=1}", "more than 8 parts"),
    "many dotted keys": (
        lambda: "".join(f"{n}.a.a.a.a.a.a=1\n" for n in range(200_000)),
        "100,000 characters",
    ),
    "nested lists": (lambda: "a=" + "[" * 50_000, "too deeply nested"),
    "a long number": (lambda: "variant=0x" + "f" * 5000, "too long"),
    "a raising war": (lambda: raising(5000), "1,000 actions"),
}


@pytest.fixture(scope="module")
def capped(house):
    server, api = house
    game = Night.create(api, 2)
    look = api.post("/looks", {"name": "Club"})["id"]
    link = api.post("/staff/links", {"label": "Host", "role": Role.DIRECTOR})
    server.http.get(link["path"])
    server.http.get("/login")
    status = Path(f"/proc/{server.child.pid}/status").read_text()
    in_use = int(re.search(r"VmData:\s+(\d+) kB", status)[1]) * 1024
    resource.prlimit(server.child.pid, resource.RLIMIT_DATA, [in_use + SPARE] * 2)
    return server, api, game, f"/looks/{look}"


def post_form(server, path, form):
    token = {"csrfmiddlewaretoken": server.http.cookies["shuffleup_csrf"]}
    return server.http.post(path, data=form | token)


@pytest.mark.parametrize("shape", HISTORIES)
def test_a_hand_history_past_a_limit_is_told_so(capped, shape):
    server, api, _game, _look = capped
    text, limit = HISTORIES[shape][0](), HISTORIES[shape][1]
    assert limit in api.post("/calc/replay", text.encode())["items"][0]["error"]
    if len(text) < 100_000:
        assert limit in post_form(server, "/tools/replay", {"text": text}).text


def test_a_hand_at_the_limit_is_replayed(capped):
    server, api, _game, _look = capped
    assert api.post("/calc/replay", raising(1000).encode())["items"][0]["next"]["call"] == 2
    assert post_form(server, "/tools/replay", {"text": raising(1000)}).status_code == 200


def test_a_million_headings_are_not_all_read(capped):
    assert "50,000 hands" in capped[1].post("/calc/replay", b"[1]\n" * 1_300_000, 413)["detail"]


def test_the_command_refuses_the_hand_and_replays_the_next(tmp_path):
    (file := tmp_path / "hands.phhs").write_text(
        f"[1]\n{HISTORIES['a dotted key'][0]()}\n[2]\n{raising(2)}"
    )
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "replay", file],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, [SPARE] * 2),
        capture_output=True,
        text=True,
    )
    assert "more than 8 parts" in done.stderr
    assert "2 hands replayed, 1 with an error" in done.stdout


@pytest.mark.parametrize(
    ("action", "body", "told"),
    [
        ("counts", lambda: {"counts": {f"{n:x}z": "" for n in range(400_000)}}, "60,000 items"),
        ("settings", lambda: {f"{n:x}": 0 for n in range(400_000)}, "60,000 items"),
        ("structure", lambda: {"levels": [[]] * 1_000_000}, "60,000 items"),
        ("counts", lambda: {"counts": {f"{n}z": "" for n in range(59_000)}}, "118,000 faults"),
    ],
)
def test_a_body_with_too_many_items_is_refused(capped, action, body, told):
    _server, api, game, _look = capped
    assert told in api.post(f"{game.path}/{action}", body(), 422)["detail"]


def test_the_longest_lists_that_a_field_takes_fit_in_a_body(capped):
    game = capped[2]
    game.do("settings", table_sizes=dict.fromkeys(range(1, 50_001), 6))
    game.do("settings", table_sizes={})


@pytest.mark.parametrize(
    ("action", "form", "told"),
    [
        ("tables/break-order", lambda: {"order": "12 " * 1_500_000}, "200,000 characters"),
        ("bounties/envelopes", lambda: {"amounts": "1 " * 100_000}, "20,000 numbers"),
        ("counts", lambda: {f"counts-z{n}": "1" for n in range(9_990)}, "count"),
    ],
)
def test_a_form_with_too_long_a_list_is_refused(capped, action, form, told):
    server, _api, game, _look = capped
    answer = post_form(server, f"/t/{game.slug}/do/{action}", form())
    assert (answer.status_code, told in answer.text) == (422, True)


@pytest.mark.parametrize(
    ("kind", "size", "options", "told"),
    [
        ("PNG", (7680, 7680), {}, "16 megapixels"),
        ("JPEG", (7680, 7680), {"progressive": True}, "16 megapixels"),
        ("PNG", (1, 1_000_000), {}, "30,000 pixels"),
    ],
)
def test_a_picture_that_would_fill_the_memory_is_refused(capped, kind, size, options, told):
    _server, api, _game, look = capped
    content = saved(Image.new("L", size, 90), kind, **options)
    assert told in api.post(f"{look}/slides", content, 413)["detail"]


@pytest.mark.parametrize(
    ("kind", "mode", "size"),
    [("JPEG", "RGB", (8160, 6120)), ("JPEG", "RGB", (5712, 4284)), ("PNG", "RGBA", (4000, 4000))],
)
def test_a_phone_s_photo_and_the_largest_png_are_taken(capped, kind, mode, size):
    _server, api, _game, look = capped
    on_its_side = Image.Exif()
    on_its_side[0x0112] = 6
    api.post(f"{look}/slides", saved(Image.new(mode, size, "teal"), kind, exif=on_its_side))


def test_a_name_longer_than_any_account_s_cannot_sign_in(capped):
    answer = post_form(capped[0], "/login", {"username": "a" * 60_000, "password": "x"})
    assert (answer.status_code, "at most 60 characters" in answer.text) == (200, True)
