"""Starting real servers and workers, on the data folder that the environment names."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command

SHUFFLEUP = [sys.executable, "-m", "shuffleup"]
SERVE = ("serve", "--host", "127.0.0.1", "--port", "0")


@contextmanager
def scratch_installation() -> Iterator[str]:
    """Set Django up on a temporary data folder, migrate, and yield the folder.

    Models can be imported only after this, which is why the benchmarks import them in functions.
    """
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SHUFFLEUP_DATA=folder, DJANGO_SETTINGS_MODULE="shuffleup.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        yield folder


def use_sqlite() -> None:
    os.environ.update(DATABASE_URL="", REDIS_URL="")


def director_token() -> str:
    return subprocess.check_output([*SHUFFLEUP, "token", "Benchmark"], text=True).strip()


@contextmanager
def running(module: str, *arguments: str) -> Iterator[subprocess.Popen[str]]:
    """Run `python -m module` for the length of the block."""
    command, pipe = [sys.executable, "-m", module, *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def serving() -> Iterator[str]:
    """Run a web server on loopback, and yield its `host:port`."""
    with running("shuffleup", *SERVE) as server:
        yield address_of(server)


def address_of(server: subprocess.Popen[str]) -> str:
    """Wait for the server to print its `host:port`."""
    matches = (re.search(r"127[.\d:]+", line) for line in server.stdout or ())
    return next(filter(None, matches))[0]
