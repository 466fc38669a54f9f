"""How long an action takes to reach a follower, with many dealt tables in play.

Usage: python -m benchmarks.tables [--tables 50] [--seconds 60]

It starts a real server on loopback, with a scratch data folder. With DATABASE_URL and REDIS_URL it
adds a tournament to that database, and starts a worker too.
"""

import argparse
import asyncio
import json
import os
import secrets
import statistics
import tempfile
import time
from contextlib import ExitStack
from random import Random
from typing import Any

from websockets.asyncio.client import connect

from benchmarks.bare_http import ApiClient
from benchmarks.processes import director_token, running, serving

SEATS = 9
PERIOD = 2  # seconds between one table's actions
DEALING = 0.3  # a phone fetches its cards within this many seconds of the deal, as its page does
WARM_UP = 10  # seconds


class Room(ApiClient):
    def __init__(self, address: str, token: str) -> None:
        super().__init__(address, token)
        self.players: dict[int, str] = {}  # tokens by entry id
        self.timings: list[tuple[float, float]] = []  # when sent, and seconds to the follower

    async def seat_everyone(self, tables: int) -> None:
        level = {"small_blind": 100, "big_blind": 200, "seconds": 7200}
        terms = {"name": "Benchmark", "dealt": True, "seats_per_table": SEATS, "levels": [level]}
        self.path += "/" + (await self.call("", terms))["slug"]
        for _player in range(tables * SEATS):
            await self.call("/entries", {})
        for entry in (await self.call("/entries?limit=1000"))["items"]:
            token = f"{entry['link'].removeprefix('/p/')}.{secrets.token_hex(12)}"
            self.players[entry["id"]] = token
            await self.call("/seat/claim", {}, token)
        await self.call("/draw", {})


class Table:
    """A follower, and a phone at every seat that listens too and fetches each hand's cards."""

    def __init__(self, room: Room, number: int) -> None:
        self.room, self.rng = room, Random(number)
        self.url = f"ws://{room.address}/ws{room.path}/tables/{number}"
        self.state: dict[str, Any] = {"hand": None, "hand_number": 0}
        self.sent_at: float | None = None

    async def listen(self) -> None:
        async with connect(self.url, proxy=None, open_timeout=60) as socket:
            async for _frame in socket:
                pass

    async def follow(self, tasks: asyncio.TaskGroup) -> None:
        async with connect(self.url, proxy=None, open_timeout=60) as socket:
            async for text in socket:
                arrived, frame = time.perf_counter(), json.loads(text)
                if "seats" not in frame:
                    continue
                if self.sent_at:
                    self.room.timings.append((self.sent_at, arrived - self.sent_at))
                if frame["hand_number"] != self.state["hand_number"]:
                    for seat in frame["seats"]:
                        tasks.create_task(self.look_at_cards(seat["entry_id"]))
                self.state, self.sent_at = frame, None

    async def look_at_cards(self, entry: int) -> None:
        await asyncio.sleep(self.rng.uniform(0, DEALING))
        await self.room.call("/seat/cards", token=self.room.players[entry])

    async def play(self) -> None:
        due = time.perf_counter() + self.rng.uniform(0, PERIOD)
        while True:
            await asyncio.sleep(due - time.perf_counter())
            due += PERIOD
            state, hand = self.state, self.state["hand"]
            if self.sent_at or not (hand and (hand["turn"] or hand["to_show"])):
                continue
            seat = hand["turn"] or hand["to_show"][0]
            entry = next(player["entry_id"] for player in state["seats"] if player["seat"] == seat)
            body = {name: state[name] for name in ("hand_number", "action_number")}
            self.sent_at = time.perf_counter()
            await self.room.call("/seat/act", body | self._choice(hand), self.room.players[entry])

    def _choice(self, hand: dict[str, Any]) -> dict[str, Any]:
        offer, luck = hand["offer"], self.rng.random()
        if offer is None:
            return {"do": "show"}
        if luck < 0.12 and offer["min_raise_to"]:
            return {"do": "raise", "to": offer["min_raise_to"]}
        return {"do": "fold" if offer["call"] and luck > 0.4 else "call"}


async def measure(room: Room, tables: int, seconds: int) -> list[float]:
    await room.seat_everyone(tables)
    try:
        async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as tasks:
            everyone = [Table(room, number) for number in range(1, tables + 1)]
            for table in everyone:
                tasks.create_task(table.follow(tasks))
                for _phone in range(SEATS):
                    tasks.create_task(table.listen())
                await asyncio.sleep(0.2)
            await room.call("/clock/start", {})
            while not all(table.state["hand"] for table in everyone):
                await asyncio.sleep(0.1)
            for table in everyone:
                tasks.create_task(table.play())
            counted_from = time.perf_counter() + WARM_UP
            limit.reschedule(asyncio.get_running_loop().time() + WARM_UP + seconds)
    except TimeoutError:
        pass
    return [taken for sent_at, taken in room.timings if sent_at >= counted_from]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, choices=range(1, 112), metavar="N")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with ExitStack() as stack:
        os.environ["SHUFFLEUP_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        token = director_token()
        if os.environ.get("REDIS_URL"):
            stack.enter_context(running("shuffleup", "worker"))
        room = Room(stack.enter_context(serving()), token)
        timings = asyncio.run(measure(room, options.tables, options.seconds))
    cuts = statistics.quantiles(timings, n=100)
    print(f"{options.tables} tables: {len(timings)} actions in {options.seconds} s")
    print(", ".join(f"p{n} {1000 * cuts[n - 1]:.0f} ms" for n in (50, 95, 99)))


if __name__ == "__main__":
    main()
