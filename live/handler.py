"""Serving HTTP from a pool of threads that last."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from live.views import server_time

THREADS = 12  # with the worker's and the sockets', fewer than a process's database connections
CAN_WAIT = (b"x-can-wait", b"true")  # a phone refreshing itself, with no tap to answer
MOST_WAITING, LONGEST_WAIT, LONGEST_REST = 60, 4, 0.25  # requests, and seconds
RETRY_SECONDS = 20


class PooledHandler(ASGIHandler):
    """Django's own gives each request a new thread and a new database connection, and changes
    threads twice for every middleware. For a poker action that is more work than the action.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="http")
        self.slow_lane = asyncio.Lock()
        self.waiting = 0
        self.time_path = reverse(server_time)
        self.slow_paths = {reverse(name) for name in settings.PAGES_THAT_CAN_WAIT}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        response: HttpResponseBase
        with body:
            if scope["method"] == "GET" and scope["path"] == self.time_path:
                response = _measured(server_time(HttpRequest()))  # a wait would skew the answer
            elif scope["path"] in self.slow_paths or _can_wait(scope):
                response = await self._in_the_slow_lane(scope, body)
            else:
                response = await self._in_the_pool(scope, body)
        await self.send_response(response, send)

    async def _in_the_pool(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self.pool, self._respond, scope, body)

    async def _in_the_slow_lane(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """One at a time, for half of the time. No crowd can then keep staff from a thread."""
        if self.waiting >= MOST_WAITING:
            return _try_later()
        self.waiting += 1
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self.slow_lane.acquire()
        except TimeoutError:
            return _try_later()
        finally:
            self.waiting -= 1
        loop = asyncio.get_running_loop()
        began = loop.time()
        try:
            return await self._in_the_pool(scope, body)
        finally:
            loop.call_later(min(LONGEST_REST, loop.time() - began), self.slow_lane.release)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=self.__class__, scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        assert not response.streaming, "it would be read after its connection was given back"
        response.close()
        return response


def _can_wait(scope: Any) -> bool:
    return scope["method"] == "GET" and CAN_WAIT in scope["headers"]


def _try_later() -> HttpResponseBase:
    said = {"detail": _("The server is busy with others who can wait. Try again shortly.")}
    return _measured(JsonResponse(said, status=503, headers={"Retry-After": str(RETRY_SECONDS)}))


def _measured(response: JsonResponse) -> JsonResponse:
    """The little that middleware would have added."""
    response["Content-Length"] = len(response.content)
    response["X-Content-Type-Options"] = "nosniff"
    return response
