"""One channel-layer subscription per topic per process, relayed to the local sockets."""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from live.outbox import Outbox
from live.publish import Frame
from live.single_flight import SingleFlight

logger = logging.getLogger(__name__)

BEAT_SECONDS = 10
AT_A_TIME = 200  # sockets written to, before the loop may do anything else
BETWEEN_BEATS = 0.02  # seconds, so that a crowd's beats are never in a frame's way for long

# Reads the topic's frame from the database, unless it is still at the version given.
Fetch = Callable[[int], Frame | None]
# Reads the notes that would bring the watchers of these keys up to date.
FetchNotes = Callable[[Collection[str]], Mapping[str, Any]]


class Relay:
    def __init__(self, topic: str, fetch: Fetch, fetch_notes: FetchNotes | None) -> None:
        self.topic = topic
        self.fetch = database_sync_to_async(fetch)
        self.fetch_notes = database_sync_to_async(fetch_notes or (lambda keys: {}))
        self.layer: Any = get_channel_layer()
        self.outboxes: set[Outbox] = set()
        self.frame: Frame | None = None
        self._greeted: dict[Outbox, None] = {}  # in the order that they came
        self._behind: set[str] = set()  # keys whose notes the next shared read must fetch
        self._fresh_frame, self._fresh_notes = (
            SingleFlight(self._refresh),
            SingleFlight(self._read_notes),
        )
        self._heard: set[int] = set()  # versions relayed since the last beat
        self._checked: int | None = None  # the version at the last beat
        self._channel: str | None = None
        self._first_try, self._news = asyncio.Event(), asyncio.Event()
        jobs = self._listen(), self._spread(), self._beat()
        self._tasks = [asyncio.create_task(job) for job in jobs]

    async def greet(self, outbox: Outbox, since: str | None = None) -> None:
        """Subscribe first and read second, so that no change falls between the two."""
        await self._first_try.wait()
        await self._fresh_frame()
        if not (frame := self.frame) or outbox not in self.outboxes:
            return
        self._greeted[outbox] = None
        outbox.show(frame)
        if self._checked is None:
            self._checked = frame.version
        if outbox.watch and since not in (None, str(frame.version)):
            self._behind.add(outbox.watch)
            if note := (await self._fresh_notes()).get(outbox.watch):
                outbox.add_note(note, frame.version)

    def forget(self, outbox: Outbox) -> None:
        self.outboxes.discard(outbox)
        self._greeted.pop(outbox, None)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _show(self, frame: Frame) -> None:
        if frame.version > (self.frame.version if self.frame else -1):
            self.frame = frame
            self._news.set()

    def _deliver(self, message: dict[str, Any]) -> None:
        frame, notes = Frame(message["version"], message["text"]), message["notes"]
        self._heard.add(frame.version)
        self._show(frame)
        for outbox in self.outboxes if notes else ():
            if outbox.watch in notes:
                if outbox in self._greeted:
                    outbox.show(frame)  # a note follows its state
                outbox.add_note(notes[outbox.watch], frame.version)

    async def _spread(self) -> None:
        """A frame that comes meanwhile goes to the rest, and then round to the first again."""
        while True:
            await self._news.wait()
            self._news.clear()
            for some in self._in_turns():
                assert self.frame
                for outbox in some:
                    outbox.show(self.frame)
                await asyncio.sleep(0)

    def _in_turns(self) -> Iterable[list[Outbox]]:
        everyone = list(self._greeted)
        for start in range(0, len(everyone), AT_A_TIME):
            yield [each for each in everyone[start : start + AT_A_TIME] if each in self._greeted]

    async def _refresh(self, known: int = -1) -> None:
        if frame := await self.fetch(known):
            if self.frame and frame.version == self.frame.version:
                self.frame = frame  # it has the later time
            self._show(frame)

    async def _read_notes(self) -> Mapping[str, Any]:
        keys, self._behind = self._behind, set()
        return await self.fetch_notes(keys)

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
            for some in self._in_turns():
                for outbox in some:
                    if missed and outbox.watch:
                        outbox.resync()
                    else:
                        outbox.beat()
                await asyncio.sleep(BETWEEN_BEATS)

    def _missed_a_message(self) -> bool:
        if self.frame is None or self._checked is None:
            return False
        missed = not self._heard.issuperset(range(self._checked + 1, self.frame.version + 1))
        self._checked, self._heard = self.frame.version, set()
        return missed


_relays: dict[str, Relay] = {}


def join(topic: str, fetch: Fetch, fetch_notes: FetchNotes | None, outbox: Outbox) -> Relay:
    if topic not in _relays:
        _relays[topic] = Relay(topic, fetch, fetch_notes)
    _relays[topic].outboxes.add(outbox)
    return _relays[topic]


def leave(relay: Relay, outbox: Outbox) -> None:
    relay.forget(outbox)
    if not relay.outboxes:
        relay.stop()
        del _relays[relay.topic]
