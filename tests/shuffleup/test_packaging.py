"""Each way of getting the app onto a machine ends in pages and static files."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support import ROOT, eventually, missing
from tests.support.servers import Installation, Server
from tests.support.uv import uv


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "checkout"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    return copy


def check_console(server):
    page = server.http.get(server.printed("Console"), follow_redirects=True)
    files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text)
    assert len(files) > 5
    assert {server.http.get(file).status_code for file in files} == {200}


def test_one_command_starts_a_fresh_checkout(checkout, tmp_path):
    """Its environment has no test tools, so this finds a library that is only declared for them."""
    start = checkout / "scripts" / ("start.cmd" if os.name == "nt" else "start")
    with Installation(tmp_path, PYTHON=sys.executable) as fresh:
        server = fresh.start(Server, start, "--demo", "--host", "127.0.0.1", "--port", "0")
        eventually(lambda: "  Data " in server.output or server.child.poll() is not None, 600)
        if "needs an internet connection" in server.output:
            missing(f"Needs a package index. {server.output}")
        check_console(server.wait_until_ready())
        server.stop()


def as_wheel(checkout):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=checkout)
    return next((checkout / "dist").glob("*.whl"))


def as_git_url(checkout):
    if not shutil.which("git"):
        missing("Needs git.")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run("git", *arguments, cwd=checkout)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_an_install_serves_pages_and_static_files(checkout, tmp_path, source):
    # The libraries are borrowed from this environment, so that no network is needed.
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, source(checkout))
    shutil.rmtree(checkout, ignore_errors=True)
    libraries = sysconfig.get_path("purelib")
    # -S skips the .pth file that would put the checkout on the path.
    program = [sys.executable, "-S", "-m", "shuffleup"]
    with Installation(
        tmp_path, program, PYTHONPATH=os.pathsep.join([str(site), libraries])
    ) as copy:
        check_console(copy.serve("--demo"))
    assert list(site.glob("bin/shuffleup*"))


def test_uv_installs_it_as_a_tool_from_a_git_address(checkout, tmp_path, monkeypatch):
    """With the newest libraries that are allowed, since this route reads no constraints.txt."""
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    uv("tool", "install", "--python", sys.executable, as_git_url(checkout))
    with Installation(tmp_path, [tmp_path / "bin" / "shuffleup"]) as installed:
        check_console(installed.serve("--demo"))


def test_the_mac_s_file_to_double_click_waits_after_an_error(checkout):
    (checkout / "scripts" / "prepare.py").write_text("raise SystemExit('The disk is full.')")
    failed = subprocess.run(
        checkout / "scripts" / "start.command", input="\n", capture_output=True, text=True
    )
    assert (failed.returncode, failed.stderr) == (1, "The disk is full.\n")
    assert failed.stdout.startswith("Press Return")
