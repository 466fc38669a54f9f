"""Sending a change to every process that has browsers watching."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

TIMEOUT_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Frame:
    """A whole snapshot, serialised once for all the sockets that get it."""

    version: int
    text: str

    @classmethod
    def of(cls, snapshot: Mapping[str, Any]) -> Self:
        return cls(snapshot["version"], json.dumps(snapshot, separators=(",", ":")))


def publish(topic: str, frame: Frame, notes: Mapping[str, Any]) -> None:
    """Everyone on the topic gets the frame. A note goes only to sockets that watch its key."""
    message = {"type": "frame", "version": frame.version, "text": frame.text, "notes": dict(notes)}
    async_to_sync(_send)(topic, message)


async def _send(topic: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    await asyncio.wait_for(layer.group_send(topic, message), TIMEOUT_SECONDS)
