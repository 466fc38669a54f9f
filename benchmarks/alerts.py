"""What telling thousands of locked phones of a break costs the staff.

The push service is a stand-in on loopback, which answers after a delay as a real one would.
"""

import argparse
import asyncio
import os
import socket
import statistics
import time
from base64 import urlsafe_b64encode
from contextlib import suppress

import uvloop
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from benchmarks.big_room import BigRoom, Staff, big_room
from benchmarks.targets import Targets

ANSWERS_AFTER = 0.05  # seconds
QUIET_SECONDS = 20
MOST_SLOWER = 0.05  # seconds, by which the staff's median wait may grow
MOST_SECONDS = 60  # to tell everyone, which leaves them a minute


def subscribe(room: BigRoom, origin: str, phones: int) -> int:
    """Subscribe the players whom the staff will bust last. Return the first break's position."""
    from tournaments.models import Subscription
    from tournaments.state.lookups import find

    tournament, key = find(room.slug), ec.generate_private_key(ec.SECP256R1()).public_key()
    point = key.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    keys = {"p256dh": urlsafe_b64encode(point).decode(), "auth": "A" * 22}
    Subscription.objects.bulk_create(
        Subscription(endpoint=f"{origin}/{number}", flight=tournament.flight, number=number, **keys)
        for number in range(1, phones + 1)
    )
    return next(position for position, row in enumerate(tournament.levels) if row.is_break)


async def measure(room: BigRoom, service: socket.socket, phones: int, position: int) -> Targets:
    told: list[float] = []

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while head := (await reader.readuntil(b"\r\n\r\n")).lower():
                await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
                await asyncio.sleep(ANSWERS_AFTER)
                told.append(time.perf_counter())
                writer.write(b"HTTP/1.1 201 Created\r\nContent-Length: 0\r\n\r\n")

    await asyncio.start_server(answer, sock=service)
    staff, targets = Staff(room), Targets()
    await staff.call("/clock/start", {})
    await staff.call("/clock/jump", {"position": position})
    working = asyncio.create_task(staff.work(pairs=2))
    await asyncio.sleep(QUIET_SECONDS)
    before, staff.waits = staff.waits, []
    await staff.call("/clock/set", {"seconds": 120})
    began = time.perf_counter()
    while len(told) < phones and time.perf_counter() - began < 120:
        await asyncio.sleep(0.1)
    working.cancel()
    took = max(told, default=began) - began
    targets.report(
        f"{len(told):,} phones told in {took:.0f} s", len(told) == phones and took < MOST_SECONDS
    )
    (usual, usual_worst), (median, worst) = (
        (statistics.median(waits), max(waits)) for waits in (before, staff.waits)
    )
    targets.report(
        f"The staff's wait, median and worst: {usual * 1000:.0f} and {usual_worst * 1000:.0f} ms "
        f"before, {median * 1000:.0f} and {worst * 1000:.0f} ms meanwhile",
        median < usual + MOST_SLOWER and not staff.failures,
    )
    return targets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--phones", type=int, default=5000)
    options, service = parser.parse_args(), socket.create_server(("127.0.0.1", 0))
    origin = f"http://127.0.0.1:{service.getsockname()[1]}"
    os.environ.update(SHUFFLEUP_URL="https://poker.test", PUSH_SERVICES=origin)
    with big_room(2 * options.phones) as room:
        position = subscribe(room, origin, options.phones)
        targets = uvloop.run(measure(room, service, options.phones, position))
    targets.exit()


if __name__ == "__main__":
    main()
