"""The one WebSocket consumer. Sockets only send; commands arrive by HTTP."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, cast
from urllib.parse import urlencode

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from live import network, presence, protocol, relay, socket_gate
from live.outbox import Outbox
from live.socket_gate import RECHECK_SECONDS, Admission, Admit, SocketGate, handshake

logger = logging.getLogger(__name__)

CREDENTIAL_HEADERS = (b"authorization", b"cookie")
TRY_AGAIN_LATER = 1013


class TopicConsumer(AsyncWebsocketConsumer):
    # No channel per socket: the relay subscribes once for all of them.
    channel_layer_alias = "none"
    gate: SocketGate

    def __init__(self, admit: Admit) -> None:
        super().__init__()
        self.admit = admit
        self.cleanup = ExitStack()
        self.recheck_task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' loop, which costs a task per socket and a thread hop per message."""
        self.scope, self.base_send = scope, send
        try:
            await receive()
            await self.connect()
            while (await receive())["type"] != "websocket.disconnect":
                pass
        finally:
            self.cleanup.close()
            if self.recheck_task:
                self.recheck_task.cancel()

    async def connect(self) -> None:
        request = handshake(self.scope)
        if not (network.host_is_ours(request) and network.origin_is_ours(request)):
            await self.close()
            return
        # Seats are public, so following one player's needs no proof of being them.
        query = request.GET.dict()
        note_key, since = query.pop("player", None), query.pop("since", None)
        self.gate = self.cleanup.enter_context(
            socket_gate.shared_gate(self.admit, self.scope, urlencode(query))
        )
        # To save memory, keep only the headers that later checks of access need.
        headers = cast(list[tuple[bytes, bytes]], self.scope["headers"])
        headers[:] = [header for header in headers if header[0] in CREDENTIAL_HEADERS]
        try:
            if admission := await self.check_access():
                await self.accept()
                await self.listen(admission, note_key, since)
                await self.track_presence(admission)
            else:
                await self.close()
        except Error as failure:
            logger.warning("Could not greet a socket: %r", failure)
            await self.close(TRY_AGAIN_LATER)

    @property
    def has_credentials(self) -> bool:
        return any(name in CREDENTIAL_HEADERS for name, _value in self.scope["headers"])

    async def check_access(self) -> Admission | None:
        if admission := await self.gate.admit_stranger():
            self.gate.on_going_private.add(self.start_rechecking)
            self.cleanup.callback(self.gate.on_going_private.discard, self.start_rechecking)
        elif self.has_credentials:
            admission = await self.gate.admit(self.scope)
            if admission is None:
                await asyncio.sleep(socket_gate.GUESS_DELAY_SECONDS)  # it may have been a guess
            else:
                self.start_rechecking(admission.recheck_seconds or RECHECK_SECONDS)
        return admission

    async def listen(self, admission: Admission, note_key: str | None, since: str | None) -> None:
        outbox = Outbox(self.send, protocol.sender_in(self.scope), note_key)
        self.cleanup.callback(outbox.close)
        topic_relay = relay.join(admission.topic, admission.fetch, admission.fetch_notes, outbox)
        self.cleanup.callback(relay.leave, topic_relay, outbox)
        await topic_relay.greet(outbox, since)

    async def track_presence(self, admission: Admission) -> None:
        """Ping a dealt player's socket often, and note its pongs. Browsers answer by themselves."""
        if not (admission.identify and self.has_credentials):
            return
        request = handshake(self.scope)
        if names := await database_sync_to_async(admission.identify)(request):
            heard = partial(presence.note_soon, presence.keys_for(request, names))
            protocol.ping_often(self.scope, presence.PING_SECONDS, heard)
            heard()

    def start_rechecking(self, after: float = 0) -> None:
        self.recheck_task = asyncio.create_task(self.close_when_refused(after))

    async def close_when_refused(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            seconds = seconds or RECHECK_SECONDS
            with suppress(Error):  # a database that is down has revoked nothing
                if not (admission := await self.gate.admit(self.scope)):
                    break
                seconds = admission.recheck_seconds or RECHECK_SECONDS
        self.cleanup.close()  # nothing more is sent, even to a client that ignores the closing
        with suppress(OSError, RuntimeError):
            await self.close()
