"""Serving HTTP from long-lived threads, in lanes, so that no crowd can delay the staff."""

from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import cache, partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from accounts import languages
from accounts.guesses import client_address
from engine.translation import gettext as _
from live import priority
from live.views import server_time
from shuffleup.server.lanes import Busy, Job, Lane
from shuffleup.server.request_priority import Priority

# The pool has 20 database connections. The health check, the credential check, sockets and the
# worker need the rest.
THREADS = {Priority.STAFF: 10, Priority.ROOM: 2, Priority.PUBLIC: 2}
LONGEST_WAIT = 6  # seconds. A page's script gives up after 8
RETRY_SECONDS, RELOAD_SECONDS = 20, 5  # when a script, and a browser's page, should ask again
# These differ from one visitor to the next, and pages depend only on the language that they give.
IGNORED_HEADERS = (
    *(b"accept-encoding", b"accept-language", b"cache-control", b"connection", b"dnt", b"pragma"),
    *(b"priority", b"referer", b"sec-ch-", b"user-agent", b"x-forwarded-for", b"x-real-ip"),
)


class PooledHandler(ASGIHandler):
    """Runs each request, middleware included, on one thread of a pool.

    Django's ASGIHandler gives each request a new thread and a new database connection, and changes
    threads twice for every middleware. That costs more than a poker action does.
    """

    def __init__(self, priority_of: Callable[[Any], Awaitable[Priority]]) -> None:
        self.load_middleware(is_async=False)
        self.priority_of = priority_of
        self.lanes = {
            level: Lane(
                level.name.lower(), threads, None if level is Priority.STAFF else LONGEST_WAIT
            )
            for level, threads in THREADS.items()
        }
        self.health_lane = Lane("health", 1, LONGEST_WAIT)
        self.time_path, self.health_path = reverse(server_time), reverse("healthz")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response: HttpResponseBase
            if scope["method"] == "GET" and scope["path"] == self.time_path:
                # This skips the lanes, since waiting in one would skew the time.
                response = _with_headers(server_time(HttpRequest()))
            else:
                response = await self._serve_in_lane(scope, body, receive)
            await self.send_response(response, send)

    async def _serve_in_lane(self, scope: Any, body: IO[bytes], receive: Any) -> HttpResponseBase:
        """Once the body has been read, `receive` returns only when the client hangs up."""
        host, _port = scope.get("client") or ("", 0)
        address = client_address(host)
        if scope["path"] == self.health_path and scope["method"] in ("GET", "HEAD"):
            lane = self.health_lane
        elif (level := await self.priority_of(scope)) is Priority.STAFF:
            with priority.urgent():
                job = Job(partial(self._respond, scope, body), address, page=object())
                return await self.lanes[level].serve(job, receive)
        else:
            lane = self.lanes[level]
        respond = priority.giving_way()(partial(self._respond, scope, body))
        job = Job(respond, address, scope["path"], _sharing_key(scope))
        try:
            return await lane.serve(job, receive)
        except Busy:
            return _busy_response(scope)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=self.__class__, scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        assert not response.streaming, "it would be read after its connection was given back"
        response.close()
        return response


def _sharing_key(scope: Any) -> Hashable:
    """All that the response to a GET can depend on, its cookies and token included."""
    if scope["method"] != "GET":
        return None
    headers = (header for header in scope["headers"] if not header[0].startswith(IGNORED_HEADERS))
    return scope["scheme"], scope["path"], scope["query_string"], _language(scope), tuple(headers)


def _language(scope: Any) -> str:
    return languages.accepted(dict(scope["headers"]).get(b"accept-language", b""))


def _busy_response(scope: Any) -> HttpResponseBase:
    with translation.override(language := _language(scope)):
        message = _("The server is busy with other visitors. Try again shortly.")
    response: HttpResponse
    if b"text/html" in dict(scope["headers"]).get(b"accept", b""):
        reloads = scope["method"] == "GET"
        response = HttpResponse(_busy_page(message, reloads, language))
        if reloads:
            response["Refresh"] = RELOAD_SECONDS
    else:
        response = JsonResponse({"detail": message})
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    return _with_headers(response)


@cache
def _busy_page(message: str, reloads: bool, language: str) -> str:
    with translation.override(language):
        return render_to_string("503.html", {"message": message, "reloads": reloads})


def _with_headers(response: HttpResponse) -> HttpResponse:
    """Add the headers that middleware would have, to a response that bypasses it."""
    response["Content-Length"] = len(response.content)
    response["X-Content-Type-Options"] = "nosniff"
    return response
