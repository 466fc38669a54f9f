"""Sending a change to every process that has browsers watching."""

import asyncio
import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from threading import Thread
from typing import Any, Self

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Frame:
    """A socket message with a whole snapshot, serialised once for all who get it."""

    version: int
    text: str

    @classmethod
    def of(cls, snapshot: Mapping[str, Any]) -> Self:
        return cls(snapshot["version"], json.dumps(snapshot, separators=(",", ":")))


def publish(topic: str, frame: Frame, notes: Mapping[str, Any]) -> None:
    """Everyone on the topic gets the frame. A note goes only to the sockets with its key."""
    message = {"type": "frame", "version": frame.version, "text": frame.text, "notes": dict(notes)}
    asyncio.run_coroutine_threadsafe(_send(topic, message), _sending_loop())


@cache
def _sending_loop() -> asyncio.AbstractEventLoop:
    """The process has one loop for sending, since the layer opens a Redis connection per loop."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="publish", daemon=True).start()
    return loop


async def _send(topic: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await asyncio.wait_for(layer.group_send(topic, message), TIMEOUT_SECONDS)
    except Exception as failure:
        logger.warning("Could not publish to %s: %r. The relays will catch up.", topic, failure)
