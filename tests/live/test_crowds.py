"""Many real sockets and requests, on a server in this process whose insides can be counted."""

import asyncio
import gc
import json
from collections import Counter
from contextlib import asynccontextmanager

import pytest
import uvicorn
from channels.routing import URLRouter
from django.db import OperationalError
from django.urls import path
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benchmarks.crowd import Crowd, stop_reading
from live import relay, socket_gate
from live.consumer import TopicConsumer
from live.protocol import CrowdProtocol
from live.publish import Frame, publish
from live.socket_gate import Admission
from shuffleup.management.commands.serve import listen
from tests.live import run, until

pytestmark = pytest.mark.django_db(transaction=True)


class Topic:
    """Stands for a tournament, and counts what would be its queries."""

    def __init__(self):
        self.version, self.public, self.reachable, self.reads = 1, True, True, Counter()
        self.app = URLRouter([path("ws", TopicConsumer.as_asgi(admit=self.admit))])

    def admit(self, request):
        self.reads["admit"] += 1
        welcome = self.public or "Authorization" in request.headers
        return Admission("crowd", self.fetch) if welcome else None

    def fetch(self, known):
        self.reads["fetch"] += 1
        if not self.reachable:
            raise OperationalError
        return Frame.of({"version": self.version, "padding": "x" * 20_000})

    def change(self):
        self.version += 1
        publish("crowd", self.fetch(-1), {})
        return self.version


@asynccontextmanager
async def serving(app):
    config = uvicorn.Config(app, ws=CrowdProtocol, lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    with listen("127.0.0.1", 0) as listener:
        running = asyncio.create_task(server.serve([listener]))
        await until(lambda: server.started)
        try:
            yield server, f"127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await running


def test_a_burst_of_sockets_shares_a_few_reads_and_leaves_nothing_behind():
    topic = Topic()

    async def scenario():
        async with serving(topic.app) as (_server, address):
            crowd = Crowd(address, "/ws", 90)
            await crowd.connect()
            assert topic.reads.total() < 45  # of 180, if each had its own
            await crowd.has(topic.change())
            crowd.hang_up()
            await until(lambda: not (relay._relays or socket_gate._gates))

    run(scenario())


def test_sockets_that_come_and_go_need_no_garbage_collection():
    topic = Topic()

    def protocols():
        return sum(type(each) in (CrowdProtocol, HttpToolsProtocol) for each in gc.get_objects())

    async def scenario():
        async with serving(topic.app) as (server, address):
            crowd, before = Crowd(address, "/ws", 40), protocols()
            await crowd.connect()
            assert protocols() - before == 40
            crowd.hang_up()
            await until(lambda: not server.server_state.tasks)
            assert protocols() - before < 4

    gc.disable()
    try:
        run(scenario())
    finally:
        gc.enable()


def test_a_socket_that_stops_reading_delays_nobody_and_is_dropped():
    topic = Topic()

    async def scenario():
        async with serving(topic.app) as (server, address):
            crowd = Crowd(address, "/ws", 3)
            await crowd.connect()
            reading = set(server.server_state.connections)
            with stop_reading(crowd):
                await until(lambda: len(relay._relays["crowd"]._greeted) == 4)
                (stalled,) = server.server_state.connections - reading
                for _change in range(30):
                    await crowd.has(topic.change())
                assert 0 < stalled.transport.get_write_buffer_size() < 21_000  # of one frame
                stalled.ping_timeout = 0
                stalled.send_keepalive_ping()
                await until(lambda: server.server_state.connections == reading)
            await crowd.has(topic.change())
            crowd.hang_up()

    run(scenario())


def test_strangers_are_shown_out_when_a_topic_stops_being_public(monkeypatch):
    monkeypatch.setattr(socket_gate, "RECHECK_SECONDS", 0.01)
    topic = Topic()

    async def scenario():
        async with (
            serving(topic.app) as (_server, address),
            connect(url := f"ws://{address}/ws", proxy=None) as stranger,
            connect(url, proxy=None, additional_headers={"Authorization": "yes"}) as staff,
        ):
            await stranger.recv(), await staff.recv()
            topic.public = False
            await stranger.wait_closed()
            assert topic.change() == json.loads(await staff.recv())["version"]

    run(scenario())


def test_a_socket_that_cannot_be_greeted_is_told_to_try_later():
    topic = Topic()
    topic.reachable = False

    async def scenario():
        async with (
            serving(topic.app) as (_server, address),
            connect(f"ws://{address}/ws", proxy=None) as socket,
        ):
            with pytest.raises(ConnectionClosed, match="1013"):
                await socket.recv()

    run(scenario())
