"""The queue of messages that one socket has yet to be sent."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress

from live.publish import Frame

BEAT = json.dumps({"beat": True})
RESYNC = json.dumps({"resync": True})
MOST_WAITING = 20


class Outbox:
    """Keeps the newest of each kind of message, so a slow phone delays only itself."""

    def __init__(
        self,
        send: Callable[[str], Awaitable[None]],
        send_at_once: Callable[[str], bool],
        note_key: str | None,
    ) -> None:
        self.note_key = note_key  # this socket gets the notes published under this key
        self.version = -1
        self._send, self._send_at_once = send, send_at_once
        self._last_note_version = -1
        self._closed = False
        self._waiting: dict[str, str] = {}
        self._writer: asyncio.Task[None] | None = None

    def add_frame(self, frame: Frame) -> None:
        if frame.version > self.version:
            self.version = frame.version
            self._put("frame", frame.text)

    def add_note(self, note: object, version: int) -> None:
        """Every note is sent. If they come out of order or pile up, the page must resync."""
        if version > self._last_note_version and len(self._waiting) < MOST_WAITING:
            self._put(f"note {version}", json.dumps({"you": note, "version": version}))
        else:
            self.resync()
        self._last_note_version = max(version, self._last_note_version)

    def beat(self) -> None:
        self._put("beat", BEAT)

    def resync(self) -> None:
        self._put("resync", RESYNC)

    def close(self) -> None:
        self._closed = True
        if self._writer:
            self._writer.cancel()

    def _put(self, kind: str, text: str) -> None:
        if not self._closed and (self._writer or not self._send_at_once(text)):
            self._waiting[kind] = text
            self._writer = self._writer or asyncio.create_task(self._write())

    async def _write(self) -> None:
        with suppress(OSError, RuntimeError):  # the socket has closed, and its consumer will end
            while self._waiting:
                await self._send(self._waiting.pop(next(iter(self._waiting))))
            self._writer = None
