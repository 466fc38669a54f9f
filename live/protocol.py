"""Uvicorn's WebSocket protocol, adapted to serve thousands of sockets.

This overrides private methods, so uvicorn is pinned to one minor version. docs/performance.md says
which target or documented behaviour needs each override.
"""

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

EXTENSION = "live.protocol"  # the ASGI extension through which a consumer reaches its protocol
SEND_BUFFER = 16 * 1024  # by default the system would queue megabytes of old states for one phone
HANDSHAKES_AT_A_TIME = 8

_handshake_queues: WeakKeyDictionary[AbstractEventLoop, deque["CrowdProtocol"]] = (
    WeakKeyDictionary()
)


def sender_in(scope: Any) -> Callable[[str], bool]:
    """The socket's `send_at_once`. If it has no CrowdProtocol, a function that always declines."""
    protocol = _protocol_of(scope)
    return protocol.send_at_once if protocol else lambda text: False


def ping_often(scope: Any, seconds: float, on_pong: Callable[[], None]) -> None:
    if protocol := _protocol_of(scope):  # unless the socket has closed
        protocol.ping_often(seconds, on_pong)


class CrowdProtocol(WebSocketsSansIOProtocol):
    # Empty until the handshake request arrives, then that request, and None once it is answered.
    _pending_handshake: bytes | None = b""
    _on_pong: Callable[[], None] | None = None

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        # The HTTP protocol that is handing over, and its parser, would keep each other alive.
        vars(self.transport.get_protocol()).pop("parser", None)
        self.transport.set_write_buffer_limits(0)
        with suppress(OSError):  # the client may have disconnected already
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)

    def data_received(self, data: bytes) -> None:
        if self._pending_handshake is None:
            super().data_received(data)
        elif self._pending_handshake:
            self.transport.abort()  # a client must wait for the answer to its handshake
        else:
            self._pending_handshake = data
            (queue := _handshake_queues.setdefault(self.loop, deque())).append(self)
            if len(queue) == 1:
                self.loop.call_soon(_answer_handshakes, self.loop)

    def answer_handshake(self) -> None:
        request, self._pending_handshake = self._pending_handshake, None
        if request and not self.transport.is_closing():
            self.data_received(request)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"protocol": self}
            event.headers.clear()  # to save memory; the scope has a copy

    def start_keepalive(self) -> None:
        super().start_keepalive()
        self.response.headers.clear()  # to save memory; they have just been sent

    def send_at_once(self, text: str) -> bool:
        """Write straight to the socket, with no task. Return False if that would have to wait."""
        if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(_serialise(text))
        return True

    def ping_often(self, seconds: float, on_pong: Callable[[], None]) -> None:
        """Change this socket's ping interval, and call `on_pong` at each pong."""
        self.ping_interval, self._on_pong = seconds, on_pong
        self.stop_keepalive()
        self.schedule_ping()

    def handle_pong(self, event: Frame) -> None:
        super().handle_pong(event)
        if self._on_pong:
            self._on_pong()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # closing would wait for the buffer of a phone that never reads

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Cycles would keep a departed crowd in memory until the next full collection.
        self.conn.parser.close()
        if hasattr(self, "scope"):
            self.scope["extensions"].pop(EXTENSION, None)


def _protocol_of(scope: Any) -> CrowdProtocol | None:
    extension = (scope.get("extensions") or {}).get(EXTENSION)
    return extension["protocol"] if extension else None


@lru_cache(maxsize=16)
def _serialise(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def _answer_handshakes(loop: AbstractEventLoop) -> None:
    """Answer a few on each turn of the loop, so that a crowd's handshakes do not pile up."""
    queue = _handshake_queues[loop]
    batch = [queue.popleft() for _number in range(min(HANDSHAKES_AT_A_TIME, len(queue)))]
    if queue:
        loop.call_soon(_answer_handshakes, loop)
    for protocol in batch:
        protocol.answer_handshake()
