"""Uvicorn's WebSocket protocol, fitted to sending one frame to thousands of sockets."""

import socket
from asyncio import AbstractEventLoop, BaseTransport
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

EXTENSION = "live.send_at_once"
SEND_BUFFER = 16 * 1024  # left to itself, the system queues megabytes of old states for one phone
HANDSHAKES_AT_A_TIME = 8

_arriving: WeakKeyDictionary[AbstractEventLoop, deque["CrowdProtocol"]] = WeakKeyDictionary()


@lru_cache(maxsize=16)
def _on_the_wire(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def sender_in(scope: Any) -> Callable[[str], bool]:
    """`CrowdProtocol.send_at_once`. Under another server, everything waits its turn."""
    offered = (scope.get("extensions") or {}).get(EXTENSION)
    return offered["send"] if offered else lambda text: False


def ping_often(scope: Any, seconds: float, answered: Callable[[], None]) -> None:
    if offered := (scope.get("extensions") or {}).get(EXTENSION):  # unless it has closed
        offered["ping_often"](seconds, answered)


def _shake_hands(loop: AbstractEventLoop) -> None:
    """A few at each turn of the loop, so that staff's requests pass a crowd that is arriving."""
    line = _arriving[loop]
    some = [line.popleft() for _each in range(min(HANDSHAKES_AT_A_TIME, len(line)))]
    if line:
        loop.call_soon(_shake_hands, loop)
    for protocol in some:
        protocol.take_its_turn()


class CrowdProtocol(WebSocketsSansIOProtocol):
    _held_back: bytes | None = b""
    _answered: Callable[[], None] | None = None

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        # The HTTP protocol that is handing over, and its parser, would keep each other alive.
        vars(self.transport.get_protocol()).pop("parser", None)
        self.transport.set_write_buffer_limits(0)
        with suppress(OSError):  # it may have gone already
            line = transport.get_extra_info("socket")
            line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)

    def data_received(self, data: bytes) -> None:
        if self._held_back is None:
            super().data_received(data)
        elif self._held_back:
            self.transport.abort()  # a client must wait for the answer to its handshake
        else:
            self._held_back = data
            (line := _arriving.setdefault(self.loop, deque())).append(self)
            if len(line) == 1:
                self.loop.call_soon(_shake_hands, self.loop)

    def take_its_turn(self) -> None:
        request, self._held_back = self._held_back, None
        if request and not self.transport.is_closing():
            self.data_received(request)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {
                "send": self.send_at_once,
                "ping_often": self.ping_often,
            }
            event.headers.clear()  # the scope has its own copy

    def start_keepalive(self) -> None:
        super().start_keepalive()
        self.response.headers.clear()  # they have just been sent

    def send_at_once(self, text: str) -> bool:
        """With no task to wake, and no framing for each socket. False if it would have to wait."""
        if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(_on_the_wire(text))
        return True

    def ping_often(self, seconds: float, answered: Callable[[], None]) -> None:
        self.ping_interval, self._answered = seconds, answered
        self.stop_keepalive()
        self.schedule_ping()

    def handle_pong(self, event: Frame) -> None:
        super().handle_pong(event)
        if self._answered:
            self._answered()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # closing would wait for the buffer of a phone that never reads

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Cycles would keep a departed crowd in memory until the next full collection.
        self.conn.parser.close()
        if hasattr(self, "scope"):
            self.scope["extensions"].pop(EXTENSION, None)
