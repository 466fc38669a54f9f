"""A crowd of sockets on one big tournament: fan-out, level changes, and everyone reconnecting.

Usage: python -m benchmarks.sockets [--sockets 5000] [--entrants 10000] [--rounds 40] [--levels 20]

It starts a real server on loopback, with a scratch data folder. With DATABASE_URL and REDIS_URL it
adds a tournament to that database, and starts a worker too. It exits 1 if a target is missed.
"""

import argparse
import asyncio
import gc
import json
import socket
import statistics
import time
from collections import Counter
from contextlib import suppress

import psutil
import uvloop

from benchmarks.bare_http import read_response
from benchmarks.big_room import BigRoom, Staff, big_room
from benchmarks.crowd import TIMEOUT, Crowd, stop_reading
from benchmarks.processes import running
from benchmarks.targets import Targets

LEVEL_SECONDS = 2
BETWEEN_ROUNDS = 0.05
MOST_TIMES_BARE, MOST_MS, MOST_LATE_MS, MOST_MB = 1.2, 300, 100, 350


def median_and_worst(seconds: list[float]) -> str:
    return f"median {1000 * statistics.median(seconds):.0f} ms, worst {1000 * max(seconds):.0f} ms"


def count_states_sent_to(stalled: socket.socket) -> int:
    stalled.settimeout(1)
    received = b""
    with stalled, suppress(OSError):
        while more := stalled.recv(1 << 16):
            received += more
    return received.count(b'"clock"')


async def fan_out(room: BigRoom, crowd: Crowd, rounds: int, targets: Targets) -> None:
    """A bust and a bare broadcast of its frame take turns, each to a crowd of its own."""
    staff, versions, bare, reading = Staff(room), [], [], 0.0
    with running("benchmarks.bare_broadcast") as yardstick:
        assert yardstick.stdin
        assert yardstick.stdout
        others = Crowd(f"127.0.0.1:{int(yardstick.stdout.readline())}", "/", crowd.size)
        await others.connect()
        stalled = stop_reading(crowd)
        for _round in range(rounds):
            await asyncio.sleep(BETWEEN_ROUNDS)
            began = time.process_time()
            versions.append(version := (await staff.bust())["version"])
            await crowd.has(version)
            reading += time.process_time() - began
            await asyncio.sleep(BETWEEN_ROUNDS)
            print(crowd.states[version].decode(), file=yardstick.stdin, flush=True)
            bare.append(await others.has(version) - float(yardstick.stdout.readline()))
        others.hang_up()
    commits = room.commits()
    ours = [crowd.reached_all[version] - commits[version] for version in versions]
    times = statistics.median(ours) / statistics.median(bare)
    print(
        f"       A bare broadcast of {len(crowd.states[version]):,} bytes: {median_and_worst(bare)}"
    )
    print(f"       The load client's processor time: {1000 * reading / rounds:.0f} ms a frame")
    sent = await asyncio.to_thread(count_states_sent_to, stalled)
    print(f"       The client that stopped reading was sent {sent} of {rounds + 1} states")
    targets.report(
        f"Commit to the last socket: {median_and_worst(ours)}", 1000 * max(ours) < MOST_MS
    )
    targets.report(f"Its median is {times:.2f} times the bare one", times <= MOST_TIMES_BARE)


async def level_changes(room: BigRoom, crowd: Crowd, levels: int, targets: Targets) -> None:
    staff = Staff(room)
    start = await staff.call("/clock/start", {})
    working = asyncio.create_task(staff.work())
    await asyncio.sleep(LEVEL_SECONDS * (levels + 0.5))
    working.cancel()
    await crowd.has((await staff.call("/clock/pause", {}))["version"])
    commits = room.commits()
    alone: list[float] = []
    behind: list[float] = []
    states = {v: json.loads(crowd.states[v]) for v in crowd.states if v > start["version"]}
    first_ends = (start["server_time_ms"] + start["clock"]["remaining_ms"]) / 1000
    for position in range(1, levels + 1):
        # The first commit that read the time after the boundary is the one that logged it.
        version = min(v for v, state in states.items() if state["clock"]["position"] >= position)
        due = first_ends + LEVEL_SECONDS * (position - 1)
        # Another commit came between, or a command logged the level with its own work.
        met_a_command = commits[version - 1] > due or version in staff.versions
        (behind if met_a_command else alone).append(commits[version] - due)
    late = alone + behind
    for kind, delays in (("had the lock to themselves", alone), ("met a command", behind)):
        print(f"       {len(delays)} levels {kind}: {median_and_worst(delays or [0])}")
    print(f"       {len(staff.waits)} staff commands meanwhile: {median_and_worst(staff.waits)}")
    targets.report(
        f"From a level's time to its commit, over {levels} levels: {median_and_worst(late)}",
        1000 * max(late) < MOST_LATE_MS and not staff.failures,
    )


async def catch_up(room: BigRoom) -> int:
    """Fetch the time and a page, as a browser does on reconnecting. Return the page's status."""
    reader, writer = await asyncio.open_connection(*room.address.split(":"))
    for path in ("/time", f"/t/{room.slug}/"):
        writer.write(f"GET {path} HTTP/1.1\r\nHost: {room.address}\r\n\r\n".encode())
        status, _body = await read_response(reader)
    writer.close()
    return status


async def reconnect(room: BigRoom, crowd: Crowd, targets: Targets) -> None:
    staff = Staff(room)
    working = asyncio.create_task(staff.work(pairs=2))
    crowd.hang_up()
    began = time.perf_counter()
    await crowd.connect()
    back = time.perf_counter() - began
    async with asyncio.timeout(TIMEOUT):
        answers = Counter(await asyncio.gather(*(catch_up(room) for _phone in crowd.phones)))
    await asyncio.sleep(2)  # for any command that is still waiting
    working.cancel()
    await crowd.has((await staff.bust())["version"])
    served, refused = answers.pop(200, 0), answers.pop(503, 0)
    targets.report(
        f"All reconnected at once in {back:.1f} s, and {crowd.dropped} were ever dropped. "
        f"Of their pages, {served:,} were served and {refused:,} told to try later",
        not crowd.dropped and bool(served) and not answers,
    )
    targets.report(
        f"{len(staff.failures)} of {len(staff.waits)} staff commands failed meanwhile: "
        + median_and_worst(staff.waits),
        not staff.failures,
    )


async def measure(room: BigRoom, options: argparse.Namespace, targets: Targets) -> None:
    server, sizes = psutil.Process(room.server.pid), []

    async def sample_memory() -> None:
        while True:
            sizes.append(server.memory_info().rss / 1e6)
            await asyncio.sleep(0.1)

    sampling = asyncio.create_task(sample_memory())
    crowd = Crowd(room.address, f"/ws/tournaments/{room.slug}", options.sockets)
    await Staff(room).bust()  # the first command fills the process's caches
    idle = sizes[-1]
    await crowd.connect()
    await fan_out(room, crowd, options.rounds, targets)
    await level_changes(room, crowd, options.levels, targets)
    connected = sizes[-1]
    await reconnect(room, crowd, targets)
    sampling.cancel()
    crowd.hang_up()
    targets.report(
        f"The web process: {idle:.0f} MB idle, {connected:.0f} MB with the sockets, "
        f"{max(sizes):.0f} MB at its peak",
        max(sizes) < MOST_MB,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=5000)
    parser.add_argument("--entrants", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--levels", type=int, default=20, choices=range(1, 31), metavar="N")
    options, targets = parser.parse_args(), Targets()
    if min(options.sockets, options.rounds, options.entrants - options.rounds - 100) < 1:
        parser.error("it needs a socket, a round, and over 100 more entrants than rounds")
    with big_room(options.entrants, LEVEL_SECONDS) as room:
        print(f"{options.sockets:,} sockets, {options.entrants:,} entrants", flush=True)
        gc.disable()  # the client's pauses would be counted against the server
        uvloop.run(measure(room, options, targets))
    targets.exit()


if __name__ == "__main__":
    main()
