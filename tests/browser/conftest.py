import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.chromium import NEEDED, installed
from tests.browser import LAPTOP, PHONE, other_browsers
from tests.languages import pseudo
from tests.support import ROOT, missing
from tests.support.servers import Installation
from tests.support.services import program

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
def x_display():
    """A screen for the browsers that cannot run without one."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1920x1920x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="module")
def pythons_with_chromium():
    return {}


@pytest.fixture
def other_browser(x_display, pythons_with_chromium, tmp_path_factory):
    """Opens "webkit", "firefox", or an old Chromium by number. A script error fails the test."""
    opened = []

    def open_browser(kind, server, size):
        if kind in ("webkit", "firefox"):
            driver = getattr(other_browsers, kind)(x_display)
            opened.append(other_browsers.Driven(driver, server, size))
        else:
            if kind not in pythons_with_chromium:
                folder = tmp_path_factory.mktemp("pyqt")
                pythons_with_chromium[kind] = other_browsers.python_with_chromium(kind, folder)
            python = pythons_with_chromium[kind]
            opened.append(other_browsers.OldChromium(python, x_display, server, size))
        return opened[-1]

    yield open_browser
    assert [error for browser in opened for error in browser.close()] == []


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """A server that holds the card room of tests/access, and where its screens are."""
    with Installation(tmp_path_factory.mktemp("furnished")) as laptop:
        backup = laptop.folder / "card-room.shuffleup"
        furnish = [sys.executable, "-m", "tests.access.furnish", backup]
        room = json.loads(subprocess.check_output(furnish, cwd=ROOT))
        assert laptop.run("restore", backup).returncode == 0
        pseudo.install(laptop.folder / "data")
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
