"""Thousands of sockets in one process. A full client would be slower than the server under test."""

import asyncio
import json
import socket
import struct
import time
from collections import Counter
from typing import Any

TEXT, PING = 1, 9
PONG = 0x8A
TIMEOUT = 120  # seconds
BROWSER_HEADERS = (
    f"User-Agent: {'x' * 120}\r\nCookie: first={'x' * 60}; second={'x' * 60}\r\n"
    "Pragma: no-cache\r\nCache-Control: no-cache\r\nAccept-Encoding: gzip, deflate\r\n"
    "Accept-Language: en-GB,en;q=0.9\r\nSec-WebSocket-Extensions: permessage-deflate\r\n"
)


class Phone(asyncio.Protocol):
    def __init__(self, crowd: "Crowd", number: int) -> None:
        self.crowd, self.number = crowd, number
        self.unread = b""
        self.upgraded = False
        self.version = -1

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        transport.write(handshake(self.crowd.address, f"{self.crowd.path}?player={self.number}"))

    def connection_lost(self, error: Exception | None) -> None:
        self.crowd.dropped += self in self.crowd.phones

    def data_received(self, data: bytes) -> None:
        data = self.unread + data
        if not self.upgraded and b"\r\n\r\n" in data:
            head, data = data.split(b"\r\n\r\n", 1)
            assert head.startswith(b"HTTP/1.1 101"), head
            self.upgraded = True
        while self.upgraded and len(data) > 1:
            start, size = 2, data[1]
            if size > 125:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            kind, payload, data = data[0] & 15, data[start : start + size], data[start + size :]
            if kind == TEXT:
                self.crowd.hear(self, payload)
            elif kind == PING:
                self.transport.write(struct.pack("BB4x", PONG, 0x80 | size) + payload)
        self.unread = data


class Crowd:
    def __init__(self, address: str, path: str, size: int) -> None:
        self.address, self.path, self.size = address, path, size
        self.phones: set[Phone] = set()
        self.dropped = 0
        self.states: dict[int, bytes] = {}  # by version
        self.reached_all: dict[int, float] = {}  # when the last phone had that version, or a later
        self._phones_at: Counter[int] = Counter()  # how many phones are at each version
        self._last_heard: tuple[bytes, int | None] = (b"", None)

    async def connect(self) -> None:
        """Connect every phone at once, and return when each has its first state."""
        loop, (host, port) = asyncio.get_running_loop(), self.address.split(":")

        async def dial(phone: Phone) -> None:
            await loop.create_connection(lambda: phone, host, int(port))

        self.phones = {Phone(self, number) for number in range(1, self.size + 1)}
        self._phones_at = Counter({-1: self.size})
        async with asyncio.timeout(TIMEOUT):
            await asyncio.gather(*map(dial, self.phones))
            while -1 in self._phones_at:
                await asyncio.sleep(0.01)

    def hang_up(self) -> None:
        phones, self.phones = self.phones, set()
        for phone in phones:
            phone.transport.abort()

    def hear(self, phone: Phone, payload: bytes) -> None:
        if payload != self._last_heard[0]:
            frame = json.loads(payload)
            self._last_heard = payload, None if "you" in frame else frame.get("version")
        version, had = self._last_heard[1], phone.version
        if version is None or version <= had:
            return
        self.states.setdefault(version, payload)
        phone.version = version
        self._phones_at[version] += 1
        self._phones_at[had] -= 1
        if not self._phones_at[had]:
            del self._phones_at[had]
            for complete in range(had + 1, min(self._phones_at) + 1):
                self.reached_all.setdefault(complete, time.time())

    async def has(self, version: int) -> float:
        """Wait until every phone has this version, and return the time when the last got it."""
        async with asyncio.timeout(TIMEOUT):
            while version not in self.reached_all:
                await asyncio.sleep(0.01)
        return self.reached_all[version]


def stop_reading(crowd: Crowd) -> socket.socket:
    """Add a client that never reads, with the smallest buffer that the system allows."""
    stalled, (host, port) = socket.socket(), crowd.address.split(":")
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    stalled.connect((host, int(port)))
    stalled.sendall(handshake(crowd.address, crowd.path))
    return stalled


def handshake(address: str, path: str) -> bytes:
    return (
        f"GET {path} HTTP/1.1\r\nHost: {address}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
        f"Origin: http://{address}\r\n{BROWSER_HEADERS}\r\n"
    ).encode()
