"""An event loop for Windows that goes on accepting connections after one fails.

If a phone hangs up while it is being accepted, asyncio's own loop for Windows closes the listener
(CPython issue 93821). The server then looks alive, and every new phone hangs. The other loop that
Windows has is limited to 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Any

RETRY_SECONDS = 0.01


class KeepsAccepting(asyncio.BaseEventLoop):
    """Accepts on a server's behalf, so that asyncio's own code for it never runs."""

    _accepting: asyncio.Task[None]  # the loop itself holds its tasks only weakly

    async def create_server(  # type: ignore[override]
        self, protocol_factory: Callable[[], asyncio.Protocol], sock: socket.socket, **options: Any
    ) -> asyncio.Server:
        server = await super().create_server(
            protocol_factory, sock=sock, start_serving=False, **options
        )
        self._accepting = self.create_task(self._accept_until_closed(sock, protocol_factory))
        return server

    async def _accept_until_closed(
        self, listener: socket.socket, protocol_factory: Callable[[], asyncio.Protocol]
    ) -> None:
        while listener.fileno() != -1:
            try:
                connection, _address = await self.sock_accept(listener)
                await self.connect_accepted_socket(protocol_factory, connection)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)


if sys.platform == "win32":

    class WindowsLoop(KeepsAccepting, asyncio.ProactorEventLoop):
        def default_exception_handler(self, context: dict[str, Any]) -> None:
            """asyncio would print a traceback in the host's window whenever a phone hangs up."""
            while_accepting = "IocpProactor.accept" in repr(context.get("future"))
            hang_up = OSError if while_accepting else ConnectionError
            if not isinstance(context.get("exception"), hang_up):
                super().default_exception_handler(context)
