"""A big tournament on a real server, and staff at work in it. Its players are made up."""

import asyncio
import os
import resource
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from django.db import connection

from benchmarks.bare_http import ApiClient
from benchmarks.members import made_up
from benchmarks.processes import SERVE, address_of, director_token, running, scratch_installation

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


class Staff(ApiClient):
    def __init__(self, room: BigRoom) -> None:
        super().__init__(room.address, room.token, f"/tournaments/{room.slug}")
        self.still_in = room.entry_ids
        self.rng = Random(0)
        self.waits: list[float] = []
        self.failures: list[str] = []
        self.versions: set[int] = set()  # the versions made by the commands of `work`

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

    `first` is called with the director's token before the tournament is made, to add other data.
    """
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_installation())
        token = director_token()
        if first:
            first(token)
        prepared = _prepare(entrants, level_seconds)
        commits = Path(folder, "commits")
        observed = "benchmarks.observed", str(commits)
        if os.environ.get("REDIS_URL"):
            worker = stack.enter_context(running(*observed, "worker"))
            next(line for line in worker.stdout or () if "is running" in line)
        server = stack.enter_context(running(*observed, *SERVE))
        yield BigRoom(address_of(server), token, *prepared, server, commits)


def _prepare(entrants: int, level_seconds: int | None) -> tuple[str, list[int], str]:
    """Return the new tournament's slug, its entries' ids, and one player's private link."""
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
