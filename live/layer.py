"""The channel layer of a self-contained server."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeLayer(InMemoryChannelLayer):
    """The stock layer's queues belong to the server's loop, but Celery sends from threads."""

    loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.loop is None or self.loop.is_closed():
            return  # nobody is listening
        # Not awaited, or a sender who tired of waiting for a busy loop would take the message back.
        asyncio.run_coroutine_threadsafe(super().group_send(group, message), self.loop)
