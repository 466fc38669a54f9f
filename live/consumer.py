"""The one WebSocket consumer. Sockets only send; commands arrive by HTTP."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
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

CREDENTIALS = (b"authorization", b"cookie")
TRY_AGAIN_LATER = 1013

_doors: dict[tuple[str, str], SocketGate] = {}


@contextmanager
def _at_the_door(admit: Admit, scope: Any, query: str) -> Iterator[SocketGate]:
    address = scope["path"], query
    door = _doors[address] = _doors.get(address) or SocketGate(admit, scope, query)
    door.sockets += 1
    try:
        yield door
    finally:
        door.sockets -= 1
        if not door.sockets:
            _doors.pop(address).guard.cancel()


class TopicConsumer(AsyncWebsocketConsumer):
    # No channel per socket: the relay subscribes once for all of them.
    channel_layer_alias = "none"
    door: SocketGate

    def __init__(self, admit: Admit) -> None:
        super().__init__()
        self.admit = admit
        self.held = ExitStack()
        self.checking: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop keeps a task for each socket, and changes threads at each message."""
        self.scope, self.base_send = scope, send
        try:
            await receive()
            await self.connect()
            while (await receive())["type"] != "websocket.disconnect":
                pass
        finally:
            self.held.close()
            if self.checking:
                self.checking.cancel()

    async def connect(self) -> None:
        request = handshake(self.scope)
        if not (network.host_is_ours(request) and network.origin_is_ours(request)):
            await self.close()
            return
        # Seats are public, so following one player's needs no proof of being them.
        query = request.GET.dict()
        watch, since = query.pop("player", None), query.pop("since", None)
        self.door = self.held.enter_context(_at_the_door(self.admit, self.scope, urlencode(query)))
        # They are kept for as long as the socket is, and only these will be asked for again.
        headers = cast(list[tuple[bytes, bytes]], self.scope["headers"])
        headers[:] = [each for each in headers if each[0] in CREDENTIALS]
        try:
            if admission := await self.be_admitted():
                await self.accept()
                await self.listen(admission, watch, since)
                await self.be_heard(admission)
            else:
                await self.close()
        except Error as failure:
            logger.warning("Could not greet a socket: %r", failure)
            await self.close(TRY_AGAIN_LATER)

    @property
    def has_credentials(self) -> bool:
        return any(name in CREDENTIALS for name, _value in self.scope["headers"])

    async def be_admitted(self) -> Admission | None:
        if admission := await self.door.admit_stranger():
            self.door.strangers.add(self.ask_again)
            self.held.callback(self.door.strangers.discard, self.ask_again)
        elif self.has_credentials:
            admission = await self.door.admit(self.scope)
            if admission is None:
                await asyncio.sleep(socket_gate.PAUSE_SECONDS)  # it may have been a guess
            else:
                self.ask_again(admission.recheck_seconds or RECHECK_SECONDS)
        return admission

    async def listen(self, admission: Admission, watch: str | None, since: str | None) -> None:
        outbox = Outbox(self.send, protocol.sender_in(self.scope), watch)
        self.held.callback(outbox.close)
        joined = relay.join(admission.topic, admission.fetch, admission.fetch_notes, outbox)
        self.held.callback(relay.leave, joined, outbox)
        await joined.greet(outbox, since)

    async def be_heard(self, admission: Admission) -> None:
        """Browsers answer pings by themselves, so this needs nothing of the page."""
        if not (admission.identify and self.has_credentials):
            return
        request = handshake(self.scope)
        if names := await database_sync_to_async(admission.identify)(request):
            heard = partial(presence.note_soon, presence.keys_for(request, names))
            protocol.ping_often(self.scope, presence.PING_SECONDS, heard)
            heard()

    def ask_again(self, after: float = 0) -> None:
        self.checking = asyncio.create_task(self.stay_while_admitted(after))

    async def stay_while_admitted(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            seconds = seconds or RECHECK_SECONDS
            with suppress(Error):  # a database that is down has revoked nothing
                if not (admission := await self.door.admit(self.scope)):
                    break
                seconds = admission.recheck_seconds or RECHECK_SECONDS
        self.held.close()  # nothing more is sent, even to a client that ignores the closing
        with suppress(OSError, RuntimeError):
            await self.close()
