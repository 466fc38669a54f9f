import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.chromium import NEEDED, installed
from tests.browser import LAPTOP, PHONE
from tests.support import ROOT, missing
from tests.support.servers import Installation

# Not 127.0.0.1, which browsers count as secure, and so would hide what a LAN withholds.
HOST = "poker.test"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def chromium():
    path = installed() or missing(NEEDED)
    options = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-background-networking",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=options)


@pytest.fixture
def device(chromium):
    """Opens a browser with its own cookies. Any script error or policy violation fails the test."""
    contexts, faults = [], []

    def note(message):
        # Refusals and lost connections are logged as errors too, and are not faults.
        expected = (
            "Failed to load resource",
            "WebSocket connection",
            "htmx:",
            "Response Status Error Code 503",
        )
        if message.type == "error" and not message.text.startswith(expected):
            faults.append(message.text)

    def open_browser(server, size, **options):
        context = chromium.new_context(
            base_url=f"http://{HOST}:{server.port}",
            viewport={"width": size[0], "height": size[1]},
            has_touch=size == PHONE,
            is_mobile=size == PHONE,
            **{"color_scheme": "dark"} | options,
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        return page

    yield open_browser
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """A server that holds the card room of tests/access, and where its screens are."""
    with Installation(tmp_path_factory.mktemp("furnished")) as laptop:
        backup = laptop.folder / "card-room.shuffleup"
        furnish = [sys.executable, "-m", "tests.access.furnish", backup]
        room = json.loads(subprocess.check_output(furnish, cwd=ROOT))
        assert laptop.run("restore", backup).returncode == 0
        yield laptop.serve(), room


@pytest.fixture
def staff(house, device):
    """A browser that has come in by a staff link, on one of a tournament's pages."""
    server, api = house

    def sign_in(game, page_name, role="director", size=LAPTOP, **options):
        page = device(server, size, **options)
        link = api.post("/staff/links", {"label": role.title(), "role": role})
        page.goto(f"{link['path']}?next=/t/{game.slug}/{page_name}")
        return page

    return sign_in
