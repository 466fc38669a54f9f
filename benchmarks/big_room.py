"""A big tournament on a real server, and staff at work in it. Its players are made up."""

import asyncio
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import django
from django.core.management import call_command
from django.db import connection

from benchmarks.desk import made_up
from benchmarks.tables import SHUFFLEUP, Room

PAUSE = 1.0  # seconds, on average, between one member of staff's commands


@dataclass
class BigRoom:
    address: str
    token: str
    slug: str
    entry_ids: list[int]
    player_link: str
    server: subprocess.Popen[str]
    commits_file: Path

    def commits(self) -> dict[int, float]:
        """When each version was committed."""
        lines = map(str.split, self.commits_file.read_text().splitlines())
        return {int(version): float(at) for version, at in lines}

    def move_clock_on(self, seconds: float) -> None:
        assert self.server.stdin
        print(seconds, file=self.server.stdin, flush=True)
        next(line for line in self.server.stdout or () if line.startswith("moved on"))


class Staff(Room):
    def __init__(self, room: BigRoom) -> None:
        super().__init__(room.address, room.token)
        self.path, self.still_in = f"/tournaments/{room.slug}", room.entry_ids
        self.rng = Random(0)
        self.waits: list[float] = []
        self.failures: list[str] = []
        self.versions: set[int] = set()  # that its commands made while it worked

    async def bust(self) -> Any:
        return await self.call("/busts", {"entry_ids": [self.still_in.pop()]})

    async def register(self) -> Any:
        answer = await self.call("/entries", {})
        self.still_in.insert(0, answer["id"])
        return answer

    async def work(self, pairs: int = 1) -> None:
        """The floor busts players and the desk sells seats, at random moments, until cancelled."""

        async def repeat(command: Any) -> None:
            while True:
                await asyncio.sleep(self.rng.uniform(0, 2 * PAUSE))
                began = time.perf_counter()
                try:
                    self.versions.add((await command())["version"])
                except (RuntimeError, OSError, EOFError) as failure:
                    self.failures.append(repr(failure))
                self.waits.append(time.perf_counter() - began)

        await asyncio.gather(*map(repeat, [self.bust, self.register] * pairs))


@contextmanager
def big_room(
    entrants: int, level_seconds: int | None = None, first: Callable[[str], None] | None = None
) -> Iterator[BigRoom]:
    """The casino preset, seated, with its clock not started and registration open to the end.

    `first` is given the director's token, to fill the database beforehand.
    """
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    with ExitStack() as held:
        folder = held.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(SHUFFLEUP_DATA=folder, DJANGO_SETTINGS_MODULE="shuffleup.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        token = subprocess.check_output([*SHUFFLEUP, "token", "Benchmark"], text=True).strip()
        if first:
            first(token)
        made = _prepare(entrants, level_seconds)
        commits = Path(folder, "commits")
        if os.environ.get("REDIS_URL"):
            worker = held.enter_context(module("observed", str(commits), "worker"))
            next(line for line in worker.stdout or () if "is running" in line)
        serve = ("serve", "--host", "127.0.0.1", "--port", "0")
        server = held.enter_context(module("observed", str(commits), *serve))
        found = next(filter(None, (re.search(r"127[.\d:]+", line) for line in server.stdout or ())))
        yield BigRoom(found[0], token, *made, server, commits)


@contextmanager
def module(name: str, *arguments: str) -> Iterator[subprocess.Popen[str]]:
    command, pipe = [sys.executable, "-m", f"benchmarks.{name}", *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _prepare(entrants: int, level_seconds: int | None) -> tuple[str, list[int], str]:
    # Models load only once Django is set up.
    from accounts.actors import SYSTEM
    from accounts.callers import Caller
    from players.files.rosters import RosterLine
    from tournaments.desk.commands import entries
    from tournaments.log.body import Selling
    from tournaments.models import Entry
    from tournaments.rules.presets import DEFAULT_LEVELS, PRESETS
    from tournaments.seating.commands import seats
    from tournaments.setup.commands import settings

    caller = Caller(SYSTEM)
    levels = tuple(replace(row, seconds=level_seconds or row.seconds) for row in DEFAULT_LEVELS)
    slug = settings.create_tournament(caller, PRESETS["casino"].terms, levels)["slug"]
    entries.enter_roster(
        caller, slug, Selling(), [RosterLine(0, name) for name, _ in made_up(entrants)]
    )
    seats.draw_seats(caller, slug)
    rows = list(Entry.objects.filter(tournament__slug=slug).order_by("id"))
    connection.close()
    return slug, [row.pk for row in rows], f"/p/{rows[0].secret}"


class Targets:
    """Prints each figure with whether it holds, and makes the exit status of them all."""

    def __init__(self) -> None:
        self.missed = 0

    def report(self, figure: str, holds: bool) -> None:
        print(f"{'ok    ' if holds else 'MISSED'} {figure}", flush=True)
        self.missed += not holds

    def exit(self) -> None:
        sys.exit(1 if self.missed else 0)
