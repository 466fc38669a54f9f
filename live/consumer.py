"""The one WebSocket consumer. Sockets only send; commands arrive by HTTP."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from live import network, relay


@dataclass(frozen=True, slots=True)
class Admission:
    topic: str
    fetch: relay.Fetch
    watch: str | None = None


class TopicConsumer(AsyncWebsocketConsumer):
    # No channel per socket: the relay subscribes once for all of them.
    channel_layer_alias = "none"

    def __init__(self, admit: Callable[..., Admission | None]) -> None:
        """`admit` is called like a view, with the handshake and the route's arguments."""
        super().__init__()
        self.admit = database_sync_to_async(admit)
        self.part: Callable[[], None] = lambda: None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.part()

    async def connect(self) -> None:
        request = self.handshake()
        admission = None
        if network.host_is_ours(request) and network.origin_is_ours(request):
            admission = await self.admit(request, **self.scope["url_route"]["kwargs"])
        if admission is None:
            await self.close()
            return
        await self.accept()
        outbox = relay.Outbox(admission.watch)
        joined = relay.join(admission.topic, admission.fetch, outbox)
        writer = asyncio.create_task(self.write(outbox))

        def part() -> None:
            writer.cancel()
            relay.leave(joined, outbox)

        self.part = part
        await joined.greet(outbox)

    async def write(self, outbox: relay.Outbox) -> None:
        try:
            await outbox.drain(self.send)
        except (OSError, RuntimeError):
            return  # the socket closed under us, and its disconnect is on the way

    def handshake(self) -> HttpRequest:
        return ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
