"""Installations that run side by side, each with its own data folder, database and server."""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx

from benchmarks.processes import SERVE, SHUFFLEUP, address_of

WITH_EXTRA_VIEWS = [sys.executable, "-m", "benchmarks.extra_views"]


@dataclass(frozen=True)
class Clients:
    """A director's connections to one server."""

    api: httpx.Client
    browser: httpx.Client

    def post(self, path: str, **body: Any) -> Any:
        key = {"Idempotency-Key": secrets.token_hex()}
        answer = self.api.post(path, json=body, headers=key)
        assert answer.is_success, f"{path}: {answer.text}"
        return answer.json()

    def get(self, path: str, **query: Any) -> Any:
        return self.api.get(path, params=query).raise_for_status().json()


@dataclass(frozen=True)
class Installation:
    folder: Path
    database_url: str = ""  # empty for SQLite
    code: Path | None = None  # a checkout other than this one

    @property
    def options(self) -> dict[str, Any]:
        """What `subprocess` needs to run one of this installation's processes."""
        variables = {"SHUFFLEUP_DATA": str(self.folder), "DATABASE_URL": self.database_url}
        variables |= {} if self.database_url else {"REDIS_URL": ""}
        variables["DJANGO_SETTINGS_MODULE"] = "shuffleup.settings"
        return {"env": os.environ | variables, "cwd": self.code, "text": True}

    def run(self, *arguments: str | Path) -> str:
        return str(subprocess.check_output([*SHUFFLEUP, *arguments], **self.options)).strip()

    def call(self, function: str) -> str:
        """Call one of `benchmarks.inside`'s functions in here, and return what it prints."""
        code = f"import django; django.setup(); from benchmarks import inside; inside.{function}()"
        return str(subprocess.check_output([sys.executable, "-c", code], **self.options))

    @contextmanager
    def serving(self, program: list[str] = SHUFFLEUP) -> Iterator[Clients]:
        """Run the server, and the worker too if there is Redis."""
        bearer = {"Authorization": f"Bearer {self.run('token', 'Benchmark')}"}
        with ExitStack() as stack:

            def start(*arguments: str) -> subprocess.Popen[str]:
                command = [*program, *arguments]
                process = subprocess.Popen(command, stdout=subprocess.PIPE, **self.options)
                stack.enter_context(process)
                stack.callback(process.terminate)
                return process

            if self.options["env"].get("REDIS_URL"):
                start("worker")
            address = f"http://{address_of(start(*SERVE))}"
            options: dict[str, Any] = {"timeout": 600, "trust_env": False}
            clients = Clients(
                httpx.Client(base_url=f"{address}/api/v1", headers=bearer, **options),
                httpx.Client(base_url=address, **options),
            )
            link = clients.post("/staff/links", label="Director", role="director")
            clients.browser.get(link["path"])
            yield clients


@contextmanager
def scratch(code: Path | None = None) -> Iterator[Installation]:
    """An empty installation, on the database server that the environment names."""
    with tempfile.TemporaryDirectory() as folder, _scratch_database() as url:
        yield Installation(Path(folder), url, code)


@contextmanager
def _scratch_database() -> Iterator[str]:
    """Yield the URL of a new database beside DATABASE_URL's, or "" for SQLite if that is unset."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield ""
        return
    import psycopg

    name = f"benchmark_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
