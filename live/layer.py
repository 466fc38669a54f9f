"""The channel layer of a self-contained server."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeLayer(InMemoryChannelLayer):
    """InMemoryChannelLayer's queues belong to the server's loop, but other threads send too."""

    loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.loop is None or self.loop.is_closed():
            return  # nobody is listening
        # This is not awaited, since a sender that timed out would then cancel the message.
        asyncio.run_coroutine_threadsafe(super().group_send(group, message), self.loop)
