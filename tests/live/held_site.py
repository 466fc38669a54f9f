"""A real server in this process, whose views are stand-ins that can be held open."""

import asyncio
import threading
from contextlib import asynccontextmanager
from itertools import count

import httpx
from django.http import HttpResponse

from shuffleup.server import credentials, handler
from shuffleup.server.request_priority import Priority, PriorityCache
from tests.live import until
from tests.live.test_crowds import serving


class Site:
    """A path with `held` in it is answered only once `release` is set."""

    def __init__(self, check=credentials.priorities_of):
        self.priorities = PriorityCache(credentials.in_request, check)
        self.pages = handler.PooledHandler(self.priorities.of)
        self.pages.get_response = self.view
        self.release, self.served, self.numbers = threading.Event(), [], count(1)
        self.holding = []

    def view(self, request):
        self.served.append(request.get_full_path())
        response = HttpResponse(str(next(self.numbers)), status=int(request.GET.get("status", 200)))
        response["Lane"] = threading.current_thread().name.partition("_")[0]
        if "cookie" in request.GET:
            response.set_cookie("own", response.text)
        assert "held" not in request.path or self.release.wait(60)
        return response

    @asynccontextmanager
    async def open(self):
        async with serving(self.priorities.pace(self.pages)) as (_server, self.address):
            options = {"base_url": f"http://{self.address}", "trust_env": False, "timeout": 60}
            async with httpx.AsyncClient(**options) as self.http:
                try:
                    yield
                finally:
                    self.release.set()
                    await asyncio.gather(*self.holding)

    @property
    def waiting(self):
        by_address = self.pages.lanes[Priority.PUBLIC]._waiting.values()
        return sum(len(queue) for pages in by_address for queue in pages.values())

    async def fill(self):
        """Takes every thread that the public has."""
        self.holding = [asyncio.create_task(self.http.get(f"/held/{n}")) for n in range(2)]
        await until(lambda: len(self.served) == 2)

    async def queue(self, path, method="GET", **headers):
        before = self.waiting
        asked = asyncio.create_task(self.http.request(method, path, headers=headers))
        await until(lambda: self.waiting > before or asked.done())
        return asked

    async def lane_of(self, path, method="GET", **headers):
        return (await self.http.request(method, path, headers=headers)).headers["Lane"]


def bearer(token):
    return {"authorization": f"Bearer {token}"}
