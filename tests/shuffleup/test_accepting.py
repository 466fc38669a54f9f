"""The loop that Windows uses, mixed into this system's. tests/wine runs the real one."""

import asyncio
import socket

from shuffleup.server.accepting import KeepsAccepting


class Loop(KeepsAccepting, asyncio.SelectorEventLoop):
    pass


class AbortingListener(socket.socket):
    """Its first caller hangs up while being accepted."""

    has_failed = False

    def accept(self):
        connection, address = super().accept()
        if self.has_failed:
            return connection, address
        self.has_failed = True
        connection.close()
        raise OSError(22, "The specified network name is no longer available")


class Greeting(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"Welcome")
        transport.close()


def test_a_failed_accept_does_not_stop_the_next():
    async def three_phones():
        listener = AbortingListener()
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        heard = []
        async with await asyncio.get_running_loop().create_server(Greeting, sock=listener):
            for _ in range(3):
                reader, writer = await asyncio.open_connection(*listener.getsockname())
                heard.append(await asyncio.wait_for(reader.read(), 30))
                writer.close()
        return heard

    with asyncio.Runner(loop_factory=Loop) as runner:
        assert runner.run(three_phones()) == [b"", b"Welcome", b"Welcome"]
