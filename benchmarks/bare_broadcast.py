"""The yardstick for fan-out: `websockets.broadcast`, with nothing around it.

It prints its port. Then it sends each line of its input to every socket, and prints when it began.
"""

import asyncio
import gc
import sys
import time

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve


async def greet(socket: ServerConnection) -> None:
    await socket.send('{"version":0}')
    await socket.wait_closed()


async def main() -> None:
    async with serve(
        greet, "127.0.0.1", 0, compression=None, ping_interval=None, backlog=8192
    ) as server:
        print(next(iter(server.sockets)).getsockname()[1], flush=True)
        while frame := await asyncio.to_thread(sys.stdin.readline):
            sockets, began = server.connections, time.time()
            broadcast(sockets, frame.strip())
            print(began, flush=True)


if __name__ == "__main__":
    gc.disable()
    uvloop.run(main())
