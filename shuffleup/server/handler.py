"""Serving HTTP from threads that last, in lanes, so that no crowd can hold up the staff."""

from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import cache, partial
from ipaddress import IPv6Network
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from live import priority
from live.views import server_time
from shuffleup.server.lanes import Busy, Job, Lane
from shuffleup.server.ranks import Rank

# With five more (health, ranks, sockets and the worker's two), within 20 database connections.
THREADS = {Rank.STAFF: 10, Rank.ROOM: 2, Rank.PUBLIC: 2}
LONGEST_WAIT = 6  # seconds. A page's script gives up after 8
RETRY_SECONDS, RELOAD_SECONDS = 20, 5  # for a script, and for a person
# These differ from one visitor to the next, and no page that strangers share depends on them.
UNREAD_HEADERS = (
    *(b"accept-encoding", b"accept-language", b"cache-control", b"connection", b"dnt", b"pragma"),
    *(b"priority", b"referer", b"sec-ch-", b"user-agent", b"x-forwarded-for", b"x-real-ip"),
)


class PooledHandler(ASGIHandler):
    """Django's own gives each request a new thread and a new database connection, and changes
    threads twice for every middleware. For a poker action that is more work than the action.
    """

    def __init__(self, rank_of: Callable[[Any], Awaitable[Rank]]) -> None:
        self.load_middleware(is_async=False)
        self.rank_of = rank_of
        self.lanes = {
            rank: Lane(rank.name.lower(), threads, None if rank is Rank.STAFF else LONGEST_WAIT)
            for rank, threads in THREADS.items()
        }
        self.health_lane = Lane("health", 1, LONGEST_WAIT)
        self.time_path, self.health_path = reverse(server_time), reverse("healthz")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response: HttpResponseBase
            if scope["method"] == "GET" and scope["path"] == self.time_path:
                response = _measured(server_time(HttpRequest()))  # a wait would skew the answer
            else:
                response = await self._in_its_lane(scope, body, receive)
            await self.send_response(response, send)

    async def _in_its_lane(self, scope: Any, body: IO[bytes], receive: Any) -> HttpResponseBase:
        """Once the body has been read, `receive` returns only when the client hangs up."""
        address = _address(scope)
        if scope["path"] == self.health_path and scope["method"] in ("GET", "HEAD"):
            lane = self.health_lane
        elif (rank := await self.rank_of(scope)) is Rank.STAFF:
            with priority.urgent():
                job = Job(partial(self._respond, scope, body), address, page=object())
                return await self.lanes[rank].serve(job, receive)
        else:
            lane = self.lanes[rank]
        respond = priority.giving_way()(partial(self._respond, scope, body))
        try:
            return await lane.serve(Job(respond, address, scope["path"], _asked(scope)), receive)
        except Busy:
            return _try_later(scope)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=self.__class__, scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        assert not response.streaming, "it would be read after its connection was given back"
        response.close()
        return response


def _address(scope: Any) -> str:
    """Of an IPv6 address only the first half, since one subscriber can choose the rest."""
    host, _port = scope.get("client") or ("", 0)
    with suppress(ValueError):
        return str(IPv6Network((host, 64), strict=False))
    return str(host)


def _asked(scope: Any) -> Hashable:
    """All that the response to a GET can depend on, its cookies and token included."""
    if scope["method"] != "GET":
        return None
    headers = (each for each in scope["headers"] if not each[0].startswith(UNREAD_HEADERS))
    return scope["scheme"], scope["path"], scope["query_string"], tuple(headers)


def _try_later(scope: Any) -> HttpResponseBase:
    said = _("The server is busy with other visitors. Try again shortly.")
    response: HttpResponse
    if b"text/html" in dict(scope["headers"]).get(b"accept", b""):
        reloads = scope["method"] == "GET"
        response = HttpResponse(_busy_page(said, reloads))
        if reloads:
            response["Refresh"] = RELOAD_SECONDS
    else:
        response = JsonResponse({"detail": said})
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    return _measured(response)


@cache
def _busy_page(said: str, reloads: bool) -> str:
    return render_to_string("503.html", {"said": said, "reloads": reloads})


def _measured(response: HttpResponse) -> HttpResponse:
    """The little that middleware would have added."""
    response["Content-Length"] = len(response.content)
    response["X-Content-Type-Options"] = "nosniff"
    return response
