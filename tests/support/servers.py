"""Real `shuffleup` processes, on loopback and scratch data."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cached_property
from urllib.parse import urlsplit

import httpx
import psycopg
from websockets.sync.client import connect

from tests.support import ROOT, eventually
from tests.support.api import RemoteApi

INHERITED_SETTINGS = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DJANGO_SETTINGS_MODULE")


class Process:
    """A child process whose output goes to a log file."""

    def __init__(self, command, log, **options):
        self.log = log
        with log.open("wb") as output:
            self.child = subprocess.Popen(command, stdout=output, stderr=output, **options)

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, text, seconds=60):
        eventually(lambda: text in self.output or self.child.poll() is not None, seconds)
        assert text in self.output, self.output

    def kill(self):
        self.child.kill()
        self.child.wait()

    def stop(self):
        self.child.terminate()
        return self.child.wait(30)


class Server(Process):
    def wait_until_ready(self, seconds=60):
        self.wait_for("  Data ", seconds)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", self.output)[1])
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=60
        )
        assert self.http.get("/healthz").status_code == 200
        return self

    def printed(self, label):
        """The path of a link that the server printed."""
        return re.search(rf"{label} +https?://[^/]+(\S+)", self.output)[1]

    def socket(self, slug, query="", **options):
        return connect(
            f"ws://127.0.0.1:{self.port}/ws/tournaments/{slug}{query}", proxy=None, **options
        )


class Installation:
    """A data folder and its processes. Leaving it kills them, and fails if one logged a crash."""

    def __init__(self, folder, program=(sys.executable, ROOT / "manage.py"), **variables):
        self.folder, self.program, self.processes = folder, list(program), []
        inherited = {k: v for k, v in os.environ.items() if k not in INHERITED_SETTINGS}
        defaults = {"SHUFFLEUP_DATA": str(folder / "data"), "ALLOWED_HOSTS": "poker.test"}
        self.options = {"env": inherited | defaults | variables, "cwd": folder}

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        for process in self.processes:
            process.kill()
        for process in self.processes:
            assert "Traceback" not in process.output, process.output

    def copy_of(self, folder):
        """Copies the data and token of a set-up folder, which is far quicker than migrating."""
        shutil.copytree(folder / "data", self.folder / "data")
        self.token = (folder / "token").read_text()
        return self

    def run(self, *arguments, seconds=120):
        command, options = [*self.program, *arguments], self.options | {"timeout": seconds}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def start(self, kind, *command):
        process = kind(command, self.folder / f"process-{len(self.processes)}.log", **self.options)
        self.processes.append(process)
        return process

    def serve(self, *arguments, port=0):
        command = [*self.program, "serve", "--host", "127.0.0.1", "--port", str(port), *arguments]
        return self.start(Server, *command).wait_until_ready()

    def worker(self):
        worker = self.start(Process, *self.program, "worker")
        worker.wait_for("worker is running")
        return worker

    @cached_property
    def token(self):
        done = self.run("token", "Director")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def api(self, server):
        return RemoteApi(self.token, server.http)

    def verify(self):
        done = self.run("verify")
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def scratch_database():
    """The URL of a new PostgreSQL database, which is dropped afterwards."""
    url, name = os.environ["DATABASE_URL"], f"test_shuffleup_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def frames(socket, seconds=30):
    while True:
        yield json.loads(socket.recv(seconds))


def next_state(socket, wanted=lambda state: True):
    return next(frame for frame in frames(socket) if "clock" in frame and wanted(frame))
