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
BATCH_SIZE = 200  # sockets that are written to before the event loop may do other work
BEAT_PAUSE_SECONDS = 0.02  # between batches of beats, so that they hardly delay a frame

# Reads the topic's frame from the database, unless it is still at the version given.
Fetch = Callable[[int], Frame | None]
# Reads the notes that would bring sockets with these note keys up to date.
FetchNotes = Callable[[Collection[str]], Mapping[str, Any]]


class Relay:
    """Sends one topic's frames and notes to this process's sockets."""

    def __init__(self, topic: str, fetch: Fetch, fetch_notes: FetchNotes | None) -> None:
        self.topic = topic
        self.fetch = database_sync_to_async(fetch)
        self.fetch_notes = database_sync_to_async(fetch_notes or (lambda keys: {}))
        self.layer: Any = get_channel_layer()
        self.outboxes: set[Outbox] = set()
        self.frame: Frame | None = None
        self._greeted: dict[Outbox, None] = {}  # an ordered set: those sent their first frame
        self._keys_to_fetch: set[str] = set()  # keys whose notes the next shared read must fetch
        self._fresh_frame, self._fresh_notes = (
            SingleFlight(self._refresh),
            SingleFlight(self._read_notes),
        )
        self._relayed_versions: set[int] = set()  # versions relayed since the last beat
        self._version_at_last_beat: int | None = None  # the version at the last beat
        self._channel: str | None = None
        self._subscription_tried, self._frame_changed = asyncio.Event(), asyncio.Event()
        jobs = self._listen(), self._broadcast(), self._beat()
        self._tasks = [asyncio.create_task(job) for job in jobs]

    async def greet(self, outbox: Outbox, since: str | None = None) -> None:
        """Send a new socket the current state, and its note if the state has changed `since`.

        The state is read only after subscribing, so that no change falls between the two.
        """
        await self._subscription_tried.wait()
        await self._fresh_frame()
        if not (frame := self.frame) or outbox not in self.outboxes:
            return
        self._greeted[outbox] = None
        outbox.add_frame(frame)
        if self._version_at_last_beat is None:
            self._version_at_last_beat = frame.version
        if outbox.note_key and since not in (None, str(frame.version)):
            self._keys_to_fetch.add(outbox.note_key)
            if note := (await self._fresh_notes()).get(outbox.note_key):
                outbox.add_note(note, frame.version)

    def forget(self, outbox: Outbox) -> None:
        self.outboxes.discard(outbox)
        self._greeted.pop(outbox, None)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _update_frame(self, frame: Frame) -> None:
        if frame.version > (self.frame.version if self.frame else -1):
            self.frame = frame
            self._frame_changed.set()

    def _deliver(self, message: dict[str, Any]) -> None:
        frame, notes = Frame(message["version"], message["text"]), message["notes"]
        self._relayed_versions.add(frame.version)
        self._update_frame(frame)
        for outbox in self.outboxes if notes else ():
            if outbox.note_key in notes:
                if outbox in self._greeted:
                    outbox.add_frame(frame)  # the state must arrive before its note
                outbox.add_note(notes[outbox.note_key], frame.version)

    async def _broadcast(self) -> None:
        """Send each new frame to every socket.

        If a newer frame arrives midway, the remaining sockets get it at once, and the earlier ones
        get it on the next pass.
        """
        while True:
            await self._frame_changed.wait()
            self._frame_changed.clear()
            for batch in self._batches():
                assert self.frame
                for outbox in batch:
                    outbox.add_frame(self.frame)
                await asyncio.sleep(0)

    def _batches(self) -> Iterable[list[Outbox]]:
        everyone = list(self._greeted)
        for start in range(0, len(everyone), BATCH_SIZE):
            yield [
                outbox for outbox in everyone[start : start + BATCH_SIZE] if outbox in self._greeted
            ]

    async def _refresh(self, known: int = -1) -> None:
        if frame := await self.fetch(known):
            if self.frame and frame.version == self.frame.version:
                self.frame = frame  # the same state, with a fresher server time
            self._update_frame(frame)

    async def _read_notes(self) -> Mapping[str, Any]:
        keys, self._keys_to_fetch = self._keys_to_fetch, set()
        return await self.fetch_notes(keys)

    async def _listen(self) -> None:
        while True:
            try:
                await self._subscribe()
            except Exception:
                logger.warning("Lost the channel layer for %s; retrying.", self.topic)
                self._subscription_tried.set()  # the beat keeps sockets current meanwhile
                await asyncio.sleep(1)

    async def _subscribe(self) -> None:
        channel = await self.layer.new_channel()
        try:
            await self.layer.group_add(self.topic, channel)
            self._channel = channel
            self._subscription_tried.set()
            while True:
                self._deliver(await self.layer.receive(channel))
        finally:
            self._channel = None
            await self.layer.group_discard(self.topic, channel)

    async def _beat(self) -> None:
        """Show browsers that their socket is alive, and recover any change the layer dropped."""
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
            for batch in self._batches():
                for outbox in batch:
                    if missed and outbox.note_key:
                        outbox.resync()
                    else:
                        outbox.beat()
                await asyncio.sleep(BEAT_PAUSE_SECONDS)

    def _missed_a_message(self) -> bool:
        if self.frame is None or self._version_at_last_beat is None:
            return False
        missed = not self._relayed_versions.issuperset(
            range(self._version_at_last_beat + 1, self.frame.version + 1)
        )
        self._version_at_last_beat, self._relayed_versions = self.frame.version, set()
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
