"""One channel-layer subscription per topic per process, relayed to the local sockets."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from live.publish import Frame

logger = logging.getLogger(__name__)

BEAT_SECONDS = 10
BEAT = json.dumps({"beat": True})
RESYNC = json.dumps({"resync": True})

# Reads the topic's frame from the database, unless it is still at the version given.
Fetch = Callable[[int], Frame | None]


class Outbox:
    """The newest of each kind of message for one socket, so a slow phone delays only itself."""

    def __init__(self, watch: str | None) -> None:
        self.watch = watch
        self._versions: dict[str, int] = {}
        self._waiting: dict[str, str] = {}
        self._filled = asyncio.Event()

    def put(self, kind: str, text: str, version: int | None = None) -> None:
        if version is not None:
            if version <= self._versions.get(kind, -1):
                return
            self._versions[kind] = version
        self._waiting[kind] = text
        self._filled.set()

    def add_note(self, text: str, version: int) -> None:
        """Notes are not snapshots, so none replaces another. One out of order means a resync."""
        in_order = version > self._versions.get("note", -1)
        self._versions["note"] = max(version, self._versions.get("note", -1))
        self.put(f"note {version}", text if in_order else RESYNC)

    async def drain(self, send: Callable[[str], Awaitable[None]]) -> None:
        while True:
            await self._filled.wait()
            self._filled.clear()
            while self._waiting:
                await send(self._waiting.pop(next(iter(self._waiting))))


class Relay:
    def __init__(self, topic: str, fetch: Fetch) -> None:
        self.topic = topic
        self.fetch = database_sync_to_async(fetch)
        self.layer: Any = get_channel_layer()
        self.outboxes: set[Outbox] = set()
        self.frame: Frame | None = None
        self._heard: set[int] = set()  # versions relayed since the last beat
        self._checked: int | None = None  # the version at the last beat
        self._channel: str | None = None
        self._first_try = asyncio.Event()
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._beat())]

    async def greet(self, outbox: Outbox) -> None:
        """Subscribe first and read second, so that no change falls between the two."""
        await self._first_try.wait()
        await self._refresh()
        if self.frame:
            outbox.put("frame", self.frame.text, self.frame.version)
            if self._checked is None:
                self._checked = self.frame.version

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _show(self, frame: Frame) -> None:
        known = self.frame.version if self.frame else -1
        if frame.version >= known:
            self.frame = frame  # at the same version, it still has the later time
        if frame.version > known:  # or each greeting would visit every socket
            for outbox in self.outboxes:
                outbox.put("frame", frame.text, frame.version)

    def _deliver(self, message: dict[str, Any]) -> None:
        version, notes = message["version"], message["notes"]
        self._heard.add(version)
        self._show(Frame(version, message["text"]))
        for outbox in self.outboxes:
            if outbox.watch in notes:
                note = {"you": notes[outbox.watch], "version": version}
                outbox.add_note(json.dumps(note), version)

    async def _refresh(self, known: int = -1) -> None:
        if frame := await self.fetch(known):
            self._show(frame)

    async def _listen(self) -> None:
        while True:
            try:
                await self._subscribe()
            except Exception:
                logger.warning("Lost the channel layer for %s; retrying.", self.topic)
                self._first_try.set()  # the beat keeps sockets current meanwhile
                await asyncio.sleep(1)

    async def _subscribe(self) -> None:
        channel = await self.layer.new_channel()
        try:
            await self.layer.group_add(self.topic, channel)
            self._channel = channel
            self._first_try.set()
            while True:
                self._deliver(await self.layer.receive(channel))
        finally:
            self._channel = None
            await self.layer.group_discard(self.topic, channel)

    async def _beat(self) -> None:
        """Shows browsers that the line is alive, and mends what the layer dropped."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            try:
                await self._refresh(self.frame.version if self.frame else -1)
                if self._channel:  # a layer forgets members who do not renew
                    await self.layer.group_add(self.topic, self._channel)
            except Exception:
                logger.exception("Could not refresh %s.", self.topic)
                continue
            missed = self._missed_a_message()
            for outbox in self.outboxes:
                outbox.put("beat", RESYNC if missed and outbox.watch else BEAT)

    def _missed_a_message(self) -> bool:
        if self.frame is None or self._checked is None:
            return False
        missed = not self._heard.issuperset(range(self._checked + 1, self.frame.version + 1))
        self._checked, self._heard = self.frame.version, set()
        return missed


_relays: dict[str, Relay] = {}


def join(topic: str, fetch: Fetch, outbox: Outbox) -> Relay:
    if topic not in _relays:
        _relays[topic] = Relay(topic, fetch)
    _relays[topic].outboxes.add(outbox)
    return _relays[topic]


def leave(relay: Relay, outbox: Outbox) -> None:
    relay.outboxes.discard(outbox)
    if not relay.outboxes:
        relay.stop()
        del _relays[relay.topic]
