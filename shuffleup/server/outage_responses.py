"""The 503 for a failure of the database, the disk or Redis. It says what may have been saved."""

import sys
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from engine.translation import gettext as _
from shuffleup import outages
from shuffleup.outages import Outage

RETRY_SECONDS = 3
READ_METHODS = ("GET", "HEAD", "OPTIONS")
WRITE_STATEMENTS = ("INSERT", "UPDATE", "DELETE", "WITH")


class WriteWatcher:
    """Watches a request's SQL statements, to know whether any write may have been committed."""

    may_be_saved = False

    def __call__(self, execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
        if self.may_be_saved or not str(sql).lstrip().startswith(WRITE_STATEMENTS):
            return execute(sql, *rest)
        # SQLite always reports whether a commit worked. PostgreSQL's reply can be lost in transit.
        self.may_be_saved = connection.vendor != "sqlite"
        result = execute(sql, *rest)
        if not self.may_be_saved:
            connection.on_commit(self._committed)
        return result

    def _committed(self) -> None:
        self.may_be_saved = True


def watch_writes(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in READ_METHODS:
            return get_response(request)
        request.writes = writes = WriteWatcher()  # type: ignore[attr-defined]
        with connection.execute_wrapper(writes):
            return get_response(request)

    return middleware


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for a failure in any view or middleware. It must not use the database."""
    cause = outages.cause_of(sys.exception())
    if cause is None:
        return defaults.server_error(request)
    writes = getattr(request, "writes", WriteWatcher())
    message = _describe(cause)
    if request.method not in READ_METHODS:
        message += f" {_outcome(request, writes)}"
    response: HttpResponse
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        response = JsonResponse(
            {"detail": message, "saved": None if writes.may_be_saved else False}
        )
    else:
        reloads = request.method in READ_METHODS
        response = HttpResponse(
            render_to_string("503.html", {"message": message, "reloads": reloads})
        )
        if reloads:
            response["Refresh"] = RETRY_SECONDS
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    return response


def _describe(cause: Outage) -> str:
    if cause is Outage.DISK:
        return _("The server cannot write to its disk, which may be full.")
    if cause is Outage.BROKER:
        return _("The server cannot reach Redis.")
    return _("The server cannot reach its database.")


def _outcome(request: HttpRequest, writes: WriteWatcher) -> str:
    if not writes.may_be_saved:
        return _("This try saved nothing. Try again once that is mended.")
    if "Idempotency-Key" in request.headers:
        return _("This may have been saved. Try again: it will not be done twice.")
    return _("This may have been saved. Look at the log before you try again.")
