"""How long a bust takes while visitors loop on a public page, with years of history.

Usage: python -m benchmarks.visitors [--nights 1500] [--rounds 3] [--only PATTERN]

It starts a real server on loopback, with a scratch data folder. With DATABASE_URL, which must name
an empty database, and REDIS_URL, it uses those. Quiet and loaded busts take turns.
"""

import argparse
import asyncio
import re
import secrets
import statistics
import time
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing, closing
from dataclasses import dataclass

from django.conf import settings

from benchmarks.bare_http import read_response
from benchmarks.big_room import BigRoom, Staff, big_room
from benchmarks.targets import Targets

CROWDS = (6, 50)
MOST_TIMES_QUIET = 1.5
BUSTS_A_ROUND = 3
ENTRANTS = 2000


@dataclass(frozen=True)
class Visit:
    """A request that visitors repeat. In any part, `{n}` is replaced by new random text."""

    path: str
    header: str = ""
    method: str = "GET"

    def __str__(self) -> str:
        return f"{self.method} {self.path} {self.header}".strip()

    def request(self, address: str) -> bytes:
        lines = [f"{self.method} {self.path} HTTP/1.1", f"Host: {address}", self.header]
        text = "".join(f"{line}\r\n" for line in lines if line) + "\r\n"
        return text.replace("{n}", secrets.token_hex(16)).encode()


def visits(slug: str, static: str) -> list[Visit]:
    pages = f"""/ /?{{n}} /t/{slug}/ /t/{slug}/?q={{n}} /t/{slug}/display /t/{slug}/results.csv
        /api/v1/tournaments/{slug} /t/dealt/hands.txt /t/dealt/tables/1/hands/1 /leagues
        /seasons/1/points /seasons/1/standings.png /players/1 /calendar /calendar.ics /display
        /tv /login /api/v1/openapi.json /nowhere/{{n}} /healthz /time {static}common/page.js"""
    return [
        *map(Visit, pages.split()),
        Visit("/", "Cookie: shuffleup_session={n}; shuffleup_player_1={n}"),
        Visit(f"/api/v1/tournaments/{slug}/busts", "Authorization: Bearer {n}", "POST"),
    ]


async def answers(visit: Visit, address: str) -> AsyncGenerator[int, None]:
    """Repeat the visit on one connection, and yield each response's status."""
    reader, writer = await asyncio.open_connection(*address.split(":"))
    with closing(writer):
        while True:
            writer.write(visit.request(address))
            status, _body = await read_response(reader)
            yield status


async def loop_on(visit: Visit, address: str, statuses: Counter[int]) -> None:
    async for status in answers(visit, address):
        statuses[status] += 1


async def once(visit: Visit, address: str) -> float:
    began = time.perf_counter()
    async with aclosing(answers(visit, address)) as statuses:
        await anext(statuses)
    return time.perf_counter() - began


async def busts(staff: Staff) -> list[float]:
    """Time a few busts, each at a random moment among the visitors' requests."""
    taken = []
    for _bust in range(BUSTS_A_ROUND):
        await asyncio.sleep(staff.rng.uniform(0.05, 0.15))
        began = time.perf_counter()
        await staff.bust()
        taken.append(time.perf_counter() - began)
    return taken


async def measure(room: BigRoom, chosen: list[Visit], rounds: int, targets: Targets) -> None:
    await once(Visit("/players/1"), room.address)  # a new server is still reading the old nights
    staff = Staff(room)
    await staff.call("/clock/start", {})
    await busts(staff)
    for visit in chosen:
        first, again = await once(visit, room.address), await once(visit, room.address)
        quiet: list[float] = []
        loaded: dict[int, list[float]] = {size: [] for size in CROWDS}
        statuses: Counter[int] = Counter()
        for _round in range(rounds):
            quiet += await busts(staff)
            for size in CROWDS:
                crowd = [
                    asyncio.create_task(loop_on(visit, room.address, statuses)) for _ in range(size)
                ]
                await asyncio.sleep(again * staff.rng.uniform(1, 2))  # to land anywhere in a page
                loaded[size] += await busts(staff)
                for visitor in crowd:
                    assert visitor.cancel(), visitor.exception()
            await once(visit, room.address)  # waits out any request that the crowd left running
        usual = statistics.median(quiet)
        times = {size: statistics.median(loaded[size]) / usual for size in CROWDS}
        targets.report(
            f"{visit}: {1000 * first:.0f} ms at first, then {1000 * again:.0f}. "
            f"A bust takes {1000 * usual:.0f} ms, "
            + ", ".join(f"{times[size]:.2f} times that with {size}" for size in CROWDS)
            + f", and {1000 * max(map(max, loaded.values())):.0f} ms at worst. {dict(statuses)}",
            max(times.values()) <= MOST_TIMES_QUIET,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=1500)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a regular expression for the visits to time")
    options, targets = parser.parse_args(), Targets()

    def make_history(token: str) -> None:
        from benchmarks import years  # it imports models, so Django must be set up first

        years.make(token, options.nights)

    with big_room(ENTRANTS, first=make_history) as room:
        chosen = [
            visit
            for visit in visits(room.slug, settings.STATIC_URL)
            if re.search(options.only, str(visit))
        ]
        asyncio.run(measure(room, chosen, options.rounds, targets))
    targets.exit()


if __name__ == "__main__":
    main()
