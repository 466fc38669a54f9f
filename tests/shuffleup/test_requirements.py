"""The pinned versions install wherever hosts are, and the oldest allowed versions work."""

import re
import subprocess
import sys
import tomllib
from itertools import product

import pytest

from scripts import prepare
from tests.support import ROOT
from tests.support.api import Night
from tests.support.servers import Installation, next_state
from tests.support.uv import uv

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = (
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
)


@pytest.mark.slow
def test_every_library_is_pinned_and_has_a_wheel_for_every_python_and_system(tmp_path):
    lock = tmp_path / "pylock.toml"
    everywhere = ["--universal", "--python-version", PYTHONS[0], "--constraint", "constraints.txt"]
    uv("pip", "compile", "pyproject.toml", *everywhere, "--output-file", lock)
    needed = {f"{p['name']}=={p['version']}" for p in tomllib.loads(lock.read_text())["packages"]}
    pinned = (ROOT / "constraints.txt").read_text().lower().replace("_", "-")
    assert needed <= set(re.split(r"[;\s]", pinned))
    install = ["pip", "install", "--dry-run", "--offline", "--only-binary", ":all:"]
    for python, system in product(PYTHONS, SYSTEMS):
        target = ["--python-version", python, "--python-platform", system, "--target", tmp_path]
        uv(*install, *target, "--python", sys.executable, "--requirements", lock)


@pytest.mark.slow
def test_a_night_runs_on_the_oldest_libraries_and_without_psycopg(tmp_path):
    """ARM64 Windows cannot import psycopg."""
    python = tmp_path / "oldest" / "bin" / "python"
    uv("venv", python.parents[1], "--python", sys.executable)
    oldest = ["--resolution", "lowest-direct", "--only-binary", ":all:"]
    uv("pip", "install", "--python", python, *oldest, "--requirements", "pyproject.toml")
    uv("pip", "install", "--python", python, "--no-deps", ROOT)
    uv("pip", "uninstall", "--python", python, "psycopg", "psycopg-binary", "psycopg-pool")
    with Installation(tmp_path, [python, "-m", "shuffleup"]) as laptop:
        server = laptop.serve()
        night = Night.create(laptop.api(server), 3)
        with server.socket(night.slug) as display:
            night.do("clock/start")
            next_state(display, lambda state: state["clock"]["running"])
        night.bust(night.ids[0])
        night.api.post(f"/players/{night.api.post('/players', {'name': 'Guest'})['id']}/erase")
        link = night.api.post("/staff/links", {"label": "Host", "role": "director"})
        for path in (f"/t/{night.slug}/share", "/backups", "/calendar.ics", "/backups/now"):
            page = server.http.get(f"{link['path']}?next={path}", follow_redirects=True)
            assert (page.status_code, page.url.path) == (200, path)
        stylesheet = re.search(r"/static/\S+css", server.http.get("/").text)[0]
        assert server.http.get(stylesheet).headers["Content-Encoding"] == "gzip"
        laptop.verify()
    in_a_venue = Installation(tmp_path, laptop.program, DATABASE_URL="postgresql://nobody/")
    assert in_a_venue.run("verify").stderr.startswith("DATABASE_URL is set, but psycopg")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--index-url", "http://127.0.0.1:1", "--retries", "1"], "needs an internet connection"),
        (["--no-index"], "no ready-made build for Python 3."),
        (["--no-such-option"], "The lines above, from pip, say why."),
    ],
)
@pytest.mark.slow
def test_a_failed_install_is_blamed_on_its_real_cause(tmp_path, options, cause):
    (tmp_path / "pins.txt").write_text("segno==0.0.0")
    pip = [sys.executable, "-m", "pip", "--isolated", "--quiet", "install", "--dry-run"]
    failed = subprocess.run(
        [*pip, *options, "--constraint", tmp_path / "pins.txt", "segno"],
        capture_output=True,
        text=True,
    )
    assert cause in prepare.cause_of(failed.stderr)
